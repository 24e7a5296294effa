"""The figures that a player of another game wants first: a headline, a few more at a glance, and each card's."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from xlhyper.analysis import questions
from xlhyper.analysis.chances import drawing
from xlhyper.analysis.labels import NO_BASICS, as_label, basics, tag_like
from xlhyper.analysis.report import Report
from xlhyper.analysis.sentences import joined
from xlhyper.lists.card_kinds import name_and_code
from xlhyper.lists.headings import is_card_type
from xlhyper.lists.model import Deck, DeckError
from xlhyper.notation.cells import as_sentence, percent
from xlhyper.notation.errors import FormulaError
from xlhyper.odds import hyper, work
from xlhyper.odds.games import BASIC, OTHER_GAME, Going

Rows = list[list[str | float]]

GLANCE_HEADS = ("What", "First", "Second", "Means")
CARD_TURNS = range(4)
PRIZE_HEADS = ("Any prized", "All prized", "Forced start")
EACH_CARD = ("Card", "Copies", *(f"Turn {turn}" for turn in CARD_TURNS), *PRIZE_HEADS, "Going second")
NONE = "–"

_FIRST: Going = (True,)
_SECOND: Going = (False,)
_ROLES = ("starter", "hand trap", "brick")  # in Yu-Gi-Oh!, which only the user can tell
_PLAYSET = 3  # in Yu-Gi-Oh!


class Glance(NamedTuple):
    """A row of figures, in words and as a goal."""

    what: str
    means: str
    goal: str
    turn: int = 0
    is_trouble: bool = False
    """Set where the row gives the chance of missing that goal."""


_POKEMON = (
    Glance("A lone Basic", "to start with, and no Bench", "basic=1"),
    Glance("A Supporter", "in the opening hand", "supporter"),
    Glance("A Supporter", "by the draw of turn 1", "supporter", 1),
    Glance("An Energy", "by the draw of turn 1", "energy", 1),
)
_INK = Glance("Ink to turn 5", "a card to ink on each turn", "inkable>=TURN", 5)
_UNINKABLES = Glance("Uninkables", "three or more in the opening hand", "uninkable<=2", is_trouble=True)
_FOR_A_CURVE = 4  # copies of one cost


def _chance(report: Report, goal: str, turn: int = 0, going: Going | None = None, keep: str = "none") -> float:
    work.start()
    settings = report.settings
    rules = settings.house_rules(report.deck.rules)
    return drawing.chance(report.pasted, goal, turn, going or settings.going, keep, None, None, house_rules=rules)


def _five_and_six(report: Report, goal: str) -> tuple[float, float]:
    """A goal's chance on the first turn of Yu-Gi-Oh!: in five cards going first, and in six going second."""
    return _chance(report, goal, 1, _FIRST), _chance(report, goal, 1, _SECOND)


# The headline


def headline(report: Report) -> list[str]:
    """Two sentences. A figure that an unknown card could change is refused, with that card's name."""
    deck = report.deck
    by_game = {"pokemon": _about_pokemon, "lorcana": _about_lorcana, "yugioh": _about_yugioh}
    if deck.game in by_game and deck.main >= report.rules.seen_by(questions.TURNS[-1], on_the_play=False):
        return by_game[deck.game](report)
    title = "another game" if deck.rules is OTHER_GAME else deck.rules.title
    return [as_sentence(f"This is a list for {title}"), "The Questions sheet has your odds."]


def _mulligan_rate(report: Report) -> float:
    labels = report.pasted.labels
    labels.check(BASIC)
    misses, deals = hyper.between(report.deck.main, labels.copies(BASIC), report.rules.hand_size, 0, 0)
    return misses / deals


def _about_pokemon(report: Report) -> list[str]:
    mulligan = percent(_mulligan_rate(report))
    in_all = basics(report.deck)
    if not in_all:
        return [NO_BASICS, ""]
    lone = percent(_chance(report, "basic=1"))
    return [
        f"With {in_all} Basics you mulligan {mulligan} of deals, and then have a lone Basic in {lone} of games.",
        "Beside each line is how often you start with that card, and how often a copy is prized.",
    ]


