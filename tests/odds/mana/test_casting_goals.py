"""Goals that cast spells, game by game against a separate search."""

from itertools import combinations, islice
from random import Random

import pytest

from tests.odds.mana.test_effects import EFFECTS, LANDS, RAMP, RARER_EFFECTS
from tests.support.full_search.games import FullSearch
from tests.support.search import perfect_play
from tests.support.search.single_games import one_by_one
from xlhyper.notation.mana_words import read_cost, read_source, split_traits
from xlhyper.notation.words.spells import SPELL_KINDS
from xlhyper.odds import work
from xlhyper.odds.conditions import AtLeast, Has, Not, all_of
from xlhyper.odds.games import GAMES
from xlhyper.odds.mana.library import Library, Row
from xlhyper.odds.mana.player import goals
from xlhyper.odds.mana.player.dealing.deals import DealtCard, Role, deal
from xlhyper.odds.mana.player.games import but, first_games

PLAIN = [
    "plain U: (blue)",
    "plain 1B: (black creature)",
    "plain G: (green)",
    "plain 3: (artifact)",
    "plain UB: (blue black)",
]
TURNS = 3
CHECKED = 4  # games, in which the quick search is held to the full one


def is_a_spell(card):
    return ":" in card and card.split()[0] in ("plain", *SPELL_KINDS)


def as_card(card, labels):
    """What the player is to know of a card."""
    words, traits = split_traits(card)
    source = None if card.startswith(("plain", "(")) else read_source(words)
    cost = read_cost(card.split()[1].rstrip(":"), "cost")._replace(traits=traits) if is_a_spell(card) else None
    own = frozenset([card, *(label for label, cards in labels.items() if card in cards)])
    return Row(1, source, card, traits, cost and cost._replace(traits=frozenset())), Role(
        own, cost if own & labels.keys() else None
    )


def random_goal(rng, effects):
    """A deck, the cards of each label, and some labels to cast, each by a turn."""
    cards = [*effects, *rng.sample(LANDS, 3), "G basic", rng.choice(RAMP), *rng.sample(PLAIN, 3)]
    deck = {card: rng.randint(1, 2) for card in cards}
    spells = [card for card in deck if is_a_spell(card)]
    labels = {label: set(rng.sample(spells, rng.randint(1, 3))) for label in "ab"}
    casts = [(rng.choice("ab"), rng.randint(1, TURNS)) for _ in range(rng.randint(0, 2))] + [("a", TURNS)]
    return deck, labels, casts


def deals_of(deck, labels, seed, games):
    """With the name of each dealt card."""
    rows, roles = zip(*(as_card(card, labels) for card in deck), strict=True)
    library = Library(tuple(row._replace(copies=deck[row.name]) for row in rows), (True,), GAMES["commander"], ())
    traits = library.traits_that_matter
    roles = [role._replace(cost=role.cost and role.cost.only(traits)) for role in roles]
    dealt = [DealtCard(source, role) for (_, source), role in zip(library.kinds, roles, strict=True)]
    slots = [card for card, copies in zip(dealt, deck.values(), strict=True) for _ in range(copies)]
    return deal(library, slots, seed=seed, games=first_games(games)), dict(zip(dealt, deck, strict=True))


def check(name, seed, games):
    """Gives how many games the player won, and how many the search."""
    rng = Random(f"{name} {seed}")
    deck, labels, casts = random_goal(rng, [card for card in EFFECTS[name] if card[0] != "("])
    needed = rng.randint(max(1, len(casts) - 1), len(casts))
    drawn, by, is_wanted = rng.choice(list(deck)), rng.randint(0, TURNS), rng.choice([True, False, None, None])
    goal = AtLeast(needed, tuple(Has(((label, 1),), range(turn), cast=True) for label, turn in casts))
    has = Has(((drawn, 1),), range(by))
    goal = goal if is_wanted is None else all_of(goal, has if is_wanted else Not(has))
    deals, names = deals_of(deck, labels, seed, games)
    (played,), searched = goals.meeting(deals, goal, [TURNS]), perfect_play.meeting(deals, goal, TURNS)
    assert not but(played, searched), (deck, labels, goal)
    for game, (opening, later) in enumerate(islice(one_by_one(deals, TURNS), CHECKED)):
        hand, draws = ([names[deals.cards[row]] for row in part] for part in (opening.hand, later))
        expected = is_wanted in (None, drawn in hand + draws[:by]) and any(
            FullSearch(deals, opening, later).casts(chosen) for chosen in combinations(casts, needed)
        )
        assert searched >> game & 1 == expected, (deck, labels, goal, hand, draws)
    return played.bit_count(), searched.bit_count()


@pytest.mark.parametrize("name", EFFECTS)
@work.apart()
def test_each_dealt_game_is_won_only_if_a_search_wins_it(name):
    played, searched = map(sum, zip(*(check(name, seed, 100) for seed in range(6)), strict=True))
    # These tiny decks reward hindsight, most of all in what to give Chrome Mox. `test_gaps.py` has real lists.
    assert 0 < 0.85 * searched < played < 600


@pytest.mark.parametrize("name", RARER_EFFECTS)
@work.apart()
def test_the_rarer_effects_win_no_game_that_the_full_search_denies(name):
    won = could_win = 0
    for seed in range(6):
        deck, labels, casts = random_goal(Random(f"{name} {seed}"), RARER_EFFECTS[name])
        deals, _ = deals_of(deck, labels, seed, 20)
        goal = all_of(*(Has(((label, 1),), range(turn), cast=True) for label, turn in casts))
        (played,) = goals.meeting(deals, goal, [TURNS])
        searched = sum(
            FullSearch(deals, *game).casts(casts) << nth for nth, game in enumerate(one_by_one(deals, TURNS))
        )
        assert not but(played, searched), (deck, labels, casts)
        won += played.bit_count()
        could_win += searched.bit_count()
    assert 0 < 0.8 * could_win < won
