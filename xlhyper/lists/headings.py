"""The words that lists use for zones, for groups of cards, and for their format."""

import re

from xlhyper.cards.names import loose_key
from xlhyper.odds.games import RULES

# Acquire and Conspiracy name zones on some sites, but are left out because they also name cards.
_ZONE_WORDS = {
    "main": "main maindeck mainboard deck decklist deckcards library md mb mazo mazzo baralho hauptdeck "
    "deckprincipal mazoprincipal mazzoprincipale колода デッキ メインデッキ メインボード 덱 套牌 主牌",
    "sideboard": "sideboard side sidedeck sideboarddeck sb sideboardcards outside reserve reserva banquillo "
    "сайдборд резерв дополнительнаяколода サイドボード サイド サイドデッキ 사이드보드 备牌 備牌",
    "commander": "commander commanders commandzone cmdr general partner partners oathbreaker oathbreakers "
    "signaturespell signaturespells "
    "kommandeur commandant comandante командир 統率者 커맨더 사령관 指挥官 指揮官",
    "companion": "companion companions gefahrte compagnon companero compagno companheiro "
    "компаньон спутник 相棒 단짝 行侣 行侶",
    "maybeboard": "maybeboard maybe maybes considering acquireboard wishlist scratchpad cartesenvisagees",
    "extra": "extra extradeck attractions attractiondeck stickers stickersheets contraptions contraptiondeck "
    "planes planardeck planechase schemes schemedeck エクストラデッキ",
}
_ZONE_OF = {loose_key(word): zone for zone, words in _ZONE_WORDS.items() for word in words.split()}
# These mean the zone whatever else the line says.
_TELLING = re.compile(r"\b(?:(?:side|maybe|main) ?board|(?:side|extra|main|planar|scheme|attraction) ?deck)\b", re.I)
_FORMAT = re.compile(r"(?://|#)? ?(?:(?:deck ?)?format|deck ?type) ?[:=] ?(.*)", re.I)

SET_ASIDE = {
    "onepiece": {"leader", "don", "dondeck"},
    "starwars": {"leader", "secondleader", "base"},
    "riftbound": {"legend", "champion", "chosenchampion", "battlefield", "rune", "runepool", "runedeck"},
    "other": {"hero", "weapon", "equipment", "arenacard", "inventory", "leader", "egg", "digiegg", "eggdeck"},
}
"""The groups that are not shuffled in, by game. In any other game, Equipment is a group like Creatures."""

_GROUP_WORDS = (
    "creature land nonland spell instant sorcery sorceries artifact enchantment planeswalker battle other "
    "otherspell instantsandsorceries instantssorceries instantsandsorc noncreaturespell basicland token "
    "pokemon basic basicpokemon stage stage1 stage2 evolution trainer supporter tool stadium "
    "energy energies basicenergy specialenergy monster trap character action song item location "
    "unit groundunit spaceunit event upgrade gear"
)


def group_key(text: str) -> str:
    """A key that is equal for "Trap", "Traps" and "Trap Cards". Arena, alone, is a card."""
    return re.sub(r"(?<=...)(?:(?<!arena)cards|(?<=hero)es|s)$", "", loose_key(text))


_GROUPS = frozenset(map(group_key, _GROUP_WORDS.split())).union(*SET_ASIDE.values())


def zone_named(text: str) -> str | None:
    """The zone that `text` names, if any."""
    return _ZONE_OF.get(loose_key(text))


def zone_mentioned(text: str) -> str | None:
    """The one zone that `text` names among other words, as in "My sideboard for Friday"."""
    zones = {_ZONE_OF[loose_key(word)] for word in _TELLING.findall(text)}
    return zones.pop() if len(zones) == 1 else None


def is_card_type(text: str) -> bool:
    """Whether `text` is a usual heading inside a zone, such as Creatures."""
    return group_key(text) in _GROUPS


def is_set_aside(text: str) -> bool:
    """Whether `text` is a group that some game does not shuffle in."""
    return any(group_key(text) in groups for groups in SET_ASIDE.values())


def is_heading(text: str) -> bool:
    """Whether `text` names a zone or a usual group."""
    return bool(zone_named(text)) or is_card_type(text)


def without_sizes(text: str) -> str:
    """Turn "Sideboard (10/15 cards):" into "Sideboard"."""
    return text if is_heading(text) else re.sub(r"(?i)(?:[\W\d_]|(?<=\d )(?:cards?|of)\b)+$", "", text[:80])


def is_total(text: str) -> bool:
    """Whether `text` labels a sum of cards."""
    return loose_key(text) in ("total", "totals", "totalcards", "cardstotal", "cards", "sum", "grandtotal")


def format_stated(text: str) -> str | None:
    """The words after "Format:", if `text` is such a line."""
    match = _FORMAT.fullmatch(text)
    return match[1].strip("\"' ") if match else None


def format_line(name: str) -> str:
    """The line that states a deck's format."""
    return f"Format: {RULES[name].title}"
