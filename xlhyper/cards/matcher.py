"""Picking, from a stream of cards, the one that each name in a list means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from xlhyper.cards.names import front_face, loose_key, name_key, without_remark
from xlhyper.cards.printed import Printed

C = TypeVar("C", bound=Printed)


class Matcher(Generic[C]):
    """Keeps the best card offered so far for each name.

    "Bind // Liberate" is one card, and Bind and Liberate are two others. "Bind // my best card" is Bind, with a remark.
    So a front face alone will do only while what follows it is no card's name.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._best: dict[str, C] = {}
        self._seen: set[str] = set()
        self._ranks: dict[str, tuple[bool, int, bool]] = {}
        self._wanted: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name in names:
            for spelling in {name, front_face(name), front_face(without_remark(name))}:
                self._wanted[loose_key(spelling)].append((name, spelling))
            if back := back_face(name):
                self._wanted.setdefault(loose_key(back), [])

    @property
    def found(self) -> dict[str, C]:
        """By name, the best card of those offered."""
        return {
            name: card
            for name, card in self._best.items()
            if has_every_face(card, name) or loose_key(back_face(name)) not in self._seen
        }

    @property
    def keys(self) -> Iterable[str]:
        """The loose keys of the names that could matter."""
        return self._wanted.keys()

    def wants(self, name: str) -> bool:
        """Whether a card or a face of that name could matter."""
        return loose_key(name) in self._wanted

    def offer(self, card: C) -> None:
        """Keep the card for each name that it is the best for so far.

        A whole name beats a front face, which beats any other: faces reuse the names of cards.
        """
        for standing, known_as in names_of(card):
            if not self.wants(known_as):
                continue
            self._seen.add(loose_key(known_as))
            for name, spelling in self._wanted[loose_key(known_as)]:
                rank = (spelling != name, standing, name_key(spelling) != name_key(known_as))
                if name not in self._ranks or rank < self._ranks[name]:
                    self._best[name] = card
                    self._ranks[name] = rank


def back_face(name: str) -> str:
    """The name's second part, or nothing."""
    return front_face(name.removeprefix(front_face(name)).lstrip(" /"))


def has_every_face(card: Printed, name: str) -> bool:
    """Whether a card that was found by its front face also has the back face that `name` gives."""
    known = {loose_key(known_as) for known_as in (card.name, *card.other_names, *(face.name for face in card.faces))}
    back = back_face(name)
    # Some sites write a meld card with the card that it melds into.
    return not back or card.layout == "meld" or loose_key(name) in known or loose_key(back) in known


def names_of(card: Printed) -> Iterator[tuple[int, str]]:
    """Each name of a card, with its standing: 0 for its whole name, 1 for its front face and 2 for any other."""
    yield 0, card.name
    yield 1, card.faces[0].name
    # A prepared spell is a copy of another card, and must not stand in for it.
    backs = () if card.layout == "prepare" else card.faces[1:]
    for name in (*(face.name for face in backs), *card.other_names):
        yield 2, name
