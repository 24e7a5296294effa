"""A report in sentences, for the sheets and the console alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil

from xlhyper.analysis.advice.climb import Refusal
from xlhyper.analysis.advice.draft_basics import DECK_SIZE, SplashCost, lacks_its_basics
from xlhyper.analysis.advice.peers import peers_of
from xlhyper.analysis.advice.trades import Trades
from xlhyper.analysis.judging.deck_colors import color_words, sources_to_bring_in
from xlhyper.analysis.judging.gaps import central_gaps, gaps_that_stop_trades
from xlhyper.analysis.judging.spells import splashes
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.report import Report
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.cards.names import front_face, listed, quoted
from xlhyper.lists.model import PLAYED, Card, Deck
from xlhyper.notation.cells import percent
from xlhyper.odds.games import Game
from xlhyper.odds.mana.costs import COLOR_NAMES, Colors, spelled
from xlhyper.odds.mana.figures import Figure

_FEW_LANDS = 0.2  # of the library. Such a deck keeps hands for other cards
NO_SPELLS = "No card in the deck has a cost that is judged."


def what_to_change(report: Report) -> str:
    """The whole change, or why there is none."""
    trades, average = report.trades, report.average
    if unknown_cards(report.deck):
        return "There is no advice until every card is known."
    if not (trades and average):
        return NO_SPELLS
    if not (trades.swaps or trades.filling):
        return no_change(report.deck, report.spells)
    if not trades.filling:
        return f"Take out {_swapped(trades)}: {_becomes(average, trades)}."
    added = _with_copies(Counter(trades.filling.copies).elements())
    then = f". Then take out {_swapped(trades)}" if trades.swaps else ""
    on_time = trades.on_time(average.value)[-1]
    return f"Add {added}{then}: your average spell is then on time in {on_time:.1%} of games."


def _swapped(trades: Trades) -> str:
    outs = _with_copies(swap.out for swap in trades.swaps)
    ins = _with_copies(swap.into.name for swap in trades.swaps)
    return f"{outs}, and put in {ins}"


def _with_copies(names: Iterable[str]) -> str:
    """Names with their counts, as in "2 Forest and 1 Island"."""
    return joined([f"{copies} {name}" for name, copies in Counter(names).items()])


def in_short(report: Report) -> str:
    """The change by its number of lands, for where they are named elsewhere."""
    trades, average = report.trades, report.average
    if not (trades and trades.swaps and average) or trades.filling:
        return what_to_change(report)
    lands = "land" if len(trades.swaps) == 1 else "lands"
    return f"Change {len(trades.swaps)} {lands}: {_becomes(average, trades)}."


def _becomes(average: Figure, trades: Trades) -> str:
    return f"{average.value:.1%} becomes {trades.on_time(average.value)[-1]:.1%}"


def no_change(deck: Deck, spells: Sequence[Wanted]) -> str:
    """What to say when no swap is worth making."""
    uncounted = _names(gaps_that_stop_trades(deck))
    if uncounted:
        return f"There is no advice on lands, as much of the mana of {uncounted} is not counted."
    missing = sources_to_bring_in(deck, spells)
    if missing:
        colors = color_words(frozenset().union(*missing))
        return f"No swap can bring in {colors} mana, so add lands that make it."
    lacking = listed(_lacking(deck, spells), most=3)
    if lacking:
        return f"Your lands are sound, unless you need them to pay for {lacking}."
    return "Your lands are sound."


def about_the_trades(report: Report) -> list[str]:
    """What to know of the lands that come in, and an answer for each wish that the change does not meet."""
    trades = report.trades
    lines = [*about_life(report), *about_the_splash(report)]
    if trades:
        lines += [f"{refusal.name}: {why_refused(refusal, trades)}." for refusal in trades.refusals]
    return lines + [f"{quoted(text)} was passed over: {fault}." for text, fault in report.wishes.faults]


def about_life(report: Report) -> list[str]:
    """A sentence on the lands that come in and cost life, if any do."""
    swaps = report.trades.swaps if report.trades else ()
    painful = list(dict.fromkeys(swap.into.name for swap in swaps if swap.costs_life))
    if not painful:
        return []
    costs = "costs" if len(painful) == 1 else "cost"
    return [f"{joined(painful)} {costs} life, which these figures do not count."]


def about_the_splash(report: Report) -> list[str]:
    """What a drafted deck's splash costs it, with the basics that the advice ends on."""
    splash = report.trades.splash if report.trades else None
    return [splash_cost(splash)] if splash else []


def splash_cost(splash: SplashCost) -> str:
    colors = joined([COLOR_NAMES[color] for color in spelled(splash.colors)])
    return f"Splashing {colors} costs your other spells {100 * max(0, splash.loss.value):.1f} points."


def why_refused(refusal: Refusal, trades: Trades) -> str:
    """Why a land that the user wanted tried stays out."""
    if not refusal.best:
        return "You have all the copies that you may play" if refusal.is_full else "No land may go out for it"
    gain = 100 * refusal.best.gain.value
    margin = 100 * refusal.best.gain.margin
    points = f"{gain:+.2f} points (±{margin:.2f})" if margin else f"{gain:+.2f} points"
    trade = "a trade after these" if trades.swaps else "a trade"
    return f"Not worth {trade}, at {points} in place of one {refusal.best.out}"


def headline(report: Report) -> str:
    """How often the spells are on time. A commander's own chance comes first."""
    average = report.average
    assert average
    if lacks_its_basics(report.deck):
        return f"Your {report.deck.main - report.deck.lands} spells need more lands, to make a deck of {DECK_SIZE}."
    words = f"Your average spell is on time in {share(average)} of games."
    if report.commanders:
        commander = report.commanders[0]
        figure = report.chance_of(commander)
        words = (
            f"{front_face(commander.card.name)} is on time, on turn {commander.turn}, in {share(figure)} of games, "
            f"and your average spell in {percent(average.value)}."
        )
    return f"{words} That is too low: see the notes." if far_too_low(report.deck) else words


