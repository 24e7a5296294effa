"""The games that can pay a cost on its turn."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise

from xlhyper.odds import work
from xlhyper.odds.mana.costs import Cost, Feeding
from xlhyper.odds.mana.library import Question
from xlhyper.odds.mana.player.aims import COLORS_FIRST, FAR_OFF, USUAL, Aim, Style, Want, by_colors, wanting
from xlhyper.odds.mana.player.dealing.deals import Deals
from xlhyper.odds.mana.player.games import Games, at_least, but, first_games, in_any
from xlhyper.odds.mana.player.moves import Moves
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.player.rules.views import USUAL_MANA, DeckView
from xlhyper.odds.mana.player.turns import play_until

Measure = Mapping[Question, float]
"""A measure of a deck: the sum of these chances, each times its weight. The weights add up to 1."""

_COLOR_TROUBLE = 0.05  # of the games. Where fewer are lost to colors, a second line has little to win back
_LAST_EARLY_TURN = 4
_NEAR = 0.02  # what luck may add to a part of the games. A second line of play may add as much again


class OnTime(Aim):
    """The aim of being able to pay a price on a turn. Each game has one such want."""

    def __init__(self, wants: list[Want]) -> None:
        self._wants = wants
        self._by_turn: dict[int, list[Want]] = {}
        self.won: Games = 0

    def wants(self, position: Position) -> list[Want]:
        """The wants still to pay. Each is known only by its colors until its `_own_turns` begin."""
        turn = position.turn
        if turn not in self._by_turn:
            view = position.view
            near = [want for want in self._wants if 0 <= want.turn - turn < _own_turns(want, view)]
            far = [want._replace(turn=FAR_OFF) for want in self._wants if want.turn - turn >= _own_turns(want, view)]
            self._by_turn[turn] = near + by_colors(far)
        return self._by_turn[turn]

    def unmet(self, turn: int) -> Games:
        return wanting([want for want in self._wants if want.turn == turn])

    def going_on(self, turn: int) -> Games:
        return wanting([want for want in self._wants if want.turn > turn])

    def note_cast(self, cast: list[Want], turn: int) -> None:
        paid = wanting([want for want in cast if not want.card])
        if paid:
            self.won |= paid
            left = [want.without(paid) for want in self._wants]
            self._wants = [want for want in left if want.games]
            self._by_turn = {}


def paying(deals: Deals, questions: Iterable[Question]) -> dict[Question, Games]:
    """The games that pay each cost on its turn. An answer does not depend on what else is asked."""
    sources = [card.source for card in deals.cards if card.source]
    restricted_ways = {way for source in sources for way in source.ways if way.only_for}
    alike = defaultdict(list)  # the questions that can share their early turns
    won = {}
    for cost, turn in questions:
        if cost.mana and turn:
            symbols = tuple(sorted(cost.symbols, key=sorted))
            suiting = frozenset(way for way in restricted_ways if way.suits(cost.traits))
            alike[symbols, suiting, _most_mana(cost), cost.feeding].append((cost, turn))
        else:
            won[cost, turn] = 0 if cost.mana else deals.games
            work.advance()
    for asked in alike.values():
        lines = _Lines(deals, [cost for cost, _ in asked])
        for question in sorted(asked, key=lambda question: question[1]):
            won[question] = lines.paying(*question)
            work.advance()
    return won


def first_turn_paid(deals: Deals, cost: Cost, turns: Sequence[int], share: float) -> int | None:
    """The first of these turns on which that share of the games pays a cost.

    One line of play, with a part of the games for each turn, tells which turns are near enough to play in full.
    """
    parts = _parts(deals, {(cost, turn): 1 / len(turns) for turn in turns})
    won = _paying_in_one_line(deals, parts)
    lines = cache(lambda: _Lines(deals, [cost]))
    for turn in turns:
        games = parts[cost, turn]
        roughly = (won & games).bit_count() / games.bit_count()
        if roughly >= share + _NEAR:
            return turn
        if roughly > share - 2 * _NEAR and lines().paying(cost, turn).bit_count() >= share * deals.games.bit_count():
            return turn
    return None


def _most_mana(cost: Cost) -> int:
    """How high mana must be counted for this cost."""
    return max(USUAL_MANA, cost.mana + len(cost.or_two) + 1)


class _Lines:
    """The lines of play for costs that have the same colored symbols, such as 1WW and 3WW.

    Their early turns are played once, for those symbols alone. So they must be asked about in the order of their turns.
    """

    def __init__(self, deals: Deals, costs: Sequence[Cost]) -> None:
        first = costs[0]
        colors = Cost(0, tuple(sorted(first.symbols, key=sorted)), first.traits, feeding=first.feeding)
        self._view = view = DeckView(deals, [colors, *costs], _most_mana(first))
        some_day = Want(view.alphabet.prices[colors], FAR_OFF, view.deals.games)
        opening = Moves(view, OnTime([some_day]))
        self._early = cache(lambda style: opening.branch(OnTime([some_day]), style))

    def paying(self, cost: Cost, turn: int) -> Games:
        """The games that the usual line wins, and those that a second does, where that is worth playing."""
        price, games = self._view.alphabet.prices[cost], self._view.deals.games
        won, moves = self._play(Want(price, turn, games), USUAL)
        had_the_mana = games & at_least(moves.position.pool.lanes[price.anything], price.mana)
        has_color_trouble = but(had_the_mana, won).bit_count() > _COLOR_TROUBLE * games.bit_count()
        if has_color_trouble or moves.order.has_gambles:
            won_by_colors, _ = self._play(Want(price, turn, games), COLORS_FIRST)
            won |= won_by_colors
        return won

    def _play(self, want: Want, style: Style) -> tuple[Games, Moves]:
        """Play one line for a cost: the games that pay it, and where the line ended."""
        early = self._early(style)
        play_until(early, want.turn - _own_turns(want, self._view))
        aim = OnTime([want])
        moves = early.branch(aim, style)
        play_until(moves, want.turn)
        return aim.won, moves


def _own_turns(want: Want, view: DeckView) -> int:
    """How many turns are played with the want's own turn in mind. By a late turn, the order of the lands is settled."""
    symbols = len(want.price.symbols)
    if want.turn <= 2 * symbols:
        return max(symbols + 1, view.longest_stay)
    return max(2 if want.turn <= _LAST_EARLY_TURN else 1, view.longest_stay)


