"""A deck as the mana engines take it, and the turn on which each of its spells is wanted."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from xlhyper.analysis.judging.deck_colors import SPLASH_LANDS, SPLASH_SPELLS
from xlhyper.analysis.judging.judge import judge
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.cards.names import quoted
from xlhyper.lists.model import Card, Deck, DeckError
from xlhyper.notation.errors import NUM, FormulaError
from xlhyper.notation.mana_words import read_source
from xlhyper.odds import work
from xlhyper.odds.games import Going, KeepRule
from xlhyper.odds.mana import played
from xlhyper.odds.mana.costs import FIVE_COLORS, UNCAST, Colors, Cost, parse_cost
from xlhyper.odds.mana.library import Library, Question, Row, earliest_first
from xlhyper.odds.mana.player.dealing.cheap_mana import cheap_cost
from xlhyper.odds.mana.sources import Land

MOST_GAMES = 4 / 5  # on the play, and with the usual mulligans
SPLASH_DELAY, SPLASH_TURN = 2, 5  # a splash is wanted so many turns late, and no sooner than this


def library_of(deck: Deck, going: Going, keep: KeepRule | None) -> Library:
    """The deck's shuffled cards. With no `keep`, it has the usual mulligans."""
    for card in deck.library:
        try:
            if card.words and not card.source:
                read_source(card.words, "Mana")
        except FormulaError as error:
            raise DeckError(f"the mana of {quoted(card.name)} cannot be read: {error}") from None
    cards = deck.by_name().library  # so that the order of a list's lines changes no figure
    feeds = [card.printed.fed.feeding.signs for card in deck.cards if card.printed and card.printed.fed]
    rows = tuple(row_of(card) for card in cards if card.count)
    return Library(rows, going, deck.rules, keep, frozenset().union(*feeds))


def row_of(card: Card) -> Row:
    """A card as the mana engines take it."""
    is_cast = not (card.printed and card.from_card_data) or card.printed.cast_for(card.cost).is_cast
    return Row(card.count, card.source, card.name, card.traits | (set() if is_cast else {UNCAST}), card.cost_to_feed)


def has_cheap_mana(deck: Deck) -> bool:
    """Whether its usual mulligans count anything but lands."""
    return any(cheap_cost(card.source) for card in deck.library if card.count)


def too_few_others(size: int) -> FormulaError:
    """The error for changes that add more cards than can be taken out to make room."""
    return FormulaError(NUM, f"changes leaves too few other cards to take out, so name what goes to keep {size}")


def needs(cards: Iterable[Card]) -> Counter[str]:
    """The copies that cannot do without each color. A hybrid symbol can."""
    copies: Counter[str] = Counter()
    for card in cards:
        symbols = parse_cost(card.cost or "").paid.firm_symbols
        for (color,) in {symbol for symbol in symbols if len(symbol) == 1}:
            copies[color] += card.count
    return +copies  # without the colors that have none


def sources(deck: Deck) -> Counter[str]:
    """The library's lands that make each color."""
    made: Counter[str] = Counter()
    for card in deck.library:
        if isinstance(card.source, Land):
            made.update(dict.fromkeys(card.source.colors, card.count))
    return made


def paid_needs(spells: Iterable[Wanted]) -> Counter[str]:
    """The library's judged spells that cannot do without each color, at the costs that the deck pays."""
    judged = [spell for spell in spells if spell.judged and spell.card.zone == "main"]
    return needs(replace(spell.card, cost=str(spell.written)) for spell in judged)


def splashes(deck: Deck, spells: Sequence[Wanted]) -> Colors:
    """The colors that few spells need, and few lands make. No color of a commander is one.

    In a draft the lands have no say, or the best basics would follow from the first guess at them.
    """
    copies = sum(spell.copies for spell in spells if spell.card.zone == "main")
    needed = paid_needs(spells)
    made = sources(deck)
    commanders = needs(card for card in deck.cards if card.zone == "commander")
    few_need = [color for color in FIVE_COLORS if 0 < needed[color] <= SPLASH_SPELLS * copies]
    few_make = [color for color in few_need if deck.is_drafted or 0 < made[color] <= SPLASH_LANDS * deck.lands]
    return frozenset(few_make).difference(commanders)


def wanted_spells(deck: Deck, as_before: Iterable[Wanted] = ()) -> list[Wanted]:
    """Every card with a cost, in the deck's order, with the turn on which it is wanted.

    A spell that other cards make cheaper keeps its turn, if it is among those `as_before`.
    """
    turns = {spell.card: spell.turn for spell in as_before if spell.feeding}
    spells = [_when_fed(spell, deck, turns.get(spell.card)) for spell in judge(deck)]
    splashed = splashes(deck, spells)

    def later_if_splashed(spell: Wanted) -> Wanted:
        has_its_turn = spell.card.turn or spell.feeding or not spell.judged
        if has_its_turn or not any(symbol <= splashed for symbol in spell.cost.firm_symbols):
            return spell
        turn = max(spell.cost.on_curve + SPLASH_DELAY, SPLASH_TURN, spell.turn)
        why = f"{spell.why}; a splash" if spell.why else "a splash"
        return replace(spell, turn=turn, why=why, splashed=True)

    return [later_if_splashed(spell) for spell in spells]


def _when_fed(spell: Wanted, deck: Deck, known_turn: int | None) -> Wanted:
    """A spell that other cards make cheaper is wanted as soon as most games can pay for it."""
    if not spell.feeding or spell.card.turn or not spell.judged:
        return spell
    if known_turn:
        return spell.on_turn(known_turn)
    try:
        library = library_of(deck, (True,), None)
    except DeckError:  # it is raised again by any figure
        return spell
    return spell.on_turn(_first_turn_paid(library, spell.cost.only(library.asks), spell.turn))


@lru_cache(maxsize=256)
def _first_turn_paid(library: Library, cost: Cost, latest: int) -> int | None:
    """The first turn before `latest` on which most games pay a cost. None if there is none, or it is slow to tell."""
    turns = [turn for turn in range(max(1, len(cost.symbols)), latest) if lasts(library, turn)]
    with suppress(work.TooMuchWork), work.apart(most=work.MOST_PLAYED):
        return played.first_turn_paid(library, cost, turns, MOST_GAMES) if turns else None
    return None


def lasts(library: Library, turn: int) -> bool:
    """Whether there are cards to draw by that turn, from either seat."""
    return turn >= 1 and library.game.seen_by(turn, on_the_play=False) <= library.size


def measure_of(spells: Iterable[Wanted], library: Library) -> dict[Question, float]:
    """The one measure behind every verdict: how often the spells are on time, over their copies."""
    copies: Counter[Question] = Counter()
    for spell in spells:
        if spell.copies and lasts(library, spell.turn):
            copies[spell.question] += spell.copies
    return {question: copies[question] / copies.total() for question in sorted(copies, key=earliest_first)}
