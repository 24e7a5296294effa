"""The deck workbook that follows a pasted list, through the LIST_ formulas."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xlhyper.analysis.advice.wishes import typed
from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, Formula
from xlhyper.books.live import deck, lands, questions, spells
from xlhyper.books.live.asking import Asking, Cells, Part, Term
from xlhyper.books.sheets import keep_rule
from xlhyper.books.sheets import lands as lands_template
from xlhyper.decks.own_workbook import FORMAT_NAME, LIST_FORMAT
from xlhyper.lists.format_3 import ANY_GAME, COLUMNS, EXAMPLES, TITLE
from xlhyper.odds.games import MAGIC_GAMES

ROWS = 300
EXAMPLE = (
    *("Deck", "4 Llanowar Elves", "4 Kird Ape", "4 Lightning Strike", "4 Zhur-Taa Goblin", "4 Legion Warboss"),
    *("4 Gruul Spellbreaker", "4 Questing Beast", "4 Goldspan Dragon", "4 Domri's Ambush", "4 Stomping Ground"),
    *("4 Gruul Guildgate", "5 Mountain", "11 Forest"),
)
_COLUMNS = {"candidates": 5, "locked": 5, "changes": 5, "questions": 10, "hand": 7}  # the rows of each input
_SPARE_ROWS = 3

_SAVED = "These are saved figures. To follow a list of your own, this file needs the xlhyper add-in: see About."
_ABOUT = {
    "The add-in": "This file needs xlhyper's formulas. For LibreOffice Calc 25.2 or later, download xlhyper.oxt from "
    "where you got this file, double-click it, and restart LibreOffice. For Excel, see Installing in the manual.",
    "Your list": "Paste it as any site or client exports it. Put a commander under the line Commander. As it was read "
    "shows what xlhyper made of each line.",
    "New cards": "A card that is newer than xlhyper is looked up at Scryfall. Only the names of real cards are sent, "
    "and never a remark or a slip. Set the switch on the Deck sheet to no, and nothing goes online.",
    "Corrections": "Cost is what you pay, as in 1RG. Turn is when you want it cast, or a dash to leave it out of the "
    "average. Mana is what it makes: WU tapped, creature G: any, rock 2: C, or a dash for nothing. Tags are your own "
    "labels. A correction stays on its row, so clear them all before you paste another list.",
    "On time": "It is the chance that some line of play pays for the spell on its turn, after mulligans for lands. "
    "That is a best case: nobody interferes, and the spell need not be drawn. Each spell is judged at the cost that "
    "this deck pays. One that is free, or never cast, stays out of the average.",
    "Margins": "Card draw and most ramp cannot be counted, so games are dealt. A margin holds 19 times in 20. The "
    "reasons to be late are within 1 point. The same list always gives the same figures.",
    "The best mana base": "The measure is only about casting spells, and knows nothing of life, prices or flooding. "
    "So it never cuts a land that does something else, or the last copy of one that you can search for.",
    "Screw and flood": "Both count your lands by that turn, after mulligans, with no card draw. They do not cost you "
    "equally, so the count at which they meet is not the best. Winning decks are Frank Karsten's fit of 2022.",
    "Questions": "A card answers to its name, tags and types, and in Magic to land, spell, ramp, draw, tapped, 2-drop, "
    "red source and the like. Forest takes in Stomping Ground, and basic Forest does not. CAST(…) asks that you also "
    "cast it. A dash marks a turn before a BY TURN. The best mulligans chase the goal alone, and are no advice.",
    "For friends": "Once you have changed this file, a friend needs the add-in too. Send a PDF, or run xlhyper deck on "
    "this file for a copy that needs no add-in.",
}


class Sheets(NamedTuple):
    """For further sheets to ask about the same list, before it is `complete`."""

    asking: Asking
    facts: Part

    def complete(self) -> None:
        asking, book = self.asking, self.asking.book
        runs = asking.complete(deck.out_of_shape(book.names["decklist"], asking.copies["decklist"]))
        warning = Formula(f'IF(OR({runs},{asking.stop.all}<>""),"","{_SAVED}")')
        book.pages["Deck"].put(ANSWER_ROW - 1, LEFT, warning, "warning")
        book.pages["Deck"].height(ANSWER_ROW - 1, 15)
        book.constant(FORMAT_NAME, LIST_FORMAT)


def example(book: Book) -> None:
    book.values = {"game": ANY_GAME, "questions": list(EXAMPLES), **book.values}
    add(book, TITLE, [{COLUMNS[0]: line} for line in EXAMPLE]).complete()


def add(
    book: Book,
    title: str,
    rows: Sequence[Mapping[str, object]],
    more: Sequence[inputs.Input] = (),
    *,
    with_keep_rule: bool = False,
) -> Sheets:
    """`more` goes to Questions. `with_keep_rule` is for a workbook that will have that sheet."""
    asking = _asking(book, rows, more)
    if with_keep_rule:
        asking.keep = _keep_rule(asking)
    facts, summary = asking.part("list"), asking.part("summary", with_wishes=True)
    _name_results(book, facts, summary)
    deck.add(asking, title, rows, facts, summary)
    spells.add(asking, summary, len(rows))
    lands.add(asking, facts, summary)
    questions.add(asking, facts, more)
    book.about |= _ABOUT | {"Edition": "Live: the LIST_ formulas are on the hidden sheet Workings."}
    return Sheets(asking, facts)


def _keep_rule(asking: Asking) -> Term:
    """That of the chosen game. With none chosen it is blank, which is the usual rule."""
    rule = Term('""')
    for game, name in keep_rule.NAMES.items():
        asking.typed[name] = [list(row) for row in asking.book.values.get(name, MAGIC_GAMES[game].keep)]
        own = asking.term(name)
        formula = f'IF({asking.game.formula}="{game}",{own.formula},{rule.formula})'
        rule = Term(formula, own.value if game == asking.game.value else rule.value)
    return rule


def _asking(book: Book, rows: Sequence[Mapping[str, object]], more: Sequence[inputs.Input]) -> Asking:
    single = (deck.GAME, inputs.GOING, deck.ONLINE, questions.MULLIGANS, *lands_template.INPUTS, *more)
    cells: dict[str, Cells] = {given.name: [[book.values.get(given.name, given.default)]] for given in single}
    cells["decklist"] = _padded([[row.get(head) for head in COLUMNS] for row in rows], ROWS)
    texts = {name: typed(book.values, name, each_once=name != "hand") for name in _COLUMNS}
    wishes = max(len(texts["candidates"]), len(texts["locked"])) + _SPARE_ROWS
    for name, height in _COLUMNS.items():
        height = max(height, wishes) if name in ("candidates", "locked") else height
        cells[name] = _padded([[text] for text in texts[name]] or [[None]], height, spare=name != "hand")
    asking = Asking(book, cells)
    book.inputs.update(cells)
    # Blank rows on top, so that a line's number in a message is that of its row on the Deck sheet.
    asking.list = asking.term("decklist", [*[[None] * len(COLUMNS)] * (deck.HEADER_ROW - 1), list(COLUMNS)])
    asking.going, asking.candidates, asking.locked = map(asking.term, ("going", "candidates", "locked"))
    game, online = asking.term("game"), asking.term("online")
    chosen = f'IF({game.formula}="{ANY_GAME}","",{game.formula})'
    looked_up = f'IF({online.formula}="yes",IFERROR(ROWS(LIST_CARDS({asking.list.formula},{chosen},"yes")),0),0)'
    # Every call reads the game, so each waits for the look-up.
    after = asking.held("Cards looked up", looked_up, "0")
    cell = book.workings.figure("The game to ask for", f'IF(ISNUMBER({after}),{chosen},"")', role="figure")
    asking.game = Term(cell.all, None if game.value == ANY_GAME else game.value)
    book.workings.row += 1
    return asking


def _padded(rows: Cells, height: int, *, spare: bool = True) -> Cells:
    return rows + [[None] * len(rows[0])] * max(height - len(rows), _SPARE_ROWS * spare)


def _name_results(book: Book, facts: Part, summary: Part) -> None:
    page = book.workings
    page.heading("The results that have names")
    # The inputs of Lands are checked against it.
    book.derived("deck_size", page.figure("What is wrong with the list", facts.words("Trouble"), role="problem").all)
    for name, part, head, format in (
        ("deck_size", facts, "Cards", style.GENERAL),
        ("lands", facts, "Lands", style.GENERAL),
        ("on_time", summary, "On time", style.PERCENT),
        ("turn_early", summary, "Turn early", style.PERCENT),
    ):
        book.name(name, page.figure(head, part.value(head).formula, format, role="figure"))
    page.row += 1
