"""Text lists: each card under its heading."""

from dataclasses import replace

from xlhyper.lists.headings import zone_named
from xlhyper.lists.listing import MAX_ENTRIES, Listing, unique_tags
from xlhyper.lists.model import TooBig
from xlhyper.lists.text.lines import sort_lines

_DECK_NUMBER = 9  # "Deck 2" is the second deck, not one of two cards


def read_text(texts: list[str]) -> Listing:
    """Read any of the formats that have one card to a line."""
    if sum(map(bool, texts)) > 2 * MAX_ENTRIES:
        raise TooBig("there are too many lines for a decklist; a deck may have at most 1,000 cards")
    lines, warnings = sort_lines(texts)
    listing = Listing(warnings=warnings)
    for line in lines:
        place = f"Line {line.number}"
        card = line.card
        if card:
            tags = unique_tags((*card.tags, listing.block.group))
            listing.add(place, replace(card, zone=card.zone or listing.block.zone, tags=tags))
        elif line.kind == "blank":
            listing.gap(place)
        elif line.kind == "heading":
            listing.heading(place, line.label)
        elif line.kind == "name":
            listing.title(place, line.label)
        elif line.kind == "format":
            listing.format = listing.format or line.label
        elif line.kind == "remark":
            listing.heading(place, line.text, is_tag=False)
        elif line.kind == "unknown":
            listing.leave_out(place, line.text)
            if line.label and line.label[0].isalpha():
                listing.heading(place, line.text, is_tag=False)
        sized = line.kind == "total" or (line.kind == "heading" and zone_named(line.label) == "main")
        if sized and line.stated is not None and line.stated > _DECK_NUMBER:
            listing.totals.append((place, line.text, line.stated))
    return listing
