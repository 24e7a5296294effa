"""Another version of a deck, as a what-if: the changes that would turn this list into that one."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Report
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.cards.names import listed, name_key
from xlhyper.lists.model import Deck, DeckError


class Change(NamedTuple):
    """A card whose count differs."""

    name: str
    zone: str
    before: int
    after: int


def check_comparable(deck: Deck, other: Deck) -> None:
    """Refuse two versions that are not of one Magic game, or that have an unknown card."""
    if not (deck.is_magic and deck.game == other.game):
        games = f"{deck.rules.title} and {other.rules.title}"
        raise DeckError(f"--against compares two Magic decks of the same game, not {games}; see --game")
    for version in (other, deck):
        unknown = listed(card.name for card in unknown_cards(version))
        if unknown:
            raise DeckError(f"{version.name} cannot be compared, as there is no card data for: {unknown}")


@dataclass(frozen=True)
class Against:
    """A report's deck beside the `other`, which is taken as the earlier."""

    report: Report
    other: Deck

    @cached_property
    def cards(self) -> list[Change]:
        """The cards that came in, then those that went out."""
        names = {(name_key(card.name), card.zone): card.name for card in (*self.other.cards, *self.report.deck.cards)}
        before = _counts(self.other)
        after = _counts(self.report.deck)
        changes = [Change(name, zone, before[key, zone], after[key, zone]) for (key, zone), name in names.items()]
        changes.sort(key=lambda change: (change.zone != "main", change.before > change.after, change.name))
        return [change for change in changes if change.before != change.after]

    @cached_property
    def what_if(self) -> str:
        """The way back to the other. There is none if more differs than the library's cards, such as its size."""
        changes = ", ".join(f"{card.before - card.after:+} {card.name}" for card in self.cards if card.zone == "main")
        with suppress(DeckError):  # too long
            changed = self.report.pasted.with_changes(changes).deck
            if changed.main == self.report.deck.main and _as_played(changed) == _as_played(self.other):
                return changes
        return ""

    @cached_property
    def its_own(self) -> Report:
        """The other version's own report, by the same settings."""
        return Report(Pasted(self.other), self.report.settings)

    def before(self, card: str | None = None) -> float:
        """The other's average, or one card's chance there. A what-if is played on the same deals as the deck."""
        return self.report.what_if(self.what_if, card) if self.what_if else self.its_own.what_if(None, card)

    @property
    def verdict(self) -> str:
        """Both versions' averages, in a sentence."""
        if not (self.report.average and self.its_own.counted):
            return "One of the two versions has no spell with a cost."
        after = self.report.average.value
        return f"The average spell is on time in {after:.1%} of games, against {self.before():.1%} before."


def _counts(deck: Deck) -> Counter[tuple[str, str]]:
    """The copies of each card, by its name's key and its zone."""
    return Counter({(name_key(card.name), card.zone): card.count for card in deck.cards})


def _as_played(deck: Deck) -> set[tuple[object, ...]]:
    """All of each card that a figure depends on."""
    return {
        (name_key(card.name), card.zone, card.count, card.cost, card.cost_is_typed, card.turn, card.judged, card.mana)
        for card in deck.played
    }
