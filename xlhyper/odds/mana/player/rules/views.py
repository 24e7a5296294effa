"""A deck as the player sees it when it has certain costs to pay.

For the cost 1WW, in a deck with no ramp, an Island and a Swamp are the same card. The fewer kinds of card there are,
the less there is to choose among.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache

from xlhyper.odds.mana.costs import COLOR_NAMES, Colors, Cost
from xlhyper.odds.mana.player.dealing.deals import Deals, DealtCard, Role
from xlhyper.odds.mana.player.games import in_any, join
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandKind, LandPlay, LandSide, SpellKind
from xlhyper.odds.mana.player.rules.letters import Alphabet
from xlhyper.odds.mana.player.rules.pools import Letters, empty_pool
from xlhyper.odds.mana.sources import NO_COLORS, PLENTY, Face, Find, Land, Signs, Sought, Way, spread_by
from xlhyper.odds.mana.spells import PlainCard, Source, Spell

USUAL_MANA = 8  # the most that is counted in a pool, unless a wanted cost is as dear
_SPARE = 2  # mana of a color that is counted beyond the wanted costs' own, for the other spells of a turn
_TAPPED = Face((), tapped=True)


class DeckView:
    """The kinds of card in some deals, and the ways to play them, for a player who wants to pay these costs."""

    def __init__(self, deals: Deals, costs: Iterable[Cost], most_mana: int, spells_a_turn: int = 1) -> None:
        """No more than `most_mana` is counted in a pool, and colors for so many of the wanted spells on one turn."""
        self.deals = deals
        sources = [card.source for card in deals.cards if card.source]
        self._library = [source for source in sources if isinstance(source, Land)]
        self._searches = list(dict.fromkeys(search for source in sources for search in source.searches))
        self._spread = spread_by(self._library)
        spells = [source for source in sources if isinstance(source, Spell) and not isinstance(source, PlainCard)]
        spells += [spell.step.leaves for spell in spells if spell.step.leaves]
        costs = list(costs)
        ways = [way for source in sources for way in source.ways]
        self.alphabet = Alphabet(ways, costs, [spell.cost for spell in spells])
        self.wanted = [self.alphabet.prices[cost] for cost in costs]
        self.taps = cache(self.alphabet.taps)
        self._has_mox = any(spell.step.gives_up == "card" for spell in spells)
        self._faces = [face for land in self._library for face in land.faces]
        self._asked = self._signs_asked(spells)
        self.counts_basics = "basic" in self._asked
        self.bounces = any(face.bounce for face in self._faces)

        self._kinds: dict[Hashable, CardKind] = {}
        self._sides: dict[Hashable, LandSide] = {}
        self._lands: dict[LandKind, Land] = {}
        self.kind_of_row = [self._kind(card) for card in deals.cards]
        self._count_copies()
        self.finds = {find: self._plays_of_find(find) for spell in spells for find in spell.step.finds}
        self.kinds = list(self._kinds.values())
        self.lands = list(self._lands)
        self.spells = [kind for kind in self.kinds if isinstance(kind, SpellKind)]
        self.plays = self._every_play()
        self.no_mana = empty_pool({lane: self._most_in(lane, most_mana, spells_a_turn) for lane in self.alphabet.lanes})
        self.most_from_a_land = max((land.most for land in self.lands), default=0)
        self.places_in_library = deals.places_in_library
        self._cards: dict[int, Cards] = {}

    def cards_at(self, place: int) -> Cards:
        """The card that each game has at a place of its shuffle."""
        if place not in self._cards:
            self._cards[place] = {}
            for row, games in self.deals.rows_at(place).items():
                join(self._cards[place], self.kind_of_row[row], games)
        return self._cards[place]

    def _most_in(self, lane: Letters, most_mana: int, spells_a_turn: int) -> int:
        """The most mana that is worth counting in a lane."""
        prices = self.alphabet.prices.values()
        if any(price.anything & lane == price.anything for price in prices):
            return most_mana
        wanted = spells_a_turn * max((price.symbols_within(lane) for price in self.wanted), default=0)
        return min(wanted + _SPARE, most_mana)

    def _signs_asked(self, spells: Iterable[Spell]) -> Signs:
        """The signs that some card looks for among the lands in play."""
        every_taps = [self.taps(_ways_of(face, self._spread)) for face in self._faces]
        every_taps += [self.taps(reserve.ways) for spell in spells for reserve in spell.step.reserves]
        asked = [signs for taps in every_taps for tap in taps for signs in tap.beside]
        asked += [face.check for face in self._faces]
        asked += [frozenset({"basic"}) for face in self._faces if face.battle]
        return NO_COLORS.union(*asked)

    def _kind(self, card: DealtCard) -> CardKind:
        """The kind of a dealt card."""
        source, role = card
        if isinstance(source, Land):
            return self._land_kind(source, role, is_in_library=True)
        is_in_hand = not (role and role.is_commander)
        for_a_mox = self._for_a_mox(source) if self._has_mox and is_in_hand else 0
        if source is None or isinstance(source, PlainCard):
            return self._kinds.setdefault((for_a_mox, role), CardKind(role, for_a_mox=for_a_mox))
        return self._spell_kind(source, role, for_a_mox)

    def _for_a_mox(self, source: Source | None) -> Letters:
        """The letters that Chrome Mox would make with this card exiled."""
        if not isinstance(source, Spell) or "artifact" in source.cost.traits:
            return 0
        colors = frozenset(letter for letter, color in COLOR_NAMES.items() if color in source.cost.traits)
        return in_any(self.alphabet.mana((colors,))) if colors else 0

    def _spell_kind(self, spell: Spell, role: Role | None, for_a_mox: Letters) -> SpellKind:
        """The kind of a spell that does something for mana."""
        step = spell.step
        kind = SpellKind(
            role,
            for_a_mox=for_a_mox,
            price=self.alphabet.prices[spell.cost],
            step=step,
            now=self.alphabet.mana(step.now),
            later=self.alphabet.mana(step.later),
            leaves=self._spell_kind(step.leaves, None, 0) if step.leaves else None,
            casts_its_role=bool(role and role.cost and _is_the_same(role.cost, spell.cost)),
        )
        looks = (spell.cost, kind.now, kind.later, step._replace(now=(), later=()), role)
        known = self._kinds.setdefault(looks, kind)
        assert isinstance(known, SpellKind)
        return known

    def _land_kind(self, land: Land, role: Role | None, is_in_library: bool) -> LandKind:
        """The kind of a land. Lands that this view cannot tell apart share one."""
        faces = [(face.fetches, face.colors) if face.fetches else self._side(face) for face in land.faces]
        entries = [face.entry for face in land.faces]
        revealed = NO_COLORS.union(*(face.reveal for face in self._faces))
        types = revealed & NO_COLORS.union(*(face.types for face in land.faces))
        found_by = [is_in_library and _finds(*search, land) for search in self._searches]
        looks = (*faces, *entries, types, *found_by, role)
        known = self._kinds.setdefault(looks, LandKind(role, types=types, is_slow=land.is_slow))
        assert isinstance(known, LandKind)
        self._lands.setdefault(known, land)
        return known

    def _side(self, face: Face) -> LandSide:
        """What a face does once it is in play. Faces that do the same share one side."""
        taps = self.taps(_ways_of(face, self._spread))
        when_new = tuple(way for way in face.ways if way.new)
        taps_when_new = self.taps(when_new) if when_new else taps
        looks = (taps, taps_when_new, _signs_of(face) & self._asked, face.bounce)
        if looks not in self._sides:
            most = max(len(tap.mana) for tap in taps)
            self._sides[looks] = LandSide(*looks, in_any(taps[0].mana), most)
        return self._sides[looks]

    def _count_copies(self) -> None:
        """Give each kind its copies, and mark the lands that searches could run out of."""
        plentiful = set()
        for kind, copies in zip(self.kind_of_row, self.deals.copies):
            kind.copies += copies
            if copies >= PLENTY:
                plentiful.add(kind)
        for search in self._searches:
            for kind in self._targets(*search):
                kind.runs_out = kind not in plentiful

    def _targets(self, sought: Sought, colors: Colors) -> list[LandKind]:
        """The kinds of land in the library that a search may take."""
        in_library = dict.fromkeys(kind for kind in self.kind_of_row if isinstance(kind, LandKind))
        return [kind for kind in in_library if _finds(sought, colors, self._lands[kind])]

    def _plays_of_find(self, find: Find) -> list[LandPlay]:
        """The lands that a spell may find, each with each of its faces."""
        if find.fetches:
            targets = self._targets(find.fetches, find.mana[0])
        else:
            targets = [self._land_kind(find.land, None, is_in_library=False)]
        own = _TAPPED if find.tapped else Face(())
        plays = [
            LandPlay(kind, self._side(face), (own, face.entry), is_found=True, to_hand=find.to_hand)
            for kind in targets
            for face in self._lands[kind].faces
        ]
        return sorted(plays, key=_most_useful_first)

    def _every_play(self) -> list[LandPlay]:
        """Each way to play a land from the hand. Fetchlands that find the same land alike share a way."""
        plays: dict[Hashable, LandPlay] = {}
        for kind, land in self._lands.items():
            for face in land.faces:
                for play in self._plays_of_face(kind, face):
                    kind.plays.append(plays.setdefault((play.land, play.side, play.entries), play))
            kind.plays = list(dict.fromkeys(kind.plays))
            kind.letters = in_any([play.side.letters for play in kind.plays])
            kind.is_settled = len(kind.plays) == 1 and not kind.plays[0].is_found
            kind.most = max((play.side.most for play in kind.plays), default=0)
        for kind in sorted(self._lands, key=lambda kind: len(kind.plays)):
            for play in kind.plays:
                play.played_from.append(kind)
        return sorted(plays.values(), key=_most_useful_first)

    def _plays_of_face(self, kind: LandKind, face: Face) -> list[LandPlay]:
        """The ways to play a face: as itself, or as each land that it fetches."""
        if not face.fetches:
            return [LandPlay(kind, self._side(face), (face.entry,), is_found=False)]
        return [
            LandPlay(target, self._side(found), (face.entry, found.entry), is_found=True)
            for target in self._targets(face.fetches, face.colors)
            for found in self._lands[target].faces
        ]


def _is_the_same(cost: Cost, other: Cost) -> bool:
    return cost.generic == other.generic and Counter(cost.symbols) == Counter(other.symbols)


def _most_useful_first(play: LandPlay) -> tuple[int, ...]:
    """The order that breaks a tie. Of two lands to find, the tapped one is taken while that costs nothing."""
    side = play.side
    most_given = -side.most, -side.letters.bit_count(), -len(side.signs)
    return play.is_found, *most_given, -play.land.copies, not play.entries[-1].tapped


# A deck has a view for each set of colors that it pays, and these are the same in all of them.


@lru_cache(maxsize=4096)
def _finds(sought: Sought, colors: Colors, land: Land) -> bool:
    return bool(sought.among([land], colors))


@lru_cache(maxsize=1024)
def _ways_of(face: Face, spread: Colors) -> tuple[Way, ...]:
    return tuple(face.every_way(spread))


@lru_cache(maxsize=1024)
def _signs_of(face: Face) -> Signs:
    return face.signs