def _about_lorcana(report: Report) -> list[str]:
    inkable = report.pasted.labels.copies("inkable")
    ink = _percent(report, _INK, "none")
    clogged = _percent(report, _UNINKABLES, "none")
    opening = f"With {inkable} inkable cards, you ink every turn to turn 5 in {ink} of games."
    opening += f" {clogged} of hands have three uninkables or more."
    curve = _curve(report)
    if not curve:
        return [opening, ""]
    as_dealt = _percent(report, curve, "none")
    altered = _percent(report, curve, "best")
    return [opening, f"You draw {curve.means} in {as_dealt} of games. Altering your hand for that makes it {altered}."]


def _early_costs(report: Report) -> list[int]:
    """The costs from 1 to 3 of which a Lorcana deck has enough cards."""
    return [cost for cost in (1, 2, 3) if report.pasted.labels.copies(f"{cost}-drop") >= _FOR_A_CURVE]


def _curve(report: Report) -> Glance | None:
    costs = _early_costs(report)
    if not costs:
        return None
    goal = " AND ".join(f"{cost}-drop BY TURN {cost}" for cost in costs)
    turns = "turns" if len(costs) > 1 else "turn"
    return Glance("The curve", f"a play for {turns} {joined(list(map(str, costs)))}", goal, costs[-1])


def _lorcana_rows(report: Report) -> list[Glance]:
    drops = [Glance(f"A {cost}-drop", f"by turn {cost}", f"{cost}-drop", cost) for cost in _early_costs(report)]
    return [row for row in (_INK, _UNINKABLES, _curve(report), *drops) if row]


def _percent(report: Report, row: Glance, keep: str) -> str:
    chance = _chance(report, row.goal, row.turn, keep=keep)
    return percent(1 - chance if row.is_trouble else chance)


def _about_yugioh(report: Report) -> list[str]:
    deck, hand = report.deck, report.rules.hand_size
    starter = tag_like(deck, "starter")
    if starter:
        first, second = map(percent, _five_and_six(report, as_label(starter)))
        opening = f"You open a starter in {first} of games going first, and in {second} going second."
        return [opening, "Beside each line is that card's chance in five cards, and in six."]
    deals = [hyper.between(deck.main, _PLAYSET, cards, 1, _PLAYSET) for cards in (hand, hand + 1)]
    first, second = (percent(hits / hands) for hits, hands in deals)
    return [
        f"You open a card that you play three of in {first} of games going first, and in {second} going second.",
        "On Corrections, give cards the tag starter, hand trap or brick, and you get those odds too.",
    ]


# At a glance


def glance(report: Report) -> Rows:
    """A row of headings, and then the figures as text. Games with no table of cards have none."""
    deck = report.pasted.sound().deck
    if deck.game == "pokemon":
        rows: Rows = [["Setting up", "Chance", "", ""]]
        with suppress(FormulaError):  # the headline has the reason
            rows.append(["A mulligan", percent(_mulligan_rate(report)), "", "no Basic, so you deal again"])
        return rows + [_figures(report, row, can_alter=False) for row in _POKEMON]
    if deck.game == "lorcana":
        heads: list[str | float] = ["Drawing", "As dealt", "Altered", "Each is altered for it alone"]
        return [heads, *(_figures(report, row, can_alter=True) for row in _lorcana_rows(report))]
    if deck.game == "yugioh":
        return [["You open", "In five", "In six", ""], *(_opening(report, *row) for row in _to_open(deck))]
    return []


def _figures(report: Report, row: Glance, *, can_alter: bool) -> list[str | float]:
    """A row's chance as dealt and, in a game where a hand can be altered, with the best mulligan."""
    try:
        as_dealt = _percent(report, row, "none")
        altered = _percent(report, row, "best") if can_alter else ""
    except (FormulaError, DeckError):
        return [row.what, NONE, "", "see the notes"]
    return [row.what, as_dealt, altered, row.means]


