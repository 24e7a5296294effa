"""The colors that a deck can make, and those that it lacks."""

from collections import Counter
from collections.abc import Iterable, Sequence

from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.cards.facts import ANY
from xlhyper.lists.model import Card, Deck
from xlhyper.notation.cells import one_of
from xlhyper.odds.mana.costs import COLOR_NAMES, Colors, Cost, spelled
from xlhyper.odds.mana.ways import NO_COLORS

# A color is a splash if at most these shares of the spells need it, and of the lands make it.
SPLASH_SPELLS, SPLASH_LANDS = 0.15, 0.25
_SPLASH_SOURCES = 3  # the fewest that the advice gives a color, or leaves it with, but in a draft


class DeckColors:
    """Answers whether a deck's mana fits a cost. A card that is not known may make any color."""

    def __init__(self, deck: Deck) -> None:
        self._lands = [(card.count, _made_by(card)) for card in deck.played if card.land is not False]
        self._by_lands = NO_COLORS.union(*(colors for _, colors in self._lands))
        self._by_anything = NO_COLORS.union(*map(_made_by, deck.played))

    def sources(self, symbol: Colors) -> int:
        """The lands that can pay this symbol."""
        return sum(copies for copies, colors in self._lands if colors & symbol)

    def serve(self, symbols: Iterable[Colors]) -> bool:
        """Whether the lands make each of these as more than a splash."""
        lands = sum(copies for copies, _ in self._lands)
        return all(self.sources(symbol) > SPLASH_LANDS * lands for symbol in symbols)

    def no_land_makes(self, cost: Cost) -> Colors:
        """The colors that this cost needs, and that no land makes."""
        return _unpayable(cost, self._by_lands)

    def nothing_makes(self, cost: Cost) -> Colors:
        """The colors that this cost needs, and that not even a Treasure or a mana creature makes."""
        return _unpayable(cost, self._by_anything)


def _made_by(card: Card) -> Colors:
    """The colors that a card can make or find."""
    if card.is_unknown:
        return ANY | {"C", "S"}
    source = card.source
    return NO_COLORS.union(*source.at_most) if source else NO_COLORS


def _unpayable(cost: Cost, made: Colors) -> Colors:
    """The colors of a cost's symbols that none of those `made` can pay."""
    return NO_COLORS.union(*(symbol for symbol in cost.firm_symbols if not symbol & made))


def may_go_uncast(copies: int, deck: Deck) -> bool:
    """Whether so many spells with no mana for them are few enough to have another use. In a draft, none has."""
    spells = sum(card.count for card in deck.played if card.cost)
    return copies <= SPLASH_SPELLS * spells and not deck.is_drafted


def fewest_sources(deck: Deck, spells: Iterable[Wanted], color: str) -> int:
    """The fewest sources that the advice leaves a color with. In a draft, that is just enough to cast each spell."""
    if not deck.is_drafted:
        return _SPLASH_SOURCES
    return max((spell.cost.firm_symbols.count(frozenset(color)) for spell in spells if spell.copies), default=0)


def sources_to_bring_in(deck: Deck, spells: Sequence[Wanted]) -> dict[Colors, int]:
    """The fewest sources worth having, for each symbol that no land can pay. The least needed come first.

    One Plains does nothing for a spell that costs WW, so no single swap would ever start on that color.
    """
    lacking = [spell for spell in spells if spell.copies and spell.lacks]
    if may_go_uncast(sum(spell.copies for spell in lacking), deck):
        lacking = [spell for spell in lacking if spell.card.zone == "commander"]
    copies: Counter[Colors] = Counter()
    most: Counter[Colors] = Counter()  # in one cost
    for spell in lacking:
        symbols = Counter(symbol for symbol in spell.cost.symbols if symbol <= spell.lacks)
        copies.update(dict.fromkeys(symbols, spell.copies))
        most |= symbols
    in_order = sorted(copies, key=lambda symbol: (len(symbol), copies[symbol], spelled(symbol)))
    spare = 0 if deck.is_drafted else _SPLASH_SOURCES - 1
    return {symbol: most[symbol] + spare for symbol in in_order}


def color_words(letters: Colors) -> str:
    """One color or more, as in "white, red or green"."""
    names = {**COLOR_NAMES, "C": "colorless", "S": "snow"}
    return one_of(names[letter] for letter in spelled(letters))
