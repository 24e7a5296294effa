"""The plain facts behind a verdict: the hand's lands, its colors, and when it gets going."""

from collections.abc import Sequence

from xlhyper.analysis.judging.deck_colors import color_words
from xlhyper.analysis.keeping.scoring import ScoredDeck
from xlhyper.odds.mana.player.games import Games, at_least, total_of
from xlhyper.odds.mana.player.whole_games import TurnPlayed
from xlhyper.odds.mana.spells import Spell
from xlhyper.odds.mana.ways import NO_COLORS

_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven")
# For a hand with so many lands, the land that it waits for and the turn on which it is wanted.
_NEXT_LAND = (("first", 2), ("second", 2), ("third", 3), ("fourth", 4))


class HandFacts:
    """One kept hand, and its games from each seat."""

    def __init__(
        self, deck: ScoredDeck, kept: Sequence[int], by_seat: Sequence[Sequence[TurnPlayed]], games_each: int
    ) -> None:
        self._deck = deck
        self._kept = kept
        self._by_seat = by_seat
        self._games = games_each * len(by_seat)
        self._lands = len([slot for slot in kept if deck.is_land[slot]])
        sources = [deck.slots[slot].source for slot in kept if deck.is_cheap_mana[slot]]
        self._helpers = [source for source in sources if isinstance(source, Spell)]

    def in_words(self) -> str:
        """The facts as a few short sentences.

        They begin like this: "One land. A second land by turn 2 in 92% of games, with your cantrips."
        """
        sentences = [self._mana(), self._next_land(), self._missing_colors(), self._first_play()]
        return " ".join(sentence for sentence in sentences if sentence)

    def _share(self, games_by_seat: Sequence[Games]) -> float:
        return sum(games.bit_count() for games in games_by_seat) / self._games

    def _mana(self) -> str:
        words = _counted(self._lands, "land")
        ramp = [spell for spell in self._helpers if spell.ramps]
        if ramp:
            return f"{words}, and {_counted(len(ramp), 'cheap mana spell').lower()}."
        if self._lands >= len(_NEXT_LAND):
            return f"{words}, and {_counted(len(self._kept) - self._lands, 'spell').lower()}."
        return f"{words}."

    def _next_land(self) -> str:
        if self._lands >= len(_NEXT_LAND):
            return ""
        ordinal, by_turn = _NEXT_LAND[self._lands]
        drops = [total_of(turn.played_a_land for turn in turns[:by_turn]) for turns in self._by_seat]
        share = self._share([at_least(count, self._lands + 1) for count in drops])
        has_cantrips = any(spell.draws for spell in self._helpers)
        how = ", with your cantrips" if has_cantrips and self._lands else ""
        return f"A {ordinal} land by turn {by_turn} in {share:.0%} of games{how}."

    def _missing_colors(self) -> str:
        """A sentence on the colors that the hand's spells or the commander need, and no card of the hand makes."""
        deck = self._deck
        made = deck.colors_of(self._kept)
        costs = [deck.costs[slot] for slot in self._kept]
        costs += [card.role.cost for card in deck.commanders if card.role]
        missing = [symbol for cost in costs if cost for symbol in cost.firm_symbols if not symbol & made]
        return f"No {color_words(NO_COLORS.union(*missing))} source yet." if missing and self._lands else ""

    def _first_play(self) -> str:
        """A sentence on the turn by which most games have cast a spell that scores."""
        have_cast = [0] * len(self._by_seat)
        for number, turns in enumerate(zip(*self._by_seat, strict=True), 1):
            have_cast = [games | at_least(turn.worth_cast, 1) for games, turn in zip(have_cast, turns, strict=True)]
            if self._share(have_cast) > 1 / 2:
                return f"Your first real play is usually on turn {number}."
        return f"Most games have no real play by turn {len(self._by_seat[0])}."


def _counted(number: int, noun: str) -> str:
    return f"{_NUMBERS[number]} {noun}" if number == 1 else f"{_NUMBERS[number]} {noun}s"
