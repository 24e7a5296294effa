"""Goals that cast spells, game by game against a separate search."""

from itertools import combinations
from random import Random

import pytest
from xlhyper.odds.mana.goals.cards import GoalCard
from xlhyper.odds.mana.goals.games import GoalGames, GoalQuestion

from tests.odds.mana.test_effects import EFFECTS, LANDS, RAMP
from tests.support import goal_search
from xlhyper.notation.mana_words import read_cost, read_source, split_traits
from xlhyper.odds import work
from xlhyper.odds.conditions import AtLeast, Has, Not, all_of
from xlhyper.odds.games import GAMES
from xlhyper.odds.mana.library import Library, Row

PLAIN = [
    "plain U: (blue)",
    "plain 1B: (black creature)",
    "plain G: (green)",
    "plain 3: (artifact)",
    "plain UB: (blue black)",
]
TURNS = 3


def as_card(card, labels):
    words, traits = split_traits(card)
    source = None if card.startswith("plain") else read_source(words)
    cost = read_cost(card.split()[1].rstrip(":"), "cost")._replace(traits=traits) if ":" in card else None
    own = frozenset([card, *(label for label, cards in labels.items() if card in cards)])
    return GoalCard(Row(1, source, card, traits), own, cost)


def check(name, seed, games):
    """Gives how many games were won."""
    rng = Random(f"{name} {seed}")
    effects = [card for card in EFFECTS[name] if card[0] != "("]
    cards = [*effects, *rng.sample(LANDS, 3), "G basic", rng.choice(RAMP), *rng.sample(PLAIN, 3)]
    deck = {card: rng.randint(1, 2) for card in cards}
    spells = [card for card in deck if ":" in card]
    labels = {label: set(rng.sample(spells, rng.randint(1, 3))) for label in "ab"}
    casts = [(rng.choice("ab"), rng.randint(1, TURNS)) for _ in range(rng.randint(0, 2))] + [("a", TURNS)]
    needed = rng.randint(max(1, len(casts) - 1), len(casts))
    drawn, by, is_wanted = rng.choice(list(deck)), rng.randint(0, TURNS), rng.choice([True, False, None, None])
    goal = AtLeast(needed, tuple(Has(((label, 1),), range(turn), cast=True) for label, turn in casts))
    has = Has(((drawn, 1),), range(by))
    goal = goal if is_wanted is None else all_of(goal, has if is_wanted else Not(has))
    slots = [card for card, copies in deck.items() for _ in range(copies)]
    rules = Library((), (True,), GAMES["commander"], ())
    ours = GoalGames(GoalQuestion(rules, tuple(as_card(card, labels) for card in slots), (), (), goal), TURNS)
    named, won = dict(zip(ours.rows.of_card, slots, strict=True)), 0
    for deal in map(ours.deal, range(seed * games, (seed + 1) * games)):
        hand, draws = ([named[row] for row in part] for part in (deal.hand, deal.library))
        expected = is_wanted in (None, drawn in hand + draws[:by]) and any(
            goal_search.has_cast(cast, [(labels[label], turn) for label, turn in chosen])
            for cast in goal_search.lines(deck, hand, draws, labels["a"] | labels["b"])
            for chosen in combinations(casts, needed)
        )
        assert ours.wins(deal, *ours.seen(deal, True)) == expected, (deck, labels, goal, hand, draws)
        won += expected
    return won


@pytest.mark.parametrize("name", EFFECTS)
@work.apart()
def test_each_dealt_game_is_won_as_a_plain_search_wins_it(name):
    assert 0 < sum(check(name, seed, 4) for seed in range(6)) < 24
