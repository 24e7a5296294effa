"""The one report on a deck. Cells, the console and the JSON all read it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from xlhyper.analysis import questions
from xlhyper.analysis.advice.land_costs import LandCost, land_costs
from xlhyper.analysis.advice.trades import Trades, find_trades
from xlhyper.analysis.advice.wishes import Wishes, read_wishes
from xlhyper.analysis.chances import castability, castable
from xlhyper.analysis.chances.castability import Timing, mean_timing
from xlhyper.analysis.chances.hands import read_cards
from xlhyper.analysis.judging.gaps import gaps_that_stop_trades
from xlhyper.analysis.judging.spells import lasts, library_of, measure_of
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.keeping.scoring import ScoredDeck
from xlhyper.analysis.keeping.verdicts import Verdict, verdict_on
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.settings import Settings
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.lists.model import Deck
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.odds.games import Game
from xlhyper.odds.mana.figures import Figure
from xlhyper.odds.mana.library import Library, Question

_HELD_BACK = 0.005  # a smaller loss to colors and tapped lands is not worth naming


@dataclass(frozen=True)
class Report:
    """A deck, played by some settings. Each figure is worked out when it is first asked for, and then kept.

    An unknown card counts as a blank here. Call `check_playable` first to refuse such a deck.
    """

    pasted: Pasted
    settings: Settings

    @property
    def deck(self) -> Deck:
        return self.pasted.deck

    @property
    def spells(self) -> list[Wanted]:
        return self.pasted.spells

    @property
    def rules(self) -> Game:
        """The deck's rules, with any house rules."""
        return self.settings.house_rules(self.deck.rules) or self.deck.rules

    @cached_property
    def library(self) -> Library:
        return library_of(self.deck, self.settings.going, self.settings.keep_rule(self.deck.rules))

    def check_playable(self) -> None:
        """Refuse a list whose figures about mana would be plausible and wrong."""
        if not self.pasted.sound().deck.is_magic:
            raise FormulaError(VALUE, f"this list is {self.deck.rules.title}, which has no lands or mana to tune")
        castable.playable(self.pasted, self.settings.going, self.settings.keep)

    @cached_property
    def _measure(self) -> dict[Question, float]:
        return measure_of(self.spells, self.library)

    @cached_property
    def counted(self) -> list[Wanted]:
        """The spells that make up the average."""
        return [spell for spell in self.spells if spell.copies and spell.question in self._measure]

    def _questions(self, spells: Iterable[Wanted]) -> list[Question]:
        """The cost and turn of each of these spells, unless the library runs out before that turn."""
        return list(dict.fromkeys(spell.question for spell in spells if lasts(self.library, spell.turn)))

    def on_time(self, spells: Iterable[Wanted]) -> dict[Question, Figure]:
        """The chance of each of these spells on its turn."""
        return castability.chances(self.library, self._questions(spells))

    def chance_of(self, spell: Wanted) -> Figure:
        """The chance of one spell on its turn."""
        return self.on_time([spell])[spell.question]

    @cached_property
    def average(self) -> Figure | None:
        """The one measure: how often the judged spells are on time, over their copies."""
        self._tell("Playing each spell")
        return castability.average(self.library, self._measure) if self._measure else None

    def timings(self, spells: Iterable[Wanted]) -> dict[Question, Timing]:
        """Where the games of each of these spells go."""
        self._tell("Finding why spells are late")
        return castability.split(self.library, self._questions([*self.counted, *spells]))

    def off_their_turn(self, spells: Iterable[Wanted]) -> tuple[dict[Wanted, float], dict[Wanted, float]]:
        """The chance of each of these spells a turn early, and a turn late. Not all have such turns."""
        spells = [spell for spell in spells if lasts(self.library, spell.turn)]
        sooner = {spell: (spell.cost, spell.turn - 1) for spell in spells if spell.turn > 1 and not spell.needs_set_up}
        later = {spell: (spell.cost, spell.turn + 1) for spell in spells if lasts(self.library, spell.turn + 1)}
        chances = castability.chances(self.library, [*self._questions(spells), *sooner.values(), *later.values()])
        # Another turn can only help, whatever the luck of a sample.
        early = {spell: min(chances[asked].value, chances[spell.question].value) for spell, asked in sooner.items()}
        late = {spell: max(chances[asked].value, chances[spell.question].value) for spell, asked in later.items()}
        return early, late

    @cached_property
    def commanders(self) -> list[Wanted]:
        return [spell for spell in self.counted if spell.card.zone == "commander"]

    @cached_property
    def _timed(self) -> Mapping[Wanted, Timing]:
        timings = self.timings(())
        return {spell: timings[spell.question] for spell in self.counted}

    @cached_property
    def average_timing(self) -> Timing | None:
        return mean_timing((spell.copies, timing) for spell, timing in self._timed.items())

    @property
    def held_back(self) -> list[tuple[Wanted, float]]:
        """The spells that lose most to wrong colors and tapped lands, with that loss."""
        losses = [(spell, timing.loss) for spell, timing in self._timed.items() if timing.loss >= _HELD_BACK]
        return sorted(losses, key=lambda pair: -pair[1])

    @cached_property
    def wishes(self) -> Wishes:
        return read_wishes(self.pasted, self.settings.candidates, self.settings.locked)

    @cached_property
    def trades(self) -> Trades | None:
        """The steps to the best lands. There are none while cards are unknown, or no card has a cost."""
        if unknown_cards(self.deck) or not self.counted:
            return None
        if gaps_that_stop_trades(self.deck):
            return Trades()
        return _trades(self.pasted.cards_alone, self.library, self.wishes._replace(faults=()))

    @cached_property
    def land_costs(self) -> list[LandCost]:
        self._tell("Weighing each land")
        return _land_costs(self.pasted.cards_alone, self.library)

    def what_if(self, changes: str | None, card: str | None = None) -> float:
        """The average, or one card's chance, after changes such as "-2 Forest, +2 Mountain"."""
        return castable.chance(self.pasted, card, None, self.library.going, self.library.keep, changes)

    @property
    def scored_deck(self) -> ScoredDeck:
        """The deck as its opening hands are played out."""
        return _scored_deck(self.pasted.cards_alone)

    @cached_property
    def verdict(self) -> Verdict:
        """Whether to keep the settings' hand."""
        hand = read_cards(self.deck, self.settings.hand)
        return verdict_on(self.scored_deck, tuple(hand), self.settings.going, self.settings.mulligans_taken)

    @property
    def hand_kept(self) -> tuple[str, ...]:
        """The settings' hand. One that was dealt after a mulligan lacks the cards that its verdict puts back."""
        cards = read_cards(self.deck, self.settings.hand)
        if self.deck.is_magic and self.settings.mulligans_taken and len(cards) == self.rules.hand_size:
            self.check_playable()
            for card in self.verdict.put_back:
                cards.remove(card)
        return tuple(card.name for card in cards)

    def answer(self, goal: str, mulligans: str | None = None) -> questions.GoalByTurn:
        """A goal by turn, with the settings' own mulligans unless others are given."""
        self._tell(f"Counting {goal}")
        mulligans = mulligans or self.settings.mulligans
        settings = replace(self.settings, mulligans=mulligans, hand=self.hand_kept, candidates=(), locked=())
        return questions.answer(self.pasted, goal, settings)

    def _tell(self, words: str) -> None:
        if self.pasted.tell:
            self.pasted.tell(words)


# Each cell makes a report of its own, so what is slow to find is kept here.

_scored_deck = lru_cache(maxsize=8)(ScoredDeck)


@lru_cache(maxsize=8)
def _trades(pasted: Pasted, library: Library, wishes: Wishes) -> Trades:
    return find_trades(pasted.deck, library, wishes, pasted.tell)


@lru_cache(maxsize=8)
def _land_costs(pasted: Pasted, library: Library) -> list[LandCost]:
    return land_costs(pasted.deck, library, measure_of(pasted.spells, library))
