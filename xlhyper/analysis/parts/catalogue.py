"""The parts of LIST_REPORT: the tables that the deck workbook shows.

Stored workbooks read them by column. So a part may gain a last column, and never loses or moves one. For the same
reason "land counts" and "cards" stay, though a new workbook asks for neither.
"""

from collections.abc import Callable
from typing import NamedTuple

from xlhyper.analysis.parts import keeping, lands, other_games, overview, questions, reading, spells
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.report import Report
from xlhyper.lists.ranges import AS_READ
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.notation.ranges import MOST_ROWS


class Contents(NamedTuple):
    """One table: its headings, and what gives its rows."""

    heads: tuple[str, ...]
    rows: Callable[..., Rows]
    takes_asked: bool = False
    """Whether `rows` also takes LIST_REPORT's `asked`: a goal, or some changes."""
    may_be_cut: bool = False
    """Whether its later rows are only suggestions, and can be left out for want of room."""


PARTS = {
    "summary": Contents(
        ("Headline", "Change", "Verdict", "Beside winners", "Land count", "On time", "Turn early", "Splash"),
        overview.summary,
    ),
    "curve": Contents(("Mana value", "Cards"), overview.curve),
    "counts": Contents(overview.COUNTED, overview.counts),
    "colors": Contents(("Color", "Sources", "Needed", "For"), overview.colors),
    "spells": Contents(spells.HEADS, spells.table),
    "trades": Contents(("Out", "In", "Copies", "Gain", "On time", "Margin", "Note"), lands.steps),
    "wishes": Contents(("Land", "Answer"), lands.answers),
    "what-if": Contents(("On time", "Gain", "Lands"), lands.what_if, takes_asked=True),
    "land counts": Contents(("Lands", "Changes"), lands.land_counts),
    "list": Contents(("Game", "Totals", "Cards", "Lands", "Trouble", "Land count", "Last turn"), reading.facts),
    "lines": Contents((AS_READ, "To mend"), reading.lines),
    "notes": Contents(("Notes",), reading.notes),
    "names": Contents(("Card",), reading.names, may_be_cut=True),
    "corrections": Contents(("In force?",), reading.corrections),
    "cards": Contents(("Count", "Name", "Labels", "Mana", "Colors"), reading.cards),
    "questions": Contents(("Question", "Goal", "Note"), questions.usual, may_be_cut=True),
    "goal": Contents((*questions.TURN_HEADS, "Note", "In words"), questions.goal, takes_asked=True),
    "hand": Contents(("Hand",), questions.hand),
    "each card": Contents(other_games.EACH_CARD, other_games.each_card, may_be_cut=True),
    "verdict": Contents(keeping.VERDICT_HEADS, keeping.verdict),
    "sevens": Contents(keeping.SEVENS_HEADS, keeping.sevens),
    "glance": Contents(other_games.GLANCE_HEADS, other_games.glance, may_be_cut=True),
    "land costs": Contents(("Land", "Basic", "Copies", "Cost", "Margin", "Note"), lands.costs, may_be_cut=True),
}


def table(report: Report, name: str, height: int | None, asked: str | None) -> Rows:
    """A part under its headings. With a `height`, it is filled up with blanks."""
    part = PARTS[name]
    if part.takes_asked and not asked:
        raise FormulaError(VALUE, f"give the {name} as asked")
    body = part.rows(report, asked) if part.takes_asked else part.rows(report)
    rows: Rows = [list(part.heads), *body]
    if height:
        if part.may_be_cut:
            rows = rows[:height]
        if not len(rows) <= height <= MOST_ROWS:
            reason = f"this list's {name} take {len(rows)} rows, so rows must be from that to {MOST_ROWS:,}"
            raise FormulaError(NUM, reason)
        rows += [[]] * (height - len(rows))
    return [_padded(row, len(part.heads)) for row in rows]


def _padded(row: list[str | float], width: int) -> list[str | float]:
    blanks = [""] * (width - len(row))
    return [*row, *blanks]
