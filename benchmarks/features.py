"""A small and a large question for each kind of formula. A range is given as its rows."""

from typing import Any, NamedTuple

from benchmarks.decks import ROOT

SMALL_LIST = ROOT / "benchmarks/lists/rakdos.txt"
LARGE_LIST = ROOT / "benchmarks/lists/atraxa.txt"

Call = tuple[str, list[Any]]  # a function's name, and its arguments


class Feature(NamedTuple):
    what: str
    small: Call
    large: Call


def column(*cells: Any) -> list[list[Any]]:
    return [[cell] for cell in cells]


def _feature(what: str, function: str, small: list[Any], large: list[Any]) -> Feature:
    return Feature(what, (function, small), (function, large))


_RAKDOS, _ATRAXA = (column(*path.read_text(encoding="utf-8").splitlines()) for path in (SMALL_LIST, LARGE_LIST))
_PIECES = [f"{half}{number}" for half in "ab" for number in range(14)]
_ANY_COMBO = " OR ".join(f"a{number} AND b{number}" for number in range(14))
_TWO_COLORS = [60, column(9, 8, 4, 3), column("B", "R", "BR", "BR tapped")]
_FOUR_COLORS = [99, column(5, 3, 2, 2, 4, 4, 4, 4, 5, 4), column(*"GWUB", "GU", "WB", "GW", "UB tapped", "WUBG", "C")]
_SIX_CHANGES = column(
    *(f"-1 {out}, +1 {new}" for out in ("Forest", "Canopy Vista") for new in ("Plains", "Island", "Swamp"))
)
_SMALL_HAND = "Swamp, Blood Crypt, Thoughtseize, Fatal Push, Dreadbore, Glorybringer, Bonecrusher Giant"
_LARGE_HAND = "Forest, Watery Grave, Farseek, Counterspell, Sun Titan, Rhystic Study, Despark"

# In the order of the guide, since a later formula may use games that an earlier one has played.
FEATURES = (
    _feature(
        "One kind of card",
        "HYPER_ATLEAST",
        [60, 23, 9, 3],
        [250, column(*range(1, 101)), [list(range(1, 101))], 3],
    ),
    _feature(
        "Several kinds",
        "MULTI_HYPER_ATLEAST",
        [60, column(4, 7), 11, 1],
        [99, column(37, 11, 9, 8, 7, 6, 5, 3), 25, column(5, 2, 1, 1, 1, 1, 1, 1)],
    ),
    _feature(
        "A query",
        "DECK_ODDS",
        [60, column(23, 7), column("land", "elf"), "land>=2 AND elf", 9],
        [99, column(*[1] * len(_PIECES)), column(*_PIECES), _ANY_COMBO, 20],
    ),
    _feature(
        "Land drops",
        "LAND_DROPS",
        [60, 23, 4],
        [99, column(*range(28, 48)), [list(range(1, 11))], None, "play", "commander"],
    ),
    _feature(
        "The best mulligans",
        "MULLIGAN_ODDS",
        [60, column(23, 7), column("land", "elf"), "land>=2 AND elf", 2],
        [60, column(19, 4, 4, 4, 7, 3), column("land", *"abcde"), "land>=3 AND a AND (b OR c) AND d AND e", 5],
    ),
    _feature(
        "A cost from lands",
        "MANA_CASTABLE",
        [*_TWO_COLORS, "1BR"],
        [*_FOUR_COLORS, column("GWUB", "1WWU", "2GGUB", "3WWBB"), [[5, 6, 7, 8]], "play", "commander"],
    ),
    _feature(
        "Sources needed",
        "SOURCES_NEEDED",
        [60, 23, "1BB"],
        [99, [[34, 36, 38, 40]], column("G", "1G", "GG", "1GG", "2GG", "2GGG", "4GG"), None, "play", "commander"],
    ),
    _feature("Reading a list", "LIST_NOTES", [_RAKDOS], [_ATRAXA]),
    _feature(
        "Drawing from a list",
        "LIST_ODDS",
        [_RAKDOS, "lands>=3 AND Fable", 3],
        [_ATRAXA, "lands>=4 AND ramp AND green source AND (Doubling Season OR Hardened Scales)", [list(range(1, 11))]],
    ),
    _feature("Every spell on time", "LIST_CASTABLE", [_RAKDOS], [_ATRAXA]),
    _feature(
        "A goal with CAST",
        "LIST_ODDS",
        [_RAKDOS, "CAST(2-drop) BY TURN 2 AND CAST(3-drop) BY TURN 3"],
        [_ATRAXA, "CAST(ramp) BY TURN 3 AND CAST(Atraxa) BY TURN 4 AND CAST(planeswalker) BY TURN 6"],
    ),
    _feature("Trying changes", "LIST_TRY", [_RAKDOS, "-1 Mutavault, +1 Swamp"], [_ATRAXA, _SIX_CHANGES]),
    _feature("The lands to change", "LIST_TRADES", [_RAKDOS], [_ATRAXA]),
    _feature("A verdict on a hand", "LIST_HAND", [_RAKDOS, _SMALL_HAND], [_ATRAXA, _LARGE_HAND]),
)
