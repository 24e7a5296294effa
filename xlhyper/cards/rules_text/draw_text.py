"""Reading card draw that comes at once."""

import re

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import FREE
from xlhyper.cards.rules_text.wording import NUMBER, NUMBERS, kinds_named
from xlhyper.odds.mana.spells import CardDraw

# It must start a sentence, or follow a step that always happens.
_DRAWS = re.compile(
    rf"(?:^|\. |^(?:[Ss]cry|[Ss]urveil) \d, then |^[Mm]ill \w+ cards?, then |^[Yy]ou (?:gain|lose) \d life and |^Then )"
    rf"(?:[Yy]ou |Then )?(?:[Dd]raw|Target player draws) ({NUMBER}) cards?(?=\.|, then | and )"
)
_LOOKS = re.compile(rf"(?:^|\. )(?:[Ll]ook at|[Rr]eveal) the top ({NUMBER}) cards of your library")
_TAKES_ANY = re.compile(r"\. Put (one|two) of (?:them|those cards) into your hand")
_TAKES_SOME = re.compile(r"\. You may (?:reveal|put) an? ([^.]*?) card from among them (?:and put it )?into your hand")
_SCRIES = re.compile(r"(?:^|\. )(?:[Ss]cry|[Ss]urveil) (\d)")
_PUTS_BACK = re.compile(rf"then put ({NUMBER}) cards? from your hand on")
_DISCARDS = re.compile(rf"\b[Dd]iscards? ({NUMBER}) cards?\b(?! at random)")
_LOSES_THE_HAND = re.compile(r"[Ss]huffles? (?:your|their|the cards)[^.]*hand|[Dd]iscards? (?:your|their) hand")


def read_draw(effect: str) -> tuple[CardDraw, list[Caveat]] | None:
    """The card draw of an effect, with no cost, and its caveats. Scry 1 and a card is 1 of 2."""
    looks = _LOOKS.search(effect)
    seen = NUMBERS[looks[1]] if looks else 0
    takes_any = _TAKES_ANY.match(effect, looks.end()) if looks else None
    if takes_any:
        taken = NUMBERS[takes_any[1]]
        its_caveats = [caveats.SEES_MORE] if "You may play" in effect else []
        return CardDraw(FREE, taken, max(seen, taken)), its_caveats
    takes_some = _TAKES_SOME.match(effect, looks.end()) if looks else None
    if takes_some:
        kinds = kinds_named(takes_some[1]) if re.search(r"\b(?:land|permanent|colorless)$", takes_some[1]) else None
        return (CardDraw(FREE, 1, seen, takes_only=kinds), []) if kinds else None
    draws = _DRAWS.search(effect)
    if not draws or _LOSES_THE_HAND.search(effect):
        return None
    cards = NUMBERS[draws[1]]
    after = effect[draws.end() :]
    if back := _PUTS_BACK.search(after):
        kept = cards - NUMBERS[back[1]]
        return (CardDraw(FREE, kept, cards), [caveats.SEES_MORE]) if kept > 0 else None
    discards = _DISCARDS.search(after)
    if not discards and re.search(r"(?<!opponent )\b[Dd]iscard\b", after.partition("you may discard")[0]):
        return None
    scries = _SCRIES.search(effect[: draws.end()])
    scried = int(scries[1]) if scries else 0
    seen_first = seen if looks and looks.start() < draws.start() else 0
    may_shuffle = seen_first and "may shuffle" in effect
    sees_more = may_shuffle or re.search(r"\b(?:[Ss]cry|[Ss]urveil) |discard [^.]* unless", after)
    seen = max(seen_first, cards + scried)
    draw = CardDraw(FREE, cards, seen, discards=NUMBERS[discards[1]] if discards else 0)
    return draw, [caveats.SEES_MORE] if sees_more else []
