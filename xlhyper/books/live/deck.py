"""Deck: the pasted list and its corrections, under the headline and the change to make."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from openpyxl.styles import Font

from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.live.asking import Asking, Part
from xlhyper.lists.format_3 import ANY_GAME, COLUMNS, NOTE, NOTES, OUT_OF_SHAPE, REMARKS
from xlhyper.lists.model import GAMES
from xlhyper.odds.games import FORMATS, MAGIC_GAMES

HEADER_ROW = 8
_CHOICES = [ANY_GAME, *MAGIC_GAMES, *FORMATS, *(game for game in GAMES if game not in MAGIC_GAMES)]
GAME = replace(inputs.choice("game", "Game", _CHOICES), problem="Choose a game or a format from the list.")
ONLINE = inputs.choice("online", "Look new cards up online, at Scryfall", ["yes", "no"], "That")

_WIDTHS, _OWN_WIDTH, _TO_THE_RIGHT = (35, 16, 7, 13, 11), 14, (35, 6, 44)
_WIDEST = 60
_FLAG = "← "
_PRINTED = 115  # lines


def add(asking: Asking, title: str, rows: Sequence[Mapping[str, object]], facts: Part, summary: Part) -> Page:
    """`rows` may have a Note, and columns of the user's own."""
    book, height = asking.book, len(asking.typed["decklist"])
    own = list(
        dict.fromkeys(head for row in rows for head in row if head not in COLUMNS and (row[head] or head != NOTE))
    )
    widths = (
        min(_WIDEST, max([least, *(0.9 * len(str(row.get(head) or "")) + 2 for row in rows)]))
        for head, least in zip((*COLUMNS, *own), (*_WIDTHS, *[_OWN_WIDTH] * len(own)), strict=True)
    )
    page = book.page("Deck", title, (*widths, *_TO_THE_RIGHT))
    book.name("deck_name", Block(page.name, 1, LEFT))
    page.subtitle(f"‹{facts.value('Totals').formula}›")
    trouble = facts.words("Trouble")
    page.answer(f'IF({trouble}="",{summary.words("Headline")},{trouble})')
    page.mark(Block(page.name, ANSWER_ROW, LEFT), f'{summary.why}<>""', font=Font(color=style.WARNING))
    page.put(ANSWER_ROW + 1, LEFT, Formula(summary.value("Change").formula), "advice")
    page.height(ANSWER_ROW + 1, 24)
    remarks = LEFT + len(COLUMNS) + len(own)
    for given, column in ((GAME, LEFT + 1), (inputs.GOING, LEFT + 4), (ONLINE, remarks + 1)):
        page.put(HEADER_ROW - 2, column - 1, given.label.replace("On the play or the", "Play or"), "prompt")
        book.name(given.name, cell := page.put(HEADER_ROW - 2, column, asking.typed[given.name][0][0], "input"))
        inputs.validate(page, cell, given.problem, **given.validation)
    page.say(HEADER_ROW - 1, "For another deck, clear the list and paste yours. If Calc asks, choose Separated by.")
    page.row = HEADER_ROW
    table = Table(page, height)
    for head in (*COLUMNS, *own):
        cells = [*(row.get(head) for row in rows), *[None] * (height - len(rows))]
        is_text = head in (*COLUMNS, NOTE)  # so that a pasted "- 4 Opt" is not taken for a formula
        page.show_dates(table.column(head, cells, style.TEXT if is_text else style.GENERAL, role="entry label"))
    book.name("decklist", table.body.columns(0, len(COLUMNS)))
    _remarks(asking, table)
    page.sheet.freeze_panes = f"A{HEADER_ROW + 1}"
    page.print_one_page(HEADER_ROW + max(_PRINTED, len(rows)))
    return page


def _remarks(asking: Asking, table: Table) -> None:
    page, height = table.page, table.body.height
    lines, notes = asking.part("lines", HEADER_ROW + height), asking.part("notes", height)
    words, to_mend = (lines.shown(table, head, HEADER_ROW) for head in lines.heads)
    said = table.column(REMARKS, f'IF({to_mend}="","","{_FLAG}")&{words}', role="fitted hint")
    for cells in (table.body.columns(0), said):
        page.mark(cells, f'LEFT({said.row},{len(_FLAG)})="{_FLAG}"', font=Font(color=style.WARNING, bold=True))
    table.column(NOTES, notes.shown(table, "Notes"), role="hint", span=2)


def out_of_shape(listed: Block, copy: Block) -> str:
    """Formula text for a sentence, while the calls would miss some lines, or take one column for another."""
    column = listed.columns(0).rows(-1, 10 * listed.height)
    read = f'SUMPRODUCT(1*({copy.columns(0).all}<>""))'
    long = f'IF(COUNTA({column.all})>{read},"The list may have up to {listed.height} lines. Clear the rest.","")'
    return f'IF(COLUMNS(decklist)={len(COLUMNS)},{long},"{OUT_OF_SHAPE}")'
