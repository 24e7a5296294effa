"""What casting each of a deck's spells does to a position, worked out once from its step."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tests.support.search.positions import Layout, Target
from xlhyper.odds.mana.costs import COLOR_NAMES, Colors, Cost
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.sources import Find
from xlhyper.odds.mana.spells import Spell
from xlhyper.odds.mana.ways import Mana

# A moment of a turn has these flags and counts.
DROPPED = 1  # the turn's land has been played
FLOATING = 2  # a ritual has been cast, and nothing since
DROP, TAPPED_DROP = 1 << 2, 1 << 16  # times the further lands that may be played


class Casting(NamedTuple):
    """A spell, as it is cast."""

    cost: Cost
    price: int
    symbols: list[list[tuple[int, int]]]
    adds: int
    pool: int  # mana that it makes at once
    reserves: int = 0  # and those that it can tap at once
    flags: int = 0
    finds: tuple[tuple[list[Target], Find], ...] = ()
    fodder: list[tuple[int, int, int]] | None = None  # each card that it may take: its field, `adds` and `pool` then
    brings_lands: bool = False  # so it may be worth casting before the turn's land
    lasts: bool = True  # as a ritual does not
    never_waits: bool = False  # nothing is gained by keeping it for a later turn


class Castings(Layout):
    """The layout of a deck, with its spells."""

    def __init__(self, rows: Kinds, letters: Iterable[str]) -> None:
        super().__init__(rows, letters)
        given_up = {spell.step.gives_up for spell in self.spells}
        self._cards_are_taken = "card" in given_up
        is_special = any(face.special and not face.special.fetches for faces in self.faces.values() for face in faces)
        # Whether a land can do more in the hand than in play, but for a fast land and one that is revealed.
        self.lands_may_wait = is_special or "land" in given_up
        self.replays_lands = self.bounces and any(spell.step.drops or spell.step.tapped_drops for spell in self.spells)
        self.priced = cache(lambda cost: (self.pools.price(cost), self.pools.symbols(cost)))
        self.ramp = {self.fields[spell]: self._casting(spell) for spell in self.spells if spell.ramps}
        self.ramp_in_hand = sum(self.full << at for at in self.ramp)
        self.finders = sum(self.full << at for at, spell in self.ramp.items() if spell.brings_lands or self.bounces)

    def _casting(self, spell: Spell) -> Casting:
        step = spell.step
        reserves = sum(map(self.one_more, step.reserves))
        lasting = sum(len(reserve.at_most) for reserve in step.reserves if not reserve.once)
        adds = reserves + (lasting << self.mana_at) + (step.later_drops << self.drops_at)
        adds += self.in_hand(step.leaves) - self.in_hand(spell)
        finds = tuple((self._found_by(find), find) for find in step.finds)
        # A search that may come too soon: it takes the last card that another wants, or a land that should wait.
        is_hasty = any(find.fetches and (self.lands_may_wait or (find.to_hand and self.scarce)) for find in step.finds)
        is_for_one_turn = step.tapped_drops or step.drops > step.later_drops
        lasts = bool(step.later or not step.now)
        casting = Casting(
            spell.cost,
            *self.priced(spell.cost),
            adds + (0 if step.gives_up else self._lasting(step.later)),
            0 if step.gives_up else self.pools.of(step.now),
            0 if step.waits else reserves,
            step.drops * DROP + step.tapped_drops * TAPPED_DROP,
            finds,
            brings_lands=bool(finds or step.drops or step.tapped_drops or step.leaves or step.gives_up == "land"),
            lasts=lasts,
            never_waits=lasts and not (step.gives_up or is_hasty or is_for_one_turn or self._colors_for_a_mox(spell)),
        )
        return casting._replace(fodder=self._fodder(step.gives_up, step.later)) if step.gives_up else casting

    def _lasting(self, mana: Mana) -> int:
        return (self.pools.of(mana) << self.pool_at) + (len(mana) << self.mana_at)

    def _found_by(self, find: Find) -> list[Target]:
        return self.targets[find.fetches, find.mana[0]] if find.fetches else [Target(self.fields[find.land], 0, 0)]

    def _colors_for_a_mox(self, spell: Spell) -> Colors:
        traits = spell.cost.traits if self._cards_are_taken and "artifact" not in spell.cost.traits else ()
        return frozenset(letter for letter, color in COLOR_NAMES.items() if color in traits)

    def _fodder(self, kind: str, mana: Mana) -> list[tuple[int, int, int]]:
        if kind == "land":
            return [
                (at, self._lasting(mana) - (1 << at) - (1 << self.to_play_at), self.pools.of(mana)) for at in self.faces
            ]
        cards = {spell: self._colors_for_a_mox(spell) & mana[0] for spell in self.spells}
        return [
            (self.fields[spell], self._lasting((colors,)) - self.in_hand(spell), self.pools.of((colors,)))
            for spell, colors in cards.items()
            if colors
        ]

    def helps_at_once(self, spell: Casting) -> bool:
        """Whether it could matter to the turn on which it is cast."""
        return bool(spell.pool) or any(self.notices_lands or not find.tapped for _, find in spell.finds)
