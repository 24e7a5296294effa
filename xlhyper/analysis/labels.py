"""What each card of a list answers to."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.unknown import check_known, unknown_kind
from xlhyper.cards import table
from xlhyper.cards.names import front_face, loose_key, name_key
from xlhyper.cards.printed import CARD_TYPES
from xlhyper.lists.card_kinds import labels_of
from xlhyper.lists.headings import group_key
from xlhyper.lists.model import Card, Deck, DeckError
from xlhyper.lists.naming import card_meant, names_of
from xlhyper.notation import queries
from xlhyper.notation.cells import show
from xlhyper.notation.labels import normal, with_singulars
from xlhyper.odds.conditions import Labels
from xlhyper.odds.games import BASIC, LAND, Mulligan
from xlhyper.odds.mana.costs import COLOR_NAMES
from xlhyper.odds.mana.sources import Land

_DROP = re.compile(r"\d+-drop")
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNT_FIRST = re.compile(r"(\d+)[x+]? (.+)")  # "3 lands"
_SOURCES = {letter: f"{color} source" for letter, color in {**COLOR_NAMES, "C": "colorless"}.items()}
# Any Magic deck may be asked for these, even if it has none.
_USUAL = {
    *(LAND, BASIC, "basic land", "tapped", "tapped land", "spell", "ramp", "draw", "legendary"),
    *_SOURCES.values(),
    *map(normal, CARD_TYPES),
}
NO_BASICS = f"No Pokémon in this list is Basic. If one is, give it the tag {BASIC}, as by adding #{BASIC} to its line."


def basics(deck: Deck) -> int | None:
    """The library's Basics, in a game whose hand needs one."""
    if deck.rules.mulligan is not Mulligan.UNTIL_BASIC:
        return None
    return sum(card.count for card in deck.library if BASIC in _stated(card) | _of_its_kind(card))


def tag_like(deck: Deck, words: str) -> str | None:
    """The library's own spelling of a tag, such as "Handtraps" for "hand trap"."""
    return next(
        (tag for tag, copies in deck.copies_by_tag.items() if copies and group_key(tag) == group_key(words)), None
    )


