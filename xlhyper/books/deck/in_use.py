"""The game, deck size, lands and keep rule that the sheets go by, where an input may leave it to the list.

The templates' tables read inputs such as `lands`. In this workbook each of those names is read as its twin here.
"""

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Border, Font, Side

from xlhyper.analysis.questions import TURNS
from xlhyper.books.deck import typed
from xlhyper.books.deck.asking import Asking, Part, Term
from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule
from xlhyper.decks.stored import ANY_GAME
from xlhyper.formulas.catalogue.builtin import any_equal
from xlhyper.lists.ranges import ERROR
from xlhyper.notation.goals import USUAL
from xlhyper.odds.games import MAGIC_GAMES, game_of
from xlhyper.xlsx.syntax import quoted

IS_MAGIC = "is_magic"  # the name of a cell that is TRUE unless the list is known to be another game's
LAST_TURN = "last_turn"  # and of the last turn that a goal shows
NOT_MAGIC = "This list is not for Magic, so it has no lands. The Questions sheet has your odds."

_HANDS = max(len(game.keep) for game in MAGIC_GAMES.values())
_NO_LIMITS = (0, 7)  # the fewest and most lands


def add(asking: Asking, facts: Part) -> None:
    """Name these cells, and give the live tables their checks `game`, `going` and `list`."""
    book, page = asking.book, asking.book.workings
    _game(book, facts)
    _last_turn(asking, facts)
    page.heading("The library in use")
    for name, head in (("deck_size", "Cards"), ("lands", "Lands")):
        _use(book, name, page.figure(head, f"IF(ISBLANK({name}),{facts.cell(head)},{name})", role="figure"))
    trouble = f"‹{facts.or_why('Trouble')}› Or type the cards and lands on the Land counts sheet."
    inputs.limit(book, "list", 'IFERROR(AND(deck_size<>"",lands<>""),TRUE)', trouble, "game")
    page.put(page.row, LEFT, typed.GOING.label, "label")
    inputs.check(book, page, typed.GOING, home="Deck")
    page.row += 2
    asking.played["keep"] = _keep_rule(asking)


def _use(book: Book, name: str, cells: Block) -> None:
    """Have every formula read these cells in place of the input `name`."""
    book.name(f"{name}_in_use", cells)
    book.in_use[name] = f"{name}_in_use"


def _game(book: Book, facts: Part) -> None:
    """Name the game in use: the list's, or the one that was chosen while a copy cannot follow its list."""
    page = book.workings
    page.heading("The game that each choice deals as")
    table = Table(page, len(typed.GAME_CHOICES) - 1)
    names = [name for name in typed.GAME_CHOICES if name != ANY_GAME]
    choices = table.column("Choice", names)
    games = table.column("Game", list(map(game_of, names)))
    chosen = f'IFERROR(INDEX({games.all},MATCH(game,{choices.all},0)),"")'
    in_use = page.figure("The game in use", f'IF({facts.why}="",{facts.cell("Game")},{chosen})', role="figure")
    _use(book, "game", in_use)
    book.options[book.in_use["game"]] = list(MAGIC_GAMES)
    is_magic = any_equal(("game", name) for name in MAGIC_GAMES)
    book.name(IS_MAGIC, page.figure("It may be Magic", f'OR(game="",{is_magic})', role="figure"))
    unknown = f'{facts.why}&" For this sheet, choose the Game on Deck."'
    inputs.limit(book, "game", is_magic, f'‹IF(game="",{unknown},"{NOT_MAGIC}")›')
    page.row += 1


def _last_turn(asking: Asking, facts: Part) -> None:
    """Name the last turn to show: the game's own, unless one of the user's goals names a turn, which may be later."""
    goals = "&".join(goal.formula for goal in asking.column("questions"))
    own = facts.cell("Last turn")
    turn = f'IF(OR({own}="",ISNUMBER(SEARCH("BY TURN",{goals}))),{TURNS[-1]},{own})'
    page = asking.book.workings
    asking.book.name(LAST_TURN, page.figure("The last turn to show", turn, role="figure"))
    page.row += 1


