"""Keep or mulligan: the verdict on a hand, and how often a seven is a keep."""

from xlhyper.analysis.keeping.mulligans import lands_dealt, mulligans_of
from xlhyper.analysis.keeping.off_curve import why_no_verdict
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.report import Report
from xlhyper.cards.names import front_face
from xlhyper.notation.errors import NA, FormulaError

VERDICT_HEADS = ("Advice", "Score", "After a mulligan", "Put back", "Why")
SEVENS_HEADS = ("Lands", "Dealt", "On the play", "Margin on the play", "On the draw", "Margin on the draw")
NONE = "–"


def verdict(report: Report) -> Rows:
    """Whether to keep the hand, in one row. There is no row while no hand is named."""
    report.check_playable()
    if not report.settings.hand:
        return []
    advice, why, points, after_a_mulligan, put_back = report.verdict
    scores = ["" if each is None else each for each in (points, after_a_mulligan)]
    names = "; ".join(front_face(card.name) for card in put_back)  # a name may hold a comma
    return [[advice, *scores, names, why]]


def sevens(report: Report) -> Rows:
    """A row for each number of lands in a first seven: how often it is dealt, and how often it beats a mulligan."""
    report.check_playable()
    deck = report.scored_deck
    reason = why_no_verdict(deck)
    if reason:
        raise FormulaError(NA, reason)
    by_seat = [mulligans_of(deck, on_the_play).kept_by_lands for on_the_play in (True, False)]
    dealt = lands_dealt(deck)
    rows: Rows = []
    for lands in range(report.rules.hand_size + 1):
        row: list[str | float] = [lands, dealt.get(lands, 0)]
        for kept in by_seat:
            row += kept.get(lands, (NONE, ""))  # a share and its margin
        rows.append(row)

    return rows
