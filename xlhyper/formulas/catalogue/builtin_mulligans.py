"""The plain forms of London mulligans, under a game's own keep rule or none."""

from collections.abc import Callable, Sequence

from xlhyper.formulas.catalogue import builtin
from xlhyper.formulas.catalogue.builtin import Choice, plus, row, times
from xlhyper.formulas.catalogue.builtin_seats import last_seat, shares
from xlhyper.odds.games import MAGIC_GAMES
from xlhyper.odds.mulligans import Offer, lands_kept, offers

NO_MULLIGANS = "none"

(HAND,) = {game.hand_size for game in MAGIC_GAMES.values()}

# Some programs quietly take only an array's first number here, and would go on to a wrong answer.
_TAKES_ARRAYS = "SUMPRODUCT(COMBIN(2,{2,1})*_xlfn.HYPGEOM.DIST({0,1},1,1,2,TRUE))>2"


def possible_hand(deck: str, lands: str, *_: str) -> list[str]:
    return builtin.possible_deck(deck, lands, str(HAND))


def _hands_offered(game: Choice, keep: Choice) -> list[tuple[Offer, str]]:
    """The run of hands that may be offered, in order, each with a formula that is 1 if it is offered and 0 if not.

    Magic's hands are Commander's without the free one, and "none" is a first hand that is always kept.
    """
    runs = {name: offers(MAGIC_GAMES[name], MAGIC_GAMES[name].keep) for name in game.options}

    def in_game(offer: Offer) -> str:
        return game.pick(lambda name: 1 if offer in runs[name] else 0)

    run = []
    if NO_MULLIGANS in keep.options:
        always_kept = Offer(HAND, range(HAND + 1))
        is_offered = keep.pick(lambda word: 1 if word == NO_MULLIGANS else 0)
        run.append((always_kept, is_offered))
    if keep.options != (NO_MULLIGANS,):
        longest = max(runs.values(), key=len)
        run += [(offer, in_game(offer)) for offer in longest]
    return run


def _over_hands(deck: str, lands: str, run: Sequence[tuple[Offer, str]], worth: Callable[[int], str]) -> str:
    """The sum of each hand's `worth` (by its place in the run), times the chance of reaching that hand."""
    spells = f"{deck}-{lands}"
    total = "0"
    for place, (offer, offered) in reversed(list(enumerate(run))):
        too_few_lands = _fewer(deck, lands, spells, offer.keeps[0])
        too_few_spells = _fewer(deck, spells, lands, HAND - offer.keeps[-1])
        misses = plus(too_few_lands, too_few_spells)
        goes_on = misses if offered == "1" else f"IF({offered},{misses},1)"
        total = plus(times(offered, worth(place)), times(goes_on, total))
    return total


def _fewer(deck: str, copies: str, others: str, count: int) -> str:
    """The chance that a hand has fewer than `count` of the copies."""
    tail = f"_xlfn.HYPGEOM.DIST({count - 1},{HAND},{copies},{deck},TRUE)"
    return f"IF({copies}<{count},1,IF({others}<={HAND - count},0,{tail}))" if count else "0"


def hand_size(deck: str, lands: str, game: Choice, keep: Choice) -> str:
    """MULLIGAN_HAND_SIZE: a whole hand, less a card for each smaller hand that is reached."""
    run = _hands_offered(game, keep)
    sizes = [HAND, *(offer.cards for offer, _ in run)]
    lost = _over_hands(deck, lands, run, lambda place: str(sizes[place] - sizes[place + 1]))
    return str(HAND) if lost == "0" else f"({HAND}-{lost})"


def find(deck: str, copies: str, down_to: str, hits: str, game: Choice) -> str:
    """MULLIGAN_FIND: the chance that one of the hands that are tried has the hits."""
    free = game.pick(lambda name: MAGIC_GAMES[name].free_mulligans)
    tries = f"{plus(str(HAND + 1), free)}-MAX({down_to},MIN({hits},{HAND}))"
    chance = builtin.at_least(deck, copies, str(HAND), hits)
    # This is 1-(1-chance)^tries, without the subtraction that would lose a small chance.
    return f"BETADIST(MIN(1,{chance}),1,{tries})"


