"""The chance that some line of play pays a cost, from dealt games. It takes any deck.

A search of every line would be slow, so each game is bounded first. One greedy line wins most questions. Of the
rest, most are out of reach: all the sources seen cannot pay, or there would be too little mana even if colors did
not matter. Only what lies between is searched.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Optional

from xlhyper.odds import work
from xlhyper.odds.games import Game, KeepRule
from xlhyper.odds.mana.card_draw import PlainPlayer
from xlhyper.odds.mana.costs import Cost
from xlhyper.odds.mana.deals import Kept, Pile, keeps, opening_position
from xlhyper.odds.mana.library import Library
from xlhyper.odds.mana.positions import Dig, Rows
from xlhyper.odds.mana.sources import Face, Land, Mana, Source, Spell
from xlhyper.odds.mana.turns import Turns

Question = tuple[Cost, int]  # and the turn

# By turn: its card, if it has one, and its card draw.
_Drawn = Sequence[Optional[int]]
_Digs = Sequence[tuple[Dig, ...]]


class Deal(NamedTuple):
    """One game's cards, as rows."""

    key: bytes  # of the shuffle that was kept
    hand: list[int]  # in order, so lands first
    lands: int
    kept: Kept
    library: list[int]  # the top of it


class Sampler:
    """Plays numbered games with one deck. An outcome has a bit for each question: `bits[question]`."""

    def __init__(self, pile: Pile, questions: Iterable[Question], game: Game, keep: KeepRule, seed: int) -> None:
        self._pile, self._game, self._keeps, self._seed = pile, game, keeps(game, keep), seed
        questions = list(dict.fromkeys(questions))
        costs = list(dict.fromkeys(cost for cost, _ in questions))
        self._costs = len(costs)
        self.costs = costs
        self.bits = {(cost, turn): 1 << turn * len(costs) + costs.index(cost) for cost, turn in questions}
        self.ask_only(questions)
        self._turns = Turns(pile.rows, costs)
        self._most_mana = _MostMana(pile.rows, costs)
        self._at_most = [self._pool_at_most(card) for _, card in pile.rows]
        self._slow = {row for row, (_, card) in enumerate(pile.rows) if _is_slow(card)}
        has_draw = any(isinstance(card, Spell) and card.kind == "draw" for _, card in pile.rows)
        self._player = PlainPlayer(pile.rows) if has_draw else None
        self._looks = [card.looks if isinstance(card, Spell) else 0 for _, card in pile.rows]

    def ask_only(self, questions: Collection[Question]) -> None:
        """From now on, just these of the questions. That changes no answer to them."""
        self._asked = sum(self.bits[cost, turn] for cost, turn in questions if turn)
        self._free = self.bits[Cost(0), 0] if (Cost(0), 0) in questions else 0  # nothing is played on turn 0
        self._last = max(turn for _, turn in questions)
        self._every_turn = sum(1 << turn * self._costs for turn in range(self._last))

    def _pool_at_most(self, card: Source | None) -> int:
        if isinstance(card, Land):
            return self._turns.pools.of([card.colors] * max(len(face.mana) for face in card.faces))
        return self._turns.pools.of([*card.mana, *(m for find in card.finds for m in find.mana)]) if card else 0

    def deal(self, number: int) -> Deal:
        pile, size = self._pile, self._game.hand_size
        for mulligans, by_lands in enumerate(self._keeps):
            key = self._key(number, mulligans)
            cards = pile.rows_in(pile.shuffled(key, size + self._last))
            hand = sorted(cards[:size])
            lands = bisect_left(hand, pile.land_rows)
            if kept := by_lands[lands]:
                return Deal(key, hand, lands, kept, cards[size:])
        raise AssertionError("the last hand is always kept")

    def slots_seen(self, number: int) -> set[int]:
        """All that could matter to a game. A deck with other cards in the other slots has the same outcome."""
        pile, size, seen = self._pile, self._game.hand_size, set()
        for mulligans, by_lands in enumerate(self._keeps):
            key = self._key(number, mulligans)
            slots = pile.shuffled(key, reach := size + self._last)
            if by_lands[sum(row < pile.land_rows for row in pile.rows_in(slots[:size]))]:
                break
            seen.update(slots[:size])
        while reach < (further := size + self._last + sum(self._looks[row] for row in pile.rows_in(slots[:reach]))):
            slots = pile.shuffled(key, reach := further)
        work.spend(15)
        return seen.union(slots[:reach])

    def _key(self, number: int, mulligans: int) -> bytes:
        return b"%d %d %d" % (self._seed, number, mulligans)

    def outcome(self, deal: Deal, on_the_play: bool) -> int:
        """The questions that some line wins."""
        drawless = self._game.drawless(on_the_play)
        hand = deal.hand[: deal.lands + deal.kept.spells]
        drawn: list[int | None] = [*[None] * drawless, *deal.library[: self._last - drawless]][: self._last]
        digs: _Digs = [()] * self._last
        if (player := self._player) and not player.draws.keys().isdisjoint([*hand, *drawn]):
            position = opening_position(player.turns, deal.hand, deal.lands, deal.kept)
            drawn, digs = player.play(position, hand, self._library(deal), drawless, self._last)
        work.spend(10 + self._last * (2 + len(self._looks) / 2))  # with more kinds of card, every step is slower
        start = position = opening_position(self._turns, deal.hand, deal.lands, deal.kept)
        wanted = possible = self._asked & self._in_colors(hand, drawn, digs)
        for turn in range(1, self._last + 1):
            if not wanted >> turn * self._costs:
                break
            wanted, (position, *_) = self._turn(turn, position, drawn, digs, wanted)
        if not wanted:
            return possible | self._free
        in_doubt = wanted & self._most_mana.bound(deal, drawn, digs, (wanted.bit_length() - 1) // self._costs)
        return possible ^ wanted | in_doubt ^ self._lost(start, drawn, digs, in_doubt) | self._free

    def _turn(self, turn: int, position: int, drawn: _Drawn, digs: _Digs, wanted: int) -> tuple[int, list[int]]:
        """The questions that are still wanted after it, and the positions that it can end in."""
        turns, card, shift = self._turns, drawn[turn - 1], turn * self._costs
        paid, ends = turns.play(position if card is None else turns.draw(position, card), digs[turn - 1])
        wanted &= ~(paid << shift)
        if wanted >> (shift := shift + self._costs):  # what is in play will pay as much on any later turn
            wanted &= ~(turns.paid_by(ends[0] >> turns.pool_at & turns.pool) * self._every_turn << shift)
        return wanted, ends

    def _library(self, deal: Deal) -> Iterator[int]:
        yield from deal.library
        seen = self._game.hand_size + len(deal.library)
        while seen < self._pile.size:
            cards = self._pile.rows_in(self._pile.shuffled(deal.key, 2 * seen))
            yield from cards[seen:]
            seen = len(cards)

    def _in_colors(self, hand: Sequence[int], drawn: _Drawn, digs: _Digs) -> int:
        """The questions that all the sources seen by their turns could pay."""
        at_most, paid_by = self._at_most, self._turns.paid_by
        pool = sum(map(at_most.__getitem__, hand))
        possible = shift = 0
        for card, dug in zip(drawn, digs):
            if card is not None:
                pool += at_most[card]
            for dig in dug:
                pool += sum(map(at_most.__getitem__, dig.cards))
            shift += self._costs
            possible |= paid_by(pool - at_most[card] if card is not None and card in self._slow else pool) << shift
        return possible

    def _lost(self, start: int, drawn: _Drawn, digs: _Digs, wanted: int) -> int:
        """Those of the wanted questions that no line wins, depth first."""
        step = self._costs
        waiting, seen = [(1, start)], set()
        while waiting and wanted:
            turn, position = waiting.pop()
            if wanted >> turn * step:
                wanted, ends = self._turn(turn, position, drawn, digs, wanted)
                if wanted >> (turn + 1) * step:
                    for end in reversed(ends):
                        if (line := (turn + 1, end)) not in seen:
                            seen.add(line)
                            waiting.append(line)
        work.spend(3 * len(seen))
        return wanted


class _MostMana:
    """The same game with no colors. Its positions are few, so every line of it is followed, and remembered."""

    def __init__(self, rows: Rows, costs: Sequence[Cost]) -> None:
        self._turns = Turns([(copies, _colorless(card)) for copies, card in rows], [Cost(cost.mana) for cost in costs])
        self._step = len(costs)
        self._known: dict[tuple[frozenset[int], int | None, tuple[Dig, ...]], tuple[int, frozenset[int]]] = {}
        self._same = [self._turns.cards.index(adds) for adds in self._turns.cards]

    def bound(self, deal: Deal, drawn: _Drawn, digs: _Digs, last: int) -> int:
        positions = frozenset([opening_position(self._turns, deal.hand, deal.lands, deal.kept)])
        possible = shift = 0
        for card, dug in zip(drawn[:last], digs):
            key = positions, None if card is None else self._same[card], dug
            known = self._known.get(key)
            if known is None:
                if len(self._known) > 150_000:
                    self._known.clear()
                known = self._known[key] = self._turn(*key)
            paid, positions = known
            shift += self._step
            possible |= paid << shift
        return possible

    def _turn(self, positions: frozenset[int], card: int | None, digs: tuple[Dig, ...]) -> tuple[int, frozenset[int]]:
        turns, paid, ends = self._turns, 0, set()
        digs = tuple(Dig(Cost(dig.cost.mana), dig.cards) for dig in digs)
        for position in positions:
            pays, after = turns.play(position if card is None else turns.draw(position, card), digs)
            paid |= pays
            ends.update(after)
        return paid, frozenset(ends)


def _is_slow(card: Source | None) -> bool:
    """Whether it can give no mana on the turn that it is drawn."""
    if isinstance(card, Land):
        return all(face.tapped for face in card.faces)
    return card is not None and (card.tapped or (bool(card.finds) and all(find.tapped for find in card.finds)))


def _colorless(card: Source | None) -> Source | None:
    """The card as if every land and cost were alike, and every condition on other lands' types were met."""
    if isinstance(card, Land):
        faces = (Face(_plain(face.mana), tapped=face.tapped, fast=face.fast, slow=face.slow) for face in card.faces)
        return Land(tuple(dict.fromkeys(faces)))
    if card is None:
        return None
    finds = tuple(find._replace(mana=_plain(find.mana)) for find in card.finds)
    return card._replace(
        kind=card.kind.replace("creature", "rock"), cost=Cost(card.cost.mana), mana=_plain(card.mana), finds=finds
    )


def _plain(mana: Mana) -> Mana:
    return (frozenset("C"),) * len(mana)


def shares_won(library: Library, games: int, seed: int, questions: Iterable[Question]) -> dict[Question, float]:
    """Each game is played from each seat."""
    sampler, seats = Sampler(Pile.of(library.rows), questions, library.game, library.keep, seed), library.seats
    outcomes: Counter[int] = Counter()
    for number in range(games):
        deal = sampler.deal(number)
        for on_the_play in seats:
            outcomes[sampler.outcome(deal, on_the_play)] += 1
        work.advance()
    work.spend(len(outcomes) * len(sampler.bits) / 15)
    played = games * len(seats)
    return {asked: sum([n for won, n in outcomes.items() if won & bit]) / played for asked, bit in sampler.bits.items()}
