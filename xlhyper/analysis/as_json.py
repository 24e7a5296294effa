"""A report as plain data: what `xlhyper deck --json` prints, and `analyze_deck` returns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from xlhyper.analysis import questions, sentences
from xlhyper.analysis.advice.land_count import lands_suggested
from xlhyper.analysis.advice.trades import Trades
from xlhyper.analysis.against import Against
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Report
from xlhyper.analysis.settings import read_settings, seat_of
from xlhyper.cards.names import name_key
from xlhyper.lists.model import Card, Deck
from xlhyper.notation import checks, queries
from xlhyper.odds.mana.costs import parse_cost
from xlhyper.odds.mana.figures import WIDEST_MARGIN, Figure
from xlhyper.odds.mana.library import Question

Json = dict[str, Any]


def analyze_deck(
    deck: Deck,
    *,
    going: str = "play",
    keep: str | Sequence[Sequence[int | None]] | None = None,
    progress: Callable[[str], None] | None = None,
    candidates: Sequence[str] = (),
    locked: Sequence[str] = (),
) -> Json:
    """How often the spells of a deck from `read_deck` are on time, and which trades of lands would help.

    It gives what `xlhyper deck --json` prints. `going` and `keep` are as in `mana_castable`, and `progress` is given
    a line of text now and then. `candidates` and `locked` are names of lands, as in `list_trades`.
    """
    checks.deck(deck.main)
    inputs: dict[str, Any] = {"going": going, f"keep_{deck.game}": keep}
    for name, lands in (("candidates", candidates), ("locked", locked)):
        inputs[name] = [lands] if isinstance(lands, str) else lands
    return as_json(Report(Pasted(deck, tell=progress), read_settings(deck, inputs)))


def as_json(report: Report) -> Json:
    """A deck's cards and totals. For Magic, its figures and advice take the place of the blanks."""
    deck = report.deck
    data: Json = {
        "name": deck.name,
        "game": deck.game,
        "format": deck.format or None,
        "rules": sentences.rules_in_force(deck.rules),
        "main": deck.main,
        "sideboard": deck.sideboard,
        "commanders": deck.commanders,
        "warnings": list(deck.warnings),
        "average": None,
        "margin": 0,
        "lands_suggested": None,
        "advice": [],
        "basics_to_add": {},
        "trades": [],
        "cards": [_card(card) for card in deck.cards],
    }
    return data | _about_mana(report) if deck.is_magic else data


def _about_mana(report: Report) -> Json:
    deck, average = report.deck, report.average
    chances = report.on_time(report.spells)
    spells = {spell.card: spell for spell in report.spells}
    trades = report.trades or Trades()
    return {
        "warnings": [*sentences.warnings(deck, report.spells), *deck.warnings],
        "average": average.value if average else None,
        "margin": max((chance.margin for chance in chances.values()), default=0),
        "lands_suggested": lands_suggested(deck, report.spells),
        "advice": [sentences.what_to_change(report), *sentences.about_the_trades(report)],
        "basics_to_add": dict(trades.filling.copies) if trades.filling else {},
        "trades": [
            {
                "out": swap.out,
                "in": swap.into.name,
                "gain": swap.gain.value,
                "margin": swap.gain.margin,
                "kind": swap.kind,
            }
            for swap in trades.swaps
        ],
        "cards": [_card(card) | _as_cast(card, spells.get(card), chances) for card in deck.cards],
    }


def _card(card: Card) -> Json:
    return {"name": card.name, "count": card.count, "zone": card.zone, "mana": card.words, "mana_value": None}


def _as_cast(card: Card, spell: Wanted | None, chances: Mapping[Question, Figure]) -> Json:
    if spell is None:
        return {"mana_value": None if card.land is None else 0}
    chance = chances.get(spell.question)
    return {
        "mana_value": parse_cost(card.cost or "").value,
        "turn": spell.turn,
        "on_curve": chance.value if chance else None,
        "cost": str(spell.written),
        "judged": spell.judged,
        "why": spell.why,
    }


def goal_as_json(report: Report, goal: str) -> Json:
    """A goal's chances by each way to mulligan. Each list of them is by turn, from the opening hand."""
    is_cast = queries.casts(goal)
    nothing = questions.GoalByTurn()
    answers = {
        "no_mulligan": report.answer(goal, "none"),
        "best": nothing if is_cast else report.answer(goal, "best"),
        "by_lands": report.answer(goal, "lands") if report.deck.is_magic else nothing,
    }
    played = [answer for answer in answers.values() if answer.is_played]
    return {
        "goal": goal,
        "going": seat_of(report.settings.going),
        **{way: list(answer.chances) for way, answer in answers.items()},
        "margin": WIDEST_MARGIN if played else 0,
        "note": max((answer.note for answer in played or answers.values()), key=len),
    }


def against_as_json(against: Against) -> Json:
    """Two versions of a deck, side by side. A spell that one version lacks has no chance there."""
    report = against.report
    chances = report.on_time(report.counted)
    after = {name_key(spell.card.name): spell for spell in report.counted}
    before = {name_key(spell.card.name): spell for spell in against.its_own.counted}
    spells = [
        {
            "name": spell.card.name,
            "before": against.before(spell.card.name) if key in before else None,
            "after": chances[spell.question].value if key in after else None,
        }
        for key, spell in (before | after).items()
    ]
    average = None
    if report.average and before:
        average = {"name": "The average spell", "before": against.before(), "after": report.average.value}
    cards = [change._asdict() for change in against.cards]
    return {"name": against.other.name, "cards": cards, "average": average, "spells": spells}
