"""The words that lists use for zones and for groups of cards."""

from xlhyper.decks.names import loose_key

# Acquire and Conspiracy name zones on some sites, but are left out because they also name cards.
_ZONE_WORDS = {
    "main": "main maindeck mainboard deck decklist library md mazo mazzo",
    "sideboard": "sideboard side sidedeck sb sideboardcards reserve reserva banquillo",
    "commander": "commander commanders commandzone cmdr general partner partners oathbreaker "
    "signaturespell kommandeur commandant comandante",
    "companion": "companion companions gefahrte compagnon companero compagno companheiro",
    "maybeboard": "maybeboard maybe maybes considering acquireboard wishlist scratchpad",
    "extra": "extra extradeck attractions stickers contraptions planes schemes",
}
_ZONE_OF = {word: zone for zone, words in _ZONE_WORDS.items() for word in words.split()}

_GROUP_WORDS = (
    "creature creatures land lands spell spells instant instants sorcery sorceries artifact artifacts "
    "enchantment enchantments planeswalker planeswalkers battle battles other others otherspells "
    "instantsandsorceries instantssorceries instantsandsorc noncreaturespells basiclands token tokens "
    "pokemon trainer trainers trainercards energy energies monster monsters monstercards spellcards "
    "trap traps trapcards characters actions songs items locations"
)
_GROUPS = frozenset(_GROUP_WORDS.split())


def zone_named(text: str) -> str | None:
    """The zone that `text` names, if any."""
    return _ZONE_OF.get(loose_key(text))


def is_card_type(text: str) -> bool:
    """Whether `text` is a usual heading inside a zone, such as Creatures."""
    return loose_key(text) in _GROUPS


def is_total(text: str) -> bool:
    """Whether `text` labels a sum of cards."""
    return loose_key(text) in ("total", "totals", "totalcards", "cardstotal", "cards", "sum", "grandtotal")
