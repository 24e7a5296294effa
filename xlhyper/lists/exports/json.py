"""Decks as JSON. Sites nest them differently, but all have cards with a count, under keys that name zones."""

import json
import re
from typing import Any

from xlhyper.cards.names import loose_key, quoted
from xlhyper.lists.headings import is_card_type, is_heading, zone_named
from xlhyper.lists.listing import MAX_LINE, Listing, unique_tags
from xlhyper.lists.model import Card, DeckError
from xlhyper.lists.tables.columns import cell_text, whole_number
from xlhyper.lists.text.card_lines import read_card_line, read_categories

_COUNTS = ("quantity", "count", "qty", "amount", "copies")
_NAMES = ("name", "cardname", "card", "title")
_INNER_CARDS = ("card", "oraclecard", "carddigest", "cardattributes")
_ZONES = ("zone", "board", "section")
_KINDS = ("supertype", "subtypes", "stage", "type")
_WRAPPERS = ("", "data", "boards", "entries", "cards", "decks", "columna", "columnb")
_CODE = re.compile(r"(?=.*\d)[\w-]{1,20}")
_NOT_THE_DECK = ("tokens", "displaycommander")
_ARCHIDEKT_FORMATS = {
    **{"1": "Standard", "2": "Modern", "3": "Commander", "4": "Legacy", "5": "Vintage", "6": "Pauper"},
    **{"11": "1v1 Commander", "12": "Duel Commander", "13": "Brawl", "14": "Oathbreaker", "15": "Pioneer"},
    **{"16": "Historic", "20": "Historic Brawl", "21": "Gladiator", "22": "Premodern"},
}


def read_json(text: str) -> Listing:
    """Read the JSON of Moxfield, Archidekt, MTGJSON, Scryfall, SWUDB and their like."""
    listing = Listing(is_past_title=True)
    try:
        _walk(json.loads(text), "", {}, listing)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":  # which is one card to a line
            raise DeckError(f"the JSON is damaged at line {error.lineno}; export the deck again") from None
    except (RecursionError, ValueError):
        raise DeckError("the JSON is damaged; export the deck again") from None
    if not listing.cards and not listing.left_out:
        raise DeckError("this JSON has no cards with names and counts. Card data goes after --cards")
    return listing


def _walk(value: Any, key: str, deck: dict[str, Any], listing: Listing) -> None:
    """Take every card in `value`, which stands under `key` in the object `deck`."""
    if isinstance(value, list):
        # Codes, one for each copy, often follow the name of the site that wrote them.
        are_codes = sum(bool(_CODE.fullmatch(text)) for text in _texts(value)) * 2 > len(value)
        for item in value:
            if are_codes and isinstance(item, str) and not _CODE.fullmatch(item):
                listing.leave_out("A part of the file", item, "it is no card's code", may_be_a_card=False)
            elif isinstance(item, str | int):
                line = read_card_line(cell_text(item)[:MAX_LINE]) or Card(str(item), 1)
                _add({"name": line.name, "count": line.count, "zone": line.zone}, key, deck, listing)
            else:
                _walk(item, key, deck, listing)
    elif not isinstance(value, dict):
        return
    elif _is_card(value):
        _add(value, key, deck, listing)
    elif key and all(isinstance(count, int) for count in value.values()) and not _field(value, _COUNTS):
        for name, count in value.items():
            _add({"name": name, "count": count}, key, deck, listing)
    else:
        _walk_object(value, key, deck, listing)


def _walk_object(value: dict[str, Any], key: str, deck: dict[str, Any], listing: Listing) -> None:
    parts: dict[str, Any] = {inner: part for inner, part in value.items() if isinstance(part, list | dict)}
    if not key or zone_named(key) == "main":
        about = value["metadata"] if isinstance(value.get("metadata"), dict) else value
        has_zones = any(is_heading(inner) or inner.lower() in _WRAPPERS for inner in parts)
        if isinstance(about.get("name"), str) and has_zones:
            deck = value
            key = ""
            listing.title(quoted(cell_text(about["name"])), cell_text(about["name"]))
        listing.format = listing.format or _format(about)
    for inner, part in parts.items():
        if loose_key(inner) in _NOT_THE_DECK:
            continue
        if key and _is_card(part):  # Moxfield keys a board's cards by name or by id
            _add(part, key, deck, listing)
        elif is_heading(inner):
            _walk(part, key if zone_named(key) not in (None, "main") else inner, deck, listing)
        elif inner.lower() in _WRAPPERS:
            _walk(part, key, deck, listing)
        elif _holds_cards(part):
            listing.leave_out("A part of the file", inner, "it is no zone that is known")


