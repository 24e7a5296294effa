"""What a card does for mana in one deck: fetchlands, searches, Command Tower and the like depend on the rest.

To *settle* a card is to put the deck's own colors and creature types in place of the stand-ins of `facts.py`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Bias, Caveat
from xlhyper.cards.facts import ANY, BORROWED, CHOSEN, COMMANDERS, TRIBE, CardFacts, LandFacts, Search
from xlhyper.notation.loose_mana import spell_colors
from xlhyper.odds.mana.costs import FIVE_COLORS, LETTERS, Colors, Signs, spelled
from xlhyper.odds.mana.sources import CARD_SORTS, SORTS, Face, Find, Land, PaidSearch
from xlhyper.odds.mana.spells import (
    CardDraw,
    Creature,
    Discount,
    HelpsLands,
    LandSearch,
    MakesMana,
    Rock,
    Source,
    Spell,
    Treasures,
)
from xlhyper.odds.mana.ways import NO_COLORS, Mana, SpellKinds, Way

URZAS: Signs = frozenset(SORTS[:3])  # always spelled out, so that their words hold in any deck

_MOST_TO_FIND = 60  # kinds of land. Two searches among hundreds would take minutes for one game


class Tribes(NamedTuple):
    """A deck's creature types, if some card names one."""

    worth_naming: tuple[str, ...] = ()
    """The fewest types that take in the deck's creatures, the commonest first."""
    take_in_all: bool = True
    every_type: frozenset[str] | None = None
    """None where the deck's spells are not known."""


ANY_TRIBE = Tribes(("creature",))


class DeckFacts(NamedTuple):
    """What a deck's cards need to know of it, besides its lands."""

    identity: Colors
    identity_is_a_guess: bool
    wanted: Colors
    """The colors in its costs, from which a land that names a color chooses."""
    multiplayer: bool
    sorts: Signs
    """The sorts of land, such as gate, that some card asks for."""
    tribes: Tribes


class LibraryLand(NamedTuple):
    """A land in the library, as another card sees it."""

    types: frozenset[str]
    """The types of its front, which is all that a search sees."""
    letters: Colors
    faces: tuple[Face, ...]


class Reading(NamedTuple):
    """What card data says of a card in this deck."""

    produces: str
    source: Source | None
    caveats: tuple[Caveat, ...]


def library_land(card: CardFacts, land: LandFacts, facts: DeckFacts) -> LibraryLand:
    """A land that is as its card data says, without what it gets from other lands."""
    colors = land.colors
    letters = colors.own | (facts.identity if colors.follows_commander else NO_COLORS)
    return LibraryLand(frozenset(card.faces[0].types), letters, _own_faces(land, facts, NO_COLORS))


