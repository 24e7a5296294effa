"""The lands that a strong player would think of taking out, and of putting in."""

from collections import Counter
from collections.abc import Iterator

from xlhyper.analysis.advice.swaps import Swap, with_rows_for
from xlhyper.analysis.advice.wishes import Wishes, in_the_commanders_colors
from xlhyper.analysis.judging.spells import needs
from xlhyper.cards import table
from xlhyper.cards.caveats import Bias
from xlhyper.cards.facts import ANY, CardFacts
from xlhyper.cards.printed import BASIC_COLORS, basic_land
from xlhyper.cards.rules_text.reader import basic_facts
from xlhyper.lists.model import Card, Deck
from xlhyper.lists.naming import card_named
from xlhyper.odds.mana.costs import COLOR_NAMES, FIVE_COLORS, Signs, parse_cost
from xlhyper.odds.mana.sources import Face, Land, Sought
from xlhyper.odds.mana.ways import NO_COLORS

_MOST_COPIES = 4
_FEW_BASICS = 4  # so few are there on purpose
_BASICS_TO_FIND = 2

# By pair of colors, in the order that players say them: an untapped dual, and a shockland, which has land types.
_DUALS = {
    "WU": ("Adarkar Wastes", "Hallowed Fountain"),
    "WB": ("Caves of Koilos", "Godless Shrine"),
    "RW": ("Battlefield Forge", "Sacred Foundry"),
    "GW": ("Brushland", "Temple Garden"),
    "UB": ("Underground River", "Watery Grave"),
    "UR": ("Shivan Reef", "Steam Vents"),
    "GU": ("Yavimaya Coast", "Breeding Pool"),
    "BR": ("Sulfurous Springs", "Blood Crypt"),
    "BG": ("Llanowar Wastes", "Overgrown Tomb"),
    "RG": ("Karplusan Forest", "Stomping Ground"),
}


def colors_played(deck: Deck) -> str:
    """The colors in the costs of a deck's spells, hybrids too. C is among them only if a cost asks for it."""
    costs = (parse_cost(card.cost or "").paid for card in deck.played)
    asked = {color for cost in costs for symbol in cost.symbols for color in symbol}
    return "".join(color for color in FIVE_COLORS + "C" if color in asked)


def is_basic(card: Card) -> bool:
    return bool(card.land and basic_land(card.name))


def costs_life(card: Card) -> bool:
    return bool(card.printed and card.printed.land and card.printed.land.costs_life)


def has_a_gift(card: Card) -> bool:
    """Whether a land gives some small thing besides mana, such as scry or life."""
    return bool(card.printed and card.printed.land and card.printed.land.has_a_gift)


def basics(deck: Deck) -> list[Card]:
    return list(basics_by_color(deck).values())


def basics_by_color(deck: Deck) -> dict[str, Card]:
    """A basic for each color played, under the name that the deck has for it, or snow-covered if all its others are."""
    own = [card for card in deck.library if is_basic(card)]
    in_use = [card for card in own if card.count] or own
    snow = "Snow-Covered " if in_use and all("S" in card.produces for card in in_use) else ""
    most_played_first = sorted(in_use, key=lambda card: -card.count)
    played = colors_played(deck)
    lands = {}
    for kind, color in BASIC_COLORS.items():
        if color in played:
            names = (card.name for card in most_played_first if color in card.produces)
            name = next(names, snow + kind)
            lands[color] = _land(name, basic_facts(name))
    return lands


def _is_commander(deck: Deck) -> bool:
    """Whether a deck has a commander's rules and may play lands of every set, as it may not in Brawl."""
    return deck.rules.has_commander and deck.game != "brawl"


