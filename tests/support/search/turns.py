"""The rules of a turn, which the count and the sampler both follow."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tests.support.search.castings import DROP, DROPPED, FLOATING, TAPPED_DROP, Casting, Castings
from tests.support.search.positions import Entering, Target
from xlhyper.odds.mana.costs import Cost, Traits
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.ways import NO_COLORS

# Within a turn: the position, the pool that is left, the counts of the untapped reserves, and the flags.
Moment = tuple[int, int, int, int]

_DROPS, _TAPPED_DROPS = TAPPED_DROP - DROP, -TAPPED_DROP  # their bits among the flags
_WIDE = 5  # kinds of land that a spell may find


class Turns(Castings):
    """Every way to play a turn with one deck, and which of some costs it could pay. Cost i is bit i of an answer."""

    def __init__(self, rows: Kinds, costs: Sequence[Cost], letters: str = "") -> None:
        super().__init__(rows, NO_COLORS.union(letters, *(symbol for cost in costs for symbol in cost.symbols)))
        self._prices = [(cost.mana, 1 << place, self.pools.price(cost)) for place, cost in enumerate(costs)]
        self._prices.sort()
        self._price_of = {bit: price for _, bit, price in self._prices}
        self._lacks = lru_cache(maxsize=self.most_remembered // 4)(self.pools.lacks)
        self._with_traits: dict[Traits, int] = {}
        for place, cost in enumerate(costs):
            self._with_traits[cost.traits] = self._with_traits.get(cost.traits, 0) | 1 << place
        self._offers = lru_cache(maxsize=self.most_remembered // 4)(self._offered)
        self._held = lru_cache(maxsize=self.most_remembered // 4)(self._spells_in)
        self._paid: dict[int, int] = {}
        self._played: dict[object, tuple[int, list[int]]] = {}
        self._ends_kept = 0
        # Whether an extra land is always worth playing.
        self._hurries = not (self.lands_may_wait or self.revealing or self.fastest >= 0)
        wide = (at for at, spell in self.ramp.items() if any(len(found) >= _WIDE for found, _ in spell.finds))
        self._wide_searches = sum(self.full << at for at in wide)
        self._more_than_a_drop = self.ramp_in_hand | (self.drops_at and self.full << self.drops_at)

    def paid_by(self, pool: int) -> int:
        paid = self._paid.get(pool)
        if paid is None:
            if len(self._paid) > self.most_remembered:
                self._paid.clear()
            paid = self._paid[pool] = self.pools.paid_by(pool, self._prices)
        return paid

    def _paid_with_reserves(self, position: int, pool: int, reserves: int) -> int:
        paid = 0
        for more, costs in self._offers(reserves | position & self.marks):
            paid |= self.paid_by(pool + more) & costs
        return paid

    def _offered(self, key: int) -> list[tuple[int, int]]:
        """Each pool that these reserves can give, and the costs that may have it."""
        offers: dict[int, int] = {}
        by_traits: dict[Traits, int] = {}
        asked = self.reserves.asked_by(key)
        for traits, costs in self._with_traits.items():
            by_traits[traits & asked] = by_traits.get(traits & asked, 0) | costs
        for traits, costs in by_traits.items():
            for pool in self.reserves.pools_for(key, traits):
                offers[pool] = offers.get(pool, 0) | costs
        return list(offers.items())

    def draw(self, position: int, card: int) -> int:
        """A card that a search has taken already is drawn as a blank, since the library is not thinned."""
        if card in self.scarce and not self.scarce[card].is_left(position, self.full):
            return position
        adds = self.cards[card]
        if adds & self.to_play and not position & self.to_play and position & self.lands_in_hand:
            adds += (self.field_of(adds) // self.full.bit_length() + 1) << self.fresh_at
        return position + adds

    def play(self, position: int, one_line: bool = False) -> tuple[int, list[int]]:
        """After the turn's draw: the costs that some line pays, and the positions worth ending in, best first.

        With `one_line`, a hand that has a wide search makes only its most promising choices, so it may miss a cost.
        """
        one_line = one_line and bool(position & self._wide_searches)
        key = (position, one_line) if one_line else position
        played = self._played.get(key)
        if played is None:
            if self._ends_kept > 3 * self.most_remembered:
                self._played.clear()
                self._ends_kept = 0
            played = self._played[key] = self._play(position, one_line)
            self._ends_kept += 2 + len(played[1])
        return played

    def _play(self, position: int, one_line: bool) -> tuple[int, list[int]]:
        start, stale = self.untap(position), ~self.fresh
        if not position & self._more_than_a_drop:  # most turns are a land drop at most
            paid, ends = 0, self.drops(start) if position & self.to_play else [start]
            for end, pool, reserves, _ in ends:
                paid |= self._paid_with_reserves(end, pool, reserves) if reserves else self.paid_by(pool)
            positions = [end[0] & stale for end in ends]
            return paid, sorted(positions, key=self._mana, reverse=True) if self.bounces else positions
        paid, ends = self.play_on(start, one_line)
        positions = [end[0] & stale for end in ends]
        return paid, sorted(dict.fromkeys(positions), key=self._mana, reverse=True)

    def nearness(self, costs: int) -> Callable[[int], int]:
        """A key for positions: how little what is in play lacks for the first of these costs."""
        price = self._price_of[costs & -costs]
        at, pool, lacks = self.pool_at, self.pool, self._lacks
        return lambda position: -lacks(position >> at & pool, price)

    def pays_now(self, position: int) -> int:
        """The costs that some line pays this turn, where no turn follows."""
        return self.play_on(self.untap(position))[0]

    def _mana(self, position: int) -> int:
        return position >> self.mana_at

    def untap(self, position: int) -> Moment:
        flags = self.drops_at and (position >> self.drops_at & self.full) * DROP
        moment = position, position >> self.pool_at & self.pool, position & self.reserves.counts, flags
        return self._settle(moment) if moment[2] else moment

    def _settle(self, moment: Moment, *, lands_to_come: bool = True) -> Moment:
        """Reserves that can get no better join the pool, which spares choosing whether to tap them."""
        position, pool, reserves, flags = moment
        more, settled = self.reserves.settled(reserves | position & self.marks, lands_to_come=lands_to_come)
        return position, pool + more, reserves - settled, flags

    def pool_of(self, moment: Moment) -> int:
        """The mana that is left for any spell, with nothing used up."""
        position, pool, reserves, _ = moment
        return pool + self.reserves.sure(reserves | position & self.marks) if reserves else pool

    def play_on(self, start: Moment, one_line: bool = False) -> tuple[int, list[Moment]]:
        """From any moment to the end of the turn."""
        paid, ends = 0, []
        moments, seen = [start], set()
        to_play, ramp_in_hand = self.to_play, self.ramp_in_hand
        for moment in moments:  # which grows as it goes
            position, pool, reserves, flags = moment
            owes_land = position & to_play and not flags & DROPPED
            after = self.drops(moment) if owes_land else []
            improves = False
            if flags & (_DROPS | _TAPPED_DROPS) and position & to_play:
                after += self._extra_drops(moment)
                improves = self._hurries
            # The land can just as well come first, unless a spell may bring another.
            if not (one_line and owes_land) and position & (self.finders if owes_land else ramp_in_hand):
                if reserves:
                    if not (after or position & self.finders):
                        moment = self._settle(moment, lands_to_come=False)
                    pool = moment[1] + self.reserves.at_most(moment[2])
                for spell in self._affordable(position, pool):
                    after += (cast := self.cast(moment, spell))
                    improves = improves or (bool(cast) and self._never_hurts(spell, moment))
            if one_line and after:
                after, improves = [max(after, key=self._promise)], False
            for moment_after in after:
                if moment_after not in seen:
                    seen.add(moment_after)
                    moments.append(moment_after)
            if not owes_land:
                paid |= self._paid_with_reserves(*moment[:3]) if moment[2] else self.paid_by(moment[1])
                if not improves and not flags & FLOATING:
                    ends.append(moment)
        return paid, ends

    def _promise(self, moment: Moment) -> tuple[int, ...]:
        position, pool, reserves, _ = moment
        colors = self.pools.colors_in(position >> self.pool_at & self.pool)
        return self._mana(position), self.pools.size(pool), reserves > 0, colors

    def _never_hurts(self, spell: Casting, moment: Moment) -> bool:
        """Whether it is no use ending the turn while it could be cast. An extra land may spoil a fast land."""
        if moment[2] & self.reserves.used_up and not self.pools.pays(self.pool_of(moment), spell.price):
            return False
        return spell.never_waits and (not spell.brings_lands or moment[0] >> self.lands_at & self.full > self.fastest)

    def drops(self, moment: Moment, *, is_tapped: bool = False, flags: int = DROPPED) -> list[Moment]:
        """Each way to play a land. `flags` is what that adds to the moment's."""
        position, pool, reserves, flags = *moment[:3], moment[3] + flags
        left = position - (1 << self.to_play_at)
        # A bottomed land may stand in for the one just drawn, for its colors. It is no quicker than that one.
        if position & self.fresh:
            drawn = ((position >> self.fresh_at & self.full) - 1) * self.full.bit_length()
            is_tapped |= not left & self.to_play and all(self.enters_tapped(face, left) for face in self.faces[drawn])
            left &= ~self.fresh
        moments = []
        lands = position & self.lands_in_hand
        while lands:
            at = self.top_field[lands.bit_length()]
            lands &= (1 << at) - 1
            if not position & self.outdone[at]:
                without = left - (1 << at)
                moment = without, pool, reserves, flags
                for face in self.faces[at]:
                    tapped = is_tapped or (
                        face.rule is not None and (face.rule.tapped or self.enters_tapped(face, without))
                    )
                    if face.special:
                        moments += self._arrivals(moment, face, tapped)
                    else:
                        moments.append(self.enter(moment, face, tapped))
        return moments

    def _extra_drops(self, moment: Moment) -> list[Moment]:
        flags = moment[3]
        untapped = self.drops(moment, flags=-DROP) if flags & _DROPS and flags & DROPPED else []
        return untapped + (self.drops(moment, is_tapped=True, flags=-TAPPED_DROP) if flags & _TAPPED_DROPS else [])

    def enters_tapped(self, face: Entering, position: int) -> bool:
        """In a position without this land."""
        rule = face.rule
        return rule is not None and bool(
            rule.tapped_beside(position >> self.lands_at & self.full)
            or (rule.check and not position & self.mark_of[rule.check])
            or (rule.battle and position >> self.basics_at & self.full < rule.battle)
            or (rule.reveal and not (position & self.to_play and position & self.revealing[rule.reveal]))
        )

    def enter(self, moment: Moment, face: Entering, tapped: bool) -> Moment:
        position, pool, reserves, flags = moment
        if not tapped:
            pool, reserves = pool + face.pool, reserves + face.reserve
        moment = (position + face.adds) | face.marks, pool, reserves, flags
        return self._settle(moment) if reserves else moment

    def _arrivals(self, moment: Moment, face: Entering, tapped: bool) -> list[Moment]:
        """Each way in which a face can enter. A fetchland with nothing to find is lost."""
        special = face.special
        if special and special.fetches:
            return self._found(moment, self.targets[special.fetches, special.colors], tapped) or [moment]
        entered = self.enter(moment, face, tapped)
        if not (special and special.bounce):
            return [entered]
        # With no land to return, it stays in the hand.
        return self._bounced(entered) or [(moment[0] + self._kept_in_hand(face), *moment[1:])]

    def _kept_in_hand(self, face: Entering) -> int:
        return next(1 << at for _, other, at in self.in_play if other == face) + (1 << self.to_play_at)

    def _found(self, moment: Moment, targets: Sequence[Target], tapped: bool, to_hand: bool = False) -> list[Moment]:
        position, pool, reserves, flags = moment
        moments = []
        for target in targets:
            if target.is_left(position, self.full):
                taken = position + target.taken + target.tally
                if to_hand:
                    moments.append((taken + (1 << target.at) + (1 << self.to_play_at), pool, reserves, flags))
                    continue
                for face in self.faces[target.at]:
                    moments += self._arrivals(
                        (taken, pool, reserves, flags), face, tapped or self.enters_tapped(face, taken)
                    )
        return moments

    def _bounced(self, moment: Moment) -> list[Moment]:
        """Each other land of the least worth may go back to the hand, and is tapped for mana first if it can be."""
        position, *rest = self._settle(moment, lands_to_come=False) if moment[2] else moment
        in_play = [(field, face, at) for field, face, at in self.in_play if position >> field & self.full]
        others = [(face, at) for _, face, at in in_play if not (face.special and face.special.bounce)]
        moments, least = [], min((face.worth for face, _ in others), default=None)
        for face, at in ((face, at) for face, at in others if face.worth == least):
            after = (position - face.adds + (1 << at) + (1 << self.to_play_at)) & ~self.marks
            for field, other, _ in in_play:
                after |= other.marks if after >> field & self.full else 0
            moments.append((after, rest[0], rest[1], rest[2]))
        return moments

    def _affordable(self, position: int, pool: int) -> list[Casting]:
        tops = self.pools.tops
        return [spell for spell in self._held(position & self.ramp_in_hand) if (pool + spell.price) & tops == tops]

    def _spells_in(self, ramp: int) -> list[Casting]:
        return [spell for at, spell in sorted(self.ramp.items(), reverse=True) if ramp >> at & self.full]

    def cast(self, moment: Moment, spell: Casting) -> list[Moment]:
        """Each way to pay for a spell and to follow it. With no reserves, the pool must be enough."""
        position, pool, reserves, flags = moment
        flags = (flags & ~FLOATING if spell.lasts else flags | FLOATING) + spell.flags
        after, more = position + spell.adds, spell.reserves
        if reserves:
            moments = []
            for cost, added, tapped in self.reserves.payments(reserves | position & self.marks, spell.cost):
                price, symbols = self.priced(cost)
                if self.pools.pays(pool + added, price):
                    left = self.pools.spend(pool + added, symbols) + spell.pool
                    moments.append((after - (tapped & self.reserves.used_up), left, reserves - tapped + more, flags))
        else:
            moments = [(after, self.pools.spend(pool, spell.symbols) + spell.pool, more, flags)]
        if spell.fodder is not None:
            moments = [
                (position + adds, pool + made, reserves, flags)
                for position, pool, reserves, flags in moments
                for at, adds, made in spell.fodder
                if position >> at & self.full and (at not in self.faces or position & self.to_play)
            ]
        for targets, find in spell.finds:
            moments = [
                end for each in moments for end in self._found(each, targets, find.tapped, find.to_hand) or [each]
            ]
        return moments
