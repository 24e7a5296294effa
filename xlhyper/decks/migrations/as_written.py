"""Which card a row of format 2 was written for, so that a correction can be told from a leftover.

The hidden column has a record for each row: `|cost|mana|turn|type|marks|name`. Copying or sorting the visible cells
leaves the records behind, so a row finds its own by what it shows. Where a record lies only breaks a tie.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from xlhyper.cards import table
from xlhyper.cards.facts import CardFacts
from xlhyper.cards.names import listed, name_key
from xlhyper.notation.loose_mana import tidy_cost


class Written(NamedTuple):
    """A record, or the same cells as a row shows them now."""

    cost: str = ""
    mana: str = ""
    turn: str = ""
    type: str = ""
    marks: str = ""
    name: str = ""

    @classmethod
    def read(cls, record: str) -> "Written":
        return cls(*record.split("|", len(cls._fields))[1:])

    @property
    def cells(self) -> tuple[str, ...]:
        return self.cost, self.mana, self.turn, self.type

    def is_named(self, other: "Written") -> bool:
        """Whether both have one name."""
        return name_key(self.name) == name_key(other.name)

    def in_common(self, other: "Written") -> int:
        """How many filled cells are the same in both."""
        return sum(bool(one) and one == two for one, two in zip(self.cells, other.cells, strict=True))


Rows = Mapping[int, Written]

# Given a row, a record and whether they lie together. The surest comes first, and each record serves once.
_TESTS: tuple[Callable[[Written, Written, bool], bool], ...] = (
    lambda now, was, _: now.is_named(was) and now.cells == was.cells,  # untouched
    lambda now, was, together: now.is_named(was) and together,  # corrected
    lambda now, was, _: now.cells == was.cells,  # renamed
    lambda now, was, _: now.is_named(was),  # sorted and corrected
    lambda now, was, together: now.in_common(was) > 0 and (together or now.type == was.type != ""),  # both
)


def origins(shown: Rows, records: Rows) -> tuple[dict[int, Written], list[str]]:
    """By row, the record that its cells came from, and warnings about those that are in doubt."""
    found = _matched(shown, records)
    new = {row: now for row, now in shown.items() if row not in found and now.type}
    known = table.find([now.name for now in new.values()])
    kept = []
    for row, now in new.items():
        copied = [was for was in records.values() if was.cells == now.cells]
        own = next((was for was in copied if was.is_named(now)), None)
        card = known.get(now.name)
        if own:
            found[row] = own
        elif card and (copied or _is_of_another_card(now, card)):
            found[row] = now._replace(name="")
        elif copied or (card and (now.mana or _has_another_cost(now, card))):
            kept.append(now.name)
    moved = (row for row, was in found.items() if was != records.get(row) and shown[row].in_common(was))
    dropped = [shown[row].name for row in moved if not shown[row].is_named(found[row])]
    doubts = {
        "The Type, Cost, Turn and Mana of these were left from another card, and were looked up afresh": dropped,
        "The Cost, Turn and Mana of these were taken as yours. Clear any that are left from another card": kept,
    }
    return found, [f"{doubt}: {listed(names)}." for doubt, names in doubts.items() if names]


def _matched(shown: Rows, records: Rows) -> dict[int, Written]:
    """By row, the record that passes the surest of the tests with it."""
    free = dict(records)
    matched: dict[int, Written] = {}
    for test in _TESTS:
        for row, now in shown.items():
            if row in matched:
                continue
            fitting = [at for at, was in free.items() if test(now, was, at == row)]
            if fitting:
                best = max(fitting, key=lambda at: (now.in_common(free[at]), at == row))
                matched[row] = free.pop(best)
    return matched


def _has_another_cost(now: Written, card: CardFacts) -> bool:
    return bool(now.cost) and tidy_cost(now.cost) != card.cost


def _is_of_another_card(now: Written, card: CardFacts) -> bool:
    """Whether a row's cells cannot be this card's, as when Shock is a Creature that costs 3RR."""
    kinds = set(now.type.title().split())
    return _has_another_cost(now, card) and kinds.isdisjoint({"Spell", *card.card_types})
