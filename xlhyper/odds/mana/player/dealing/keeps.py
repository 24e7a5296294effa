"""Mulligans for a whole batch of games at once: each game deals again until its keep rule is content."""

from functools import lru_cache

from xlhyper.odds.games import Game, KeepRule
from xlhyper.odds.mana.player.dealing.cheap_mana import HandCard, castable_in
from xlhyper.odds.mana.player.dealing.shuffles import Digits, Shuffles, held_in, new_hands, replaced
from xlhyper.odds.mana.player.games import EVERY_GAME, Count, Games, at_least, but, in_any, one_more, total_of
from xlhyper.odds.mulligans import lands_kept


class KeptHands:
    """Each game's shuffle once its mulligans are over, and how many cards it must put on the bottom.

    It knows only what the keep rule sees in each slot, so decks that differ in other ways can share it.
    """

    def __init__(self, cards: tuple[HandCard, ...], game: Game, keep: KeepRule, seed: int, batch: int) -> None:
        self._cards = cards
        self._game = game
        self._name = f"{seed} {batch}"
        self._picks: list[Digits] = [()] * game.hand_size
        self.lands_to_bottom: Count = []
        self.spells_to_bottom: Count = []
        undecided = EVERY_GAME
        always_kept = (0, game.hand_size)
        for mulligans, (fewest, most) in enumerate((*keep, always_kept)):
            if undecided:
                undecided ^= self._deal(undecided, mulligans, fewest, most)
        self.shuffles = Shuffles(self._picks, len(cards), self._name)

    def _deal(self, games: Games, mulligans: int, fewest: int, most: int) -> Games:
        """Deal these games a new hand, and give those that keep it. Cheap mana counts towards the `fewest` lands."""
        hand_size = self._game.hand_size
        cards_kept = self._game.cards_kept(mulligans)
        picks, slots = new_hands(self._name, mulligans, hand_size, len(self._cards))
        hand = [held_in(slot, self._cards, games) for slot in slots]
        lands_by_place = [in_any(having for card, having in place.items() if card.is_land) for place in hand]
        lands = total_of(lands_by_place)
        cheap_mana = total_of(castable_in(hand))
        keeping = 0
        for dealt in range(hand_size + 1):
            kept = lands_kept(dealt, cards_kept, hand_size)
            if kept <= most:
                hands = but(games & at_least(lands, dealt), at_least(lands, dealt + 1))
                hands &= at_least(cheap_mana, fewest - kept)
                keeping |= hands
                self._bottom(hands, lands=dealt - kept, cards=hand_size - cards_kept)
        self._picks = [replaced(old, new, keeping) for old, new in zip(self._picks, picks)]
        return keeping

    def _bottom(self, games: Games, lands: int, cards: int) -> None:
        """Note that these games must put so many cards on the bottom, of which so many are lands."""
        for _ in range(lands):
            self.lands_to_bottom = one_more(self.lands_to_bottom, games)
        for _ in range(cards - lands):
            self.spells_to_bottom = one_more(self.spells_to_bottom, games)


kept_hands = lru_cache(maxsize=8)(KeptHands)
