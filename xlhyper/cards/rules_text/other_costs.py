"""Reading how a spell is really cast: for which costs, at what, and whether another card puts it into play."""

import re
from collections.abc import Iterator

from xlhyper.cards.facts import Cheaper, Domain, Fed, Free, OtherCost, Unforeseeable, sign_of
from xlhyper.cards.printed import Printed, Side
from xlhyper.cards.rules_text.wording import MANA, kinds_named, plain_text
from xlhyper.notation.loose_mana import tidy_cost
from xlhyper.odds.mana.costs import FETCHLAND, IDLE, Feeding, parse_cost
from xlhyper.odds.mana.ways import SpellKinds

_KEYWORD = r"^(?:[\w ]+, )*"  # perhaps after others on its line
_FREE = {
    r"(?:^|\. |, )(?:[Yy]ou may [^.{]*rather than pay this spell's mana cost|rather than pay this spell's mana cost, )|"
    r"(?:cast (?:this spell|~)|this spell is [^.]*cast it) without paying its mana cost": "it can be cast for no mana",
    r"^Evoke—[^{]*$": "it can be evoked for no mana",
    r"^Cycling—Pay \d life": "it cycles for life",
    r"begin the game with (?:it|~) on the battlefield": "it can start in play",
    r"^You may reveal (?:this card|~) from your opening hand": "it works from the opening hand",
    r"^Exile ~ from your hand: Add": "it is exiled for mana",
    r"^When ~ is put into your graveyard from your library, you may": "it works when it is milled",
}
_CHEAPER = re.compile(
    rf"^(Warp|Evoke|Impending|Prototype|Dash|Blitz|Plot|Suspend|More Than Meets the Eye)(?: \d+—| ){MANA}", re.M
)
# A crowded battlefield, as for Blasphemous Edict, takes more than a turn to set up.
_AFTER_A_SET_UP = re.compile(
    rf"^((?:Commander n|N)injutsu|Sneak|Madness|Mayhem|Spectacle|Surge|Prowl|Freerunning|Miracle|Web-slinging) {MANA}|"
    rf"[Yy]ou may pay {MANA}[^.]* rather than pay this spell's mana cost(?! if there are \w+ or more)",
    re.M,
)
_DISCOUNT = re.compile(r"(?:[Tt]his spell|~) costs (?:up to )?(?:\{(\d|X)\}|\S+) less to cast([^.]*)")
_FOR_EACH = re.compile(r" for each ([\w ,/]+?) (?:you control|in your graveyard)$")
_SPELLS = frozenset({"instant", "sorcery"})
_FED = {
    "improvise": Feeding(frozenset({IDLE["artifact"]})),
    "convoke": Feeding(frozenset({IDLE["creature"]})),
    "delve": Feeding(_SPELLS | {FETCHLAND}, exiles=True),
}

_A_TARGET = re.compile(
    r"(?<!up to one )(?<!up to two )"
    r"\b[Tt]arget (?:[\w-]+,? (?:or )?){0,3}?(?:creature|spell|nonland permanent)\b(?! card)"
)
_PUTS = re.compile(
    r"(?:[Rr]eturns?|[Pp]uts?) (?:up to \w+ |an? |all |any number of )?(?:target )?(?P<kinds>[\w, ]+?) cards? "
    r"from (?:a|your|their) (?:graveyards?|hands?) (?:on)?to the battlefield|"
    r"[Ss]earch your library for an? (?P<sought>[\w ]+?) card, put (?:it|that card) onto the battlefield|"
    r"^Enchant (?P<buried>creature) card in a graveyard|"
    r"reveals? an? (?P<revealed>[\w ]+?) card[.,][^\n]*(?:that card|those cards) onto the battlefield",
    re.M,
)


def other_costs(card: Printed) -> tuple[OtherCost, ...]:
    """The ways in which a card costs less than is printed."""
    text = plain_text(card.faces[0])
    free = (Free(how) for pattern, how in _FREE.items() if re.search(pattern, text, re.M))
    mana = parse_cost(card.cost or "").with_x_chosen.paid.mana
    cheaper = (way for way in _cheaper(card, text) if parse_cost(way.cost).with_x_chosen.paid.mana < mana)
    return (*free, *cheaper, *_discounts(text))