@dataclass
class ManaBase:
    """The kinds of land in a library. How many there are of each does not matter here."""

    facts: DeckFacts
    lands: frozenset[LibraryLand]
    _readings: dict[tuple[CardFacts, str | None], Reading] = field(default_factory=dict)

    def reading(self, card: CardFacts, cost: str | None) -> Reading:
        """What the card does here, if a spell is cast for `cost`."""
        reading = self._readings.get((card, cost))
        if reading is None:
            reading = self._land(card, card.land) if card.land else self._spell(card, cost)
            self._readings[card, cost] = reading
        return reading

    def reached(self, searches: Sequence[Search]) -> list[LibraryLand]:
        """The lands that any of these searches can find."""
        return [land for land in self.lands if any(search.finds(land.types) for search in searches)]

    def _land(self, card: CardFacts, text: LandFacts) -> Reading:
        colors = text.colors
        borrowed = self._made(colors.borrows)
        fetched = _union(land.letters for land in self.reached(colors.searches))
        produces = spell_colors(library_land(card, text, self.facts).letters | borrowed | fetched)
        faces = self._with_searches([*_own_faces(text, self.facts, borrowed)], text.searches)
        shown = _union(face.signs for land in self.lands for face in land.faces)
        faces = [_where_lands_show(shown, face) for face in faces]
        faces = [face for face in dict.fromkeys(faces) if not face.needs or face.needs & (shown | set(CARD_SORTS))]
        faces = [face for face in faces if face.most or face.search or face.discount]
        its_caveats = [*text.caveats, *self._guess(face.colors for face in text.faces)]
        if _names_a_tribe(text) and not (text.tribes or self.facts.tribes.take_in_all):
            its_caveats.append(caveats.FEW_TRIBES)
        if not faces:
            its_caveats = [caveat for caveat in its_caveats if caveat.effect is not Bias.ASSUMED]
            first = text.faces[0]
            faces = [Face((), tapped=first.tapped, legend=first.legend)]  # another land may give it mana
        return Reading(produces, Land(tuple(faces)), tuple(dict.fromkeys(its_caveats)))

    def _with_searches(self, faces: list[Face], searches: Sequence[Search]) -> list[Face]:
        """The faces with these searches. A paid search is an ability of the land, and any other is one more face."""
        for search in searches:
            finds = self._finds(search)
            if finds and search.price.mana:
                paid = PaidSearch(search.price, finds, from_hand=bool(search.to_hand))
                faces = [face._replace(search=paid) for face in faces]
            elif finds and faces[0].tapped and not search.tapped:
                faces = self._searching_a_turn_later(faces[0], search, finds)
            elif finds:
                faces.append(Face(finds[0].mana, tapped=search.tapped, slow=search.slow, fetches=search.sought))
        return faces

    def _searching_a_turn_later(self, face: Face, search: Search, finds: tuple[Find, ...]) -> list[Face]:
        """The faces of a fetchland that enters tapped, such as Bad River.

        It is as good as a tapped land, if what it finds is untapped. For any other land, it must really wait.
        """
        sought = search.sought._replace(untapped=True)
        lands = [Land(land.faces) for land in self.lands if land.faces]
        quick = sought.among(lands, ANY)
        waiting = face._replace(search=PaidSearch(search.price, finds))
        if len(quick) == len(search.sought.among(lands, ANY)):
            return [Face(finds[0].mana, tapped=True, fetches=search.sought)]
        colors = _union(land.colors for land in quick) - {"S"}
        return [Face((colors,), tapped=True, fetches=sought), waiting] if quick else [waiting]

    def _finds(self, search: Search) -> tuple[Find, ...]:
        """The lands that a search takes in this deck, which may be none."""
        if search.one_of_each:
            by_kind = (replace(search, kinds=frozenset({kind}), one_of_each=False) for kind in sorted(search.kinds))
            return tuple(find for one in by_kind for find in self._finds(one)[:1])
        colors = self._colors_found(search)
        if not colors:
            return ()
        into_play = Find((colors,), search.tapped or search.slow > 0, fetches=search.sought)
        to_hand = Find((colors,), to_hand=True, fetches=search.sought)
        finds = (into_play,) * search.into_play + (to_hand,) * search.to_hand
        return (*finds[:1], *(find._replace(alike=search.alike) for find in finds[1:]))

    def _colors_found(self, search: Search) -> Colors:
        found = search.sought.among((Land(land.faces) for land in self.lands if land.faces), ANY)
        return _union(land.colors for land in found) - {"S"}

    def _spell(self, card: CardFacts, cost: str | None) -> Reading:
        text = card.cast_for(cost)
        spell = text.spell
        search = text.search
        its_caveats = list(text.caveats)
        if isinstance(spell, LandSearch) and search:
            if len(self.reached([search])) > _MOST_TO_FIND:
                search = replace(search, basic=True)
                its_caveats.append(caveats.ONLY_BASICS)
            finds = self._finds(search)
            if not finds:
                return Reading("", None, (caveats.NOTHING_TO_FIND,))
            spell = replace(spell, finds=finds)
        elif spell:
            stand_ins = _stand_ins(self.facts, self._made([Search()]), FIVE_COLORS)
            its_caveats += self._guess(spell.at_most)
            tribe = next(iter(self.facts.tribes.worth_naming), TRIBE)
            spell = _settled_spell(spell, stand_ins, tribe)
            if not spell:
                its_caveats = [caveats.NO_COLORS]
        return Reading("", spell, tuple(dict.fromkeys(its_caveats)))

    def _made(self, searches: Sequence[Search]) -> Colors:
        return _union(land.letters for land in self.reached(searches)) - {"S"}

    def _guess(self, mana: Iterable[Colors]) -> list[Caveat]:
        return [caveats.GUESSED_COLORS] if self.facts.identity_is_a_guess and COMMANDERS in _union(mana) else []


