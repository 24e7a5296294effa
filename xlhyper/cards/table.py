"""The facts of every Magic card, which the package carries. `python -m tools.card_table` remakes them.

A line of the file is a card's name, a tab, and its `CardFacts` as JSON. For a face's name, it has the card's name in
their place. The lines are sorted, so only those that are asked for are read. A record is an object that names its
class under "", and leaves out its defaults.
"""

import gzip
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from xlhyper.cards import caveats, facts, printed
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import CardFacts
from xlhyper.cards.matcher import Matcher, names_of
from xlhyper.cards.names import loose_key
from xlhyper.odds.mana import costs, sources, spells, ways

FILE = Path(__file__).with_name("table.tsv.gz")

_RECORDS = {
    name: kind for module in (costs, ways, sources, spells, printed, facts) for name, kind in vars(module).items()
}
_CAVEATS = {caveat: name for name, caveat in vars(caveats).items() if isinstance(caveat, Caveat)}


def find(names: Sequence[str]) -> dict[str, CardFacts]:
    """The cards of these names that the table has."""
    matcher: Matcher[CardFacts] = Matcher(names)
    for card in sorted({card for key in matcher.keys for card in _cards(key)}, key=lambda card: card.name):
        matcher.offer(card)
    return matcher.found


@lru_cache(maxsize=1024)
def nearest(name: str) -> str:
    """The card that a misspelled name most likely means, or nothing."""
    key = loose_key(name)[:100]
    # A slip seldom spoils both ends, and weighing every name would take a second.
    alike = [other for other in _every_key() if other[:3] == key[:3] or other[-3:] == key[-3:]]
    return "".join(_cards(near)[0].name for near in get_close_matches(key, alike, n=1))


def completed(start: str) -> str:
    """The name of the one card that begins so, or nothing."""
    key = loose_key(start)
    first = bisect_left(_lines(), key, key=_key)
    nearby = map(_key, _lines()[first : first + 3])
    keys = {other for other in nearby if other.startswith(key)}
    names = {card.name for other in keys for card in _cards(other)}
    return names.pop() if len(names) == 1 and key not in keys else ""


@cache
def every_type() -> frozenset[str]:
    """Each type and subtype that any card has, as its loose key."""
    type_lines = set(re.findall(rb'"type_line":"([^"]*)"', b"".join(_lines())))
    return frozenset(loose_key(word) for type_line in type_lines for word in type_line.decode().split())


@cache
def _lines() -> list[bytes]:
    return gzip.decompress(FILE.read_bytes()).split(b"\n")


@cache
def _every_key() -> list[str]:
    return list(map(_key, _lines()))


def _key(line: bytes) -> str:
    return loose_key(line.partition(b"\t")[0].decode())


def _under(key: str) -> list[Any]:
    """What the lines of this key hold: a card's facts, or for a face, the name of its card."""
    lines = _lines()[bisect_left(_lines(), key, key=_key) : bisect_right(_lines(), key, key=_key)]
    return [_decoded(json.loads(line.partition(b"\t")[2])) for line in lines]


@lru_cache(maxsize=4096)
def _cards(key: str) -> list[CardFacts]:
    """The cards that have a name, or a face, with this key."""
    rows = []
    for row in _under(key):
        rows += _under(loose_key(row)) if isinstance(row, str) else [row]
    return [row for row in rows if isinstance(row, CardFacts)]


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_decoded, value))
    if not isinstance(value, dict):
        return value
    if "set" in value:
        return frozenset(value["set"])
    if "caveat" in value:
        return getattr(caveats, value["caveat"])
    return _RECORDS[value.pop("")](**{name: _decoded(part) for name, part in value.items()})


def other_names() -> dict[str, list[str]]:
    """Each card's names beyond those of its faces.

    No record is built, so this still works on an old table after a change to `CardFacts`.
    """
    rows = (json.loads(line.partition(b"\t")[2]) for line in _lines())
    return {row["name"]: row["other_names"] for row in rows if isinstance(row, dict) and "other_names" in row}


def written(cards: Iterable[CardFacts]) -> bytes:
    """The file for these cards."""
    lines = set()
    for card in cards:
        for _, name in names_of(card):
            row = _encoded(without_text(card)) if name == card.name else card.name
            lines.add(f"{name}\t{json.dumps(row, ensure_ascii=False, separators=(',', ':'))}".encode())
    return gzip.compress(b"\n".join(sorted(lines, key=lambda line: (_key(line), line))), mtime=0)


def without_text(card: CardFacts) -> CardFacts:
    """The card with no rules text. Wizards' Fan Content Policy lets us pass on facts, but not that."""
    return replace(card, faces=tuple(replace(face, text="") for face in card.faces), produced="")


def _encoded(value: Any) -> Any:
    if isinstance(value, Caveat):
        return {"caveat": _CAVEATS[value]}
    if isinstance(value, frozenset):
        return {"set": sorted(value)}
    if is_dataclass(value):
        defaults = {field.name: field.default for field in fields(value)}
    elif hasattr(value, "_fields"):
        defaults = {name: value._field_defaults.get(name, ...) for name in value._fields}
    else:
        return list(map(_encoded, value)) if isinstance(value, tuple) else value
    parts = {name: getattr(value, name) for name in defaults if getattr(value, name) != defaults[name]}
    return {"": type(value).__name__, **{name: _encoded(part) for name, part in parts.items()}}
