"""`LIST_TRADES` on the 60 tournament winners that have no commander.

A list is spoiled by cutting its two most played duals to one copy each, with basics of its lesser color in their place.
A dual is a land that makes or fetches two or more of the deck's colors, of which it has two copies or more. The lesser
color is the one that the fewest of its spells need, of those that the duals make. It is mended if the advice,
followed once, brings the average back to within 1.5 points of the list as it won.

Each of 12 strong draft decks is given without its basics, and the advice is set beside those that its player chose.

The losses are to wrong colors and tapped lands, on the play. They are also taken for 12 Commander precons and those
draft decks. A deck is graded beside those of its own kind. The 60-card lists include the Pauper ones, since a list
seldom names its format.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import median, quantiles

import xlhyper
from benchmarks import decks
from benchmarks.measuring import Line, skipped
from xlhyper.analysis.advice import peers
from xlhyper.analysis.chances import castability
from xlhyper.analysis.judging.spells import library_of, measure_of, needs, wanted_spells
from xlhyper.cards.printed import BASIC_COLORS, basic_land
from xlhyper.decks import Deck, parse_deck, with_card_data
from xlhyper.lists.changes import changed
from xlhyper.odds.mana.costs import FIVE_COLORS

SOUND, MENDED, NEAR = 54, 0.85, 0.015


def measure() -> Iterator[Line]:
    if not decks.SHARED.is_dir():
        yield skipped("Every row", decks.OUTSIDE_DATA, "")
        return
    lists = {name: _known(parse_deck(text.encode(), name)) for name, text in decks.winners().items()}
    advice = [(deck, trades(deck)) for deck in lists.values()]
    sound = sum(not rows for _, rows in advice)
    yield Line("Lists whose lands are left alone", f"{sound} of {len(lists)}", f"{SOUND}", sound >= SOUND)
    new = [row for deck, rows in advice for row in rows if not basic_land(row[1]) and row[1] not in _names(deck)]
    yield Line("Lands that come in, and are neither basic nor in the list", f"{len(new)}", "0", not new)
    shortfalls = [shortfall(deck, cut) for deck in lists.values() if (cut := spoiled(deck))]
    mended = sum(short <= NEAR for short in shortfalls)
    result = f"{mended} of {len(shortfalls)}: {mended / len(shortfalls):.0%}"
    yield Line("Spoiled lists that one call mends", result, f"{MENDED:.0%}", mended >= MENDED * len(shortfalls))
    yield _draft_basics()
    yield from _losses(lists)


def _draft_basics() -> Line:
    misses = []
    for text in decks.lists_in("drafts").values():
        library = _known(parse_deck(text.encode(), "")).library
        own = Counter({card.name: card.count for card in library if basic_land(card.name)})
        rest = [f"{card.count} {card.name}" for card in library if card.name not in own]
        added = Counter({into: copies for out, into, copies, *_ in trades(rest) if not out})
        misses.append((own - added).total())
    near = sum(miss <= 1 for miss in misses)
    result = f"{near} of {len(misses)}, and {misses.count(0)} exactly"
    return Line("Draft decks that get their own basics, to within one", result, "80%", near >= 0.8 * len(misses))


def _losses(winners: dict[str, Deck]) -> Iterator[Line]:
    others = decks.lists_in("precons") | decks.lists_in("drafts")
    pauper = [deck.played_as("pauper") for name, deck in winners.items() if "pauper" in name]
    losses = defaultdict(list)
    for deck in (*winners.values(), *pauper, *(_known(parse_deck(text.encode(), "")) for text in others.values())):
        losses[peers.peers_of(deck, wanted_spells(deck))].append(_loss(deck))
    for kind in (*peers.BY_COLORS, peers.PAUPER, peers.PRECONS, peers.DRAFTS):
        usual, high = median(losses[kind]), quantiles(losses[kind], n=10, method="inclusive")[-1]
        result = f"median {100 * usual:.1f}, nine in ten under {100 * high:.1f}"
        is_held = abs(usual - kind.usual) < 0.002 and abs(high - kind.high) < 0.002
        yield Line(f"{kind.words} ({len(losses[kind])}): points lost", result, "as the package has them", is_held)


def _known(deck: Deck) -> Deck:
    return with_card_data(replace(deck, warnings=()), offline=True)


def _names(deck: Deck) -> set[str]:
    return {card.name for card in deck.cards}


def trades(deck: Deck | list[str]) -> list[list[str | float]]:
    return [row for row in xlhyper.list_trades(deck)[1:] if row[2]]


def spoiled(deck: Deck) -> Deck | None:
    needed = needs(spell.card for spell in wanted_spells(deck) if spell.copies)
    colors = set(FIVE_COLORS).intersection(needed)
    duals = [card for card in deck.library if card.land and card.count > 1 and len(colors & set(card.produces)) > 1]
    if len(duals := sorted(duals, key=lambda card: -card.count)[:2]) < 2:
        return None
    lesser = min(sorted(colors.intersection(duals[0].produces + duals[1].produces)), key=needed.__getitem__)
    basic = next(name for name, color in BASIC_COLORS.items() if color == lesser)
    cuts = [(1 - card.count, card.name) for card in duals]
    return _known(changed(deck, [*cuts, (-sum(copies for copies, _ in cuts), basic)]))


def shortfall(deck: Deck, cut: Deck) -> float:
    steps = [step for out, into, copies, *_ in trades(cut) for step in ((-copies, out), (copies, into))]
    return xlhyper.list_castable(deck) - xlhyper.list_castable(_known(changed(cut, steps)))


def _loss(deck: Deck) -> float:
    library = library_of(deck, (True,), deck.rules.keep)
    weights = measure_of(wanted_spells(deck), library)
    timings = castability.split(library, list(weights))
    return sum(weight * (timings[q].wrong_colors + timings[q].tapped_lands) for q, weight in weights.items())
