"""Chances by turn, with no mulligan."""

from collections.abc import Callable
from fractions import Fraction
from math import floor

from xlhyper.formulas.arguments import AMOUNT, COUNT, DECK_SIZE, GAME, GOING, HITS, TURN
from xlhyper.formulas.catalogue import builtin, builtin_seats
from xlhyper.formulas.catalogue.builtin import Choice, plus
from xlhyper.formulas.catalogue.builtin_seats import averaged, first_seat, last_seat
from xlhyper.formulas.declarations import Argument, Example, Plain, Topic
from xlhyper.notation import checks
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.odds import hyper, work
from xlhyper.odds.games import Game, Going

TOPIC = Topic("Turns")

Amount = int | Fraction
HandAndDraws = tuple[int, int]  # one seat's cards in the opening hand, and drawn after it

_COPIES = Argument("copies", AMOUNT, "Cards in the deck that count as a hit. May be fractional, such as 25.5.")
_LOOKS = Argument(
    "extra_looks", AMOUNT, "More cards seen through scry, surveil or cantrips. May be fractional."
).optional(0)


def _neighbours(amount: Amount) -> list[tuple[int, Amount]]:
    """The whole numbers on each side, weighted by nearness: 2.25 is three quarters of 2 and a quarter of 3."""
    below = floor(amount)
    if below == amount:
        return [(below, 1)]
    above = below + 1
    return [(below, above - amount), (above, amount - below)]


def _seats(deck_size: int, turn: int, going: Going, game: Game, looks: Amount) -> list[HandAndDraws]:
    draws = checks.draws_by_turn(deck_size, turn, going, game, looks)
    return list(zip(map(game.hand, going), draws))


def _blend(
    ratio: Callable[[int, int, int], hyper.Ratio], copies: Amount, seats: list[HandAndDraws], looks: Amount
) -> float:
    """The chance for whole copies, a hand and whole draws, interpolated, and averaged over who starts."""
    cases = [
        (weight * other_weight, ratio(whole_copies, hand, drawn + whole_looks))
        for whole_copies, weight in _neighbours(copies)
        for whole_looks, other_weight in _neighbours(looks)
        for hand, drawn in seats
    ]
    work.spend(8 * len(cases))
    if len(cases) == 1:
        _, (ways, hands) = cases[0]
        return ways / hands
    return float(sum(weight * Fraction(*case) for weight, case in cases) / len(seats))


@TOPIC.function(
    TURN,
    GOING.optional("play", '"play" (or "first") or "draw" (or "second").'),
    GAME,
    returns="count",
    example=Example("Cards seen on turn 3, on the play", (3,)),
    plain=Plain(
        lambda turn, going, game: first_seat(turn, going, game).seen,
        lambda turn, going, game: [f'LOWER({going})<>"average"'] if "average" in going.options else [],
    ),
)
def cards_seen(turn: int, going: Going, game: Game) -> int:
    """The cards seen by a turn: the opening hand and the draws."""
    if len(going) > 1:
        raise FormulaError(VALUE, 'going cannot be "average" here, as half a card cannot be drawn')
    return game.seen_by(turn, going[0])


def _plain_by_turn(deck: str, copies: str, turn: str, hits: str, going: Choice, game: Choice, looks: str) -> str:
    def chance(seat: builtin_seats.Seat) -> str:
        seen = plus(seat.seen, looks)
        return builtin.at_least_in_brief(deck, copies, seen, f"({deck}-{seen})", hits)

    return averaged(turn, going, game, chance)


def _possible_by_turn(
    deck: str, copies: str, turn: str, _hits: str, going: Choice, game: Choice, looks: str
) -> list[str]:
    return builtin.possible_deck(deck, copies, plus(last_seat(turn, going, game).seen, looks))


@TOPIC.function(
    DECK_SIZE,
    _COPIES,
    TURN,
    HITS.optional(1),
    GOING,
    GAME,
    _LOOKS,
    example=Example("Double red on turn 3, from 20 sources", (60, 20, 3, 2)),
    plain=Plain(_plain_by_turn, _possible_by_turn),
)
def hyper_by_turn(
    deck_size: int, copies: Amount, turn: int, hits: int, going: Going, game: Game, extra_looks: Amount
) -> float:
    """The chance of this many hits or more by a turn, with no mulligan.

    Fractional copies or looks interpolate between their whole neighbours: 1.5 looks is the mean of one look
    and two. That is the players' rule of thumb, not a model of scry.
    """
    checks.fits("copies", copies, deck_size)
    seats = _seats(deck_size, turn, going, game, extra_looks)
    return _blend(
        lambda whole, hand, drawn: hyper.at_least(deck_size, whole, hand + drawn, hits),
        copies,
        seats,
        extra_looks,
    )


def _plain_from_hand(
    deck: str, copies: str, held: str, turn: str, hits: str, going: Choice, game: Choice, looks: str
) -> str:
    def chance(seat: builtin_seats.Seat) -> str:
        library = f"({deck}-{seat.hand})"
        undrawn = f"({deck}-{plus(seat.seen, looks)})"
        left = f"({copies}-{held})"
        wanted = f"({hits}-{held})"
        return builtin.at_least_in_brief(library, left, plus(seat.draws, looks), undrawn, wanted)

    return averaged(turn, going, game, chance)


def _possible_from_hand(
    deck: str, copies: str, held: str, turn: str, _hits: str, going: Choice, game: Choice, looks: str
) -> list[str]:
    first = first_seat(turn, going, game)
    last = last_seat(turn, going, game)
    return [
        *builtin.possible_deck(deck, copies, plus(last.seen, looks)),
        f"{held}<={first.hand}",
        f"{held}<={copies}",
        f"{last.hand}-{held}<={deck}-{copies}",
    ]


@TOPIC.function(
    DECK_SIZE,
    _COPIES,
    Argument("in_hand", COUNT, "How many of the copies are in your opening hand."),
    TURN,
    Argument("hits", HITS.kind, "How many you want in all, with those in hand."),
    GOING,
    GAME,
    _LOOKS,
    example=Example("A two-land keep finds a third land by turn 3", (60, 24, 2, 3, 3)),
    plain=Plain(_plain_from_hand, _possible_from_hand),
)
def hyper_from_hand(
    deck_size: int,
    copies: Amount,
    in_hand: int,
    turn: int,
    hits: int,
    going: Going,
    game: Game,
    extra_looks: Amount,
) -> float:
    """Keep or mulligan: the chance of this many hits or more by a turn, given what the opening hand holds.

    Fractional copies or looks interpolate, as in HYPER_BY_TURN.
    """
    checks.fits("copies", copies, deck_size)
    seats = _seats(deck_size, turn, going, game, extra_looks)
    checks.fits("in_hand", in_hand, min(map(game.hand, going)), "the opening hand")
    checks.fits("in_hand", in_hand, floor(copies), "copies")
    if max(map(game.hand, going)) - in_hand > deck_size - copies:
        raise FormulaError(NUM, f"the deck has too few other cards for a hand with only {in_hand} of the copies")
    return _blend(
        lambda whole, hand, drawn: hyper.at_least(deck_size - hand, whole - in_hand, drawn, hits - in_hand),
        copies,
        seats,
        extra_looks,
    )