def _to_open(deck: Deck) -> Iterator[tuple[str, str, str]]:
    """Words, a goal and a remark for each role that has its tag, and then for the kinds of card."""
    tags = {}
    for role in _ROLES:
        tag = tag_like(deck, role)
        if tag:
            tags[role] = as_label(tag)
    for role, tag in tags.items():
        yield f"A {role}", tag, "one or more"
    if "starter" in tags and "hand trap" in tags:
        yield "Both", f"DISTINCT({tags['starter']}, {tags['hand trap']})", "a starter, and a hand trap besides"
    for kind in ("Monster", "Spell", "Trap"):
        yield f"A {kind}", kind, "one or more"


def _opening(report: Report, what: str, goal: str, means: str) -> list[str | float]:
    try:
        return [what, *map(percent, _five_and_six(report, goal)), means]
    except (FormulaError, DeckError):
        return [what, NONE, "", "see the notes"]


# Each card


def each_card(report: Report) -> Rows:
    """Drawing each card with no mulligan. Pokémon also gets its prizes, and Yu-Gi-Oh! its tags and the sixth card."""
    deck = report.pasted.sound().deck
    if deck.is_magic:
        return []
    copies: Counter[str] = Counter()
    for card in deck.library:  # artworks of one card are one row
        name = name_and_code(card.name)[0] if card.kind else card.name
        copies[name] += card.count
    rows = [[name, count, *_of_a_card(report, name)] for name, count in copies.items() if count]
    if deck.game == "yugioh":
        tags = [(tag, count) for tag, count in deck.copies_by_tag.most_common() if count and not is_card_type(tag)]
        rows = [[f"Tagged {tag}", count, *_of_a_card(report, tag)] for tag, count in tags] + rows
    return rows


def _of_a_card(report: Report, name: str) -> list[str | float]:
    """The cells of a card's row that follow Copies."""
    label = as_label(name)
    chances = report.answer(label, "none").chances[: len(CARD_TURNS)]
    cells: list[str | float] = ["" if chance is None else chance for chance in chances]
    with suppress(FormulaError, DeckError):
        if report.deck.game == "pokemon":
            cells += _setting_up(report, name)
        if report.deck.game == "yugioh":
            no_prizes = [""] * len(PRIZE_HEADS)
            cells += [*no_prizes, _chance(report, label, 1, _SECOND)]
    return cells


def _setting_up(report: Report, name: str) -> list[str | float]:
    """How often a copy is prized, how often all are, and how often it is the only kind of Basic in the hand."""
    label = as_label(name)
    labels = report.pasted.labels
    copies = labels.copies_named(name)
    any_prized = _chance(report, f"PRIZED({label})")
    all_prized: str | float = NONE
    if copies <= report.rules.prizes:
        all_prized = _chance(report, f"PRIZED({label})>={copies}")
    forced_start: str | float = NONE
    if labels.all_have(name, BASIC):
        most_held = min(copies, report.rules.hand_size)
        ways = [f"(basic={held} AND {label}={held})" for held in range(1, most_held + 1)]
        forced_start = _chance(report, " OR ".join(ways))
    return [any_prized, all_prized, forced_start]


def beside_its_line(report: Report, name: str) -> list[str]:
    """A card's own figures, in a few words."""
    label = as_label(name)
    with suppress(FormulaError, DeckError):
        if report.deck.game == "pokemon":
            opener = _chance(report, label)
            prized = _chance(report, f"PRIZED({label})")
            return [f"opener {percent(opener)}", f"prized {percent(prized)}"]
        if report.deck.game == "yugioh":
            five, six = _five_and_six(report, label)
            return [f"{percent(five)} in five", f"{percent(six)} in six"]
    return []
