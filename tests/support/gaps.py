"""How far the player is from perfect play, on the same games of a real list. Card draw is left out on both sides."""

from typing import NamedTuple

from tests.support.search import perfect_play
from xlhyper.analysis.chances import casting
from xlhyper.analysis.judging.spells import library_of, measure_of
from xlhyper.odds import work
from xlhyper.odds.mana.player import goals, on_time
from xlhyper.odds.mana.player.dealing.deals import deal_pile
from xlhyper.odds.mana.player.dealing.piles import pile_of
from xlhyper.odds.mana.player.games import but, first_games, in_any


class Gap(NamedTuple):
    """For one cost or goal."""

    points: float
    """How far the player is under the search."""
    denied: int
    """The games that it wins and the search does not. Mulligans are left out, as the two bottom other cards."""
    weight: float = 1.0


def _gap(deals, played, searched, weight=1.0):
    points = 100 * (searched.bit_count() - played.bit_count()) / deals.games.bit_count()
    mulligans = in_any([*deals.lands_to_bottom, *deals.spells_to_bottom])
    return Gap(points, but(played, searched | mulligans).bit_count(), weight)


def has_rarer_effects(pasted):
    """Whether a list needs the full search, which is a hundred times slower than the quick one."""
    library = library_of(pasted.deck, (True,), pasted.deck.rules.keep)
    cards = (perfect_play.without_draw(source) for _, source in library.kinds)
    costs = (spell.cost for spell in pasted.spells if spell.copies)
    return any(map(perfect_play.needs_the_full_search, cards)) or not all(cost.is_fixed for cost in costs)


def on_time_gaps(pasted, games):
    """For each cost of a list's average spell, on the play."""
    keep = pasted.deck.rules.keep
    return gaps_of(pasted, measure_of(pasted.spells, library_of(pasted.deck, (True,), keep)), keep, games)


@work.apart()
def gaps_of(pasted, measure, keep, games):
    """For each cost and turn of a measure."""
    library = library_of(pasted.deck, (True,), keep)
    rows = tuple(row._replace(source=perfect_play.without_draw(row.source)) for row in library.rows)
    library = library._replace(rows=rows)
    weights = {}
    for (cost, turn), weight in measure.items():
        question = cost.only(library.asks)._replace(own_card=""), turn
        weights[question] = weights.get(question, 0) + weight
    deals = deal_pile(library, pile_of(library.kinds), games=first_games(games))
    played, searched = on_time.paying(deals, weights), perfect_play.paying(deals, list(weights))
    return [_gap(deals, played[question], searched[question], weight) for question, weight in weights.items()]


@work.apart()
def goal_gap(pasted, goal, turn, games):
    """For a goal, on the play and with mulligans for lands."""

    def without_draw(cards):
        return tuple(card._replace(source=perfect_play.without_draw(card.source)) for card in cards)

    asked = casting.read(pasted.labels, goal, turn, (True,), pasted.deck.rules.keep)
    asked = asked._replace(slots=without_draw(asked.slots), given=without_draw(asked.given))
    deals = asked.deals(True, first_games(games))
    (played,) = goals.meeting(deals, asked.condition, [turn])
    return _gap(deals, played, perfect_play.meeting(deals, asked.condition, turn))


def curve_gap(pasted, games):
    """For curving out as a list's workbook asks it, or None if the list has no curve."""
    turns = casting.curve(pasted.labels)
    return goal_gap(pasted, casting.curve_goal(turns), turns[-1], games) if turns else None
