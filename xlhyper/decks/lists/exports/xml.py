"""MTGO's .dek and Cockatrice's .cod."""

import re

from lxml import etree

from xlhyper.decks.lists.headings import zone_named
from xlhyper.decks.lists.listing import MAX_LINE, Listing
from xlhyper.decks.model import Card, DeckError
from xlhyper.decks.names import quoted, tidy

_MTGO_COMMANDER = "16777728"


def read_xml(text: str) -> Listing:
    """Read either format, told by its root element."""
    if re.search(r"<!DOCTYPE|<html", text, re.I):
        raise DeckError("this is a web page or other markup, not a decklist; export the deck as text")
    # The text is decoded already, so its declaration no longer holds. Line numbers must not move.
    text = re.sub(r"^(\s*)<\?xml[^>\n]*>", r"\1", text)
    try:
        root = etree.fromstring(text.encode(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise DeckError(f"the XML is damaged ({error.msg}); export the deck again") from None
    if _tag(root) == "deck":
        return _read_mtgo(root)
    if _tag(root) == "cockatrice_deck":
        return _read_cockatrice(root)
    raise DeckError("this XML is neither an MTGO .dek nor a Cockatrice .cod; export the deck as text")


def _read_mtgo(root: etree._Element) -> Listing:
    listing = Listing(game="magic")
    for element in root.iter("{*}*"):
        if _tag(element) == "cards":
            fields = _fields(element)
            zone = "sideboard" if fields.get("sideboard", "").lower() in ("true", "1") else "main"
            if fields.get("annotation") == _MTGO_COMMANDER:
                zone = "commander"
            _add(listing, element, fields.get("quantity", ""), zone)
        elif _tag(element) not in ("deck", "netdeckid", "preconstructeddeckid"):
            listing.leave_out(f"Line {element.sourceline}", f"<{_tag(element)}>")
    return listing


def _read_cockatrice(root: etree._Element) -> Listing:
    listing = Listing(name=tidy(root.findtext("{*}deckname") or ""), game="magic")
    for element in root.iter("{*}card"):
        parent = element.getparent()
        label = _fields(parent).get("name", "") if parent is not None else ""
        if zone := "extra" if label == "tokens" else zone_named(label):
            _add(listing, element, _fields(element).get("number", ""), zone)
        else:
            name = _fields(element).get("name", "")
            listing.leave_out(f"Line {element.sourceline}", name, f"its zone {quoted(label)} is not known")
    return listing


def _add(listing: Listing, element: etree._Element, count: str, zone: str) -> None:
    place, name = f"Line {element.sourceline}", _fields(element).get("name", "")
    if 0 < len(name) <= MAX_LINE and re.fullmatch(r"[0-9]{1,9}", count):
        listing.add(place, Card(name, int(count), zone))
    else:
        listing.leave_out(place, f"{count} {name}".strip(), "it lacks a count or a name")


def _tag(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def _fields(element: etree._Element) -> dict[str, str]:
    return {str(key).lower(): tidy(str(value)) for key, value in element.attrib.items()}