def paying_their_own(deals: Deals, measure: Measure) -> Games:
    """The games that pay, where each is played for one question, and each question gets its weight's share of them.

    So the share that is won is the whole measure, from a single line of play. Only a cost that other cards feed has a
    line of its own. The games must be the first of a batch.
    """
    by_feeding: dict[Feeding | None, dict[Question, Games]] = defaultdict(dict)
    for (cost, turn), games in _parts(deals, measure).items():
        by_feeding[cost.feeding][cost, turn] = games
    return in_any([_paying_in_one_line(deals, asked) for asked in by_feeding.values()])


def _parts(deals: Deals, measure: Measure) -> dict[Question, Games]:
    """Each question's share of the games."""
    questions = sorted(measure, key=lambda question: -question[1])  # a set gets shorter as its last games end
    shares = accumulate((measure[question] for question in questions), initial=0.0)
    edges = [first_games(round(share * deals.games.bit_count())) for share in shares]
    return {question: up_to ^ before for question, (before, up_to) in zip(questions, pairwise(edges))}


def _paying_in_one_line(deals: Deals, asked: Mapping[Question, Games]) -> Games:
    """The games that pay, where each question is asked of its own games, and one line plays them all."""
    costs = [cost for cost, _ in asked]
    view = DeckView(deals, costs, max(map(_most_mana, costs)))
    aim = OnTime([Want(view.alphabet.prices[cost], turn, games) for (cost, turn), games in asked.items()])
    play_until(Moves(view, aim), max(turn for _, turn in asked))
    return aim.won
