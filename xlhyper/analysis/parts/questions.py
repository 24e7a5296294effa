"""What players ask of a list: the usual questions, a goal of their own, a hand, and each card."""

from xlhyper.analysis import questions, sentences
from xlhyper.analysis.chances import casting, hands, prizes
from xlhyper.analysis.judging.deck_colors import color_words
from xlhyper.analysis.judging.spells import needs
from xlhyper.analysis.labels import as_label, basics
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Report
from xlhyper.cards.names import loose_key
from xlhyper.lists.headings import is_card_type
from xlhyper.notation import queries
from xlhyper.odds.games import BASIC
from xlhyper.odds.mana.costs import spelled

TURN_HEADS = tuple(f"Turn {turn}" for turn in questions.TURNS)
PRIZE_HEADS = ("Any prized", "All prized", "Forced start")
CARD_TURNS = range(4)
EACH_CARD = ("Card", "Copies", *TURN_HEADS[: len(CARD_TURNS)], *PRIZE_HEADS)

_EARLY_PLAYS = {"A two-drop": "2-drop", "A two-drop and a three-drop": "2-drop AND 3-drop"}
_BY_GAME = {
    "pokemon": {"Two Basics or more": "basic>=2", "A Supporter": "supporter"},
    "yugioh": {"A starter": "starter", "A starter and a hand trap": "starter AND hand trap"},
    "lorcana": {"Three cards to ink": "inkable>=3", "A two-drop": "2-drop"},
    "onepiece": {"A searcher": "searcher", "Two counters": "counter>=2"},
}
_WORTH_ASKING = 4 / 60  # of the library
_IN_NEARLY_EVERY_HAND = ("pokemon", "trainer", BASIC)


def usual(report: Report) -> Rows:
    """Each question that fits the deck, in words and as a goal. One that needs a tag which no card has asks for it."""
    pasted = report.pasted.sound()
    deck = pasted.deck
    asked = _about_mana(pasted) if deck.is_magic else dict(_BY_GAME.get(deck.game, _EARLY_PLAYS))
    taken = set(map(loose_key, asked.values()))
    asked |= {f"A card tagged {tag}": as_label(tag) for tag in _telling_tags(pasted) if loose_key(tag) not in taken}
    rows: Rows = []
    for words, goal in asked.items():
        labels = [] if deck.is_magic else queries.labels_asked(goal, deck.rules)
        lacking = [label for label in labels if not pasted.labels.copies(label)]
        rows.append([words, "", f"Give those cards the tag {lacking[0]}."] if lacking else [words, goal])
    return rows


def _about_mana(pasted: Pasted) -> dict[str, str]:
    deck, labels, asked = pasted.deck, pasted.labels, {}
    if turns := casting.curve(labels):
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
    report.pasted.sound()
    answer = report.answer(asked)
    turn = answer.turn_told
    if turn is None:
        return [[*[""] * len(TURN_HEADS), answer.note]]
    told = f"{questions.when(turn, report.settings)}, {answer.in_words(turn)}"
    return [[*("–" if chance is None else chance for chance in answer.chances), answer.note, told]]


def hand(report: Report) -> Rows:
    deck, settings = report.pasted.sound().deck, report.settings
    return [[hands.size_in_words(deck, report.hand_kept, settings.going, report.rules)]]


def each_card(report: Report) -> Rows:
    """For a game other than Magic: drawing each card with no mulligan, and in Pokémon, finding it among the prizes."""
    deck = report.pasted.sound().deck
    if deck.is_magic:
        return []
    game = report.rules
    can_set_up = basics(deck) and deck.main >= game.hand_size + game.prizes
    rows: Rows = []
    for card in deck.library:
        if card.count:
            chances = report.answer(as_label(card.name), "none").chances[: len(CARD_TURNS)]
            rows.append([card.name, card.count, *("" if chance is None else chance for chance in chances)])
            if can_set_up:
                rows[-1] += ["–" if chance is None else chance for chance in prizes.of(card, deck, game)]
    return rows
