"""How often a list's spells can be paid for. These are the figures of a deck's workbook."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from xlhyper.analysis.chances import castability, gains
from xlhyper.analysis.judging.spells import library_of, measure_of, too_few_others
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.unknown import check_known
from xlhyper.lists.model import DeckError
from xlhyper.lists.naming import card_meant, not_in
from xlhyper.lists.tables.statements import LAST_TURN
from xlhyper.lists.text.card_lines import read_card_line
from xlhyper.notation import checks
from xlhyper.notation.errors import NA, NUM, VALUE, FormulaError
from xlhyper.odds.games import Going, KeepRule
from xlhyper.odds.mana.figures import Figure, mean
from xlhyper.odds.mana.library import Library, Question, Row
from xlhyper.odds.mana.player.on_time import Measure


def chance(
    pasted: Pasted,
    card: str | None,
    turn: int | None,
    going: Going,
    keep: KeepRule | None,
    changes: str | None,
    table: Collection[str] = (),
) -> float:
    """The chance of paying for one spell of a list, or for its average spell.

    With `changes`, the spells are those of the changed list, as it would be judged if it were typed in. They are played
    with the list's own library, and then what the changed library does to them is added, on the same deals.
    `table` has the changes of the other rows that this one will be compared with.
    """
    now = pasted.with_changes(changes)
    check_known(now.deck.played)
    library = playable(pasted, going, keep)
    if turn is not None and not 1 <= turn <= LAST_TURN:
        raise FormulaError(NUM, f"turn ({turn}) must be from 1 to {LAST_TURN}")
    after = _changed_library(now, library) if changes else None
    spells = [spell.on_turn(turn) for spell in now.spells]
    average = measure_of(spells, library)
    asked = {_spell(card, now).on_turn(turn).question: 1.0} if card else average
    for _, latest in asked:
        checks.draws_by_turn(library.size, latest, (False,), library.game)
    if not asked:
        raise FormulaError(NA, "no card in the library has a cost that is judged")
    # A column of cells asks for each spell in turn, and they are far quicker to play together.
    share = _weighed(asked, castability.chances(library, [*average, *asked]))
    if after is None:
        return share
    is_counted = gains.can_all_be_counted([library, after, *_libraries_of(pasted, library, frozenset(table))])
    return min(1, max(0, share + _gain(library, after, tuple(asked.items()), is_counted)))


def playable(pasted: Pasted, going: Going, keep: KeepRule | None) -> Library:
    """The library of a Magic list whose every card is known."""
    deck = pasted.deck
    if not deck.is_magic:
        raise FormulaError(VALUE, f"this list is {deck.rules.title}, which has no mana to pay; use LIST_ODDS")
    check_known(deck.played)
    checks.opening_hand(deck.main, deck.rules)
    checks.keep_rule(deck.rules, keep)
    return library_of(deck, going, keep)


def _weighed(measure: Measure, figures: dict[Question, Figure]) -> float:
    return (mean((weight, figures[question]) for question, weight in measure.items()) or Figure(0)).value


def _spell(name: str, pasted: Pasted) -> Wanted:
    """The spell of a list that a name stands for. A pasted line, such as "4 Opt", will do."""
    cards = pasted.deck.cards
    line = read_card_line(name)
    card = card_meant(cards, name) or (line and card_meant(cards, line.name))
    if not card:
        raise not_in("list", cards, name)
    check_known([card])
    for spell in pasted.spells:
        if spell.card is card:
            return spell
    raise FormulaError(NA, f"{card.name} has no mana cost to pay")


def _same_size(library: Library, size: int) -> Library:
    """A library brought to a size, by cutting or adding cards that do nothing for mana. The last are cut first."""
    rows = []
    too_many = library.size - size
    for row in reversed(library.rows):
        cut = min(row.copies, max(0, too_many)) if row.source is None else 0
        rows.append(row._replace(copies=row.copies - cut))
        too_many -= cut
    if too_many > 0:
        raise too_few_others(size)
    return library._replace(rows=(*reversed(rows), Row(-too_many, None)))


def _changed_library(changed: Pasted, before: Library) -> Library:
    return _same_size(library_of(changed.deck, before.going, before.keep), before.size)


@lru_cache(maxsize=4)
def _libraries_of(pasted: Pasted, library: Library, table: frozenset[str]) -> list[Library]:
    """The library after each of a table's changes. One that cannot be made gives its own error, in its own row."""
    libraries = []
    for changes in table:
        with suppress(FormulaError, DeckError):
            libraries.append(_changed_library(pasted.with_changes(changes), library))
    return libraries


@lru_cache(maxsize=256)
def _gain(before: Library, after: Library, measure: tuple[tuple[Question, float], ...], is_counted: bool) -> float:
    return gains.gain(before, after, dict(measure), is_counted).value
