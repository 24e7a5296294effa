"""From a Magic card's name as a list writes it to the name that card data knows."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files

from xlhyper.cards.names import listed, loose_key, without_remark
from xlhyper.cards.printed import basic_land
from xlhyper.lists.listing import Entry, Listing
from xlhyper.lists.text.card_lines import MARKS
from xlhyper.notation.loose_mana import tidy_cost

# French, German, Italian, Spanish, Portuguese, Russian, Japanese, Korean and Chinese.
_BASICS_ABROAD = {
    "Plains": "Plaine Ebene Pianura Llanura Planície Равнина 平地 들 平原",
    "Island": "Île Insel Isola Isla Ilha Остров 島 섬 海岛 海島",
    "Swamp": "Marais Sumpf Palude Pantano Pântano Болото 沼 늪 沼泽 沼澤",
    "Mountain": "Montagne Gebirge Montagna Montaña Montanha Гора 山 산 山脉 山脈",
    "Forest": "Forêt Wald Foresta Bosque Floresta Лес 森 숲 树林 樹林",
    "Wastes": "Landes Ödnis Distesa Yermos Ermo Пустоши 荒地 황무지 荒野",
}
_BASIC_OF = {loose_key(word): basic for basic, words in _BASICS_ABROAD.items() for word in words.split()}
_SNOW = re.compile(
    rf"^(?:verschneite[rs]?|заснеженн..|冠雪の|覆雪|{loose_key('눈 덮인')})|(?:enneigee?|innevata|nevad[ao]|daneve)$"
)
_READING = re.compile(r"[（(][ぁ-ゖ]+[）)]")  # how to say a Japanese word
_IN_ANGLES = re.compile(r"《(.+?)》")
_NOT_LATIN = re.compile(r"[\u0400-\u04ff\u3040-\u9fff\uac00-\ud7af]")
_COST = re.compile(r" (?:- )?(\([^()]+\)|(?:\{[^{}]+\})+)$")


def magic_name(written: str) -> str:
    """The English name, without a cost or a printing: "《森/Forest》", "Forêt" and "Forest (G)" are all "Forest"."""
    name = _READING.sub("", MARKS.sub("", written))
    if angled := _IN_ANGLES.search(name):
        name = angled[1]
    if _NOT_LATIN.search(name):
        latin = [part for part in re.split("[/／]", name) if not _NOT_LATIN.search(part)]
        name = "/".join(latin).strip("/ ") or name
    cost = _COST.search(name)
    if cost and tidy_cost(cost[1].strip("()")):
        name = name[: cost.start()]
    plain = without_remark(name)
    key, snow = _SNOW.subn("", loose_key(plain))
    basic = _BASIC_OF.get(key) or _BASIC_OF.get(key.removesuffix("s"))
    if basic:
        return f"Snow-Covered {basic}" if snow else basic
    return plain if basic_land(plain) else name or written


def tidy_magic_cards(listing: Listing) -> None:
    """Give each card its plain name, and take out those that are played from a deck of their own."""
    cards = [replace(card, name=magic_name(card.name)) for card in listing.cards]
    listing.cards = [replace(card, zone="extra") if _is_never_drawn(card) else card for card in cards]
    names = [card.name for card in cards if _is_never_drawn(card)]
    if names:
        listing.warnings.append(
            f"Kept out of the deck, as Attractions, stickers, planes and their like are never drawn: {listed(names)}."
        )


def _is_never_drawn(card: Entry) -> bool:
    return card.zone in ("main", "sideboard") and card.land is None and loose_key(card.name) in _never_drawn()


@cache
def _never_drawn() -> frozenset[str]:
    """The keys of Attractions and their like. They go by name, as the library must be right with no card data too."""
    lines = files(__package__).joinpath("never_drawn.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(loose_key(line) for line in lines if line and not line.startswith("#"))
