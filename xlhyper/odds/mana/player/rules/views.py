"""A deck as the player sees it when it has certain costs to pay.

For the cost 1WW, in a deck with no ramp, an Island and a Swamp are the same card. The fewer kinds of card there are,
the less there is to choose among.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain

from xlhyper.odds import work
from xlhyper.odds.mana.costs import COLOR_NAMES, TRINKET, Colors, Cost, Signs, Traits
from xlhyper.odds.mana.noticed import noticed_by
from xlhyper.odds.mana.player.dealing.deals import Deals, DealtCard, Role
from xlhyper.odds.mana.player.games import in_any, join
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandKind, LandPlay, LandSide, SpellKind
from xlhyper.odds.mana.player.rules.letters import Alphabet
from xlhyper.odds.mana.player.rules.pools import Letters, Price, empty_pool
from xlhyper.odds.mana.player.rules.tappers import Tappers, costs_of, is_a_tapper, ways_of_use
from xlhyper.odds.mana.sources import PLENTY, SAGA_TURNS, Face, Find, Land, Sought, legend_among, spread_by
from xlhyper.odds.mana.spells import Feeder, LandSearch, PlainCard, Spell
from xlhyper.odds.mana.ways import NO_COLORS, LandHelp, SpellKinds, Way

USUAL_MANA = 8  # the most that is counted in a pool, unless a wanted cost is as dear
MANY = 0.025  # the share of a library from which some cards are drawn often enough to plan for
MOST_SOURCES = 200  # different ones. With several hundred, a single line of play takes minutes
BASICS: Signs = frozenset({"basic"})

_SPARE = 2  # mana of a color that is counted beyond the wanted costs' own, for the other spells of a turn
_TAPPED = Face((), tapped=True)
_TRINKET = frozenset({TRINKET})
_OF_A_LAND = frozenset({"land", "permanent", "colorless"})


class DeckView:
    """The kinds of card in some deals, and the ways to play them, for a player who wants to pay these costs."""

    def __init__(self, deals: Deals, costs: Iterable[Cost], most_mana: int, spells_a_turn: int = 1) -> None:
        """Sort the dealt cards into kinds.

        No more than `most_mana` is counted in a pool, and colors for so many of the wanted spells on one turn.
        """
        self.deals = deals
        costs = list(costs)
        sources = [card.source for card in deals.cards if card.source]
        if len(set(sources)) > MOST_SOURCES:
            raise work.TooMuchWork

        # What the cards ask of each other.
        self._library = [source for source in sources if isinstance(source, Land)]
        self._faces = [face for land in self._library for face in land.faces]
        self._searches = list(dict.fromkeys(search for source in sources for search in source.searches))
        self._noticed = noticed_by(sources)
        self.grows_with = self._noticed.counted | {cost.feeding.signs for cost in costs if cost.feeding}
        """The signs of the cards that make more mana possible, or a wanted spell cheaper."""
        spells = [source for source in sources if isinstance(source, Spell) and self._is_worth_casting(source)]
        spells += [spell.step.leaves for spell in spells if spell.step.leaves]
        fed = {spell.cost.feeding.signs for spell in spells if spell.cost.feeding}
        self.counted = self.grows_with | fed | _counted_on_entering(self._faces)
        self._spread = spread_by(self._library)
        helps = [*(face.helps for face in self._faces), *(spell.step.helps for spell in spells)]
        self._helps = tuple(dict.fromkeys(filter(None, helps)))

        # The letters, for the wanted costs and for all else that may be paid on the way.
        searches = [face.search for face in self._faces if face.search]
        helpers = [*(spell.cost for spell in spells), *(search.cost for search in searches)]
        self._colors = NO_COLORS.union(*(symbol for cost in (*costs, *helpers) for symbol in cost.symbols))
        ways_by_source = [self._ways(face) for face in self._faces]
        ways_by_source += [reserve.ways for spell in spells for reserve in spell.step.reserves]
        tappers = [ways_of_use(ways, self._colors) for ways in ways_by_source if is_a_tapper(ways)]
        helpers += [cost for ways in tappers for cost in costs_of(ways)]
        helpers += [Cost(face.toll.mana if face.toll else 0) for face in self._faces if face.toll or face.search]
        self.alphabet = Alphabet([way for source in sources for way in source.ways], costs, helpers)
        self.wanted = [self.alphabet.prices[cost] for cost in costs]
        self.taps = cache(self.alphabet.taps)
        self._tappers = Tappers(self.alphabet)
        self._asked = self._signs_asked(ways_by_source, spells)

        # The kinds, and the ways to play them.
        self._kinds: dict[Hashable, CardKind] = {}
        self._sides: dict[Hashable, LandSide] = {}
        self._lands: dict[LandKind, Land] = {}
        self.kind_of_row = [self._kind(card) for card in deals.cards]
        finds = [*(spell.step.finds for spell in spells), *(search.finds for search in searches)]
        self.finds = {find: self._plays_of_find(find) for find in chain(*finds)}
        self.kinds = list(self._kinds.values())
        self.lands = list(self._lands)
        self.spells = [kind for kind in self.kinds if isinstance(kind, SpellKind)]
        self.plays = self._every_play()
        self.trinkets = [spell for spell in self.spells if _TRINKET in spell.fits]
        """The spells that a Saga can find."""
        self._count_copies()
        self.no_mana = empty_pool({lane: self._most_in(lane, most_mana, spells_a_turn) for lane in self.alphabet.lanes})
        self.most_from_a_land = max((land.most for land in self.lands), default=0)
        self.places_in_library = deals.places_in_library
        self._cards: dict[int, Cards] = {}

        # The rarer effects, which a deck without them need not be asked about.
        self.tappers = list(self._tappers.known.values())
        self.bounces = any(face.bounce for face in self._faces)
        self.has_tolls = any(face.toll for face in self._faces)
        self.lands_leave = any(face.terms.toll or face.may_leave for face in self._faces)
        leaving = [land for land in self.lands if any(stay_of(play.side.terms) for play in land.plays)]
        are_many = sum(land.copies for land in leaving) >= MANY * sum(deals.copies)
        self.longest_stay = max(map(stay_of, self._faces)) if leaving and are_many else 0
        """The most turns that a land stays before it leaves by itself, or 0 if too few do to plan for."""

    def of_kinds(self, kinds: SpellKinds) -> list[CardKind]:
        """The cards that are of any of these kinds, such as those that a land may ask to see."""
        return [card for card in self.kinds if any(kind in kinds for kind in card.fits)]

    def generic(self, mana: int) -> Price:
        """The price of a land's toll."""
        return self.alphabet.prices[Cost(mana)]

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

    def _ways(self, face: Face) -> tuple[Way, ...]:
        """Each way to tap a land that is worth knowing of."""
        ways = _ways_of(face, self._spread, self._helps)
        return ways_of_use(ways, self._colors) if is_a_tapper(ways) else ways

    def _is_worth_casting(self, spell: Spell) -> bool:
        if isinstance(spell, Feeder):
            return any(signs & spell.signs for signs in self.grows_with)
        return not isinstance(spell, PlainCard)

    def _signs_asked(self, ways_by_source: Iterable[Sequence[Way]], spells: Iterable[Spell]) -> Signs:
        """The signs that some card looks for among the others."""
        asked = list(self.counted)
        for ways in ways_by_source:
            taps = ways if is_a_tapper(ways) else self.taps(ways)
            asked += [signs for tap in taps for signs in tap.beside]
        asked += [face.check | {face.legend} for face in self._faces]
        asked += [face.toll.types for face in self._faces if face.toll]
        asked += [frozenset({land_help.sign}) for land_help in self._helps if not land_help.colors]
        asked += [legend_among(spell.cost.traits) | spell.step.enchants for spell in spells]
        return NO_COLORS.union(*asked)

    def _kind(self, card: DealtCard) -> CardKind:
        """The kind of a dealt card."""
        source, role = card
        if isinstance(source, Land):
            return self._land_kind(source, role, is_in_library=True)
        is_in_hand = not (role and role.is_commander)
        traits = source.cost.traits if source and is_in_hand else frozenset()
        plain = CardKind(role, for_a_mox=self._for_a_mox(traits), fits=self._fits(traits))
        if source is None or not self._is_worth_casting(source):
            return self._kinds.setdefault((plain.for_a_mox, plain.fits, role), plain)
        return self._spell_kind(source, plain)

    def _fits(self, traits: Traits) -> SpellKinds:
        """The kinds that a card with these traits is, of those that other cards look for."""
        return tuple(kind for kind in self._noticed.kinds if kind <= traits)

    def _for_a_mox(self, traits: Traits) -> Letters:
        """The letters that Chrome Mox would make with such a card exiled."""
        if not self._noticed.has_mox or "artifact" in traits:
            return 0
        colors = frozenset(letter for letter, color in COLOR_NAMES.items() if color in traits)
        return in_any(self.alphabet.mana((colors,))) if colors else 0

    def _spell_kind(self, spell: Spell, card: CardKind | None = None, of_a_land: Hashable = None) -> SpellKind:
        """The kind of a spell that does something for mana.

        `card` is what it would be if it did nothing, and an ability has none. Landcycling is `of_a_land`.
        """
        card = card or CardKind()
        step = spell.step
        by_choice = [reserve for reserve in step.reserves if is_a_tapper(reserve.ways)]
        to_name = [reserve for reserve in step.reserves if any(way.chosen for way in reserve.ways)]
        plain = [reserve for reserve in step.reserves if reserve not in (*by_choice, *to_name)]
        step = step._replace(reserves=tuple(plain))
        ways = ways_of_use(by_choice[0].ways, self._colors) if by_choice else ()
        role = card.role
        kind = SpellKind(
            role,
            for_a_mox=card.for_a_mox,
            fits=card.fits,
            price=self.alphabet.prices[spell.cost],
            step=step,
            now=self.alphabet.mana(step.now),
            later=self.alphabet.mana(step.later),
            leaves=self._spell_kind(step.leaves) if step.leaves else None,
            tapper=self._tappers.of(ways) if any(way.mana for way in ways) else None,
            colors_to_name=to_name[0].in_each_color() if to_name else (),
            signs=spell.signs & self._asked,
            casts_its_role=bool(role and role.cost and _is_the_same(role.cost, spell.cost)),
        )
        makes = kind.now, kind.later, kind.tapper, kind.colors_to_name, kind.signs
        key = (spell.cost, *makes, step._replace(now=(), later=()), role, of_a_land)
        known = self._kinds.setdefault(key, kind)
        assert isinstance(known, SpellKind)
        return known

    def _land_kind(self, land: Land, role: Role | None, is_in_library: bool) -> LandKind:
        """The kind of a land. Lands that this view cannot tell apart share one."""
        faces = [(face.fetches, face.colors) if face.fetches else self._side(face) for face in land.faces]
        entries = [face.entry for face in land.faces]
        revealed = NO_COLORS.union(*(face.reveal for face in self._faces))
        types = revealed & NO_COLORS.union(*(face.types for face in land.faces))
        found_by = [is_in_library and _finds(sought, colors, land) for sought, colors in self._searches]
        search = land.faces[0].search
        cycling = LandSearch(search.cost, search.finds) if search and search.from_hand else None
        fits = () if land.is_a_spell else self._fits(_OF_A_LAND)
        key = (*faces, *entries, types, *found_by, role, cycling, fits)
        kind = LandKind(role, fits=fits, types=types, is_slow=land.is_slow)
        known = self._kinds.setdefault(key, kind)
        assert isinstance(known, LandKind)
        self._lands.setdefault(known, land)
        if cycling:
            known.twin = self._spell_kind(cycling, of_a_land=known)
            known.twin.twin = known
        return known

    def _side(self, face: Face) -> LandSide:
        """What a face does once it is in play. Faces that do the same share one side."""
        ways = self._ways(face)
        search = face.search if face.search and not face.search.from_hand else None
        tapper = self._tappers.of(ways, search) if search or is_a_tapper(ways) else None
        taps = self.taps(() if tapper else ways)
        when_new = tuple(way for way in face.ways if way.new and not tapper)
        taps_when_new = self.taps(when_new) if when_new else taps
        signs = _signs_of(face)
        untapped_by = frozenset(helps.sign for helps in self._helps if helps.sort in signs and not helps.colors)
        fields = (taps, taps_when_new, signs & self._asked, face.terms, tapper, untapped_by)
        if fields not in self._sides:
            if tapper:
                usual = tapper.usual
                most = min(tapper.gain, max(2, len(usual)))
            else:
                usual = taps[0].mana
                most = max(len(tap.mana) for tap in taps)
            if face.discount:
                most += len(face.discount.mana)
            self._sides[fields] = LandSide(*fields, in_any(usual), most)
        return self._sides[fields]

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
        for trinket in self.trinkets:
            trinket.runs_out = True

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
        spells_entry = _TAPPED if find.tapped else Face(())
        plays = [
            LandPlay(kind, self._side(face), (spells_entry, face.entry), is_found=True, to_hand=find.to_hand)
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


def stay_of(face: Face) -> int:
    """The turns on which a land that leaves by itself is sure to give mana. It is 0 for any other land."""
    if face.saga:
        return SAGA_TURNS
    return 2 if face.fleeting else 0


def _counted_on_entering(faces: Iterable[Face]) -> set[Signs]:
    """The signs of the lands that others count, to tell whether they enter untapped."""
    faces = list(faces)
    return {BASICS for face in faces if face.battle} | {face.check for face in faces if face.checks > 1}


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
def _ways_of(face: Face, spread: Colors, helps: tuple[LandHelp, ...]) -> tuple[Way, ...]:
    return tuple(face.every_way(spread, helps))


@lru_cache(maxsize=1024)
def _signs_of(face: Face) -> Signs:
    return face.signs
