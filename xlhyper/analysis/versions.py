"""Two versions of a deck, side by side on the same deals."""

from collections import Counter
from dataclasses import dataclass

from xlhyper.analysis.chances import castability
from xlhyper.analysis.chances.gains import gain
from xlhyper.analysis.judging.spells import lasts, library_of, measure_of, wanted_spells
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.report import Analysis
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.cards.names import listed, name_key
from xlhyper.lists.model import Deck, DeckError
from xlhyper.odds.mana.sampling.estimates import Progress
from xlhyper.odds.mana.sampling.figures import Figure, mean


@dataclass(frozen=True)
class Change:
    """A spell's chance on time, or the average, in the other version and in this one."""

    name: str
    before: float | None
    """None where that version lacks the spell."""
    after: float | None
    margin: float
    """Of the difference."""
    spell: Wanted | None = None
    spell_before: Wanted | None = None
    """Each version judges it for itself, so its cost and turn may differ."""


@dataclass(frozen=True)
class Versions:
    """How a deck differs from the `other`, which is taken as the earlier."""

    other: Deck
    cards: list[tuple[str, str, int, int]]
    """Each card whose count differs: its name, its zone, and the copies before and after."""
    spells: list[Change]
    """The most changed first."""
    average: Change | None

    @property
    def verdict(self) -> str:
        if not self.average or self.average.before is None or self.average.after is None:
            return "One of the two versions has no spell with a cost."
        before, after = self.average.before, self.average.after
        noise = " That is within the noise." * (0 < abs(after - before) <= self.average.margin)
        return f"The average spell is on time in {after:.1%} of games, against {before:.1%} before.{noise}"


def check_comparable(deck: Deck, other: Deck) -> None:
    if not (deck.is_magic and deck.game == other.game):
        games = f"{deck.rules.title} and {other.rules.title}"
        raise DeckError(f"--against compares two Magic decks of the same game, not {games}; see --game")
    for version in (other, deck):
        if unknown := listed(card.name for card in unknown_cards(version)):
            raise DeckError(f"{version.name} cannot be compared, as there is no card data for: {unknown}")


def compare(analysis: Analysis, other: Deck, tell: Progress | None = None) -> Versions:
    """This deck keeps the figures of its other sheets. The other's are those, less what is measured between them."""
    ours, theirs = analysis.library, library_of(other, analysis.library.going, analysis.library.keep)
    after, before = (
        {
            name_key(spell.card.name): spell
            for spell in spells
            if spell.copies and lasts(ours, spell.turn) and lasts(theirs, spell.turn)
        }
        for spells in (analysis.spells, wanted_spells(other))
    )
    questions = list(dict.fromkeys(spell.question for spell in (*after.values(), *before.values())))
    now, gains = dict(analysis.chances), {}
    for question in questions:
        if tell:
            tell(f"Comparing with {other.name}")
        gains[question] = gain(theirs, ours, {question: 1})
    missing = [question for question in questions if question not in now]
    now |= castability.on_time_chances(ours, missing, tell)
    then = {question: min(1, max(0, now[question].value - gains[question].value)) for question in questions}
    spells = [
        Change(
            spell.card.name,
            then[before[key].question] if key in before else None,
            now[spell.question].value if key in after else None,
            gains[spell.question].margin,
            spell,
            before.get(key),
        )
        for key, spell in (before | after).items()
    ]
    spells.sort(key=lambda one: -abs(one.after - one.before) if one.after is not None and one.before is not None else 1)
    old = mean(
        (weight, Figure(then[asked], gains[asked].margin))
        for asked, weight in measure_of(before.values(), ours).items()
    )
    new = mean((weight, now[asked]) for asked, weight in measure_of(after.values(), ours).items())
    average = Change("The average spell", old.value, new.value, old.margin) if old and new else None
    return Versions(other, _changed_cards(other, analysis.deck), spells, average)


def _changed_cards(before: Deck, after: Deck) -> list[tuple[str, str, int, int]]:
    """Those that came in, then those that went out."""
    names = {(name_key(card.name), card.zone): card.name for card in (*before.cards, *after.cards)}
    old, new = (
        Counter({(name_key(card.name), card.zone): card.count for card in deck.cards}) for deck in (before, after)
    )
    changed = [(name, key[1], old[key], new[key]) for key, name in names.items() if old[key] != new[key]]
    return sorted(changed, key=lambda card: (card[1] != "main", card[2] > card[3], card[0]))
