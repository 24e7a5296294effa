"""The games of a batch that some line wins.

The quick search knows the common effects. A game that meets any other goes to `full_search`, which knows them all.
"""

from dataclasses import replace
from functools import partial

from tests.support.full_search.games import FullSearch, GaveUp
from tests.support.search.goal_games import GoalGames
from tests.support.search.lines import GameLines
from tests.support.search.rare_cards import ByRareCards, only, rows_seen, within_reach
from tests.support.search.single_games import one_by_one, rows_of
from xlhyper.odds.conditions import all_of, tests_in
from xlhyper.odds.mana.sources import LAND_DROP, Face, Land
from xlhyper.odds.mana.spells import CardDraw

PATIENCE = 5_000  # moments. A game that takes the full search more is taken as won, which can only widen a gap


def without_draw(source):
    """What a card does for mana once its card draw is taken away."""
    if not isinstance(source, CardDraw):
        return source
    return source.also and replace(source.also, cost=source.cost)


def needs_the_full_search(card):
    if card is None:
        return False
    odd_ways = (way.takes_a_choice or way.chosen or (way.borrowed and way.beside) for way in card.ways)
    if any(odd_ways) or any(LAND_DROP in signs for way in card.ways for signs in way.beside):
        return True
    if isinstance(card, Land):
        return any(face != Face(*face[: Face._fields.index("checks")]) for face in card.faces)
    is_a_legend = any(trait.startswith("legend ") for trait in card.cost.traits)
    return bool(
        card.step.helps
        or card.step.enchants
        or card.step.landless
        or (card.ramps and (is_a_legend or not card.cost.is_fixed))
    )


def paying(deals, questions):
    """For each cost and turn, the games in which some line pays it."""
    rows = rows_of(deals)
    rare = {row for row, (_, card) in enumerate(rows) if needs_the_full_search(card)}
    fixed = [(cost, turn) for cost, turn in questions if cost.is_fixed]
    costs = list(dict.fromkeys(cost for cost, _ in fixed))
    bits = {(cost, turn): 1 << turn * len(costs) + costs.index(cost) for cost, turn in fixed}
    lines = ByRareCards(only(rows, set(range(len(rows))) - rare), partial(GameLines, costs=costs))
    won = dict.fromkeys(questions, 0)
    for number, (deal, drawn) in enumerate(one_by_one(deals, max(turn for _, turn in questions))):
        usual = {turn for _, turn in fixed if not (rare and rare & within_reach(rows, rows_seen(deal, drawn[:turn])))}
        quick = {question: bit for question, bit in bits.items() if question[1] in usual}
        outcome = lines.for_game(deal, drawn).won(deal, drawn, sum(quick.values())) if quick else 0
        search = FullSearch(deals, deal, drawn, PATIENCE)
        for question in won:
            if outcome & quick[question] if question in quick else _or_won(search.pays, *question):
                won[question] |= 1 << number
    return won


def meeting(deals, goal, turn):
    """The games in which some line meets a goal by a turn. With rarer effects, it must be CASTs joined by AND."""
    costs = [card.role.cost for card in deals.cards if card.role and card.role.cost]
    if all(cost.is_fixed for cost in costs) and not any(needs_the_full_search(card.source) for card in deals.cards):
        games = GoalGames(deals, goal, turn)
        return sum(1 << number for number, game in enumerate(one_by_one(deals, games.last)) if games.wins(*game))
    tests = list(tests_in(goal))
    assert goal == all_of(*tests) and all(test.cast for test in tests)
    wanted = [(label, test.among.stop if test.among else turn) for test in tests for label, _ in test.slots]
    searches = (FullSearch(deals, *game, PATIENCE) for game in one_by_one(deals, max(last for _, last in wanted)))
    return sum(1 << number for number, search in enumerate(searches) if _or_won(search.casts, wanted))


def _or_won(search, *arguments):
    try:
        return search(*arguments)
    except GaveUp:
        return True
