"""The games of a batch that some line wins."""

from functools import partial

from tests.support.search.goal_games import GoalGames
from tests.support.search.lines import GameLines
from tests.support.search.rare_cards import ByRareCards
from tests.support.search.single_games import one_by_one, rows_of
from xlhyper.odds.mana.spells import CardDraw


def without_draw(source):
    """What a card does for mana once its card draw is taken away."""
    return source.also if isinstance(source, CardDraw) else source


def paying(deals, questions):
    """For each cost and turn, the games in which some line pays it."""
    costs = list(dict.fromkeys(cost for cost, _ in questions))
    bits = {(cost, turn): 1 << turn * len(costs) + costs.index(cost) for cost, turn in questions}
    asked = sum(bits.values())
    lines = ByRareCards(rows_of(deals), partial(GameLines, costs=costs))
    won = dict.fromkeys(bits, 0)
    for number, (deal, drawn) in enumerate(one_by_one(deals, max(turn for _, turn in questions))):
        outcome = lines.for_game(deal, drawn).won(deal, drawn, asked)
        for question, bit in bits.items():
            if outcome & bit:
                won[question] |= 1 << number
    return won


def meeting(deals, goal, turn):
    """The games in which some line meets a goal by a turn."""
    games = GoalGames(deals, goal, turn)
    return sum(1 << number for number, game in enumerate(one_by_one(deals, games.last)) if games.wins(*game))
