"""A position, which is the hand and what is in play, as one integer. Playing a card is one addition.

Its fields, from the lowest bits up:

    the hand     a count for each kind of land and of ramp; how many lands may be played; a mark (see `Layout`)
    the library  for each kind of land that a search could run out of, how many have left it
    in play      lands, basic lands and extra land drops; a bit for each set of signs that some card asks for; a count
                 for each kind of reserve, and of land if one may be returned; the pool of all else that will untap;
                 and the mana in all
    tallies      of what this turn has done for a goal, if there is one

What no card of the deck can tell apart is not recorded, so that more games meet in the same position.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tests.support.search.at_best import at_best, is_plain
from tests.support.search.pools import Pools
from tests.support.search.reserves import Reserves
from xlhyper.odds.mana.costs import Colors
from xlhyper.odds.mana.library import Kinds
from xlhyper.odds.mana.sources import PLENTY, Face, Land, Sought, spread_by
from xlhyper.odds.mana.spells import Reserve, Source, Spell
from xlhyper.odds.mana.ways import NO_COLORS

_REMEMBERED_BYTES = 50_000_000


class Entering(NamedTuple):
    """A face of a land, as it comes into play."""

    adds: int  # to the position
    marks: int  # bits that it sets there
    pool: int  # for this turn
    reserve: int  # a reserve makes no pool of its own: this is 1 in its count
    rule: Face | None  # its conditions, unless it always enters untapped
    special: Face | None = None  # the face itself, if it fetches, bounces, or is different when new
    worth: tuple[int, bool] = (0, False)  # a bounce land returns the least: by its mana, and then whether it is tapped


class Target(NamedTuple):
    """A kind of land that a search can take."""

    at: int  # its field in the hand
    taken: int  # 1 in the count of those that have left the library, or 0 if it never runs out
    all_taken: int  # that count, once there are none left
    tally: int = 0  # what finding it adds, where a goal asks for it

    def is_left(self, position: int, full: int) -> bool:
        return not self.taken or position & self.taken * full != self.all_taken


class Layout:
    """The fields of a position for one deck, and what each of its lands adds to them.

    The hand holds every land dealt, bottomed ones too, and `to_play` counts the lands that it really has. If the only
    one of those has just been drawn, `fresh` says which it is.
    """

    def __init__(self, rows: Kinds, letters: Iterable[str]) -> None:
        spells = [card for _, card in rows if isinstance(card, Spell)]
        self.spells = list(dict.fromkeys([*spells, *filter(None, (spell.step.leaves for spell in spells))]))
        self._library = [card for _, card in rows if isinstance(card, Land)]
        found = [find.land for spell in self.spells for find in spell.step.finds if not find.fetches]
        lands = list(dict.fromkeys([*self._library, *found]))
        faces = [face for land in lands for face in land.faces]
        self._spread, self.bounces = spread_by(lands), any(face.bounce for face in faces)
        searches = [search for _, card in rows if card for search in card.searches]
        most = sum(copies * self._most(card, bool(searches or self._spread)) for copies, card in rows)
        self._letters = NO_COLORS.union(letters, *(s for spell in self.spells for s in spell.cost.symbols))
        self.pools = Pools(self._letters, most)
        self._width = max(most, 1).bit_length()
        self.full = (1 << self._width) - 1
        self._next = 0
        land_fields = [self._field() for _ in lands]
        self.fields: dict[Source, int] = {
            spell: self._field() for spell in self.spells
        }  # of the hand; the lands follow
        # Each field of the hand, by the bit_length of a hand whose highest field it is.
        self.top_field = [0, *(at for at in (*land_fields, *self.fields.values()) for _ in range(self._width))]
        self.to_play_at, self.fresh_at = self._field(), self._field()
        self.to_play, self.fresh = self.full << self.to_play_at, self.full << self.fresh_at
        self.hand = (1 << self._next) - 1
        sought = {search: search[0].among(self._library, search[1]) for search in searches}
        library_fields = [self._field() for _ in {land for lands in sought.values() for land in lands}]
        self._lay_out_play(faces)
        self._sort_lands(lands, land_fields)
        self.outdone = {at: self._better_than(at) for at in self.faces}
        self.lands_in_hand = sum(self.full << at for at in self.faces)
        self.target_of = targets = self._targets(rows, sought, library_fields)
        self.targets = {search: list(dict.fromkeys(map(targets.__getitem__, sought[search]))) for search in sought}
        self.scarce = {
            row: targets[card] for row, (_, card) in enumerate(rows) if card in targets and targets[card].taken
        }
        # What each adds as it is drawn.
        self.cards = [self.in_hand(card) + (targets[card].taken if card in targets else 0) for _, card in rows]

    def _most(self, card: Source | None, is_changed: bool) -> int:
        """No fewer than the mana that a card makes, nor than the cards that it stands for."""
        if card is None:
            return 0
        if is_changed or not is_plain(card):
            card = at_best(card, self._library)
        mana = max(1, len(card.at_most) + isinstance(card, Spell) + (isinstance(card, Spell) and card.step.later_drops))
        return mana * (1 + self.bounces)  # a returned land may be tapped twice

    def _field(self, bits: int = 0) -> int:
        at, self._next = self._next, self._next + (bits or self._width)
        return at

    def _lay_out_play(self, faces: Sequence[Face]) -> None:
        self.lands_at, self.basics_at = self._field(), self._field()
        self.fastest = max((face.fast for face in faces if face.fast is not None), default=-1)
        self._counts_lands = self.fastest >= 0 or any(face.slow for face in faces)
        self._counts_basics = any(face.battle for face in faces)
        self.drops_at = self._field() if any(spell.step.later_drops for spell in self.spells) else 0
        self._reserve_of = {face: self._as_reserve(face) for face in faces}
        of_spells = (self._plainer(reserve) for spell in self.spells for reserve in spell.step.reserves)
        reserves = dict.fromkeys([*filter(None, self._reserve_of.values()), *of_spells])
        needs = (signs for reserve in reserves for way in reserve.ways for signs in way.beside)
        asked = dict.fromkeys([*(face.check for face in faces if face.check), *needs])
        self.mark_of = {signs: 1 << self._field(1) for signs in asked}
        self.marks = sum(self.mark_of.values())
        self._reserve_at = {reserve: self._field() for reserve in reserves}
        self._in_play_fields = [self._field() for _ in faces] if self.bounces else []
        self.pool_at = self._field(self.pools.bits)
        self.pool = (1 << self.pools.bits) - 1
        self.mana_at = self._field()
        self.tallies_at = self._next
        # By each memory of positions or pools. The longer they are, the more seldom one comes again.
        self.most_remembered = _REMEMBERED_BYTES // (400 + self._next // 2 + self._next**2 // 3_000)
        self.reserves = Reserves(self.pools, self._reserve_at, self.full, self.mark_of, self.most_remembered // 4)

    def _as_reserve(self, face: Face) -> Reserve | None:
        """None, if no cost wants what its other ways give."""
        if face.fetches or not (face.ways or face.verge or self._spread):
            return None
        plain, *others = face.every_way(self._spread)
        pool = self.pools.of(plain.mana)
        better = [way for way in others if not self.pools.covers(pool, self.pools.of(way.mana))]
        return self._plainer(Reserve((plain, *better))) if better else None

    def _plainer(self, reserve: Reserve) -> Reserve:
        """Without the colors that nothing asks for."""
        ways = (way._replace(mana=tuple(colors & self._letters for colors in way.mana)) for way in reserve.ways)
        return reserve._replace(ways=tuple(ways))

    def one_more(self, reserve: Reserve) -> int:
        return 1 << self._reserve_at[self._plainer(reserve)]

    def _sort_lands(self, lands: Sequence[Land], fields: Sequence[int]) -> None:
        """Lands that play alike share a field of the hand."""
        self.faces: dict[int, tuple[Entering, ...]] = {}  # by that field, first to play last
        revealed = {face.reveal for land in lands for face in land.faces if face.reveal}
        self.revealing = dict.fromkeys(revealed, 0)  # the fields of the lands that will do for each
        kinds: dict[object, int] = {}
        for land in sorted(lands, key=_hurry):
            faces = self.best_of(map(self._entering, land.faces), as_they_enter=True)
            shows = frozenset(types for types in revealed if any(face.types & types for face in land.faces))
            at = self.fields[land] = kinds.setdefault((faces, shows), fields[len(kinds)])
            self.faces[at] = faces
            for types in shows:
                self.revealing[types] |= self.full << at
        # For a bounce land: where each face is counted in play, the face, and its field in the hand.
        self.in_play: list[tuple[int, Entering, int]] = []
        for at, faces in self.faces.items() if self.bounces else ():
            counted = list(zip(self._in_play_fields[len(self.in_play) :], faces))
            self.faces[at] = tuple(face._replace(adds=face.adds + (1 << field)) for field, face in counted)
            self.in_play += [(field, face, at) for (field, _), face in zip(counted, self.faces[at])]

    def _entering(self, face: Face) -> Entering:
        reserve = self._reserve_of[face]
        one, pool = (self.one_more(reserve), 0) if reserve else (0, self.pools.of(face.mana))
        adds = self._counts_lands << self.lands_at | (self._counts_basics and face.basic) << self.basics_at
        adds += one + (pool << self.pool_at) + ((len(face.mana) or face.most) << self.mana_at)
        marks = sum(bit for signs, bit in self.mark_of.items() if signs & face.signs)
        rule = None if face.entry == Face(()) else face.entry
        if face.fetches:  # what it finds takes its place
            return Entering(0, 0, 0, 0, rule, face)
        worth = (face.most, face.tapped) if self.bounces else (0, False)
        if new := next((way for way in face.ways if way.new), None):
            return Entering(adds, marks, self.pools.of(new.mana), 0, rule, face, worth)
        return Entering(adds, marks, pool, one, rule, face if face.bounce else None, worth)

    def _targets(
        self, rows: Kinds, sought: dict[tuple[Sought, Colors], list[Land]], fields: list[int]
    ) -> dict[Land, Target]:
        """Lands that play alike, and that the same searches find, are one target."""
        kind_of = {
            land: (self.fields[land], *(land in others for others in sought.values()))
            for lands in sought.values()
            for land in lands
        }
        copies: Counter[tuple[int, ...]] = Counter()
        plenty = {
            kind_of[card] for count, card in rows if isinstance(card, Land) and card in kind_of and count >= PLENTY
        }
        for count, card in rows:
            if isinstance(card, Land) and card in kind_of:
                copies[kind_of[card]] += count
        targets = {
            kind: Target(kind[0], 0, 0) if kind in plenty else Target(kind[0], 1 << field, count << field)
            for (kind, count), field in zip(copies.items(), fields)
        }
        return {land: targets[kind] for land, kind in kind_of.items()}

    def _no_better(self, face: Entering, other: Entering) -> bool:
        """Whether the other, once in play, does all that this face does."""
        basics = self.full << self.basics_at
        same_signs = not face.marks & ~other.marks and face.adds & basics <= other.adds & basics
        are_plain = not (face.special or other.special or self.bounces)
        return (
            are_plain and same_signs and face.reserve in (0, other.reserve) and self.pools.covers(other.pool, face.pool)
        )

    def best_of(self, faces: Iterable[Entering], *, as_they_enter: bool = False) -> tuple[Entering, ...]:
        """Those that no other of them outdoes."""

        def outdone(face: Entering, other: Entering) -> bool:
            no_sooner = other.rule in (None, face.rule) or (face.rule is not None and face.rule.tapped)
            return (no_sooner or not as_they_enter) and self._no_better(face, other)

        best: list[Entering] = []
        for face in faces:
            if not any(outdone(face, other) for other in best):
                best = [*(other for other in best if not outdone(other, face)), face]
        return tuple(best)

    def _better_than(self, at: int) -> int:
        """The fields of the lands that enter as this one does and give more. Playing them first loses nothing."""
        return sum(
            self.full << other
            for other, (best, *choices) in self.faces.items()
            if other != at and not choices and not self.revealing
            if all(face.rule == best.rule and self._no_better(face, best) for face in self.faces[at])
        )

    def field_of(self, adds: int) -> int:
        """Where a land lies in the hand, from what it adds as it is drawn."""
        return self.top_field[(adds & self.lands_in_hand).bit_length()]

    def in_hand(self, card: Source | None) -> int:
        if card not in self.fields:
            return 0
        return (1 << self.fields[card]) + (isinstance(card, Land) << self.to_play_at)

    @property
    def notices_lands(self) -> bool:
        """Whether even a tapped land can matter to the turn on which it enters."""
        return bool(self._counts_lands or self._counts_basics or self.marks)


def _hurry(land: Land) -> tuple[int, ...]:
    """Higher for a land that is better played early."""
    face = land.faces[-1]
    return len(face.mana), land.is_slow, face.fast is not None, face.slow > 0, len(face.colors)
