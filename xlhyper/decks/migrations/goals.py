"""Stored goals and tags as questions, reworded where need be so that each keeps its figure.

A label in a goal of formats 1 and 2, or on a Tags sheet, stood for the cards with that name, tag or card type. It is
now read as LIST_ODDS reads it, where Forest also takes in Stomping Ground. So `Forest>=2` becomes `basic Forest>=2`.
"""

import re
from dataclasses import replace

from xlhyper.analysis.labels import as_label
from xlhyper.analysis.pasted import Pasted
from xlhyper.decks.as_stored import with_corrections
from xlhyper.decks.named_cells import NamedCells
from xlhyper.decks.stored import CorrectionRow, Stored
from xlhyper.lists.model import Card, Deck
from xlhyper.lists.tables.columns import cell_text
from xlhyper.notation import labels, queries
from xlhyper.notation.errors import FormulaError
from xlhyper.odds import work

# Format 3 came with these in its own yellow cells, and they are for Magic.
_EXAMPLES = ("land>=4", "land>=2 AND 2-drop", "ramp BY TURN 1 AND land>=3", "CAST(3-drop) BY TURN 3")
_LABEL_OR_NOT = re.compile(r"(?i)(\[(?:[^\]]|\]\])*\]|[<>=(),]|(?<![^\s(),])(?:AND|OR|NOT|BY)(?![^\s(),]))")


def with_goals(stored: Stored, book: NamedCells, listed: Pasted) -> Stored:
    """The workbook with its questions. Those under the name `questions` were read as LIST_ODDS reads them already."""
    questions = [goal for goal in book.texts("questions") if listed.deck.is_magic or goal not in _EXAMPLES]
    narrow = [] if book.place("questions") else book.texts("goals")
    for goal in [*narrow, *_tags_as_goals(book, listed.deck)]:
        reworded, tagged = _reworded(goal, listed)
        stored = with_corrections(stored, tagged)
        if reworded not in questions:
            questions.append(reworded)
        if reworded != goal:
            warning = f"The goal {goal} is now written {reworded}, so that it means the same cards."
            stored = replace(stored, warnings=[*stored.warnings, warning])
    return replace(stored, inputs={**stored.inputs, "questions": questions})


def _tags_as_goals(book: NamedCells, deck: Deck) -> list[str]:
    """The rows of the Tags sheet that the user asked for. It came filled with the deck's tags, types and cards."""
    tags = book.texts("tags")
    hits = cell_text(book.value("tag_hits"))
    if hits not in ("", "1"):
        return [f"{as_label(tag)}>={hits}" for tag in tags]
    prefilled = {label for card in deck.library for label in (*card.labels, "" if card.land else card.name)}
    return [as_label(tag) for tag in tags if tag not in prefilled]


def _old_labels(card: Card) -> frozenset[str]:
    return labels.named(card.name).labels | labels.named(", ".join(card.labels)).labels


def _reworded(goal: str, listed: Pasted) -> tuple[str, list[CorrectionRow]]:
    """The goal, and the tags that it needs where no label stands for just the cards that one did."""
    library = listed.deck.library
    try:
        work.start()
        asked = queries.labels_asked(goal, listed.deck.rules)
    except FormulaError:
        return goal, []
    meant = {label: [card for card in library if label in _old_labels(card)] for label in asked}
    # A goal with CAST, or with a label such as 2-drop, was read as LIST_ODDS reads it.
    if queries.casts(goal) or not all(meant.values()):
        return goal, []

    def cards_now(label: str) -> list[Card]:
        return [card for card in library if label in listed.labels.of[card]]

    tagged: list[CorrectionRow] = []
    for label, cards in meant.items():
        if cards_now(label) == cards:
            continue
        if cards_now(f"basic {label}") == cards:
            new = f"basic {label.title()}"
        else:
            new = "just " + " ".join(re.findall(r"\w+", label.title()))
            tagged += [{"Card": card.name, "Tags": new} for card in cards]
        goal = _with_label(goal, label, as_label(new))
    return goal, tagged


def _with_label(goal: str, old: str, new: str) -> str:
    def renamed(piece: str) -> str:
        written = piece.strip()
        label = written[1:-1].replace("]]", "]") if written.startswith("[") else written
        return piece.replace(written, new) if labels.normal(label) == old else piece

    return "".join(map(renamed, _LABEL_OR_NOT.split(goal)))
