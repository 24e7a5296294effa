"""Versions: this deck beside another list of it."""

from openpyxl.styles import Font

from xlhyper.analysis.report import Analysis
from xlhyper.analysis.versions import Change, Versions
from xlhyper.books.deck.trades import seat_of, stored_answer
from xlhyper.books.deck.workings.stored import GATE, while_fresh
from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import LEFT, Page
from xlhyper.books.kit.table import Table


def add(book: Book, analysis: Analysis, versions: Versions) -> Page:
    page = book.page("Versions", "What did the change do?", (36, 14, 12, 12, 12, 12, 30))
    page.gate = GATE
    seat = seat_of(analysis)
    page.put(2, LEFT, f"Before is {versions.other.name}, and after is this deck, on the same deals, {seat}.", "note")
    stored_answer(page, versions.verdict)
    book.about["Versions"] = "It is made by --against, and is not kept when the workbook is read back without it."
    page.heading("The cards changed")
    if versions.cards:
        table = Table(page, len(versions.cards))
        for head, *cells in zip(("Card", "Zone", "Before", "After"), *versions.cards, strict=True):
            table.column(head, list(map(while_fresh, cells)))
    else:
        page.note("None: the two lists have the same cards.")
        page.row += 1
    if changes := [*filter(None, [versions.average]), *versions.spells]:
        page.heading("Each spell on time", "A dash is for a spell that is not in that version.")
        table = Table(page, len(changes))
        table.column("Spell", [while_fresh(change.name) for change in changes])
        table.column("Turn", [while_fresh(change.spell.turn if change.spell else None) for change in changes])
        table.column("Before", [while_fresh(_or_dash(change.before)) for change in changes], style.PERCENT)
        table.column("After", [while_fresh(_or_dash(change.after)) for change in changes], style.PERCENT)
        gain = table.column("Change", [while_fresh(_points(change)) for change in changes], style.POINTS)
        margin = table.column("Margin", [while_fresh(100 * change.margin) for change in changes], style.POINTS_MARGIN)
        judged_before = list(map(_judged_before, changes))
        if any(judged_before):
            table.column("Before, it was judged", list(map(while_fresh, judged_before)), role="label")
        for sign, color in (("", style.BLUE), ("-", style.WARNING)):  # only what is beyond the noise
            page.mark(gain, f"{sign}N({gain.cell})>MAX(0.05,N({margin.cell}))", font=Font(color=color, bold=True))
    return page


def _judged_before(change: Change) -> str:
    """Its earlier cost and turn, where those differ, since then it is not the mana alone that moved its figure."""
    before, after = change.spell_before, change.spell
    return f"at {before.cost} on turn {before.turn}" if before and after and before.question != after.question else ""


def _or_dash(chance: float | None) -> float | str:
    return "–" if chance is None else chance


def _points(change: Change) -> float | str:
    return "–" if change.before is None or change.after is None else 100 * (change.after - change.before)
