"""The seat and the keep rule that a deck is analyzed with."""

from collections.abc import Mapping
from typing import Any

from xlhyper.decks import Deck
from xlhyper.formulas import checks
from xlhyper.formulas.arguments import GOING, KEEP
from xlhyper.formulas.errors import FormulaError
from xlhyper.odds.games import Going, KeepRule


def read_settings(deck: Deck, going: Any, keep: Any) -> tuple[Going, KeepRule]:
    """From what a formula would take."""
    checks.deck(deck.main)
    return GOING.read(going), checks.keep_rule(deck.rules, KEEP.read(keep))


def stored_settings(deck: Deck, inputs: Mapping[str, Any]) -> tuple[Going, KeepRule, list[str]]:
    """From a workbook's named inputs, with a warning for each that is impossible. The new workbook shows it too."""
    typed, warnings = {"going": inputs.get("going"), "keep": inputs.get(f"keep_{deck.game}")}, []
    for name in typed:
        try:
            read_settings(deck, **{"going": None, "keep": None, name: typed[name]})
        except FormulaError as error:
            typed[name] = None
            warnings.append(f"The usual {name} was used in place of the workbook's: {error}.")
    return *read_settings(deck, **typed), warnings


def seat_in_words(going: str) -> str:
    return "averaged over play and draw" if going == "average" else f"on the {going}"
