"""A deck at a glance: its headline, its curve, its mana and its colors."""

from collections import Counter

from xlhyper.analysis import labels, sentences
from xlhyper.analysis.advice import land_count
from xlhyper.analysis.advice.sources import color_needs
from xlhyper.analysis.judging.deck_colors import color_words
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.report import Report
from xlhyper.analysis.unknown import check_known
from xlhyper.cards.names import front_face
from xlhyper.notation.cells import as_sentence, percent
from xlhyper.notation.errors import NA, FormulaError
from xlhyper.odds import hyper

COUNTED = ("Lands", "Always tapped", "Ramp", "Cheap card draw")
CURVE_ROWS = 8

_COUNTED_LABELS = ("land", "tapped", "ramp", "draw")
_LONGEST_CHANGE = 160  # characters


def check_judged(report: Report) -> None:
    """Refuse a list that has no average to give."""
    report.check_playable()
    if not report.counted:
        raise FormulaError(NA, sentences.NO_SPELLS)


def summary(report: Report) -> Rows:
    deck = report.pasted.sound().deck
    if not deck.is_magic:
        return [[_about_another_game(report), "The Questions sheet has your odds."]]
    check_judged(report)
    splash = " ".join(sentences.about_the_splash(report))
    change = " ".join([sentences.what_to_change(report), *sentences.about_life(report), splash]).strip()
    if len(change) > _LONGEST_CHANGE:
        change = f"{sentences.in_short(report)} The Lands sheet has the steps."
    warnings = sentences.warnings(deck, report.spells)
    verdict = [*(warnings or sentences.verdict(report)), "", ""][:2]
    usual = land_count.in_words(deck, report.spells)
    return [[sentences.headline(report), change, *verdict, usual, *_results(report), splash]]


def _results(report: Report) -> tuple[float, float | str]:
    """The commander on time and a turn early, or else the average spell on time."""
    assert report.average
    if not report.commanders:
        return report.average.value, ""
    commander = report.commanders[0]
    on_time = report.chance_of(commander).value
    early, _ = report.off_their_turn([commander])
    return on_time, early.get(commander, "")


def _about_another_game(report: Report) -> str:
    deck = report.deck
    hand = report.rules.hand_size
    basics = labels.basics(deck)
    if basics is None:
        return as_sentence(f"This is a list for {deck.rules.title}")
    if not basics or deck.main < hand:
        return labels.NO_BASICS
    misses, deals = hyper.between(deck.main, basics, hand, 0, 0)
    lone, lone_of = hyper.between(deck.main, basics, hand, 1, 1)
    mulligan = misses / deals
    return (
        f"With {basics} Basics you mulligan {percent(mulligan)} of deals, "
        f"and then have a lone Basic in {percent(lone / lone_of / (1 - mulligan))} of games."
    )


def curve(report: Report) -> Rows:
    """The library's spells by the mana that it pays. Another game's list with no costs is shown by its tags."""
    pasted = report.pasted.sound()
    check_known(pasted.deck.library)
    by_cost: Counter[int] = Counter()
    for card in pasted.deck.library:
        if (mana := pasted.labels.mana_paid(card)) is not None:
            by_cost[min(mana, CURVE_ROWS - 1)] += card.count
    if not (by_cost or pasted.deck.is_magic):
        return [[tag, copies] for tag, copies in pasted.deck.copies_by_tag.most_common(CURVE_ROWS)]
    rows: Rows = [[str(mana), by_cost[mana]] for mana in range(CURVE_ROWS)]
    rows[-1][0] = f"{CURVE_ROWS - 1}+"
    return rows


def counts(report: Report) -> Rows:
    report.check_playable()
    return [[report.pasted.labels.copies(label) for label in _COUNTED_LABELS]]


def colors(report: Report) -> Rows:
    report.check_playable()
    rows: Rows = []
    for color, sources, needed, spell in color_needs(
        report.deck, report.spells, report.library, report.settings.target
    ):
        hardest = f"{front_face(spell.card.name)}: {spell.cost} on turn {spell.turn}"
        rows.append([color_words(frozenset(color)).title(), sources, needed, hardest])
    return rows
