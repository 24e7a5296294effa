"""What each of a deck's ramp and card draw is good for, and the order in which to cast them."""

from xlhyper.odds.mana.player.games import in_any
from xlhyper.odds.mana.player.rules.kinds import SpellKind
from xlhyper.odds.mana.player.rules.pools import Letters, Manas
from xlhyper.odds.mana.player.rules.views import MANY, DeckView
from xlhyper.odds.mana.sources import LAND_TYPES
from xlhyper.odds.mana.spells import Reserve


class SpellOrder:
    """The spells of one view, by their use. Each list has the first to cast first, and a spell may be in several."""

    def __init__(self, view: DeckView) -> None:
        self._view = view
        self._wanted_colors = in_any([price.colors for price in view.wanted])
        cheapest_first = sorted(view.spells, key=lambda spell: spell.price.mana)
        self.at_once = {spell: self._at_once(spell) for spell in cheapest_first}
        """The most mana that each spell adds to the turn on which it is cast."""
        self.letters = {spell: self._letters(spell) for spell in cheapest_first}
        """All the letters that each spell can make or find."""

        lasting = [spell for spell in cheapest_first if self.lasting(spell) or plays_lands(spell) or _fixes(spell)]
        unsure = [
            spell for spell in lasting if _needs_other_cards(spell) and spell.price.mana and not self._feeds(spell)
        ]
        sure = [spell for spell in lasting if spell.step.gives_up != "card" and spell not in unsure]
        self.ramp = sorted(sure, key=self._best_ramp_first)
        """The spells that leave more mana in play."""
        finders = [spell for spell in cheapest_first if _finds_for_hand(spell) and spell not in self.ramp]
        self.finders = sorted(finders, key=lambda spell: bool(spell.leaves))
        """The spells that only bring a land to the hand. One that must be cast first, and then used, comes last."""
        self.treasures = [spell for spell in cheapest_first if _is_used_once(spell)]
        self.digs = [spell for spell in cheapest_first if spell.step.takes]
        """Card draw."""
        counted = [spell for spell in cheapest_first if any(spell.signs & signs for signs in view.grows_with)]
        self.enablers = unsure + [spell for spell in counted if spell not in (*self.ramp, *self.digs, *unsure)]
        """The spells that make mana only together: Springleaf Drum, and the creatures that it taps."""
        self.trinkets = sorted(view.trinkets, key=lambda spell: (-self.at_once[spell], -self.lasting(spell)))
        """The artifacts that a Saga finds."""

        quick = [spell for spell in cheapest_first if self.at_once[spell] or (spell.tapper and not spell.step.waits)]
        gaining = [spell for spell in quick if self.loss(spell) <= 0]
        self.gaining = sorted(gaining, key=lambda spell: 0 < spell.price.mana == self.at_once[spell])
        """The spells that give back at once as much mana as they cost. One that only breaks even comes last."""
        self.fixing = sorted([spell for spell in quick if self.loss(spell) > 0], key=self.loss)
        """The spells that give back less than they cost, but maybe of the right color."""
        self.bursts = [spell for spell in self.gaining if spell.now and spell not in self.ramp]
        """The spells that are kept until their mana is needed: rituals, and a Mox whose color is better chosen late."""
        one_offs = sum(spell.copies for spell in self.gaining if spell not in self.ramp)
        can_spend_early = (self.ramp or self.finders) and one_offs >= MANY * sum(view.deals.copies)
        sides = [play.side for plays in view.finds.values() for play in plays]
        self.finds_a_set = any(side.most > 1 and side.signs.intersection(LAND_TYPES) for side in sides)
        """Whether searches can find lands that make more mana together, as Urza's do."""
        self.has_gambles = bool(can_spend_early or self.finds_a_set or (self.trinkets and view.longest_stay))
        """Whether the deck has choices that only its later draws prove right or wrong, whatever its colors."""
        self.reach = view.most_from_a_land + max([-self.loss(spell) for spell in self.gaining], default=0)
        """The most mana that a land and one of the `gaining` spells could add to a turn."""

    def loss(self, spell: SpellKind) -> int:
        """How much less mana a turn has once it has been cast."""
        return spell.price.mana - self.at_once[spell]

    def _best_ramp_first(self, spell: SpellKind) -> tuple[int, ...]:
        """A sort key: ramp that costs the turn nothing, then the most mana, a wanted color, and the dearest."""
        brings_a_color = self.letters[spell] & self._wanted_colors
        if self._feeds(spell) == self.lasting(spell):  # the more of these there are, the better
            return self.loss(spell) > 0, -self.lasting(spell), 2, spell.price.mana
        return self.loss(spell) > 0, -self.lasting(spell), not brings_a_color, -spell.price.mana

    def _feeds(self, spell: SpellKind) -> int:
        """The mana that it takes off a wanted spell, once it has been cast."""
        feedings = [price.feeding for price in self._view.wanted if price.feeding]
        return max((feeding.each for feeding in feedings if feeding.signs & spell.signs), default=0)

    def _at_once(self, spell: SpellKind) -> int:
        """How much mana a spell brings on the turn that it is cast."""
        step = spell.step
        untapped_lands = [find for find in step.finds if not (find.tapped or find.to_hand)]
        by_tapping = 0 if step.waits else self._by_tapping(spell)
        return len(spell.now) + step.drops + len(untapped_lands) + by_tapping + self._feeds(spell)

    def lasting(self, spell: SpellKind) -> int:
        """The most mana that it adds to each later turn."""
        lands = [find for find in spell.step.finds if not find.to_hand]
        by_its_ability = self.lasting(spell.leaves) if spell.leaves else 0
        by_tapping = 0 if _is_used_once(spell) else self._by_tapping(spell)
        return len(spell.later) + len(lands) + by_tapping + by_its_ability + self._feeds(spell)

    def _by_tapping(self, spell: SpellKind) -> int:
        """The most mana that its reserves and its tapper give."""
        by_its_tapper = min(max(0, spell.tapper.gain), len(spell.tapper.usual) or 1) if spell.tapper else 0
        reserves = (*spell.step.reserves, *spell.colors_to_name[:1])  # only one color is named
        return sum(map(self._mana_for_wants, reserves)) + by_its_tapper

    def _mana_for_wants(self, reserve: Reserve) -> int:
        """The most mana that it gives to a wanted spell."""
        ways = [way for way in reserve.ways for price in self._view.wanted if way.suits(price.traits)]
        return max((len(way.mana) for way in ways), default=0)

    def _letters(self, spell: SpellKind) -> Letters:
        """Every letter that a spell can bring, now or later."""
        letters = [*spell.now, *spell.later]
        for find in spell.step.finds:
            letters += [play.side.letters for play in self._view.finds[find]]
        for reserve in (*spell.step.reserves, *spell.colors_to_name):
            letters += [in_any(tap.mana) for tap in self._view.taps(reserve.ways)]
        if spell.tapper:
            letters.append(spell.tapper.letters)
        if spell.leaves:
            letters.append(self._letters(spell.leaves))
        return in_any(letters)


def gain_of(spell: SpellKind) -> Manas:
    """The mana that it makes at once, beyond what it costs."""
    return spell.now[spell.price.mana :]


def plays_lands(spell: SpellKind) -> bool:
    """Whether it lets more lands be played from the hand."""
    return bool(spell.step.drops or spell.step.tapped_drops)


def _is_used_once(spell: SpellKind) -> bool:
    """Whether its mana can be had only once, as a Treasure's can."""
    if any(reserve.once for reserve in spell.step.reserves):
        return True
    return bool(spell.tapper and spell.tapper.uses == 1 and not spell.tapper.after_use)


def _finds_for_hand(spell: SpellKind) -> bool:
    return any(find.to_hand for find in (spell.leaves or spell).step.finds)


def _needs_other_cards(spell: SpellKind) -> bool:
    return bool(spell.tapper and spell.tapper.at_times and not spell.tapper.usual)


def _fixes(spell: SpellKind) -> bool:
    """Whether it makes other mana better for good, as a Prism or an Amulet does."""
    return bool(spell.step.helps or (spell.tapper and not _is_used_once(spell)))
