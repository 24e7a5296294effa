"""Each spell's cost, turn and chance, and why it is late."""

from xlhyper.analysis.chances.castability import Timing
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.parts.overview import check_judged
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.report import Report
from xlhyper.cards.names import front_face
from xlhyper.lists.model import PLAYED

LOSSES = ("Too few lands", "Wrong colors", "Tapped lands")
HEADS = (
    *("Spell", "Copies", "Cost", "Turn", "On time", *LOSSES, "Ramp and draw add", "Margin", "Why"),
    *("A turn early", "A turn late"),
)
NONE = "–"


def table(report: Report) -> Rows:
    """The average, the commanders, the rest along the curve with the hardest first, and then the sideboard."""
    check_judged(report)
    spells = [spell for spell in report.spells if spell.card.zone != "extra"]
    judged = [spell for spell in spells if spell.judged]
    early, late = report.off_their_turn(judged)
    timings = report.timings(judged)
    timed = {spell: timings[spell.question] for spell in judged if spell.question in timings}

    def place(spell: Wanted) -> tuple[float, ...]:
        zone = spell.card.zone
        chance = timed[spell].on_time.value if spell in timed else 0
        return zone not in PLAYED, zone != "commander", spell not in timed, spell.turn, chance

    copies = sum(spell.copies for spell in spells)
    rows: Rows = [["The average spell", copies, "", "", *_timing_cells(report.average_timing)]]
    for spell in sorted(spells, key=place):
        card = spell.card
        turn = spell.turn if spell in timed else NONE
        zone = "" if card.zone == "main" else card.zone
        why = "; ".join(filter(None, (zone, spell.reason)))
        figures = _timing_cells(timed.get(spell))
        other_turns = [early.get(spell, NONE), late.get(spell, NONE)]
        rows.append([front_face(card.name), card.count, str(spell.cost), turn, *figures, why, *other_turns])
    return rows


def _timing_cells(timing: Timing | None) -> list[str | float]:
    """The cells from On time to Margin."""
    if not timing:
        return [NONE, "", "", "", "", ""]
    won_back = max(0, timing.on_time.value - timing.lands_alone.value)
    losses = (1 - timing.enough_lands, timing.wrong_colors, timing.tapped_lands)
    return [timing.on_time.value, *(max(0, loss) for loss in losses), won_back, timing.on_time.margin]