def _keep_rule(asking: Asking) -> Term:
    """The rule of the game in use, with its blanks filled in. With no mulligans, it keeps every hand."""
    book, page = asking.book, asking.book.workings
    page.heading("The keep rule in use")
    cells = Block(page.name, page.row, LEFT + 1, _HANDS, len(_NO_LIMITS))
    for row in range(_HANDS):
        for column, no_limit in enumerate(_NO_LIMITS):
            limits: dict[str, object] = {}
            for game, name in keep_rule.NAMES.items():
                cell = f"INDEX({name},{row + 1},{column + 1})"
                has_the_hand = row < len(MAGIC_GAMES[game].keep)
                limits[game] = f'IF({cell}="",{no_limit},{cell})' if has_the_hand else no_limit
            limit = f'IF({asking.mulligans.formula}="none",{no_limit},{keep_rule.by_game(limits)})'
            page.put(cells.top + row, cells.left + column, Formula(f'IFERROR({limit},"{ERROR}")'), "figure")
    page.row += _HANDS + 1
    book.name("keep_in_use", cells)
    book.in_use |= dict.fromkeys(keep_rule.NAMES.values(), "keep_in_use")
    return _to_ask_for(asking, cells)


def _to_ask_for(asking: Asking, in_use: Block) -> Term:
    """The rule for the calls. Until it has been typed over, it is the word for the usual mulligans."""
    book, page, deck = asking.book, asking.book.workings, asking.deck
    page.heading("The keep rule to ask for")
    # A rule is compared as one text of its digits: keeping 2 to 5 lands and then 2 to 4 starts "2524".
    as_they_came: dict[str, object] = {}
    for game, rules in MAGIC_GAMES.items():
        rows = [*rules.keep, *[_NO_LIMITS] * _HANDS][:_HANDS]
        as_they_came[game] = quoted("".join(f"{fewest}{most}" for fewest, most in rows))
    digits = "&".join(in_use.at(row, column) for row in range(in_use.height) for column in range(in_use.width))
    is_untouched = page.figure("It is as it came", f"{digits}={keep_rule.by_game(as_they_came)}", role="figure")
    cells = Block(page.name, page.row, in_use.left, in_use.height, in_use.width)
    page.fill(cells, f'IF({is_untouched.all},"{USUAL}",{in_use.cell})', "figure", style.GENERAL)
    page.row += cells.height + 1

    if not deck.is_magic or str(asking.mulligans.value).lower() == "none":
        return Term(cells.all, [list(_NO_LIMITS)])
    rule = [tuple(row) for row in book.values.get(keep_rule.NAMES[deck.game], deck.rules.keep)]
    return Term(cells.all, USUAL if tuple(rule) == deck.rules.keep else list(map(list, rule)))


def blank_out(page: Page, cells: Block, when: str) -> None:
    """Make cells look empty while `when` holds, so that a table with nothing to show is not seen."""
    edge = Side("thin", color=style.WHITE)
    looks = {"font": Font(color=style.WHITE), "fill": style.fill(style.WHITE), "border": Border(edge, edge, edge, edge)}
    rule = FormulaRule(formula=[page.local(when)], stopIfTrue=True, **looks)
    rule.priority = 1 + sum(len(formats.rules) for formats in page.sheet.conditional_formatting)
    page.sheet.conditional_formatting.add(cells.area, rule)


def only_for_magic(asking: Asking, page: Page, top: int) -> None:
    """Keep the rows from `top` down out of sight in another game.

    No formula can hide a chart or a row. So those go only from a workbook that is made for that game.
    """
    blank_out(page, Block(page.name, top, LEFT, page.row - top, len(page.widths)), f"NOT({IS_MAGIC})")
    if not asking.deck.is_magic:
        for row in range(top, page.row):
            page.sheet.row_dimensions[row].hidden = True
        page.sheet._charts.clear()  # type: ignore[attr-defined]


def sheet_for_magic(asking: Asking, page: Page, top: int) -> None:
    """Keep a whole sheet out of sight in another game. Its tables begin at `top`."""
    blank_out(page, Block(page.name, top, LEFT, page.row - top, len(page.widths)), f"NOT({IS_MAGIC})")
    if not asking.deck.is_magic:
        page.sheet.sheet_state = "hidden"
        page.sheet.print_area = None  # or Calc would print it all the same
