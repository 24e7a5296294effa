"""A list as its reader found it, before commanders and the game are settled."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from xlhyper.decks.model import Card, DeckError
from xlhyper.decks.names import name_key, quoted
from xlhyper.formulas.checks import LARGEST_DECK

MAX_LIBRARY = LARGEST_DECK
MAX_ENTRIES = 5_000
MAX_LEFT_OUT = 200
MAX_LINE = 500


@dataclass
class Listing:
    """Cards in the file's order, one for each line."""

    cards: list[Card] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    name: str = ""
    game: str | None = None
    """The game, where the format itself tells."""
    left_out: list[str] = field(default_factory=list)
    is_own: bool = False
    """From a deck workbook of ours, whose game is settled and whose every row is kept."""

    def add(self, place: str, card: Card) -> None:
        """Take the card that stands at `place`, such as "Line 3"."""
        if card.count == 0 and not self.is_own:
            self.leave_out(place, f"0 {card.name}", "its count is 0")
        elif card.count > MAX_LIBRARY:
            raise DeckError(
                f"{place.lower()} has {card.count:,} copies of {quoted(card.name)}; "
                f"a deck may have at most {MAX_LIBRARY:,} cards"
            )
        elif len(self.cards) == MAX_ENTRIES:
            raise DeckError(f"the list is far too long; a deck may have at most {MAX_LIBRARY:,} cards")
        else:
            self.cards.append(card)

    def leave_out(self, place: str, text: str, why: str = "it was not understood") -> None:
        """Report a line that adds no card."""
        self.left_out.append(f"{place} was left out because {why}: {quoted(text)}")
        self.warnings.append(self.left_out[-1])
        if len(self.left_out) > MAX_LEFT_OUT:
            raise DeckError(
                f"this does not look like a decklist: over {MAX_LEFT_OUT} lines give no card. " + self.left_out[0]
            )


def size(cards: Iterable[Card], zone: str) -> int:
    """How many cards are in `zone`."""
    return sum(card.count for card in cards if card.zone == zone)


def unique_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Each tag once, in its first spelling."""
    first: dict[str, str] = {}
    for tag in filter(None, map(str.strip, tags)):
        first.setdefault(name_key(tag), tag)
    return tuple(first.values())