def _cheaper(card: Printed, text: str) -> Iterator[Cheaper]:
    for how, cost in _CHEAPER.findall(text):
        yield Cheaper(how.lower(), cost)
    for how, cost, other in _AFTER_A_SET_UP.findall(text):
        yield Cheaper(how.lower() or "its other cost", cost or other, needs_a_turn=True)
    if match := re.search(r"^(Morph|Megamorph|Disguise)\b", text, re.M):
        yield Cheaper(match[1].lower(), "{3}")
    # Plain cycling only gets rid of a card.
    match = re.search(rf"(\w?)[Cc]ycling {MANA}", text)
    if match and (match[1] or "When you cycle" in text):
        yield Cheaper("landcycling" if match[1] else "cycling", match[2], is_cast=False)
    if match := re.search(rf"^{MANA}, Discard ~: ", text, re.M):
        yield Cheaper("from the hand", match[1], is_cast=False)
    # A creature is often cast after its adventure, so that counts only where it is much the cheaper.
    if card.layout == "adventure" and not card.land_faces:
        for side in card.faces[1:]:
            cost = tidy_cost(side.cost)
            if cost and parse_cost(cost).value + 3 <= parse_cost(card.cost or "").value:
                yield Cheaper(f"as {side.name}", cost, is_cast=False)


def _discounts(text: str) -> Iterator[OtherCost]:
    if re.search(r"^(?:Emerge|\w+ offering)\b|^You can't spend mana to cast", text, re.M):
        yield Unforeseeable()
        return
    for how, feeding in _FED.items():
        if re.search(rf"{_KEYWORD}{how}\b", text, re.M | re.I):
            yield Fed(how, feeding)
    if match := re.search(rf"{_KEYWORD}[Aa]ffinity for ([\w ]+)", text, re.M):
        signs = _signs(_singular(match[1]))
        yield Fed("affinity", Feeding(signs)) if signs else Unforeseeable()
    if match := re.search(r"to cast this spell, waterbend \{(\d+)", text):
        yield Fed("waterbend", Feeding(frozenset(IDLE.values()), most=int(match[1])))
    for less, why in _DISCOUNT.findall(text):
        fed = _FOR_EACH.match(why)
        signs = _signs(fed[1]) if fed else frozenset()
        if less.isdigit() and "for each basic land type" in why:
            yield Domain(int(less))
        elif less.isdigit() and signs and ("graveyard" in why) == (signs == _SPELLS):
            how = "spells in the graveyard" if "graveyard" in why else "your other cards"
            yield Fed(how, Feeding(signs, int(less)))
        elif "number of cards in your graveyard that are instant" in why or "number of instant and sorcery" in why:
            yield Fed("spells in the graveyard", Feeding(_SPELLS))
        else:
            yield Unforeseeable()


def _singular(plural: str) -> str:
    """Elves is Elf, Allies is Ally and artifacts is artifact, but Plains stays."""
    word = re.sub("ves$", "f", plural)
    word = re.sub("ies$", "y", word)
    return re.sub("(?<!Plain)s$", "", word)


def _signs(words: str) -> frozenset[str]:
    """The signs of "artifact or enchantment". There are none where a card must be two things at once."""
    kinds = kinds_named(words) or ()
    if any(len(kind) > 1 for kind in kinds):
        return frozenset()
    return frozenset(sign_of(word.title()) for kind in kinds for word in kind)


def needs_a_target(face: Side) -> bool:
    """Whether it cannot be cast until there is a creature or a spell."""
    text = plain_text(face)
    if not {"Instant", "Sorcery"} & face.types:
        return bool(re.search("^Enchant creature", text, re.M))
    modes = re.findall("^• (.*)", text, re.M) or [text]
    return all(_A_TARGET.search(mode) and not re.search(r"any target|target [\w ,]*or player", mode) for mode in modes)


def puts_into_play(card: Printed) -> SpellKinds:
    """The kinds of card that it puts onto the battlefield, however much they cost."""
    kinds: list[frozenset[str]] = []
    for line in plain_text(card.faces[0]).split("\n"):
        match = _PUTS.search(line)
        if match and not re.search(r"(?<!'s )(?<!its )mana value|with power", line):
            words = re.sub(r"non\w+ ", "", next(filter(None, match.groups())))
            kinds += kinds_named(words.replace("permanent", "artifact, creature, enchantment or planeswalker")) or ()
    return tuple(kind for kind in dict.fromkeys(kinds) if "land" not in kind)
