"""Corrections that belong to a card's name, so that they outlast any change to the list."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from xlhyper.cards.names import front_face, loose_key
from xlhyper.lists.card_kinds import name_and_code
from xlhyper.lists.inferred.card_names import magic_name
from xlhyper.lists.inferred.other_games import yugioh_name
from xlhyper.lists.listing import MAX_LINE, Correction, Entry, Listing, unique_tags
from xlhyper.lists.model import Card
from xlhyper.lists.tables.statements import read_tags, with_statements
from xlhyper.lists.text.card_lines import read_card_line

DESCRIBED = "Filled in from card data"  # the note of a row that only describes a card, so its cost is no choice
ABOUT_MANA = ("cost", "turn", "mana")  # the parts that only a Magic card has


def key_of(name: str, is_magic: bool) -> str:
    """A key that is equal for two ways to write one card's name. A Magic card's front face or a passcode will do."""
    if is_magic:
        return loose_key(front_face(magic_name(name)))
    plain, _ = name_and_code(yugioh_name(name.strip()))
    return loose_key(plain)


def by_card(corrections: Sequence[Correction], cards: Iterable[Card], is_magic: bool) -> dict[str, list[int]]:
    """The places of each card's corrections, by its key. One that names no card of the list is left out."""
    keys = {key_of(card.name, is_magic) for card in cards}
    places: dict[str, list[int]] = {}
    for place, correction in enumerate(corrections):
        key = key_of(correction.card, is_magic)
        line = read_card_line(correction.card[:MAX_LINE])
        if key not in keys and line:  # such as "4 Opt", copied from the list
            key = key_of(line.name, is_magic)
        if key in keys:
            places.setdefault(key, []).append(place)
    return places


def correct(listing: Listing, is_magic: bool) -> None:
    """Give each card of a list its corrections, in every zone."""
    places = by_card(listing.corrections, listing.cards, is_magic)
    for index, card in enumerate(listing.cards):
        rows = [listing.corrections[place] for place in places.get(key_of(card.name, is_magic), ())]
        if rows:
            listing.cards[index] = _corrected(card, rows, listing, is_magic)


def _corrected(card: Entry, rows: Sequence[Correction], listing: Listing, is_magic: bool) -> Entry:
    """The card with its corrections. Tags and notes add up. Of two rows with a Cost, Turn or Mana, the upper wins."""
    tags = [tag for row in rows for tag in read_tags(row.tags)]
    card = replace(card, tags=unique_tags([*card.tags, *tags]))
    own = [row for row in rows if row.note != DESCRIBED]
    cells = {"note": "; ".join(dict.fromkeys(row.note for row in own if row.note))}
    if is_magic:
        for part in ABOUT_MANA:
            cells[part] = next(filter(None, (getattr(row, part) for row in rows)), "")
    cost_is_typed = card.cost_is_typed or (is_magic and any(row.cost for row in own))
    return replace(with_statements(card, cells, card.place, listing), cost_is_typed=cost_is_typed)