def _format(about: dict[str, Any]) -> str:
    """The format that a deck's object states, if any."""
    stated = cell_text(next(iter(_field(about, ("format", "deckformat"))), None))
    return _ARCHIDEKT_FORMATS.get(stated, stated)


def _is_card(value: Any) -> bool:
    return isinstance(value, dict) and bool(_field(value, _COUNTS)) and not _field(value, ("cards",))


def _field(value: dict[str, Any], words: tuple[str, ...]) -> list[Any]:
    """What stands under these keys, however they are spelled: "CardName" and "card_name" are one."""
    spelled = {loose_key(key): part for key, part in value.items()}
    return [spelled[word] for word in words if word in spelled]


def _holds_cards(part: Any) -> bool:
    cards = part.get("cards", part) if isinstance(part, dict) else part
    if isinstance(cards, dict):
        return any(map(_is_card, cards.values()))
    return isinstance(cards, list) and any(map(_is_card, cards))


def _add(entry: dict[str, Any], key: str, deck: dict[str, Any], listing: Listing) -> None:
    """Take one card. `entry` has its count, and may hold an inner object with its name and types."""
    card = entry
    for inner in _INNER_CARDS:
        card = next((part for part in _field(card, (inner,)) if isinstance(part, dict)), card)
    count = whole_number(cell_text(_field(entry, _COUNTS)[0]))
    name = _name_of(entry, card)
    place = f"Card {len(listing.cards) + len(listing.left_out) + 1}"
    if entry.get("deletedAt") or entry.get("raw_text") == "":  # Scryfall keeps its editor's blank lines
        return
    if not 0 < len(name) <= MAX_LINE or count is None:
        listing.leave_out(place, json.dumps(entry), "it has no card name" if count is not None else "it has no count")
        return
    zones = map(zone_named, [key if zone_named(key) != "main" else "", *_texts(_field(entry, _ZONES))])
    zone = next(filter(None, zones), "main")
    zone, tags = read_categories(_categories(entry, deck) or [""], zone)
    tags_by_card = deck.get("authorTags")
    if isinstance(tags_by_card, dict):
        tags += [tag.removeprefix("!") for tag in _texts(tags_by_card.get(name))]
    if is_card_type(key):
        tags = [key, *tags]
    kinds = [kind for word in _KINDS for kind in _texts(card.get(word))]
    listing.add(place, Card(name, count, "companion" if entry.get("companion") else zone, unique_tags(tags)), kinds)


def _name_of(entry: dict[str, Any], card: dict[str, Any]) -> str:
    """A card's name with any subtitle. With no name, the line that was typed or the card's code stands for one."""
    names = [*_field(card, _NAMES), *_field(entry, _NAMES)]
    name = next((cell_text(name) for name in names if name and isinstance(name, str | int)), "")
    if not name:
        typed = cell_text(entry.get("raw_text"))
        line = read_card_line(typed[:MAX_LINE])
        name = line.name if line else typed
    if not name and "_" in str(entry.get("id")):  # SWUDB gives only codes, like SOR_005
        name = cell_text(entry["id"])
    subtitles = filter(None, _texts(_field(card, ("subtitle",))))
    return " | ".join([name, *subtitles])


def _categories(entry: dict[str, Any], deck: dict[str, Any]) -> list[str]:
    """Archidekt's categories, with the marks that its text export gives them."""
    marks = {}
    for category in deck["categories"] if isinstance(deck.get("categories"), list) else []:
        if isinstance(category, dict) and category.get("includedInDeck") is False:
            marks[cell_text(category.get("name"))] = "{noDeck}"
        elif isinstance(category, dict) and category.get("isPremier"):
            marks[cell_text(category.get("name"))] = "{top}"
    return [name + marks.get(name, "") for name in _texts(entry.get("categories"))]


def _texts(value: Any) -> list[str]:
    return [cell_text(item) for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