def _stand_ins(facts: DeckFacts, borrowed: Colors, chosen: str) -> dict[str, Colors]:
    return {COMMANDERS: facts.identity, BORROWED: borrowed, CHOSEN: frozenset(chosen)}


def _names_a_tribe(land: LandFacts) -> bool:
    return any(TRIBE in kind for face in land.faces for way in face.ways for kind in way.only_for)


def _own_faces(land: LandFacts, facts: DeckFacts, borrowed: Colors) -> tuple[Face, ...]:
    """A land's settled faces. One that names a color or a creature type has a face for each that the deck may want."""
    worth_naming, _, in_the_deck = facts.tribes
    listed = land.tribes if in_the_deck is None else land.tribes & in_the_deck
    tribes = sorted(listed) if land.tribes else worth_naming
    faces = []
    for face in land.faces:
        colors = spelled(facts.wanted - face.colors or ANY - face.colors) if CHOSEN in face.colors else ""
        for color, tribe in product(colors or FIVE_COLORS[0], tribes or [TRIBE]):
            stand_ins = _stand_ins(facts, borrowed, color)
            settled = face._replace(
                mana=_settled(face.mana, stand_ins),
                ways=_settled_ways(face.ways, stand_ins, tribe),
                types=_union(_settled((face.types,), stand_ins)),
                tapped=face.tapped or (land.bond and not facts.multiplayer),
                sorts=face.sorts & facts.sorts,
            )
            faces.append(settled)
    return tuple(dict.fromkeys(faces))


def _settled_spell(spell: Spell, stand_ins: dict[str, Colors], tribe: str) -> Spell | None:
    """The settled spell, or None if it has no mana left to make. One that names a creature type names `tribe`."""
    if isinstance(spell, CardDraw | HelpsLands) and spell.also:
        spell = replace(spell, also=_settled_spell(spell.also, stand_ins, tribe))
    if isinstance(spell, Discount):
        spell = replace(spell, only_for=_of_the_tribe(spell.only_for, tribe))
    if isinstance(spell, Treasures):
        spell = replace(spell, each=tuple(filter(None, (_settled(mana, stand_ins) for mana in spell.each))))
    if isinstance(spell, MakesMana):
        spell = replace(spell, mana=_settled(spell.mana, stand_ins))
    if isinstance(spell, Rock | Creature):
        spell = replace(spell, other_ways=_settled_ways(spell.other_ways, stand_ins, tribe))
        return spell if spell.mana or spell.other_ways else None
    return spell if spell.ramps or spell.draws else None


def _settled_ways(ways: Sequence[Way], stand_ins: dict[str, Colors], tribe: str) -> tuple[Way, ...]:
    """The settled ways, without those that are left with no mana, or with no creature type to name."""
    ways = [
        way._replace(mana=_settled(way.mana, stand_ins), only_for=_of_the_tribe(way.only_for, tribe)) for way in ways
    ]
    return tuple(way for way in ways if way.mana and not any(TRIBE in kind for kind in way.only_for))


def _of_the_tribe(kinds: SpellKinds, tribe: str) -> SpellKinds:
    return tuple(kind - {TRIBE} | {tribe} if TRIBE in kind else kind for kind in kinds)


def _settled(mana: Mana, stand_ins: dict[str, Colors]) -> Mana:
    """The mana with real colors for its stand-ins. A mana that is left with no color is not made."""
    settled = (_union(stand_ins.get(letter, frozenset({letter})) for letter in colors) for colors in mana)
    return tuple(colors for colors in settled if colors & set(LETTERS) - {"S"})


def _where_lands_show(shown: Signs, face: Face) -> Face:
    """The face without the conditions that no land of the library can meet. `shown` are the signs of those lands."""
    face = face._replace(ways=tuple(way for way in face.ways if all(signs & (shown | URZAS) for signs in way.beside)))
    if shown & {*ANY, "basic"}:
        return face
    is_tapped = face.tapped or bool(face.check or face.battle or face.reveal)
    return face._replace(tapped=is_tapped, check=NO_COLORS, checks=1, battle=0, reveal=NO_COLORS, verge=NO_COLORS)


def _union(sets: Iterable[Colors]) -> Colors:
    return NO_COLORS.union(*sets)
