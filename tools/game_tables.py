"""From the published data of Pokémon, Lorcana and Yu-Gi-Oh! to the cards of their tables."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from xlhyper.cards.game_tables import LEVEL_X, GameCard
from xlhyper.cards.names import loose_key

Row = dict[str, str]
Labels = tuple[str, ...]

_BASIC = ("Pokémon", "Basic")
_STAGES: dict[str, Labels] = {
    "Basic": _BASIC,
    "Baby": _BASIC,
    "Stage1": ("Pokémon", "Evolved", "Stage 1"),
    "Stage2": ("Pokémon", "Evolved", "Stage 2"),
    "VMAX": ("Pokémon", "Evolved", "VMAX"),
    "VSTAR": ("Pokémon", "Evolved", "VSTAR"),
    "MEGA": ("Pokémon", "Evolved", "M-EX"),
    "BREAK": ("Pokémon", "Evolved", "BREAK"),
    "LEVEL-UP": ("Pokémon", "Evolved", LEVEL_X),
    "RESTORED": ("Pokémon", "Restored"),
    "V-UNION": ("Pokémon", "V-UNION"),
}
_TRAINERS = ("Supporter", "Item", "Stadium", "Tool")


def _pokemon(rows: list[Row]) -> list[GameCard]:
    """A name has printings only where some of them are Basic and some are not."""
    stated: dict[str, set[Labels]] = defaultdict(set)
    for row in rows:
        if row["category"] == "Pokemon" and row["kind"] in ("Basic", "Baby", "Stage1", "Stage2"):
            stated[row["name"]].add(_STAGES[row["kind"]])
    printings: dict[str, dict[tuple[str, Labels], list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        printings[loose_key(row["name"])][row["name"], _labels(row, stated)].append(f"{row['set']} {row['number']}")
    cards = []
    for namesakes in printings.values():
        # A printing whose kind the source lacks adds nothing to others of its name.
        told = {(name, labels): codes for (name, labels), codes in namesakes.items() if len(labels) > 1} or namesakes
        is_both = len({labels == _BASIC for _, labels in told}) > 1
        for (name, labels), codes in told.items():
            cards.append(GameCard(name, labels, tuple(map(_as_exported, codes)) if is_both else ()))
    return cards


def _as_exported(code: str) -> str:
    return re.sub(r"(?<= )0+(?=\d)", "", code)


def _labels(row: Row, stated: dict[str, set[Labels]]) -> Labels:
    """What a printing is. The source gives no stage for most EX and GX cards, but their names do."""
    name, category, kind = row["name"], row["category"], row["kind"]
    if category == "Energy":
        return ("Energy",)
    if category == "Trainer":
        return ("Trainer", kind) if kind in _TRAINERS else ("Trainer",)
    if kind in _STAGES:
        return _STAGES[kind]
    if re.search("[- ]EX$", name):
        return _STAGES["MEGA"] if re.match("M |Primal ", name) else _BASIC
    if re.search("[- ]GX$", name):  # a Tag Team is Basic, and any other has the stage of its Pokémon
        stages = {_BASIC} if "&" in name else stated.get(name[:-3], set())
        if len(stages) == 1:
            return next(iter(stages))
    return ("Pokémon",)


def _lorcana(rows: list[Row]) -> list[GameCard]:
    inks = {"yes": "Inkable", "no": "Uninkable"}
    return [GameCard(row["name"], (f"{row['cost']}-drop", inks[row["inkable"]], row["type"].title())) for row in rows]


def _yugioh(rows: list[Row]) -> list[GameCard]:
    passcodes = defaultdict(list)
    for row in rows:
        passcodes[row["name"], row["type"]].append(str(int(row["passcode"])))
    return [GameCard(name, (kind,), tuple(codes)) for (name, kind), codes in passcodes.items()]


class Source(NamedTuple):
    """One game's published data."""

    game: str
    credit: str
    cards: Callable[[list[Row]], list[GameCard]]


BY_COLUMNS = {
    ("name", "set", "number", "category", "kind"): Source("pokemon", "tcgdex/cards-database (MIT)", _pokemon),
    ("name", "cost", "inkable", "type"): Source("lorcana", "great-illuminary/lorcana-data (MIT)", _lorcana),
    ("passcode", "name", "type"): Source("yugioh", "DawnbrandBots/yaml-yugi", _yugioh),
}
