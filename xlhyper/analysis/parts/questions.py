"""What the players of each game usually ask of a list."""

from xlhyper.analysis import sentences
from xlhyper.analysis.chances import casting
from xlhyper.analysis.parts.reading import Rows
from xlhyper.analysis.pasted import Pasted
from xlhyper.notation import queries

MOST = 4

_EARLY_PLAYS = {"A two-drop": "2-drop", "A two-drop and a three-drop": "2-drop AND 3-drop"}
_BY_GAME = {
    "pokemon": {"Two Basics or more": "basic>=2", "A Supporter": "supporter"},
    "yugioh": {"A starter": "starter", "A starter and a hand trap": "starter AND hand trap"},
    "lorcana": {"Three cards to ink": "inkable>=3", "A two-drop": "2-drop"},
    "onepiece": {"A searcher": "searcher", "Two counters": "counter>=2"},
}


def usual(pasted: Pasted) -> Rows:
    """Each in words and as a goal. One that needs a tag which no card has asks for it."""
    deck, rows = pasted.deck, []
    if deck.is_magic:
        asked = {f"Cast {card.name}": f"CAST({_label(card.name)})" for card in deck.played if card.zone == "commander"}
        if turns := casting.curve(pasted.labels):
            asked[f"Curve out, with {sentences.curve_in_short(turns)}"] = casting.curve_goal(turns)
    else:
        asked = dict(_BY_GAME.get(deck.game, _EARLY_PLAYS))
    # Basic lands and Energy come in greater numbers, and are seldom the card that one hopes for.
    cards = [card for card in deck.library if not card.land and card.count <= 4]
    first, second = [*(card.name for card in sorted(cards, key=lambda card: -card.count)), "", ""][:2]
    draw = "Draw" if any(card.count > 1 for card in cards) else "Draw, for example,"
    asked |= {f"{draw} {first}": _label(first)} if first else {}
    asked |= {f"{draw} {first} and {second}": f"{_label(first)} AND {_label(second)}"} if second else {}
    asked |= {"Two to four lands": "land>=2 AND land<=4"} if deck.is_magic else {}
    for words, goal in list(asked.items())[:MOST]:
        labels = [] if deck.is_magic else queries.labels_asked(goal, deck.rules)
        lacking = next((label for label in labels if not pasted.labels.copies(label)), "")
        rows.append([words, "", f"Give those cards the tag {lacking} on the Deck sheet."] if lacking else [words, goal])
    return [list(row) for row in rows]


def _label(name: str) -> str:
    return f"[{name.replace(']', ']]')}]"
