"""How often a list's spells can be paid for. These are the figures of a deck's workbook."""

from collections.abc import Iterable
from functools import lru_cache

from xlhyper.analysis.chances import castability, gains
from xlhyper.analysis.judging.spells import lasts, library_of, measure_of, too_few_others
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.unknown import check_known
from xlhyper.lists.changes import card_named, not_in
from xlhyper.lists.tables.statements import LAST_TURN
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.notation import checks
from xlhyper.notation.errors import NA, NUM, VALUE, FormulaError
from xlhyper.odds.games import Going, KeepRule
from xlhyper.odds.mana.library import Library, Question, Row
from xlhyper.odds.mana.sampling.differences import Measure
from xlhyper.odds.mana.sampling.figures import Figure, mean

Questions = tuple[Question, ...]


def chance(
    pasted: Pasted, card: str | None, turn: int | None, going: Going, keep: KeepRule | None, changes: str | None
) -> float:
    """All of a list's spells are worked out at once, so that the next cell finds its answer ready.

    With `changes`, the spells are those of the changed list, as it would be judged if it were typed in. They are played
    with the list's own library, and then what the changed library does to them is added, on the same deals.
    """
    now = pasted.with_changes(changes)
    check_known(now.deck.played)
    library = playable(pasted, going, keep)
    if turn is not None and not 1 <= turn <= LAST_TURN:
        raise FormulaError(NUM, f"turn ({turn}) must be from 1 to {LAST_TURN}")
    after = _same_size(library_of(now.deck, going, library.keep), library.size) if changes else None
    spells = [spell.on_turn(turn) for spell in now.spells]
    average = measure_of(spells, library)
    asked = {_spell(card, now).on_turn(turn).question: 1.0} if card else average
    for _, latest in asked:
        checks.draws_by_turn(library.size, latest, (False,), library.game)
    if not asked:
        raise FormulaError(NA, "no card in the library has a cost that is judged")
    # Those of the average come first, since a spell that is never cast may take far longer than all of them.
    every = _questions(spells, library)
    batch = next(batch for batch in (tuple(average), every, tuple(asked)) if set(asked) <= set(batch))
    figures = on_time(now, library, batch)
    share = _weighed(asked, figures)
    return min(1, max(0, share + _gain(library, after, tuple(asked.items())))) if after else share


def playable(pasted: Pasted, going: Going, keep: KeepRule | None) -> Library:
    """The library of a Magic list whose every card is known."""
    deck = pasted.deck
    if not deck.is_magic:
        raise FormulaError(VALUE, f"this list is {deck.rules.title}, which has no mana to pay; use LIST_ODDS")
    check_known(deck.played)
    checks.opening_hand(deck.main, deck.rules)
    return library_of(deck, going, checks.keep_rule(deck.rules, keep))


def on_time(pasted: Pasted, library: Library, questions: Iterable[Question]) -> dict[Question, Figure]:
    """The chance of paying each of these costs on its turn."""
    return _chances(library, tuple(questions), _questions(pasted.spells, library))


def _weighed(measure: Measure, figures: dict[Question, Figure]) -> float:
    return (mean((weight, figures[question]) for question, weight in measure.items()) or Figure(0)).value


def _questions(spells: Iterable[Wanted], library: Library) -> Questions:
    return tuple(dict.fromkeys(spell.question for spell in spells if lasts(library, spell.turn)))


def _spell(name: str, pasted: Pasted) -> Wanted:
    """A pasted line, such as "4 Opt", will do for the name."""
    cards, line = pasted.deck.cards, read_card_line(name)
    card = card_named(cards, name) or (line and card_named(cards, line.name))
    if not card:
        raise not_in("list", cards, name)
    check_known([card])
    if spell := next((spell for spell in pasted.spells if spell.card is card), None):
        return spell
    raise FormulaError(NA, f"{card.name} has no mana cost to pay")


def _same_size(library: Library, size: int) -> Library:
    """By cards that do nothing for mana, the last of them first."""
    rows, more = [], library.size - size
    for row in reversed(library.rows):
        out = min(row.copies, max(0, more)) if row.source is None else 0
        rows.append(row._replace(copies=row.copies - out))
        more -= out
    if more > 0:
        raise too_few_others(size)
    return library._replace(rows=(*reversed(rows), Row(-more, None)))


@lru_cache(maxsize=64)
def _chances(library: Library, questions: Questions, usual: Questions) -> dict[Question, Figure]:
    """A spell that is asked about on its `usual` turn has the one figure, however it is asked."""
    if len(library.going) > 1:
        seats = [_chances(library._replace(going=(seat,)), questions, usual) for seat in library.seats]
        return castability.over_seats(seats, questions)
    own = [question for question in questions if question in usual]
    others = [question for question in questions if question not in usual]
    known = castability.on_time_chances(library, usual, only=own) if own else {}
    return known | castability.on_time_chances(library, others)


@lru_cache(maxsize=256)
def _gain(before: Library, after: Library, measure: tuple[tuple[Question, float], ...]) -> float:
    return gains.gain(before, after, dict(measure)).value
