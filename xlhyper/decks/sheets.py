"""Which sheets of a player's own workbook hold the deck."""

from dataclasses import replace

from xlhyper.cards.names import listed, name_key, quoted
from xlhyper.lists.headings import is_card_type, without_sizes, zone_mentioned, zone_named
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.lists.listing import Listing, size
from xlhyper.lists.model import DeckError
from xlhyper.lists.reader import read_rows
from xlhyper.lists.tables.columns import Row, find_header, magic_share


def read_sheets(sheets: dict[str, list[Row]]) -> Listing:
    """The sheet that looks most like a decklist, with those that are named after its other parts."""
    first = max(sheets, key=lambda title: _likeness_to_a_deck(title, sheets[title]))
    listing = read_rows(sheets[first])
    unread = []
    for title, rows in sheets.items():
        if title != first and not _add_sheet(listing, first, title, rows):
            unread.append(title)
    if unread:
        listing.warnings.append(f"The sheet {quoted(first)} was read, and not: {listed(unread)}.")
    return listing


def _zone_of(title: str) -> str | None:
    """The zone that a sheet's title names. "My sideboard" is one, and "Sideboard guide" is not."""
    return zone_named(without_sizes(title)) or zone_mentioned(title.rpartition(" ")[2])


def _likeness_to_a_deck(title: str, rows: list[Row]) -> tuple[bool, ...]:
    """A sheet's rank: whether it reads as a deck, is called Main, names no other zone, is whole, and has counts."""
    header = find_header(rows)
    zone = _zone_of(title)
    counted = bool(header and "count" in header.columns)
    try:
        deck = settle(read_rows(rows), title, None, None)
    except DeckError:  # a faulty table is still the one to report on
        return counted or zone == "main", counted and zone == "main", zone is None, False, True
    is_library = zone is None or (zone == "commander" and deck.main > 2)  # named after its format
    return True, zone == "main", is_library, deck.main in deck.rules.libraries, counted


def _add_sheet(listing: Listing, first: str, title: str, rows: list[Row]) -> bool:
    """Take a sheet like Sideboard, unless that zone is filled already, or one like Lands beside Spells."""
    zone = "main" if is_card_type(title) and is_card_type(first) else _zone_of(title)
    if zone is None or (size(listing.cards, zone) and not is_card_type(title)):
        return False
    if zone in ("commander", "companion"):  # often a name alone
        rows = [["1 " + "".join(row)] if magic_share(["".join(row)]) else row for row in rows]
    try:
        part = read_rows(rows)
    except DeckError:
        return False
    if not part.cards or (zone in ("commander", "companion") and sum(card.count for card in part.cards) > 2):
        return False
    if zone == "commander":  # the deck's own sheet may list it too
        names = {name_key(card.name) for card in part.cards}
        listing.cards = [card for card in listing.cards if name_key(card.name) not in names]
    listing.heading(f"Sheet {quoted(title)}", title if zone == "main" else zone)
    for card in part.cards:
        placed = replace(card.as_card(), zone=zone if card.zone == "main" else card.zone)
        listing.add(f"Sheet {quoted(title)}, {card.place.lower()}", placed, card.kinds)
    listing.warnings.append(f"The sheet {quoted(title)} was read as part of the deck.")
    listing.warnings += [f"In the sheet {quoted(title)}: {warning}" for warning in part.warnings]
    return True
