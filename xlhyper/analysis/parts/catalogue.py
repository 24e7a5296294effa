"""The parts of LIST_REPORT: the tables that the deck workbook shows."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat

from xlhyper.analysis.chances import hands
from xlhyper.analysis.parts import questions, reading
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.parts.tuning import Tuning
from xlhyper.analysis.pasted import Pasted
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.notation.ranges import MOST_ROWS
from xlhyper.odds.games import Going, KeepRule

LOSSES = ("Too few lands", "Wrong colors", "Tapped lands")
HEADINGS = {
    "summary": ("Headline", "Change", "Verdict", "Beside winners", "Land count", "On time", "Turn early"),
    "spells": ("Spell", "Copies", "Cost", "Turn", "On time", *LOSSES, "Ramp and draw add", "Margin", "Why"),
    "trades": ("Out", "In", "Copies", "Gain", "On time", "Margin", "Note"),
    "wishes": ("Land", "Answer"),
    "land counts": ("Lands", "Changes"),
    "list": ("Game", "Totals", "Cards", "Lands", "Trouble"),
    "lines": ("As it was read", "To mend"),
    "notes": ("Notes",),
    "cards": ("Count", "Name", "Labels", "Mana", "Colors"),
    "questions": ("Question", "Goal", "Note"),
    "hand": ("Hand",),
}


def table(
    pasted: Pasted,
    part: str,
    going: Going,
    keep: KeepRule | None,
    candidates: Sequence[str],
    locked: Sequence[str],
    height: int | None,
    hand: Sequence[str],
) -> Rows:
    tuning = Tuning(pasted, going, keep, candidates, locked)
    makers: dict[str, Callable[[], Rows]] = {
        "summary": tuning.summary,
        "spells": tuning.spells,
        "trades": tuning.steps,
        "wishes": tuning.answers,
        "land counts": tuning.land_counts,
        "list": lambda: reading.facts(pasted),
        "lines": lambda: reading.lines(pasted),
        "notes": lambda: reading.notes(pasted),
        "cards": lambda: reading.cards(pasted.sound()),
        "questions": lambda: questions.usual(pasted.sound()),
        "hand": lambda: [[hands.size_in_words(pasted.sound().deck, hand, going)]],
    }
    rows: Rows = [list(HEADINGS[part]), *makers[part]()]
    if height and not len(rows) <= height <= MOST_ROWS:
        raise FormulaError(NUM, f"this list's {part} take {len(rows)} rows, so rows must be from that to {MOST_ROWS:,}")
    rows += [[]] * ((height or 0) - len(rows))
    return [[cell for cell, _ in zip(chain(row, repeat("")), rows[0], strict=False)] for row in rows]
