"""MTGO's .dek and Cockatrice's .cod."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from xlhyper.cards.names import quoted, tidy
from xlhyper.lists.headings import zone_named
from xlhyper.lists.listing import MAX_LINE, Listing
from xlhyper.lists.model import Card, DeckError

_MTGO_COMMANDER = "16777728"
_LINE = "at line"  # no real attribute has a space


def read_xml(text: str) -> Listing:
    """Read either format, told by its root element."""
    if re.search(r"<!DOCTYPE|<html", text, re.I):
        raise DeckError("this is a web page or other markup, not a decklist; export the deck as text")
    try:
        root = _parsed(text)
    except expat.ExpatError as error:
        raise DeckError(f"the XML is damaged ({error}); export the deck again") from None
    if root.tag == "deck":
        return _read_mtgo(root)
    if root.tag == "cockatrice_deck":
        return _read_cockatrice(root)
    raise DeckError("this XML is neither an MTGO .dek nor a Cockatrice .cod; export the deck as text")


def _parsed(text: str) -> Element:
    """The root of the tree. Each element has its line, and a tag in lower case with no prefix."""
    tree = TreeBuilder()
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, fields: tree.start(
        tag.rpartition(":")[2].lower(), fields | {_LINE: str(parser.CurrentLineNumber)}
    )
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.data
    # A declaration must come first, which it may not in pasted text. Line numbers must not move.
    parser.Parse(re.sub(r"^(\s*)<\?xml[^>\n]*>", r"\1", text), True)
    return tree.close()


def _read_mtgo(root: Element) -> Listing:
    listing = Listing(game="magic", is_past_title=True)
    for element in root.iter():
        if element.tag == "cards":
            fields = _fields(element)
            zone = "sideboard" if fields.get("sideboard", "").lower() in ("true", "1") else "main"
            if fields.get("annotation") == _MTGO_COMMANDER:
                zone = "commander"
            _add(listing, element, fields.get("quantity", ""), zone)
        elif element.tag not in ("deck", "netdeckid", "preconstructeddeckid"):
            listing.leave_out(f"Line {element.get(_LINE)}", f"<{element.tag}>")
    return listing


def _read_cockatrice(root: Element) -> Listing:
    listing = Listing(name=tidy(root.findtext("deckname") or ""), game="magic", is_past_title=True)
    listing.format = tidy(root.findtext("format") or "")
    listing.titles = [listing.name]
    for parent in root.iter():
        for element in parent.findall("card"):
            label = _fields(parent).get("name", "")
            zone = "extra" if label == "tokens" else zone_named(label)
            if zone:
                _add(listing, element, _fields(element).get("number", ""), zone)
            else:
                name = _fields(element).get("name", "")
                listing.leave_out(f"Line {element.get(_LINE)}", name, f"its zone {quoted(label)} is not known")
    return listing


def _add(listing: Listing, element: Element, count: str, zone: str) -> None:
    place = f"Line {element.get(_LINE)}"
    name = _fields(element).get("name", "")
    if 0 < len(name) <= MAX_LINE and re.fullmatch(r"[0-9]{1,9}", count):
        listing.add(place, Card(name, int(count), zone))
    else:
        listing.leave_out(place, f"{count} {name}".strip(), "it lacks a count or a name")


def _fields(element: Element) -> dict[str, str]:
    return {str(key).lower(): tidy(str(value)) for key, value in element.attrib.items()}
