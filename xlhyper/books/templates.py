"""Which sheets make which template."""

from collections.abc import Callable, Mapping
from typing import Any

from xlhyper.books.deck.calculated import example
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.calculated import finish
from xlhyper.books.sheets import (
    about,
    calculator,
    colors,
    combo,
    keep_rule,
    lands,
    mulligans,
    poker,
    ramp,
    self_check,
    turns,
)
from xlhyper.books.sheets.games import openers, pokemon
from xlhyper.errors import XlhyperError
from xlhyper.notation.cells import show
from xlhyper.odds.games import FORMATS, MAGIC_GAMES, game_of
from xlhyper.xlsx.embed.lambdas import embed

_TEMPLATES: dict[str, tuple[str, tuple[Callable[[Book], object], ...]]] = {
    "lands": ("Land counts", (lands.add,)),
    "mulligans": ("Mulligans", (mulligans.add,)),
    "colors": ("Colored sources", (colors.add,)),
    "ramp": ("Lands or rocks", (ramp.add,)),
    "calculator": ("Draw calculator", (calculator.add, turns.add, combo.add)),
    "openers": ("A key card in any game", (openers.add,)),
    "pokemon": ("Pokémon starts and prizes", (pokemon.add,)),
    "poker": ("Poker outs", (poker.add,)),
    "formulas": ("The formulas", (self_check.add,)),
}

_MAGIC = ("lands", "mulligans", "colors", "ramp")
# A library's cards and lands to start from.
_SIXTY, _COMMANDER = (60, 24), (99, 37)


def _usual_deck(template: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """What a Magic template starts from, so that a game or a deck size given alone makes a likely deck."""
    if template not in _MAGIC:
        return {}
    game = values.get("game", "commander" if template == "ramp" else "magic")
    commander = game in ("commander", "duel commander")
    cards, lands = _COMMANDER if commander else _SIXTY
    usual_size = FORMATS[game].rules.libraries[0] if game in FORMATS else cards
    size = values.get("deck_size", usual_size)
    usual = {"deck_size": size, "lands": round(lands * size / cards)}
    if template == "colors":
        usual["lands"] = min(usual["lands"], colors.MOST_LANDS)
    if template == "lands" and commander:
        usual |= {"average_mana": 3, "cheap": 10}
    return usual


def _doubt_the_size(book: Book) -> None:
    """Warn while a game with a commander has an unusual library, since choosing the game cannot retype its size."""
    page = next(iter(book.pages.values()))
    odd = []
    for name, game in MAGIC_GAMES.items():
        if game.has_commander:
            other_size = ",".join(f"deck_size<>{size}" for size in game.libraries)
            odd.append(f'AND(game="{name}",{other_size})')
    usual = keep_rule.by_game({name: game.libraries[0] for name, game in MAGIC_GAMES.items()})
    page.warn(
        f"IF({page.gate},OR({','.join(odd)}),FALSE)",
        f"A ‹PROPER(game)› library usually has ‹{usual}› cards, and this has ‹deck_size›. Check the inputs.",
    )


def _deck(values: Mapping[str, Any]) -> bytes:
    """The deck workbook. It has one edition, which needs the add-in."""
    for name, words in (("deck_size", "deck size"), ("lands", "lands")):
        if name in values:
            raise XlhyperError(f"the deck template takes its {words} from the list that you paste")
    return example(values)


def build(template: str, values: Mapping[str, Any] | None = None, *, portable: bool = True) -> bytes:
    """A template's file. `values` are for its named inputs, and are refused if the sheet itself would refuse them."""
    if template == "deck":
        return _deck(values or {})
    title, sheets = _TEMPLATES[template]
    inputs = _usual_deck(template, values or {}) | dict(values or {})
    if "game" in inputs:  # only the deck workbook has the formats in its list
        inputs["game"] = game_of(inputs["game"])
    book = Book(title, inputs, portable=portable)
    for add in sheets:
        add(book)
    if template in _MAGIC:
        _doubt_the_size(book)
    about.add(book)
    for name in values or ():
        if name not in book.inputs:
            raise XlhyperError(f"the {template} template has no input for {name.replace('_', ' ')}")
    package, calculation = finish(book, embed if template == "formulas" and portable else None)
    for name, check in book.checks.items():
        (problem,) = calculation.values(check)
        if problem and name not in book.names:
            raise XlhyperError(f"the {template} template cannot take this deck. {problem}")
        if problem:
            value = show(calculation.values(book.names[name].all)[0])
            raise XlhyperError(f"{name.replace('_', ' ')} cannot be {value} in the {template} template. {problem}")
    return package.to_bytes()