class ListLabels:
    """The labels of one list's cards."""

    def __init__(self, deck: Deck, spells: Sequence[Wanted]) -> None:
        self.deck = deck
        self.spells = spells
        paid = {spell.card: spell.mana for spell in spells}
        stated = {card: _stated(card) for card in deck.cards}
        worked_out = {
            card: _worked_out(card, paid.get(card)) if deck.is_magic else _of_its_kind(card) for card in deck.cards
        }
        self.of = {card: stated[card] | worked_out[card] for card in deck.cards}
        self._stated: Labels = frozenset().union(*stated.values())
        self._worked_out: Labels = frozenset().union(*worked_out.values())

    def meant_by(self, typed: str) -> str:
        """The label that a player means: `land` by "lands", `2-drop` by "two drops", or Kird Ape's name by "Kird".

        What means nothing comes back as it is, for `check` to refuse.
        """
        if self._is_label(typed):
            return typed
        spellings = with_singulars(loose_key(typed))
        for spelling in spellings:
            if spelling in self._by_loose_key:
                return self._by_loose_key[spelling]
        if self.deck.is_magic and table.every_type().intersection(spellings):
            return typed  # "dragons" asks for that type, and not for Dragon's Rage Channeler
        card = card_meant(self.deck.cards, typed)
        return normal(front_face(card.name)) if card else typed

    def respelled(self, goal: str) -> str:
        """A goal in the list's own labels."""
        return queries.respelled(with_brackets(goal, self.deck), self.deck.rules, self.meant_by)

    @cached_property
    def _by_loose_key(self) -> dict[str, str]:
        """Every label that may be asked for, under its letters and digits alone."""
        usual = _USUAL if self.deck.is_magic else _spellings(labels_of(self.deck.game))
        labels = {loose_key(label): label for label in sorted(self._stated | self._worked_out | usual)}
        for mana, word in enumerate(_NUMBER_WORDS):
            for spelling in (f"{mana}drop", f"{word}drop"):
                labels.setdefault(spelling, f"{mana}-drop")
        return labels

    def _is_label(self, label: str) -> bool:
        return label in self._stated or label in self._worked_out or self._is_usual(label)

    def _is_usual(self, label: str) -> bool:
        """Whether any deck of this game may be asked for a label, even one that has no such card."""
        if self.deck.is_magic:
            return label in _USUAL or bool(_DROP.fullmatch(label))
        if label in _spellings(labels_of(self.deck.game)):
            return True
        return bool(_DROP.fullmatch(label)) and any(map(_DROP.fullmatch, self._stated))

    def check(self, label: str) -> None:
        """Refuse a label that an unknown card might have, or that is likely a slip."""
        self._check_kinds(label)
        if label not in self._stated or label in self._worked_out - self._names or self._is_usual(label):
            check_known(card for card in self.deck.library if label not in self.of[card])
        if not self._is_label(label):
            raise DeckError(f"no card in the list has the label {show(label)}; {self._hint(label)}")

    def _hint(self, label: str) -> str:
        """What to write in place of a label that no card has."""
        if self._is_label(f"{label} source"):
            return f'for the lands that make it, write "{label} source"'
        counted = _COUNT_FIRST.fullmatch(label)
        if counted and self._is_label(self.meant_by(counted[2])):
            return f'for that many or more, a goal says "{counted[2]}>={counted[1]}"'
        (nearest,) = get_close_matches(label, sorted(self._stated | self._worked_out), n=1, cutoff=0)
        return f"the nearest is {show(nearest)}"

    def _check_kinds(self, label: str) -> None:
        """Refuse a label that a card of another game may or may not have.

        A user who has typed the label wherever it is known to belong has answered for all.
        """
        library = [card for card in self.deck.library if card.count]
        doubtful = [card for card in library if card.kind and label in _spellings(card.kind.in_doubt) - self.of[card]]
        having = [card for card in library if label in self.of[card]]
        is_all_typed = having and all(label in _stated(card) for card in having)
        if doubtful and not is_all_typed:
            raise unknown_kind(doubtful, self.deck.game)

    @property
    def _names(self) -> set[str]:
        return {normal(card.name) for card in self.deck.cards}

    def check_drawn(self, label: str) -> None:
        """Refuse the name of a commander or a sideboard card, whose 0% would mislead."""
        named = [card for card in self.deck.cards if label in _by_name(card)]
        if named and not any(label in self.of[card] for card in self.deck.library):
            raise DeckError(f"{named[0].name} is not in the library, so it is never drawn")

    def check_cast(self, label: str) -> None:
        """Refuse the label of lands alone, or the name of a card that the game is not played with."""
        cards = [card for card in self.deck.played if label in self.of[card]]
        if not cards:
            self.check_drawn(label)
        elif not any(card.cost for card in cards):
            raise DeckError(f"no card with the label {show(label)} has a mana cost, so ask for it without CAST")

    def names(self, card: Card) -> Labels:
        """The labels that only the list gives a card: its names and its tags."""
        return _stated(card) - self._worked_out

    def taken_in(self, label: str) -> list[Card]:
        """The library's cards that have a label, if it is the name of one and a type of others, as Forest is."""
        cards = [card for card in self.deck.library if card.count and label in self.of[card]]
        others = [card for card in cards if label not in _stated(card)]
        return cards if others and len(others) < len(cards) and label in self._names else []

    def mana_paid(self, card: Card) -> int | None:
        """The 2 of its label 2-drop, if it has such a label."""
        drops = [label for label in self.of[card] if _DROP.fullmatch(label)]
        return min((int(label.removesuffix("-drop")) for label in drops), default=None)

    def copies(self, label: str) -> int:
        return sum(card.count for card in self.deck.library if label in self.of[card])

    def copies_named(self, name: str) -> int:
        return self.copies(normal(name))

    def all_have(self, name: str, label: str) -> bool:
        """Whether every card that answers to a name has a label."""
        return all(label in self.of[card] for card in self.deck.library if normal(name) in self.of[card])


def with_brackets(goal: str, deck: Deck) -> str:
    """A goal with brackets around each of the deck's names and tags that needs them."""
    return queries.with_brackets(goal, {name for card in deck.cards for name in (*names_of(card), *card.tags)})


def as_label(name: str) -> str:
    """A name or a tag as a goal must spell it, whatever signs and keywords it holds."""
    return queries.with_brackets(name, [name]) if name[0].isalpha() else queries.bracketed(name)


def _spellings(texts: Iterable[str]) -> Labels:
    """Some texts as labels: each as it is, and as it is typed with no accents."""
    return frozenset(normal(spelling) for text in texts for spelling in (text, name_key(text))) - {""}


def _by_name(card: Card) -> Labels:
    """The labels that are a card's names. "Thalia" will do for "Thalia, Heretic Cathar"."""
    names = names_of(card)
    return _spellings([*names, *(name.partition(",")[0] for name in names)])


def _stated(card: Card) -> Labels:
    """The labels that the list itself gives a card."""
    return _by_name(card) | _spellings([*card.tags, *card.columns.labels])


def _of_its_kind(card: Card) -> Labels:
    """The labels that come from the table of a game other than Magic."""
    return _spellings(card.kind.labels if card.kind else ())


def _worked_out(card: Card, paid: int | None) -> Labels:
    """The labels that come from Magic's card data. A spell with a land on its back is both."""
    types = card.printed.faces[0].types - {"—"} if card.printed else set()
    labels = [*types, *(label for label in card.labels if label not in card.tags)]
    labels += [f"{BASIC} {kind}" for kind in types if "Basic" in types and kind not in ("Basic", "Snow")]
    if card.land is False or card.cost:
        labels.append("spell")
    if paid is not None and not any(map(_DROP.fullmatch, card.columns.labels)):
        labels.append(f"{paid}-drop")
    if isinstance(card.source, Land):
        labels += [words for letter, words in _SOURCES.items() if letter in card.source.colors]
        if card.source.is_slow:
            labels += ["tapped", "tapped land"]
    return _spellings(labels)
