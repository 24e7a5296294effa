"""A deck at a glance: its headline, its curve, its mana and its colors."""

from collections import Counter
from collections.abc import Sequence

from xlhyper.analysis import sentences
from xlhyper.analysis.advice import land_count
from xlhyper.analysis.advice.sources import color_needs
from xlhyper.analysis.judging.deck_colors import color_words
from xlhyper.analysis.parts import other_games
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Report
from xlhyper.analysis.unknown import check_known
from xlhyper.cards.names import front_face
from xlhyper.notation.errors import NA, FormulaError

COUNTED = ("Lands", "Always tapped", "Ramp", "Cheap card draw")
CURVE_ROWS = 8

_COUNTED_LABELS = ("land", "tapped", "ramp", "draw")
_KINDS = {
    "pokemon": ("Basic", "Evolved", "Supporter", "Item", "Tool", "Stadium", "Energy"),
    "yugioh": ("Monster", "Spell", "Trap"),
}
_OTHERS = "Others"
_LONGEST_CHANGE = 160  # characters


def check_judged(report: Report) -> None:
    """Refuse a list that has no average to give."""
    report.check_playable()
    if not report.counted:
        raise FormulaError(NA, sentences.NO_SPELLS)


def summary(report: Report) -> Rows:
    """The one row that the deck workbook opens on. A game other than Magic gets only its headline."""
    deck = report.pasted.sound().deck
    if not deck.is_magic:
        return [list(other_games.headline(report))]
    check_judged(report)
    splash = " ".join(sentences.about_the_splash(report))
    change = " ".join([sentences.what_to_change(report), *sentences.about_life(report), splash]).strip()
    if len(change) > _LONGEST_CHANGE:
        change = f"{sentences.in_short(report)} The Lands sheet has the steps."
    warnings = sentences.warnings(deck, report.spells)
    said = warnings or sentences.verdict(report)
    verdict, beside_winners = [*said, "", ""][:2]  # either may be missing
    usual_lands = land_count.in_words(deck, report.spells)
    return [[sentences.headline(report), change, verdict, beside_winners, usual_lands, *_results(report), splash]]


def _results(report: Report) -> tuple[float, float | str]:
    """The commander on time and a turn early, or else the average spell on time."""
    assert report.average
    if not report.commanders:
        return report.average.value, ""
    commander = report.commanders[0]
    on_time = report.chance_of(commander).value
    early, _ = report.off_their_turn([commander])
    return on_time, early.get(commander, "")


def curve(report: Report) -> Rows:
    """The library's spells by the mana that it pays. A game with no costs is shown by kinds of card, or by tags."""
    pasted = report.pasted.sound()
    check_known(pasted.deck.library)
    if pasted.deck.game in _KINDS:
        return _by_kind(pasted, _KINDS[pasted.deck.game])
    if pasted.deck.game == "lorcana":
        pasted.labels.check("2-drop")  # or any other cost, as an unknown card may have each
    by_cost: Counter[int] = Counter()
    for card in pasted.deck.library:
        mana = pasted.labels.mana_paid(card)
        if mana is not None:
            by_cost[min(mana, CURVE_ROWS - 1)] += card.count
    if not (by_cost or pasted.deck.is_magic):
        return [[tag, copies] for tag, copies in pasted.deck.copies_by_tag.most_common(CURVE_ROWS)]
    rows: Rows = [[str(mana), by_cost[mana]] for mana in range(CURVE_ROWS)]
    rows[-1][0] = f"{CURVE_ROWS - 1}+"
    return rows


def _by_kind(pasted: Pasted, kinds: Sequence[str]) -> Rows:
    """The copies of each kind of card, with those of no known kind last."""
    copies: Counter[str] = Counter()
    for card in pasted.deck.library:
        own = card.kind.labels if card.kind else ()
        first_kind = next((kind for kind in kinds if kind in own), _OTHERS)
        copies[first_kind] += card.count
    return [[kind, copies[kind]] for kind in (*kinds, _OTHERS) if copies[kind]]


def counts(report: Report) -> Rows:
    """The copies of each kind of card in COUNTED."""
    report.check_playable()
    return [[report.pasted.labels.copies(label) for label in _COUNTED_LABELS]]


def colors(report: Report) -> Rows:
    """A row for each color: its sources, and those that its hardest spell needs."""
    report.check_playable()
    needs = color_needs(report.deck, report.spells, report.library, report.settings.target)
    rows: Rows = []
    for color, sources, needed, spell in needs:
        hardest = f"{front_face(spell.card.name)}: {spell.cost} on turn {spell.turn}"
        rows.append([color_words(frozenset(color)).title(), sources, needed, hardest])
    return rows
