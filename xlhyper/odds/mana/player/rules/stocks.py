"""The cards that each game has not yet drawn.

To a player who has seen neither, the bottom card of a library is as good as the top one. So each turn's draw comes from
the top, and card draw looks at cards from the bottom. A turn's draw is then the same however the game has been played,
and two lines of play that are compared meet the same luck.

A search does not thin the library. Where a game would draw a card that it has already searched out, it draws nothing.
"""

from __future__ import annotations

from copy import copy

from xlhyper.odds import work
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Count,
    Games,
    at_least,
    but,
    choose,
    in_any,
    join,
    one_fewer,
    one_more,
)
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards
from xlhyper.odds.mana.player.rules.views import DeckView

Hand = dict[CardKind, Count]


class Stock:
    """The library of each game."""

    def __init__(self, view: DeckView) -> None:
        self._view = view
        self._drawn = 0
        self._looked_at = {0: view.deals.games}  # the games in which card draw has seen so many cards
        self._passed_over: list[Hand] = []
        self._gone: Hand = {}
        for row, games in view.deals.absent:
            self.take_out(view.kind_of_row[row], games)

    def copy(self) -> Stock:
        """A stock that can go its own way from here."""
        other = copy(self)
        other._passed_over = self._passed_over.copy()
        other._gone = self._gone.copy()
        return other

    def has_left(self, kind: CardKind) -> Games:
        """The games whose library still holds such a card."""
        if not kind.runs_out:
            return EVERY_GAME
        return but(EVERY_GAME, at_least(self._gone.get(kind, []), kind.copies))

    def take_out(self, kind: CardKind, games: Games) -> Games:
        """Take such a card from the library, and give the games that still had one."""
        if kind.runs_out:
            gone = self._gone.get(kind, [])
            games = but(games, at_least(gone, kind.copies))
            self._gone[kind] = one_more(gone, games)
        return games

    def top_card(self) -> Cards:
        """Turn up the card that each game draws for its turn."""
        places = self._view.places_in_library
        unseen = len(places) - self._drawn
        cards = self._view.cards_at(places[self._drawn]) if unseen else {}
        self._drawn = min(self._drawn + 1, len(places))
        ran_out = in_any([games for seen, games in self._looked_at.items() if seen >= unseen])
        return self._or_passed_over(cards, ran_out)

    def next_card(self, games: Games) -> Cards:
        """Turn up one more card for card draw, in each of these games."""
        places = self._view.places_in_library
        work.spend(len(self._looked_at) * len(self._view.kinds) / 2)
        cards: Cards = {}
        ran_out = 0
        before, self._looked_at = self._looked_at, {}
        for seen, at_that_depth in before.items():
            looking = at_that_depth & games
            if self._drawn + seen >= len(places):
                ran_out |= looking
                looking = 0
            if looking:
                for kind, having in self._view.cards_at(places[-1 - seen]).items():
                    join(cards, kind, having & looking)
            join(self._looked_at, seen + 1, looking)
            join(self._looked_at, seen, at_that_depth ^ looking)
        return self._or_passed_over(cards, ran_out)

    def put_on_bottom(self, cards: Hand) -> None:
        """Put back the cards that card draw looked at, and did not take."""
        self._passed_over.append(cards)

    def _or_passed_over(self, cards: Cards, ran_out: Games) -> Cards:
        """The cards that are turned up. A game that `ran_out` of unseen cards gets the first that it passed over."""
        if not ran_out:
            return cards
        cards = {kind: but(games, ran_out) for kind, games in cards.items()}
        for nth, passed in enumerate(self._passed_over):
            chosen = choose({kind: at_least(count, 1) & ran_out for kind, count in passed.items()})
            self._passed_over[nth] = {kind: one_fewer(count, chosen.get(kind, 0)) for kind, count in passed.items()}
            for kind, games in chosen.items():
                join(cards, kind, games)
                ran_out ^= games
        return cards
