"""Picking, from a stream of cards, the one that each name in a list means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from xlhyper.decks.names import front_face, loose_key, name_key
from xlhyper.decks.printed import Printed


class Matcher:
    """Keeps the best card offered so far for each name."""

    def __init__(self, names: Iterable[str]) -> None:
        self.found: dict[str, Printed] = {}
        self._ranks: dict[str, tuple[bool, int, bool]] = {}
        self._wanted: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name in names:
            for spelling in {name, front_face(name)}:
                self._wanted[loose_key(spelling)].append((name, spelling))

    def wants(self, name: str) -> bool:
        """Whether a card or a face of that name could matter."""
        return loose_key(name) in self._wanted

    def offer(self, card: Printed) -> None:
        """A whole name beats a front face, which beats any other: faces reuse the names of cards."""
        for standing, known_as in _names(card):
            for name, spelling in self._wanted.get(loose_key(known_as), ()):
                rank = (spelling != name, standing, name_key(spelling) != name_key(known_as))
                if name not in self._ranks or rank < self._ranks[name]:
                    self.found[name], self._ranks[name] = card, rank


def _names(card: Printed) -> Iterator[tuple[int, str]]:
    yield 0, card.name
    yield 1, card.faces[0].name
    # A prepared spell is a copy of another card, and must not stand in for it.
    backs = () if card.layout == "prepare" else card.faces[1:]
    for name in (*(face.name for face in backs), *card.other_names):
        yield 2, name
