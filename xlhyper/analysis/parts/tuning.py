"""A list's mana, and what to change: the figures of `xlhyper deck`, each worked out only when a cell asks for it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from xlhyper.analysis import labels, sentences
from xlhyper.analysis.advice import land_count
from xlhyper.analysis.advice.wishes import read_wishes
from xlhyper.analysis.chances import castability, castable
from xlhyper.analysis.chances.castability import Timing
from xlhyper.analysis.judging.spells import lasts, measure_of
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.parts import trades
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Analysis
from xlhyper.cards.names import front_face
from xlhyper.cards.printed import basic_land
from xlhyper.lists.model import PLAYED, Card
from xlhyper.notation.cells import percent
from xlhyper.notation.errors import NA, VALUE, FormulaError
from xlhyper.odds import hyper
from xlhyper.odds.games import Going, KeepRule
from xlhyper.odds.mana.library import Library, Question

MORE_LANDS = range(-3, 4)
_LONGEST_CHANGE = 160  # characters


@dataclass(frozen=True)
class Tuning:
    """Each public method gives the rows of a part of LIST_REPORT."""

    pasted: Pasted
    going: Going
    keep: KeepRule | None
    candidates: Sequence[str]
    locked: Sequence[str]

    @cached_property
    def _library(self) -> Library:
        deck = self.pasted.sound().deck
        if not deck.is_magic:
            raise FormulaError(VALUE, f"this list is {deck.rules.title}, which has no lands or mana to tune")
        return castable.playable(self.pasted, self.going, self.keep)

    def _timed(self, questions: Sequence[Question]) -> Analysis:
        pasted, library = self.pasted, self._library
        timings = {seat: _timings(pasted, library._replace(going=(seat,)), tuple(questions)) for seat in library.seats}
        timings = {seat: timings.get(seat, timings[library.seats[0]]) for seat in library.going}
        chances = castable.on_time(pasted, library, questions)
        wishes = read_wishes(pasted.deck, self.candidates, self.locked)
        return Analysis(pasted.deck, library, tuple(pasted.spells), chances, None, timings, wishes)

    @cached_property
    def _analysis(self) -> Analysis:
        if not (measure := measure_of(self.pasted.spells, self._library)):
            raise FormulaError(NA, sentences.NO_SPELLS)
        return self._timed(list(measure))

    @cached_property
    def _advised(self) -> Analysis:
        wishes = self._analysis.wishes._replace(faults=())
        return replace(self._analysis, trades=trades.found(self.pasted, self._library, wishes))

    def summary(self) -> Rows:
        deck = self.pasted.sound().deck
        if not deck.is_magic:
            return [[_about_another_game(self.pasted), "The Questions sheet has your odds."]]
        analysis = self._advised
        assert analysis.average
        headline = f"Your average spell is on time in {sentences.share(analysis.average)} of games."
        results: list[str | float] = [analysis.average.value, ""]
        for commander in analysis.commanders[:1]:
            figure, turn = analysis.chances[commander.question], commander.turn
            headline = (
                f"{front_face(commander.card.name)} is on time, on turn {turn}, in {sentences.share(figure)} of games, "
                f"and your average spell in {percent(analysis.average.value)}."
            )
            sooner = [] if commander.needs_set_up or turn == 1 else [commander.on_turn(turn - 1).question]
            early = castable.on_time(self.pasted, self._library, sooner).values()
            results = [figure.value, next((each.value for each in early), "")]
        change = " ".join([sentences.what_to_change(analysis), *sentences.about_life(analysis)])
        if len(change) > _LONGEST_CHANGE:
            change = f"{sentences.in_short(analysis)} The Lands sheet has the steps."
        warnings = sentences.warnings(deck, analysis.spells)
        verdict = [*warnings, ""][:2] if warnings else sentences.verdict(analysis)
        headline += " That is too low: see the notes." * bool(sentences.far_too_low(deck))
        return [[headline, change, *verdict, land_count.in_words(deck, analysis.spells), *results]]

    def spells(self) -> Rows:
        """The commanders, the rest along the curve with the hardest first, those not judged, and the sideboard."""
        main, spells = self._analysis, [spell for spell in self.pasted.spells if spell.card.zone != "extra"]
        timed = (spell.question for spell in spells if spell.judged and lasts(main.library, spell.turn))
        others = self._timed([question for question in dict.fromkeys(timed) if question not in main.chances])
        timings = {spell: main.timing(spell) or others.timing(spell) for spell in spells if spell.judged}

        def place(spell: Wanted) -> tuple[float, ...]:
            timing, zone = timings.get(spell), spell.card.zone
            return (
                zone not in PLAYED,
                zone != "commander",
                not timing,
                spell.turn,
                timing.on_time.value if timing else 0,
            )

        average = castability.mean_timing((spell.copies, timing) for spell, timing in timings.items() if timing)
        rows: Rows = [["The average spell", sum(spell.copies for spell in spells), "", "", *_split(average)]]
        for spell in sorted(spells, key=place):
            card, timing = spell.card, timings.get(spell)
            why = "; ".join(filter(None, (card.zone * (card.zone != "main"), spell.reason)))
            turn = spell.turn if timing else "–"
            rows.append([front_face(card.name), card.count, str(spell.cost), turn, *_split(timing), why])
        return rows

    def steps(self) -> Rows:
        found, average = self._advised.trades, self._advised.average
        assert found and average
        return [
            [trade.out, trade.into.name, trade.copies, trade.gain.value, after, trade.gain.margin, trade.note]
            for trade, after in zip(found.merged, found.on_time(average.value), strict=True)
        ]

    def answers(self) -> Rows:
        """For each land to try, and for each locked one that will not do."""
        found, wishes = self._advised.trades, self._advised.wishes
        assert found
        faults = {text: str(fault) for text, fault in wishes.faults}
        refused = {refusal.name: sentences.why_refused(refusal, found) for refusal in found.refusals}
        answers = {}
        for text in self.candidates:
            tried = read_wishes(self.pasted.deck, [text], ()).candidates
            answers[text] = refused.get(tried[0].name, "It comes in") if tried else ""
        return [[text, f"{words[0].upper()}{words[1:]}."] for text, words in (answers | faults).items()]

    def land_counts(self) -> Rows:
        """Basics come and go in the proportion that the list has them. With too few, its other lands do."""
        size, lands = self._library.size, [card for card in self.pasted.deck.by_name().library if card.land]
        basics = [card for card in lands if basic_land(card.name)]
        total = sum(card.count for card in lands)
        rows: Rows = []
        for more in MORE_LANDS:
            cards = basics if sum(card.count for card in basics) >= max(1, -more) else lands
            changes = ", ".join(f"{copies:+} {card.name}" for card, copies in _shared(more, cards).items())
            rows.append([total + more, changes] if lands and 0 <= total + more <= size else [])
        return rows


def _shared(more: int, cards: Sequence[Card]) -> Counter[Card]:
    """Three more of 11 Forests and 5 Mountains are two Forests and a Mountain."""
    shares: Counter[Card] = Counter()
    for _ in range(abs(more) * bool(cards)):
        room = (card for card in cards if more > 0 or -shares[card] < card.count)
        if card := max(room, key=lambda card: card.count / (abs(shares[card]) + 0.5), default=None):
            shares[card] += 1 if more > 0 else -1
    return shares


@lru_cache(maxsize=16)
def _timings(pasted: Pasted, library: Library, questions: tuple[Question, ...]) -> dict[Question, Timing]:
    return castability.split(library, castable.on_time(pasted, library, questions), questions) if questions else {}


def _split(timing: Timing | None) -> list[str | float]:
    if not timing:
        return ["–", *[""] * 5]
    won_back = max(0, timing.on_time.value - timing.lands_alone.value)
    losses = (1 - timing.enough_lands, timing.wrong_colors, timing.tapped_lands)
    return [timing.on_time.value, *(max(0, loss) for loss in losses), won_back, timing.margin]


def _about_another_game(pasted: Pasted) -> str:
    deck = pasted.deck
    if (basics := labels.basics(deck)) is None:
        return f"This is a list for {deck.rules.title}."
    if not basics or deck.main < deck.rules.hand_size:
        return labels.NO_BASICS
    misses, deals = hyper.between(deck.main, basics, deck.rules.hand_size, 0, 0)
    return f"With {basics} Basics you mulligan {percent(misses / deals)} of deals."