def possible_find(deck: str, copies: str, down_to: str, *_: str) -> list[str]:
    return [*possible_hand(deck, copies), f"1<={down_to}", f"{down_to}<={HAND}"]


def land_drops(deck: str, lands: str, turn: str, wanted: str, going: Choice, game: Choice, keep: Choice) -> str:
    """LAND_DROPS as one SUMPRODUCT, with a column for each pair of lands dealt and kept, and a row for each seat.

    Four dealt and three kept, say, adds: the chance of reaching a hand that is kept that way, times the chance of
    being dealt four, times the chance of drawing the lands that three are short of. IF, MIN and MAX would need an
    array formula, so comparisons do their work.
    """
    run = _hands_offered(game, keep)
    pairs_by_hand = [_dealt_and_kept(offer) for offer, _ in run]
    pairs = sorted(set().union(*pairs_by_hand))

    def is_kept_so(place: int) -> str:
        return row(1 if pair in pairs_by_hand[place] else 0 for pair in pairs)

    dealt = row(count for count, _ in pairs)
    kept = row(count for _, count in pairs)
    spells = row(HAND - count for count, _ in pairs)
    reached = _over_hands(deck, lands, run, is_kept_so)
    deals = f"{_ways(lands, dealt)}*{_ways(f'({deck}-{lands})', spells)}"
    seats = shares(turn, going, game)
    share = _column([share for share, _ in seats])
    draws = [seat.draws for _, seat in seats]
    lands_left = f"({lands}-{dealt})"
    spells_left = f"({deck}-{lands}-{spells})"
    finds = _at_least(f"{deck}-{HAND}", lands_left, spells_left, draws, f"({wanted}-{kept})", len(pairs))
    return f"MIN(1,SUMPRODUCT({times(reached, deals, share, finds)})/COMBIN({deck},{HAND}))"


def _dealt_and_kept(offer: Offer) -> set[tuple[int, int]]:
    """Each number of lands for which a hand is kept, with how many of them stay once cards are put back."""
    return {(dealt, lands_kept(dealt, offer.cards, HAND)) for dealt in offer.keeps}


def possible_drops(
    deck: str, lands: str, turn: str, _wanted: str, going: Choice, game: Choice, _keep: str
) -> list[str]:
    return [*builtin.possible_deck(deck, lands, last_seat(turn, going, game).seen), _TAKES_ARRAYS]


def _column(values: Sequence[str]) -> str:
    """An array with a row for each of one or two formulas. An array constant can hold only numbers."""
    if len(values) == 1:
        return values[0]
    first, second = values
    return plus(times(first, "{1;0}"), times(second, "{0;1}"))


def _ways(cards: str, taken: str) -> str:
    """COMBIN, but 0 for too many."""
    enough = f"({taken}<={cards})"
    return f"{enough}*COMBIN({cards},{taken}*{enough})"


def _at_least(deck: str, copies: str, others: str, each_seat: Sequence[str], hits: str, columns: int) -> str:
    """The chance of this many hits or more, as in `builtin.at_least`, but for arrays.

    Where the answer is plainly 0 or 1, HYPGEOM.DIST might refuse. So there it is given a deck with no copies, and
    asked for no hits, which is certain.
    """
    draws = _column(each_seat)
    cards = f"MAX(1,{deck})"
    sample = _column([f"MEDIAN(1,{count},{cards})" for count in each_seat])
    can = f"({hits}<={copies})*({hits}<={draws})"
    unsure = f"{can}*({hits}>0)*({hits}>{draws}-{others})"
    # Gnumeric wants the arrays in one call to be of one shape.
    shaped = sample if len(each_seat) == 1 else f"{sample}*{row([1] * columns)}"
    return f"{can}*_xlfn.HYPGEOM.DIST({sample}-{hits}*{unsure},{shaped},{cards}-{copies}*{unsure},{cards},TRUE)"
