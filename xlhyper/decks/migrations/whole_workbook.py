"""An earlier workbook's list, inputs and goals together."""

from dataclasses import replace
from typing import Any

from xlhyper.analysis import pasted
from xlhyper.analysis.questions import has_a_choice
from xlhyper.decks.migrations import format_1, format_2, format_3, goals
from xlhyper.decks.named_cells import NamedCells
from xlhyper.decks.stored import EDITION_NAME, LIVE, PORTABLE, Stored
from xlhyper.lists.model import Deck
from xlhyper.lists.tables.columns import cell_text

FORMATS = {"1": format_1.with_cards, "2": format_2.with_cards, "3": format_3.with_cards}

_KEPT_AS_THEY_ARE = (
    *("game", "going", "online", "target", "screw_lands", "screw_turn", "flood_lands", "flood_turn", "mulligans"),
    *("keep_magic", "keep_commander", "keep_brawl", "extra_looks", "key_hits", "goal_down_to", "hand_size"),
    *("first_turn_draw", "candidates", "locked", "changes", "hand"),
)
_USUAL_GAMES = 10_000


def migrated(book: NamedCells, number: str) -> Stored:
    """What the user typed in a workbook of this format."""
    stored = Stored(cell_text(book.value("deck_name")), [], [], book.inputs(_KEPT_AS_THEY_ARE), _edition(book))
    stored = FORMATS[number](stored, book)
    listed = pasted.with_card_data(pasted.understood(stored.listing(), stored.name, None))
    stored = goals.with_goals(stored, book, listed)
    inputs = _without_usual_start(stored.inputs, listed.deck)
    warnings = list(stored.warnings)

    # These showed each goal with the best mulligans and with none. So does "best", and it changes no other sheet.
    if "mulligans" not in inputs and book.texts("goals") and has_a_choice(listed.deck.rules):
        inputs["mulligans"] = "best"
    # This was for the Questions sheet alone. It would now stop every sheet from mulliganing.
    if inputs.get("mulligans") == "none" and listed.deck.is_magic:
        inputs["mulligans"] = "lands"
        warnings.append("Questions now mulligan as the other sheets do. Their old figures are under With no mulligan.")
    if book.value("games") not in (None, _USUAL_GAMES):
        warnings.append(f"There is no Mana sheet now, so its {cell_text(book.value('games'))} games are not dealt.")
    return replace(stored, inputs=inputs, warnings=warnings)


def _edition(book: NamedCells) -> str:
    """The edition that it was written in. Format 1 names that only on its About sheet."""
    if edition := book.constant(EDITION_NAME):
        return edition
    is_live = any(row[1] == "Edition" and str(row[2]).startswith(LIVE) for row in book.sheet("About"))
    return LIVE if is_live else PORTABLE


def _without_usual_start(inputs: dict[str, Any], deck: Deck) -> dict[str, Any]:
    """The inputs without the usual hand and first draw, which came filled in. Only house rules are typed now."""
    usual = {"hand_size": deck.rules.hand_size, "first_turn_draw": "no" if deck.rules.drawless(True) else "yes"}
    has_rules = deck.game != "other"
    return {name: typed for name, typed in inputs.items() if not (has_rules and (name, typed) in usual.items())}
