"""What `xlhyper deck` says: its progress, and then the headline and the advice."""

import sys
import time

from xlhyper.analysis import questions, sentences
from xlhyper.analysis.advice.draft_basics import lacks_its_basics
from xlhyper.analysis.parts import other_games
from xlhyper.analysis.report import Report
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.cards import game_tables
from xlhyper.decks import Deck
from xlhyper.notation.cells import as_sentence, percent
from xlhyper.notation.errors import FormulaError

_PATIENCE = 2  # seconds
_HELD_BACK = 3  # how many of the spells that the lands hold back are named


def tell(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


class Progress:
    """Tells how it is going, but only once the user has been kept waiting, and then not too often."""

    def __init__(self) -> None:
        self._last = time.monotonic() - _PATIENCE / 2

    def __call__(self, words: str) -> None:
        if time.monotonic() - self._last >= _PATIENCE:
            self._last = time.monotonic()
            tell(words)


def about_the_deck(report: Report) -> list[str]:
    """The lines about a deck: its totals and rules, and then its figures if they can be trusted."""
    deck = report.deck
    lines = [
        f"{deck.name} ({deck.format or deck.game}): {sentences.totals(deck)}",
        sentences.rules_in_force(deck.rules),
        sentences.ask_for_the_commander(deck),
    ]
    # With unknown cards, some of which may be lands, any figure would be plausible and wrong.
    if deck.is_magic and not (unknown_cards(deck) or report.pasted.faults):
        lines += _about_the_mana(report)
    elif deck.game in game_tables.GAMES and not report.pasted.faults:
        lines.append(_about_another_game(report))
    return list(filter(None, lines))


def _about_another_game(report: Report) -> str:
    try:
        return other_games.headline(report)[0]
    except FormulaError as error:
        return as_sentence(str(error))


def _about_the_mana(report: Report) -> list[str]:
    if not report.counted:
        return [sentences.NO_SPELLS]
    deck, spells = report.deck, report.spells
    lines = [sentences.headline(report)]
    if lacks_its_basics(deck):
        return [*lines, sentences.what_to_change(report), *sentences.about_the_trades(report)]
    for commander, early in report.off_their_turn(report.commanders)[0].items():
        lines.append(f"{commander.card.name} is a turn early in {percent(early)} of games.")
    lines += sentences.warnings(deck, spells) or [" ".join(sentences.verdict(report)).strip()]
    lines += [sentences.about_splashes(deck, spells), *sentences.about_each_spell(spells)]
    held_back = report.held_back[:_HELD_BACK]
    if held_back:
        losses = "; ".join(f"{spell.card.name} {100 * loss:.1f}" for spell, loss in held_back)
        lines.append(f"Points lost to wrong colors and tapped lands: {losses}.")
    return [*lines, sentences.what_to_change(report), *sentences.about_the_trades(report)]


def about_a_goal(report: Report, goal: str) -> str:
    """A goal's chance with no mulligan, by the keep rule, and with the best mulligans, where those differ."""
    answers = [report.answer(goal, way) for way in ("none", "lands", "best")]
    note = answers[0].note
    turn = answers[0].turn_told(report.rules)
    if turn is None:
        return f"Goal {goal}: {note}"
    distinct = dict.fromkeys(answer.in_words(turn) for answer in answers)
    ways = ", ".join(filter(None, distinct))
    return f"Goal {goal}: {questions.when(turn, report.settings, report.rules)}, {ways}. {note}".rstrip()


def notes(deck: Deck, warnings: list[str]) -> list[str]:
    remarks = list(warnings)
    if unknown_cards(deck) and not deck.online:
        remarks.append('Nothing was looked up, as this workbook says no to "Look new cards up online".')
    return [f"Note: {words}" for words in remarks]
