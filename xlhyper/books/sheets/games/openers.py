"""Openers: a key card in any game, with no mulligan and when mulliganing for it."""

from dataclasses import dataclass, replace

from xlhyper.books.kit import charts, inputs, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula, Page
from xlhyper.books.kit.phrases import percent, sentence
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.games import prizes, rules
from xlhyper.books.sheets.games.key_card import Opening
from xlhyper.books.sheets.turns import TURN_FORMAT
from xlhyper.notation.checks import LARGEST_DECK
from xlhyper.odds.games import GAMES

TURNS = range(9)  # the smallest deck lasts this long
_COPIES_SHOWN = 12
_SMALLEST = min(game.libraries[0] for game in GAMES.values())
_SHADES = (style.NAVY, style.SHADES[2], style.WARNING, style.ORANGE)

_GAME = replace(inputs.choice("game", "Game", list(GAMES)), problem="Choose a game from the list.")
_SIZE = inputs.whole("deck_size", "Cards, if not the usual", 0, _SMALLEST, LARGEST_DECK)
_DECK_SIZE = replace(
    _SIZE,
    default=None,
    valid=f"OR(ISBLANK(deck_size),{_SIZE.valid})",
    problem=f"Cards must be blank, or {_SMALLEST} to {LARGEST_DECK:,}.",
)
_COPIES = inputs.whole("copies", "Copies of the key card", 4, 1, "library_size", "game", "deck_size", noun="Copies")
_TURN = inputs.whole("turn", "Wanted by turn", 2, TURNS[0], TURNS[-1], noun="Turn")
_GOING = inputs.choice("going", "Going", ["first", "second"])
_DOWN_TO = inputs.whole("down_to", "Magic: mulligan down to", 4, 1, GAMES["magic"].hand_size, noun="That hand")
_IS_BASIC = inputs.choice("is_basic", "Pokémon: the card is a Basic", ["no", "yes"], "This")
_BASICS = inputs.whole(
    "basics", "Pokémon: Basics in the deck", 12, 1, LARGEST_DECK, "copies", "is_basic", noun="Basics"
)


@dataclass(frozen=True)
class _Cases:
    """Workings with a row for each seat, mulliganing and not. The last two rows are the user's own seat."""

    columns: tuple[Block, Block, Block, Block]  # an Opening's hand, hands, swaps and buried
    draws: Block
    needs_a_basic: str

    def start(self, row: int | None = None) -> Opening:
        """The Opening of one row. With no row, it moves down the rows as a formula is filled."""
        return Opening("library_size", *(block.row if row is None else block.at(row) for block in self.columns))

    def misses(self, start: Opening, copies: str) -> str:
        either = f'(basics+IF(is_basic="yes",0,{copies}))'
        return (
            f"IF({self.needs_a_basic}=1,{start.misses_with_a_basic(copies, 'basics', either)},{start.misses(copies)})"
        )


def _fits(copies: str, needs_a_basic: str) -> str:
    """Whether the deck has room for these copies."""
    return f"IF({needs_a_basic}=1,{prizes.fits('basics', copies, 'library_size')},{copies}<=library_size)"


def add(book: Book) -> Page:
    page = book.page("Openers", "How often will you find your key card?")
    page.heading("Your game and card")
    inputs.ask(book, page, _GAME, _DECK_SIZE, _COPIES, _TURN, _GOING, _DOWN_TO, _IS_BASIC)
    game = rules.chosen(book)
    size = book.workings.figure("Cards in the library", f"IF(ISBLANK(deck_size),{game.usual_size},deck_size)")
    book.name("library_size", size)
    problem = "Basics must be 1 or more, and fit the copies and deck."
    inputs.ask(book, page, _BASICS.also(_fits("copies", game.needs_a_basic), problem))
    page.gate = book.gate("openers_ok", "basics", "turn", "going", "down_to")
    page.subtitle(f"‹{game.title}›, ‹library_size› cards. ‹{game.mulligan}›")
    page.row += 1
    page.note("Mulliganing throws back every hand without the card,")
    page.note("however good. It is the most that you can get, not advice.")
    _about(book)

    cases = _cases(book, page.gate, game)
    page.skip_to(charts.BELOW_FIRST_CHART)
    yours = _your_copies(book, page, cases)
    first = 'IF(going="first",0,2)'
    digging, keeping = (percent(f"INDEX({yours.all},{first}+{row},turn+1)") for row in (1, 2))
    when = '‹IF(turn=0,"in your opening hand","by turn "&turn)›'
    by_then = f"Going ‹LOWER(going)›, you have it {when} in {keeping} of games"
    with_a_choice = sentence(f"{by_then}, or {digging} by mulliganing for it.")
    with_none = sentence(f"{by_then}, with no mulligan to choose.")
    words = f"IF({game.hands}+{game.swaps[0]}>1,{with_a_choice},{with_none})"
    page.answer(f'IF(ISNUMBER(INDEX({yours.all},{first}+1,turn+1)),{words},"The deck runs out before that turn.")')
    _copies_against_turns(book, page, cases)
    return page