def share(figure: Figure) -> str:
    """A chance as a percentage, with its margin if it was sampled."""
    if not figure.margin:
        return percent(figure.value)
    return f"{percent(figure.value)} (±{max(0.1, 100 * figure.margin):.1f})"


def verdict(report: Report) -> list[str]:
    """What colors and tapped lands cost the deck, and then what they cost its kind."""
    if lacks_its_basics(report.deck):
        return [headline(report), ""]
    timing = report.average_timing
    peers = peers_of(report.deck, report.spells)
    if timing is None or unknown_cards(report.deck) or central_gaps(report.deck):
        return []
    loss = timing.loss
    cost = f"colors and tapped lands cost you {100 * abs(loss):.1f} points."
    if not peers:
        return [cost.capitalize(), ""]
    beside = f"{peers.words} lose about {100 * peers.usual:.0f}, and nine in ten under {ceil(100 * peers.high)}."
    grade = peers.grade(loss)
    # Lands that no swap can better are called sound. Their loss is then the price of the deck, and no fault.
    if grade == "poor" and not (report.trades and report.trades.swaps):
        return [cost.capitalize(), beside]
    return [f"Your mana is {grade}: {cost}", beside]


def rules_in_force(rules: Game) -> str:
    """A sentence on the rules that differ between the formats of Magic. Other games get none."""
    if not rules.is_magic:
        return ""
    mulligan = "one free mulligan" if rules.free_mulligans else "no free mulligan"
    draw = "no draw on turn 1 if you start" if rules.drawless(on_the_play=True) else "everyone draws on turn 1"
    return f"{rules.title} rules: {mulligan}, and {draw}."


def ask_for_the_commander(deck: Deck) -> str:
    is_missing = deck.rules.has_commander and not deck.commanders
    return 'Which card is your commander? Put it under a line "Commander".' if is_missing else ""


def totals(deck: Deck) -> str:
    counts = {"cards in the library": deck.main, "lands": deck.lands, "in the sideboard": deck.sideboard}
    parts = [f"{count} {what}" for what, count in counts.items() if count]
    parts += [f"commander {card.name}" for card in deck.cards if card.zone == "commander" and card.count]
    return ", ".join(parts)


def warnings(deck: Deck, spells: Sequence[Wanted]) -> list[str]:
    """What to know before trusting the figures."""
    if lacks_its_basics(deck):  # which the headline says
        return []
    return list(filter(None, (missing_colors(deck, spells), far_too_low(deck))))


def missing_colors(deck: Deck, spells: Sequence[Wanted]) -> str:
    """A warning on the colors that the deck's spells need and that no land makes, if there are any."""
    lacking = _lacking(deck, spells)
    if not lacking:
        return ""
    words = color_words(frozenset().union(*lacking.values()))
    return f"No land makes {words} mana, which is needed for {listed(lacking, most=3)}."


def _lacking(deck: Deck, spells: Sequence[Wanted]) -> dict[str, Colors]:
    """The colors that no land makes, by the name of each spell that needs some. The most played come first."""
    lacking = (spell for spell in spells if spell.lacks and spell.card in deck.played)
    return {spell.card.name: spell.lacks for spell in sorted(lacking, key=_most_played)}


def _most_played(spell: Wanted) -> tuple[int, str]:
    return -spell.card.count, spell.card.name


def far_too_low(deck: Deck) -> str:
    """A warning to stand beside the headline, if much of the deck's mana is not counted."""
    lands = deck.lands
    if 0 < lands < _FEW_LANDS * deck.main and not unknown_cards(deck):
        return f"These figures are too low: with only {lands} lands, many hands are thrown back that you would keep."
    uncounted = _names(central_gaps(deck))
    return f"These figures are too low: much of the mana of {uncounted} is not counted." if uncounted else ""


def _names(cards: Iterable[Card]) -> str:
    return listed((card.name for card in cards), most=3)


def about_each_spell(spells: Sequence[Wanted]) -> list[str]:
    """A line for each spell of the deck that is not simply cast on curve, or for those that share a reason."""
    names: dict[str, list[str]] = {}
    for spell in spells:
        if spell.why and spell.card.count and spell.card.zone in PLAYED:
            how = f"Judged at {spell.cost} on turn {spell.turn}" if spell.judged else "Not judged"
            names.setdefault(f"{how} ({spell.why})", []).append(spell.card.name)
    return [f"{how}: {listed(cards, most=len(cards))}." for how, cards in sorted(names.items())]


def curving_out(turns: Sequence[int]) -> str:
    return f"Curve out on turns {joined(list(map(str, turns)))}"


def about_splashes(deck: Deck, spells: Sequence[Wanted]) -> str:
    """A sentence on the spells that are judged on a later turn, as their color looks like a splash."""
    late = [spell for spell in spells if spell.splashed and spell.copies]
    if not late:
        return ""
    colors = [COLOR_NAMES[color] for color in spelled(splashes(deck, spells))]
    look = "looks like a splash" if len(colors) == 1 else "look like splashes"
    turns = listed((f"{spell.card.name} on turn {spell.turn}" for spell in late), most=2)
    return f"{joined(colors).capitalize()} {look}, so a later turn was inferred: {turns}."


def joined(words: list[str]) -> str:
    """Words as a list in a sentence: "1, 2 and 3"."""
    all_but_last = ", ".join(words[:-1])
    return " and ".join(filter(None, (all_but_last, words[-1])))
