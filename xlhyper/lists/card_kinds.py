"""What each card of a Pokémon, Lorcana or Yu-Gi-Oh! list is, by the game's table and by what the user typed.

A game has one or more *facets*, such as a Lorcana card's cost, and each facet has *options*. A card has one option of
each. Where nothing tells which, the labels that only some of its options have are in doubt.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from xlhyper.cards.game_tables import GAMES, LEVEL_X, GameCard, table_of
from xlhyper.cards.names import listed
from xlhyper.lists.headings import group_key
from xlhyper.lists.model import Card, Deck, Identity

Option = tuple[str, ...]

_EVOLVED = ("Stage 1", "Stage 2", "VMAX", "VSTAR", "M-EX", "BREAK", LEVEL_X)
_FACETS: dict[str, list[list[Option]]] = {
    "pokemon": [
        [
            *(("Pokémon", kind) for kind in ("Basic", "Restored", "V-UNION")),
            *(("Pokémon", "Evolved", stage) for stage in _EVOLVED),
            *(("Trainer", kind) for kind in ("Supporter", "Item", "Stadium", "Tool")),
            ("Energy",),
        ]
    ],
    "lorcana": [
        [(f"{cost}-drop",) for cost in range(21)],
        [("Inkable",), ("Uninkable",)],
        [("Character",), ("Action",), ("Item",), ("Location",)],
    ],
    "yugioh": [[("Monster",), ("Spell",), ("Trap",)]],
}
_WITH_A_CODE = re.compile(r"(.+) \(((?:[A-Z][\w-]* [A-Z]*)?\d+[a-z]?)\)")


def labels_of(game: str) -> set[str]:
    """Every label that a game's table can give a card."""
    return {label for facet in _FACETS.get(game, ()) for option in facet for label in option}


def with_its_code(name: str, code: str) -> str:
    """The name of a card that its name alone would not tell from another."""
    return f"{name} ({code})"


def name_and_code(name: str) -> tuple[str, str]:
    """The two parts of a name from `with_its_code`. Any other name has no code."""
    match = _WITH_A_CODE.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


def cards_for(name: str, game: str) -> list[GameCard]:
    """Each card of the game's table that a name may stand for."""
    table = table_of(game)
    plain, code = name_and_code(name)
    if game == "pokemon" and plain.endswith(" Energy"):  # which exports spell in many ways
        return [GameCard(plain, ("Energy",))]
    by_code = table.with_passcode(code or plain) if game == "yugioh" else table.printing(plain, code)
    return [by_code] if by_code else table.named(plain)


def with_kinds(deck: Deck) -> Deck:
    """The deck with each card's kind, and a warning that names those which the table lacks."""
    if deck.game not in GAMES:
        return deck
    cards = [replace(card, kind=_kind(card, deck.game)) for card in deck.cards]
    lacking = listed(card.name for card in cards if card.zone == "main" and not cards_for(card.name, deck.game))
    warning = f"No card data, which goes up to {table_of(deck.game).up_to}, for: {lacking}."
    warnings = [*deck.warnings, warning] if lacking else deck.warnings
    return replace(deck, cards=tuple(cards), warnings=tuple(dict.fromkeys(warnings)))


def _kind(card: Card, game: str) -> Identity:
    known = cards_for(card.name, game)
    typed = set(map(group_key, (*card.tags, *card.columns.labels)))
    sure: list[str] = []
    in_doubt: set[str] = set()
    for facet in _FACETS[game]:
        options = _options_left(facet, known, typed, game)
        in_all = [label for label in options[0] if all(label in option for option in options)]
        sure += in_all
        in_doubt |= {label for option in options for label in option if label not in in_all}
    plain, code = name_and_code(card.name)
    names = [plain, code] if code else [plain]
    if game == "yugioh" and known and not code:
        names.append(known[0].codes[0])
    return Identity(tuple(sure), frozenset(in_doubt), tuple(names))


def _options_left(facet: list[Option], known: Sequence[GameCard], typed: set[str], game: str) -> list[Option]:
    """The options that fit both the table and what was typed. Where none fits both, what was typed wins."""
    by_table = [option for card in known for option in _fitting(facet, map(group_key, card.labels))] or facet
    if game == "pokemon":  # a Pokémon with the tag supporter is a way to one, and stays a Pokémon
        categories = {option[0] for option in by_table}
        facet = [option for option in facet if option[0] in categories]
    by_user = _fitting(facet, typed)
    return [option for option in by_table if option in by_user] or by_user or by_table


def _fitting(facet: Sequence[Option], keys: Iterable[str]) -> list[Option]:
    """The options that have each of these labels, but for those that say nothing of this facet."""
    options = {option: _keys_of(option) for option in facet}
    required = set(keys) & set().union(*options.values())
    return [option for option, own in options.items() if required <= own]


@cache
def _keys_of(option: Option) -> frozenset[str]:
    return frozenset(map(group_key, option))