class LandsToTry:
    """Which swaps a deck may make. Its `deck` has a row in the library for each land that could come in."""

    def __init__(self, deck: Deck, wishes: Wishes) -> None:
        own = {card.name: card for card in deck.library if card.land}
        self._copies = Counter({name: card.count for name, card in own.items()})
        self._candidates = {card.name for card in wishes.candidates}
        self._basics = {card.name for card in (*own.values(), *basics(deck), *wishes.candidates) if is_basic(card)}
        self._most: dict[str, int] = {}  # of each that could come in
        self.kinds: dict[str, str] = {}  # words for each of those, such as "from your sideboard"
        new: dict[str, Card] = {}
        for card, most, kind in _newcomers(deck, wishes):
            card = card_named([*own.values(), *new.values()], card.name) or card
            if card.name not in self._most:
                self._most[card.name] = most
                self.kinds[card.name] = kind
                new[card.name] = card
        self.deck = with_rows_for(deck, new.values())
        self.cards = {card.name: card for card in self.deck.library if card.land}
        self._must_stay = _kept_for_searches(self.deck)
        free = (card for card in own.values() if card.name not in wishes.locked)
        prized = _prized_sorts(deck)
        self._outs = [card for card in free if _is_for_its_colors(card, prized)]
        basic_copies = sum(self._copies[name] for name in self._basics)
        self._needs_its_basics = basic_copies <= max(_FEW_BASICS, _searches_for_basics(deck))
        self._is_commander = _is_commander(deck)

    def has_spare(self, name: str, change: Counter[str]) -> bool:
        """Whether another copy of a land may come in, after a change."""
        return self._copies[name] + change[name] < self._most[name]

    def swaps(self, change: Counter[str]) -> Iterator[Swap]:
        """The swaps that may follow a change. No land that came in goes out, and none that went out comes back."""
        ins = [name for name in self._most if change[name] >= 0 and self.has_spare(name, change)]
        for out in self._outs:
            left = self._copies[out.name] + change[out.name]
            if change[out.name] <= 0 and left > self._must_stay[out.name]:
                yield from ((out.name, into) for into in ins if into != out.name and self._may_swap(out, into, left))

    def in_order(self, change: Counter[str], *, basics_only: bool) -> list[list[Swap]]:
        """The same swaps, in the groups to try one after another.

        In Commander a new dual takes the place of a tapped land, while that is worth it, and only then of a basic.
        """
        swaps = list(self.swaps(change))
        if basics_only:
            return [[swap for swap in swaps if self._basics.issuperset(swap)]]
        if not self._is_commander:
            return [swaps]
        for_tapped_lands = [
            (out, into) for out, into in swaps if _is_tapped(self.cards[out]) and into not in self._basics
        ]
        return [for_tapped_lands, [swap for swap in swaps if swap not in for_tapped_lands]]

    def _may_swap(self, out: Card, into: str, left: int) -> bool:
        """Whether a strong player would think of this swap, with so many copies of `out` left."""
        if out.name in self._basics:  # the last of one is there for Field of Ruin, or the like
            return into in self._basics or (left > 1 and not self._needs_its_basics)
        is_a_candidate = into in self._candidates
        if costs_life(self.cards[into]) and not (is_a_candidate or _is_tapped(out) or costs_life(out)):
            return False  # the measure cannot see that a painless dual is the better land
        if has_a_gift(out):
            return _is_tapped(out) and (self._is_commander or is_a_candidate)
        return True


def _is_tapped(card: Card) -> bool:
    return isinstance(card.source, Land) and card.source.is_slow


def _newcomers(deck: Deck, wishes: Wishes) -> Iterator[tuple[Card, int, str]]:
    """Each land that could come in, with the most copies that the library may have, and words for its kind.

    Of two that tie, the earlier is preferred.
    """
    is_singleton = not deck.is_drafted and all(card.count <= 1 for card in deck.library if not is_basic(card))
    most = 1 if deck.rules.has_commander or is_singleton else _MOST_COPIES
    for card in basics(deck):
        if in_the_commanders_colors(deck, card):
            yield card, deck.main, ""
    for card in wishes.candidates:
        yield card, deck.main if is_basic(card) else most, ""
    listed = [card for card in deck.cards if card.count and _is_worth_more_copies(card)]
    for card in sorted(listed, key=lambda card: (card.zone != "main", -card.count)):
        owned = sum(other.count for other in listed if other.name == card.name)
        if in_the_commanders_colors(deck, card):
            kind = "" if card.zone == "main" else f"from your {card.zone}"
            yield card, owned if deck.is_drafted else most, kind
    if _is_commander(deck):
        for card, kind in _duals(deck):
            if in_the_commanders_colors(deck, card):
                yield card, 1, kind


