"""What each game has in play, and the mana that it makes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy

from xlhyper.odds.mana.costs import Feeding, Signs, Traits
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Count,
    Games,
    at_least,
    both,
    but,
    in_any,
    join,
    one_fewer,
    one_more,
)
from xlhyper.odds.mana.player.rules.kinds import LandKind, LandPlay, LandSide, Tap, TapOption, Tapper, Taps
from xlhyper.odds.mana.player.rules.letters import better_of
from xlhyper.odds.mana.player.rules.pools import Letters, Made, ManaChange, Pool, Price
from xlhyper.odds.mana.player.rules.views import BASICS, DeckView
from xlhyper.odds.mana.sources import LAND_DROP, Face, Toll
from xlhyper.odds.mana.ways import NO_COLORS, Among, Way, suits

Saving = Sequence[tuple[Traits, Games]]
"""The spells that games mean to cast this turn, and for which they tap a land such as Eldrazi Temple."""

LandInPlay = tuple[LandKind, LandSide]


class ManaBoard:
    """Lands and other lasting sources. Most are kept only as a pool, since their mana never changes."""

    def __init__(self, view: DeckView, no_mana: Pool, keeps_each_land: bool = False) -> None:
        self.view = view
        self._keeps_each_land = keeps_each_land
        self.lands: Count = []
        self.extra_drops: Count = []
        self.changing: dict[Taps, Count] = {}
        """Sources whose mana hangs on the other lands, such as verges."""
        self.treasures: dict[Taps, Count] = {}
        self.returnable: dict[LandInPlay, Count] = {}
        """Each land, in a deck where one may leave play."""
        self.tappers: dict[Tapper, Count] = {}
        self.tapped: Count = []
        """The creatures and artifacts that have been tapped for other cards this turn, as for Springleaf Drum."""
        self._steady = no_mana  # what each source makes by its first way, which is always open
        self._signs: dict[str, Games] = {}
        self._signs_of_spells: dict[str, Games] = {}
        self._counts: dict[Signs, Count] = {signs: [] for signs in view.counted}
        self._discounts: dict[Way, Count] = {}

    def copy(self) -> ManaBoard:
        """A board that can go its own way from here."""
        other = copy(self)
        other.changing = self.changing.copy()
        other.treasures = self.treasures.copy()
        other.returnable = self.returnable.copy()
        other.tappers = self.tappers.copy()
        other._signs = self._signs.copy()
        other._signs_of_spells = self._signs_of_spells.copy()
        other._counts = self._counts.copy()
        other._discounts = self._discounts.copy()
        return other

    # What it makes. `joined_by` has the signs of a land that is not yet in play, to see what that would change.

    def has(self, signs: Signs, joined_by: Signs = NO_COLORS) -> Games:
        """The games that have a card with one of these signs."""
        if signs & joined_by:
            return EVERY_GAME
        return in_any([self._signs.get(sign, 0) for sign in signs])

    def count(self, signs: Signs, joined_by: Signs = NO_COLORS) -> Count:
        """How many cards have one of these signs. One that can be tapped for another card counts until it has been."""
        count = self._counts[signs]
        if Among(signs).taps:
            for games in self.tapped:
                count = one_fewer(count, games)
        return [EVERY_GAME, *count] if signs & joined_by else count

    def allows(self, option: TapOption, joined_by: Signs = NO_COLORS) -> Games:
        """The games that have the other cards which a tapper needs."""
        games = EVERY_GAME
        for signs in option.beside:
            games = both(games, self.has(signs, joined_by))
        for signs, cards in option.among:
            games = both(games, at_least(self.count(signs, joined_by), cards))
        return games

    def awaited_signs(self, letters: Letters) -> Signs:
        """The signs that would let some game's source make more of these letters."""
        taps = [tap for taps in self.changing for tap in taps if in_any(tap.mana) & letters]
        counted = [among.signs for tapper in self.tappers for option, _ in tapper.at_times for among in option.among]
        return NO_COLORS.union(*[signs for tap in taps for signs in tap.beside], *counted)

    def untapped(self, saving: Saving = (), joined_by: Signs = NO_COLORS) -> Pool:
        """The mana of all its lasting sources."""
        changes = []
        for taps, copies in self.changing.items():
            usual = taps[0].mana
            better = self.made_by(taps, at_least(copies, 1), saving, joined_by)
            better.pop(usual, None)
            for games in copies:
                changes += [ManaChange(usual, mana, making & games) for mana, making in better.items()]
        return self._steady.after(changes)

    def made_by(self, taps: Taps, games: Games, saving: Saving = (), joined_by: Signs = NO_COLORS) -> Made:
        """What one source makes in each of these games, by the best of its ways that are open there."""
        made = {taps[0].mana: games}
        for tap in taps[1:]:
            is_open = self._open(tap, saving, joined_by)
            before, made = made, {}
            for mana, making in before.items():
                better = better_of(mana, tap.mana)
                improving = making & is_open if better != mana else 0
                join(made, better, improving)
                join(made, mana, making ^ improving)
        return made

    def _open(self, tap: Tap, saving: Saving, joined_by: Signs) -> Games:
        """The games that may tap a source in this way."""
        games = EVERY_GAME
        if tap.only_for:
            games = in_any([casting for traits, casting in saving if suits(tap.only_for, traits)])
        for signs in tap.beside:
            games &= self.has(signs, joined_by)
        return games

    def discount(self, price: Price, joined_by: Signs = NO_COLORS) -> Count:
        """The generic mana that each game need not pay of a price."""
        off: Count = []
        if price.feeding:
            feeders = self.count(price.feeding.signs, joined_by)
            most_off = min(price.generic, price.feeding.most)
            by_every_feeder = [games for games in feeders for _ in range(price.feeding.each)]
            off = by_every_feeder[:most_off]
        for way, copies in self._discounts.items():
            if price.generic and way.suits(price.traits):
                for games in copies * len(way.mana):
                    off = one_more(off, games, price.generic)
        return off

    def lets_in_untapped(self, entry: Face, joined_by: Signs | None = None) -> Games:
        """The games in which a land enters untapped, as far as the other lands decide that.

        With `joined_by`, it enters after one more land, which has those signs.
        """
        if entry.tapped:
            return 0
        lands = self.lands if joined_by is None else [EVERY_GAME, *self.lands]
        joined_by = joined_by or NO_COLORS
        games = at_least(lands, entry.slow)
        if entry.fast is not None:
            games = but(games, at_least(lands, entry.fast + 1))
        if entry.checks > 1:
            games &= at_least(self.count(entry.check, joined_by), entry.checks)
        elif entry.check:
            games &= self.has(entry.check, joined_by)
        if entry.battle:
            games &= at_least(self.count(BASICS, joined_by), entry.battle)
        return games

    # What joins it, and leaves.

    def add_lands(self, plays: dict[LandPlay, Games]) -> None:
        """Put a land into play in each of these games."""
        self.add_signs(plays)
        by_taps: dict[Taps, Games] = {}
        for play, games in plays.items():
            join(by_taps, play.side.taps, games)
            if self._keeps_each_land:
                land = play.land, play.side
                self.returnable[land] = one_more(self.returnable.get(land, []), games)
            if play.side.tapper:
                self.add_tapper(play.side.tapper, games)
            if play.side.terms.discount:
                self.add_discount(play.side.terms.discount, games)
        self.add_sources(by_taps)
        self.lands = one_more(self.lands, in_any(plays.values()))
        for signs, count in self._counts.items():
            joining = in_any([games for play, games in plays.items() if play.side.signs & signs])
            self._counts[signs] = one_more(count, joining)

    def add_signs(self, plays: dict[LandPlay, Games]) -> None:
        """Show the signs of these lands to the other cards."""
        for play, games in plays.items():
            for sign in play.side.signs:
                join(self._signs, sign, games)

    def add_card(self, signs: Signs, games: Games) -> None:
        """Add the signs of a card that is no land in play: a spell, or a fetchland that has been used."""
        for sign in signs:
            join(self._signs, sign, games)
            join(self._signs_of_spells, sign, games)
        for counted, count in self._counts.items():
            if counted & signs:
                self._counts[counted] = one_more(count, games)

    def use_up(self, feeding: Feeding, games: Games) -> None:
        """Tap or exile the cards that have fed a spell. All of them go, which can only understate."""
        if Among(feeding.signs).taps:
            for feeders in self.count(feeding.signs):
                self.tapped = one_more(self.tapped, feeders & games)
        for signs, count in self._counts.items():
            if feeding.exiles and signs & feeding.signs:
                self._counts[signs] = [but(level, games) for level in count]

    def end_turn(self) -> None:
        """Forget what held for one turn alone."""
        self.tapped = []
        self._signs.pop(LAND_DROP, None)

    def add_tapper(self, tapper: Tapper, games: Games) -> None:
        """Add a source that is tapped by choice."""
        self.tappers[tapper] = one_more(self.tappers.get(tapper, []), games)

    def remove_tapper(self, tapper: Tapper, games: Games) -> None:
        """Take away a source that is tapped by choice."""
        self.tappers[tapper] = one_fewer(self.tappers[tapper], games)

    def add_sources(self, sources: dict[Taps, Games]) -> None:
        """Add one source of mana in each of these games."""
        usual: Made = {}
        for taps, games in sources.items():
            join(usual, taps[0].mana, games)
        self._steady = self._steady.plus(usual).worked_out()
        for taps, games in sources.items():
            if len(taps) > 1:
                self.changing[taps] = one_more(self.changing.get(taps, []), games)

    def add_discount(self, way: Way, games: Games) -> None:
        """Add a card such as Ruby Medallion."""
        self._discounts[way] = one_more(self._discounts.get(way, []), games)

    def remove_sources(self, sources: dict[Taps, Games]) -> None:
        """Take away one source of mana in each of these games."""
        self._steady = self._steady.after([ManaChange(taps[0].mana, (), games) for taps, games in sources.items()])
        for taps, games in sources.items():
            if len(taps) > 1:
                self.changing[taps] = one_fewer(self.changing[taps], games)

    def remove_lands(self, leaving: dict[LandInPlay, Games]) -> None:
        """Take a land out of play in each of these games."""
        by_taps: dict[Taps, Games] = {}
        for (land, side), games in leaving.items():
            self.returnable[land, side] = one_fewer(self.returnable[land, side], games)
            join(by_taps, side.taps, games)
            if side.tapper and not side.tapper.uses:  # one that wears out leaves only when it has
                self.remove_tapper(side.tapper, games)
        self.remove_sources(by_taps)
        self.lands = one_fewer(self.lands, in_any(leaving.values()))
        for signs, count in self._counts.items():
            losing = in_any([games for (_, side), games in leaving.items() if side.signs & signs])
            self._counts[signs] = one_fewer(count, losing)
        # Another land may show the same signs, so they are gathered afresh from what is left.
        self._signs = self._signs_of_spells | {LAND_DROP: self._signs.get(LAND_DROP, 0)}
        for (_, side), copies in self.returnable.items():
            for sign in side.signs - {LAND_DROP}:
                join(self._signs, sign, at_least(copies, 1))

    def lands_where(self, holds: Callable[[LandSide], object]) -> dict[LandInPlay, Count]:
        """The lands in play of which something holds."""
        return {(land, side): copies for (land, side), copies in self.returnable.items() if copies and holds(side)}

    def lands_for(self, toll: Toll) -> dict[LandInPlay, Count]:
        """The lands that could go to pay a toll."""

        def will_do(side: LandSide) -> bool:
            if toll.untapped and side.tapper:  # it may have been tapped already
                return False
            return side.can_be_given_up and bool(not toll.types or toll.types & side.signs)

        return self.lands_where(will_do)
