"""What players ask of a list: the usual questions, a goal of their own, and a hand."""

from xlhyper.analysis import questions, sentences
from xlhyper.analysis.chances import casting, hands
from xlhyper.analysis.judging.deck_colors import color_words
from xlhyper.analysis.judging.spells import needs
from xlhyper.analysis.labels import as_label, tag_like
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Report
from xlhyper.cards.names import loose_key
from xlhyper.lists.card_kinds import labels_of
from xlhyper.lists.headings import group_key, is_card_type
from xlhyper.notation import queries
from xlhyper.notation.labels import normal
from xlhyper.odds.games import BASIC
from xlhyper.odds.mana.costs import spelled

TURN_HEADS = tuple(f"Turn {turn}" for turn in questions.TURNS)

_EARLY_PLAYS = {"A two-drop": "2-drop", "A two-drop and a three-drop": "2-drop AND 3-drop"}
_BY_GAME = {
    "pokemon": {"A Supporter": "supporter", "An Energy": "energy", "Two Basics or more": "basic>=2"},
    "yugioh": {
        "A starter": "starter",
        "A starter and a hand trap": "DISTINCT(starter, hand trap)",
        "A hand trap": "hand trap",
        "No brick": "brick=0",
        "A Monster": "monster",
    },
    "lorcana": {
        "Ink on every turn so far": "inkable>=TURN",
        "Two uninkables at most": "uninkable<=2",
        "A two-drop": "2-drop",
        "A two-drop and a three-drop on time": "2-drop BY TURN 2 AND 3-drop BY TURN 3",
    },
    "onepiece": {"A searcher": "searcher", "Two counters": "counter>=2"},
}
_WORTH_ASKING = 4 / 60  # of the library
_IN_NEARLY_EVERY_HAND = ("pokemon", "trainer", BASIC, "inkable", "uninkable")


def usual(report: Report) -> Rows:
    """Each question that fits the deck, in words and as a goal. One that needs a tag which no card has asks for it."""
    pasted = report.pasted.sound()
    deck = pasted.deck
    asked = _about_mana(pasted) if deck.is_magic else dict(_BY_GAME.get(deck.game, _EARLY_PLAYS))
    taken = {group_key(goal.removesuffix("=0")) for goal in asked.values()}
    asked |= {f"A card tagged {tag}": as_label(tag) for tag in _telling_tags(pasted) if group_key(tag) not in taken}
    if deck.is_magic:
        return [[words, goal] for words, goal in asked.items()]
    rows = [_with_own_tags(pasted, words, goal) for words, goal in asked.items()]
    return sorted(rows, key=lambda row: not row[1])  # those that have an answer come first


def _with_own_tags(pasted: Pasted, words: str, goal: str) -> list[str | float]:
    """A question with its tags as the list spells them, or with the one that no card has yet."""
    deck = pasted.deck
    for label in queries.labels_asked(goal, deck.rules):
        if pasted.labels.copies(label) or label in map(normal, labels_of(deck.game)):
            continue
        own = tag_like(deck, label)
        if not own:
            return [words, "", f"Give those cards the tag {label}."]
        goal = goal.replace(label, as_label(own))
    return [words, goal]


def _about_mana(pasted: Pasted) -> dict[str, str]:
    """The questions for a Magic list, each with its goal."""
    deck, labels = pasted.deck, pasted.labels
    asked = {}
    turns = casting.curve(labels)
    if turns:
        asked[sentences.curving_out(turns)] = casting.curve_goal(turns)
    sources = [f"{color_words(frozenset(color))} source" for color in spelled(needs(deck.played))]
    sources = [label for label in sources if labels.copies(label)]
    if len(sources) == 2:  # more colors take seconds to count, or cannot be counted
        asked["Draw lands of both your colors"] = " AND ".join(sources)
    for label, words in (("ramp", "Draw some ramp"), ("draw", "Draw some cheap card draw")):
        if labels.copies(label) >= _WORTH_ASKING * deck.main:
            asked[words] = label
    return asked


def _telling_tags(pasted: Pasted) -> list[str]:
    """The tags worth a question, with the most cards first. A heading such as Creatures makes a dull one."""
    copies = pasted.deck.copies_by_tag
    tags = [tag for tag, count in copies.most_common() if count and loose_key(tag) not in _IN_NEARLY_EVERY_HAND]
    return [tag for tag in tags if not (pasted.deck.is_magic and is_card_type(tag))]


def goal(report: Report, asked: str) -> Rows:
    """One row for a goal of the user's own: its chance on each turn, a note, and its key turn in words."""
    report.pasted.sound()
    answer = report.answer(asked)
    turn = answer.turn_told(report.rules)
    if turn is None:
        no_chances = [""] * len(TURN_HEADS)
        return [[*no_chances, answer.note]]
    told = f"{questions.when(turn, report.settings, report.rules)}, {answer.in_words(turn)}"
    chances: list[str | float] = ["–" if chance is None else chance for chance in answer.chances]
    return [[*chances, answer.note, told]]


def hand(report: Report) -> Rows:
    """The size of the hand that was kept, in words."""
    deck = report.pasted.sound().deck
    return [[hands.size_in_words(deck, report.hand_kept, report.settings.going, report.rules)]]