def _duals(deck: Deck) -> Iterator[tuple[Card, str]]:
    """The duals of a Commander deck's colors that are tried unasked, each with words for its kind."""
    colors = set(FIVE_COLORS).intersection(needs(deck.played))
    kinds = {"Command Tower": ""} if deck.commanders and len(colors) > 1 else {}
    for pair, (untapped, shockland) in _DUALS.items():
        if colors.issuperset(pair):
            words = "-".join(COLOR_NAMES[color] for color in pair)
            kinds[untapped] = f"an untapped {words} dual"
            kinds[shockland] = f"a {words} shockland"
    found = table.find(list(kinds))
    return ((_land(name, found[name]), kind) for name, kind in kinds.items())


def _land(name: str, printed: CardFacts | None) -> Card:
    return Card(name, 1, printed=printed)


def _has_several_colors(card: Card) -> bool:
    return isinstance(card.source, Land) and len(card.source.colors & set(FIVE_COLORS)) > 1


def _faces(card: Card) -> tuple[Face, ...]:
    return card.source.faces if isinstance(card.source, Land) else ()


def _is_worth_more_copies(card: Card) -> bool:
    """Whether a land makes several colors, with no catch that the measure cannot see, as a second legend has."""
    is_assumed = any(caveat.effect is Bias.ASSUMED for caveat in card.caveats)
    return _has_several_colors(card) and not (card.cost or is_assumed or _wears_out(card) or "legendary" in card.traits)


def _wears_out(card: Card) -> bool:
    """Whether it costs lands, or does not last. A game that is played for one spell hardly feels that."""
    for face in _faces(card):
        has_a_limit = any(way.uses or way.only_for for way in face.ways if way.takes_a_choice)
        if face.may_leave or face.toll or has_a_limit:
            return True
    return False


def _is_for_its_colors(card: Card, prized: Signs) -> bool:
    """Whether a land is played only for its colors, so that it may go out.

    The measure knows nothing of what else a land does, so it must not judge one that does more.
    A land of one color or none that is no basic is always there for something else.
    """
    if is_basic(card):
        return True
    understated = any(caveat.effect is not Bias.ASSUMED for caveat in card.caveats)
    makes_more = any(face.most > 1 or face.bounce for face in _faces(card))
    is_for_some_spells = any(way.only_for for face in _faces(card) for way in face.ways)
    is_special = makes_more or is_for_some_spells or _sorts(card) & prized
    copies_a_land = card.printed and card.printed.land and card.printed.land.colors.borrows
    return _has_several_colors(card) and not (does_more(card) or understated or is_special or copies_a_land)


def does_more(card: Card) -> bool:
    """Whether a land is also a spell, or does more than make mana."""
    return bool(card.cost or (card.printed and card.printed.land and card.printed.land.does_more))


def _prized_sorts(deck: Deck) -> Signs:
    """The sorts of land that a deck most likely counts, such as Gate if it has a Gate that does more."""
    return NO_COLORS.union(*(_sorts(card) for card in deck.played if does_more(card)))


def _sorts(card: Card) -> Signs:
    if not (card.printed and card.printed.land):
        return NO_COLORS
    return NO_COLORS.union(*(face.sorts for face in card.printed.land.faces))


def _searches_for_basics(deck: Deck) -> int:
    """The copies that can find only a basic land. A deck with more of these than basics has none to spare."""
    searches = {card: card.printed.land_searches for card in deck.played if card.printed}
    return sum(card.count for card, own in searches.items() if any(search.basic for search in own))


def _kept_for_searches(deck: Deck) -> Counter[str]:
    """The copies of each land that stay, as some card can search for it, whether the figures count that search or not.

    Every such nonbasic stays. So do two of each basic, or one where the search has a nonbasic to find instead, as
    fetchlands have. A search for any land at all would not miss one that only makes colors.
    """
    searches = {sought for card in deck.played if card.source for sought, _ in card.source.searches}
    searches |= {search.sought for card in deck.played if card.printed for search in card.printed.land_searches}
    lands = {card: card.source for card in deck.library if card.count and isinstance(card.source, Land)}
    kept: Counter[str] = Counter()
    for sought in searches:
        found = [card for card, land in lands.items() if sought.among([land], ANY)]
        nonbasics = [card for card in found if not is_basic(card)]
        basics_kept = 1 if nonbasics else _BASICS_TO_FIND
        kept |= Counter({card.name: basics_kept for card in found if is_basic(card)})
        if sought != Sought():
            kept |= Counter({card.name: card.count for card in nonbasics})
    return kept