def _about(book: Book) -> None:
    book.about["The key card"] = (
        "The chance of one copy or more, in the hand that you keep or in the draws. Cards that do the same job count "
        "as copies. Searching and extra draws are left out. A dash marks a turn that the deck does not last to, or "
        "copies that it has no room for. For a goal with lands or several cards in it, use MULLIGAN_ODDS."
    )
    book.about["Pokémon"] = (
        "Every figure is for a hand that has a Basic, since any other is dealt again. Prizes are set aside unseen, so "
        "the chances already allow for a prized copy. Cards drawn for an opponent's mulligans are left out."
    )
    book.about["The rules"] = (
        "Workings lists each game's hand, draws and mulligan. Those of Riftbound and Marvel Snap come from guides "
        "alone. Magic Arena's best-of-one hand smoothing is not modelled."
    )


def _cases(book: Book, gate: str, game: rules.Rules) -> _Cases:
    book.workings.heading("Each way to start", "The last two rows are your own seat. The turns count the cards drawn.")
    table = Table(book.workings, 6, gate=gate, head_lines=3)
    going = table.column("Going", ["first", "first", "second", "second", *[Formula(f'IF({gate},going,"")')] * 2])
    digs = table.column("Mulligans", [1, 0] * 3).row

    def seat(cells: rules.Seats) -> str:
        return f'IF({going.row}="first",{cells[0]},{cells[1]})'

    columns = (
        table.column("Hand", seat(game.hand)),
        table.column("Hands seen", f"IF({digs}=1,{game.hands},1)"),
        table.column("Swaps", f"{digs}*{seat(game.swaps)}"),
        table.column("Swaps to the bottom", f"{digs}*{game.buried}"),
    )
    drawn = f"{game.draws_a_turn}*MAX(0,@head-{seat(game.drawless)})"
    return _Cases(columns, table.grid(TURNS, drawn, style.GENERAL, head_format=TURN_FORMAT), game.needs_a_basic)


def _your_copies(book: Book, page: Page, cases: _Cases) -> Block:
    ways = [f"{seat}, {how}" for seat in ("First", "Second") for how in ("mulliganing", "no mulligan")]
    book.workings.heading("The kept hand has none of your copies")
    steps = Table(book.workings, len(ways), gate=page.gate)
    steps.column("Going", ways)
    misses = steps.column("Chance", cases.misses(cases.start(), "copies"), style.PERCENT)

    page.heading("Your copies, turn by turn")
    table = Table(page, len(ways))
    names = table.column("Going", ways)
    chance = cases.start().chance("copies", misses.row, cases.draws.cell)
    chances = table.grid(TURNS, chance, head_format=TURN_FORMAT, heat=True)
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="The chance of the key card by each turn",
        x=("Turn (0 is the opening hand)", chances.head),
        y="Chance",
        series={names.rows(row): chances.rows(row) for row in range(len(ways))},
        colors=_SHADES,
        y_range=(0, 1),
    )
    return chances


def _copies_against_turns(book: Book, page: Page, cases: _Cases) -> None:
    book.workings.heading("The kept hand has no copy, in your seat")
    steps = Table(book.workings, _COPIES_SHOWN, gate=page.gate, head_lines=2)
    lowest = f"MAX(1,MIN(copies-{_COPIES_SHOWN // 2},library_size-{_COPIES_SHOWN - 1}))"
    copies = steps.column("Copies", f"{lowest}+{steps.position}-1").row
    for row, head, words in ((4, "With mulligans", "mulliganing for it"), (5, "No mulligan", "with no mulligan")):
        start = cases.start(row)
        missing = f'IF({_fits(copies, cases.needs_a_basic)},{cases.misses(start, copies)},"–")'
        misses = steps.column(head, missing, style.PERCENT).row
        page.heading(f"Copies against turns, going ‹LOWER(going)›, {words}")
        table = Table(page, _COPIES_SHOWN)
        shown = table.column("Copies in the deck", copies, style.COPIES)
        chance = start.chance(shown.row, misses, cases.draws.rows(row).column)
        table.grid(TURNS, f'IF(ISNUMBER({misses}),{chance},"–")', head_format=TURN_FORMAT, heat=True)
        table.mark_row(f"AND({page.gate},{shown.row}=copies)")
