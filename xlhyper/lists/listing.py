"""A list as its reader found it, before commanders and the game are settled."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import groupby
from typing import Literal, NamedTuple

from xlhyper.cards.names import name_key, quoted
from xlhyper.lists.headings import group_key, is_card_type, zone_named
from xlhyper.lists.model import Card, DeckError, TooBig
from xlhyper.notation.checks import LARGEST_DECK
from xlhyper.odds.games import GAMES

MAX_LIBRARY = LARGEST_DECK
MAX_ENTRIES = 5_000
MAX_LEFT_OUT = 200
MAX_LINE = 500
USUAL_SIZES = sorted({*GAMES["magic"].libraries, *GAMES["commander"].libraries, 100})
"""The usual sizes of a Magic list, which may hold its commander."""

NO_NAMES = "the file has numbers but no card names; export the deck with its names"
_NUMBER = re.compile(r"[$€£]?\d[\d.,:;/ %$€£-]*")
_LIKE_A_COUNT = re.compile(r"(?i)\W?\d|(?:one|two|three|four|x) ")


@dataclass(eq=False)
class Section:
    """A block: a run of cards with no blank line or heading between them, and what stands above it."""

    place: str = ""
    zone: str = "main"
    """The zone, as far as the headings tell."""
    kind: Literal["gap", "unknown", "group", "zone"] = "gap"
    """The most telling thing above it: a blank line, words of no known meaning, "Creatures" or "Sideboard"."""
    heading: str = ""
    group: str = ""
    """The heading, where it makes a tag."""
    opens: set[str] = field(default_factory=set)
    """Keys of all the headings above it."""


@dataclass(frozen=True)
class Entry(Card):
    """A card, and where the list has it."""

    place: str = ""
    block: Section = field(default_factory=Section)
    kinds: tuple[str, ...] = ()
    """What the list says of its type, outside its tags."""
    tags_are_typed: bool = False
    """Whether its tags were typed beside its line, so that they are meant as they stand."""

    @property
    def row(self) -> int:
        """The index of its line or row."""
        return int(self.place.rpartition(" ")[2]) - 1

    @property
    def groups(self) -> set[str]:
        """Keys of everything that the list calls it, such as "leader" or "trap"."""
        return {*map(group_key, (*self.tags, *self.kinds, self.block.heading))}

    def as_card(self) -> Card:
        return Card(**{part.name: getattr(self, part.name) for part in fields(Card)})


class Correction(NamedTuple):
    """What the user says of the card of this name, as it was typed."""

    card: str
    cost: str = ""
    turn: str = ""
    mana: str = ""
    tags: str = ""
    note: str = ""


@dataclass
class Listing:
    """Cards in the file's order, one for each line."""

    cards: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    name: str = ""
    game: str | None = None
    """The game, where the format itself tells."""
    chosen_game: str | None = None
    """The game or format that a deck workbook of ours was set to."""
    format: str = ""
    """What the list states as its format, in its own words."""
    titles: list[str] = field(default_factory=list)
    """Its name, and any other words above its first card."""
    online: bool = True
    """False if a deck workbook of ours forbids looking cards up."""
    left_out: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    """Those of `left_out` that may have been meant as cards."""
    ignored: dict[str, str] = field(default_factory=dict)
    """By place, why a correction could not be read."""
    remarks: dict[str, tuple[str, bool]] = field(default_factory=dict)
    """By place, a few words on what was left out or ignored there, and whether it needs mending."""
    is_by_row: bool = True
    """Whether its lines are the rows of the cells that it came from."""
    corrections: list[Correction] = field(default_factory=list)
    parked: list[Entry] = field(default_factory=list)
    """The cards with a count of 0."""
    keeps_parked: bool = False
    """Whether they stay in the deck, as they do in a deck workbook."""
    totals: list[tuple[str, str, int]] = field(default_factory=list)
    """The place, text and number of each line that states the deck's size."""
    block: Section = field(default_factory=Section)
    """The block that the next card joins."""
    is_past_title: bool = False
    """Whether a header, or the format, says that cards come next."""

    def add(self, place: str, card: Card, kinds: Sequence[str] = ()) -> None:
        """Take the card that stands at `place`, such as "Line 3"."""
        entry = Entry(**vars(card), place=place, block=self.block, kinds=tuple(kinds))
        if card.count == 0:
            self.parked.append(entry)
            self.leave_out(place, f"0 {card.name}", "its count is 0", may_be_a_card=False)
        elif card.count > MAX_LIBRARY and is_number(card.name):
            raise DeckError(NO_NAMES)
        elif card.count > MAX_LIBRARY:
            raise TooBig(
                f"{place.lower()} has {card.count:,} copies of {quoted(card.name)}; "
                f"a deck may have at most {MAX_LIBRARY:,} cards"
            )
        elif len(self.cards) == MAX_ENTRIES:
            raise TooBig(f"the list is far too long; a deck may have at most {MAX_LIBRARY:,} cards")
        else:
            self.cards.append(entry)

    def gap(self, place: str) -> None:
        """Take a blank line, which ends a group and a commander's section."""
        if self.cards and self.cards[-1].block is self.block:
            self.block = Section(place, "main" if self.block.zone in ("commander", "companion") else self.block.zone)

    def title(self, place: str, name: str) -> None:
        """Take the deck's name."""
        self.gap(place)
        self.name = self.name or name
        self._note_title(name)
        self.block.opens.add("title")
        self.block.place = place

    def _note_title(self, words: str) -> None:
        if not self.cards:
            self.titles.append(words)

    def heading(self, place: str, label: str, *, is_tag: bool = True) -> None:
        """Take a heading, or with `is_tag` off, a comment or a stray line that may be one."""
        self.gap(place)
        self._note_title(label)
        block = self.block
        zone = zone_named(label) if is_tag else None
        is_known_group = is_tag and is_card_type(label) and group_key(label) != "token"
        if zone:
            block.zone = zone
            block.group = ""
        elif is_tag:
            block.group = label
        if zone or block.kind == "gap" or (block.kind == "unknown" and is_tag):
            block.place = place
            block.heading = label
            if zone:
                block.kind = "zone"
            else:
                block.kind = "group" if is_known_group else "unknown"
        if zone or is_known_group:
            block.opens.add(zone or group_key(label))

    def move(self, cards: Iterable[Entry], zone: str) -> None:
        """Put these cards in another zone."""
        moved = {id(card) for card in cards if card.zone != zone}
        self.cards = [replace(card, zone=zone) if id(card) in moved else card for card in self.cards]

    def leave_out(
        self, place: str, text: str, why: str = "it was not understood", *, may_be_a_card: bool = True
    ) -> None:
        """Report a line that adds no card."""
        self._note_title(text)
        warning = f"{place} was left out because {why}: {quoted(text)}"
        self.left_out.append(warning)
        self.warnings.append(warning)
        # Words above the first card are a title, unless they begin as a count does.
        is_doubtful = may_be_a_card and bool(self.cards or self.is_past_title or _LIKE_A_COUNT.match(text))
        if is_doubtful:
            self.doubtful.append(warning)
        self.remarks[place] = f"Left out, as {why}.", is_doubtful
        if len(self.left_out) > MAX_LEFT_OUT:
            raise DeckError(
                f"this does not look like a decklist: over {MAX_LEFT_OUT} lines give no card. " + self.left_out[0]
            )

    def ignore(self, place: str, what: str, in_short: str) -> None:
        """Report a correction that cannot be used."""
        self.ignored[place] = f"{place}: {what}."
        self.warnings.append(self.ignored[place])
        self.remarks[place] = in_short, True

    def row_of(self, place: str) -> int:
        """The index of a line or a row, or -1 for any other place."""
        kind, _, number = place.partition(" ")
        return int(number) - 1 if self.is_by_row and kind in ("Line", "Row") else -1


def size(cards: Iterable[Card], zone: str) -> int:
    """How many cards are in `zone`."""
    return sum(card.count for card in cards if card.zone == zone)


def blocks_of(cards: Iterable[Entry]) -> list[list[Entry]]:
    """The cards of each block."""
    return [list(run) for _, run in groupby(cards, key=lambda card: card.block)]


def is_number(name: str) -> bool:
    """Whether what stands for a name is a price, a date or an id."""
    return bool(_NUMBER.fullmatch(name))


def unique_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Each tag once, in its first spelling."""
    first: dict[str, str] = {}
    for tag in filter(None, map(str.strip, tags)):
        first.setdefault(name_key(tag), tag)
    return tuple(first.values())
