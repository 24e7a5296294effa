"""The decks that do not win by casting spells on curve. A score of mana spent says nothing of their hands."""

from collections.abc import Iterator

from xlhyper.analysis.judging.wanted import Shortcut
from xlhyper.analysis.keeping.mulligans import mulligans_of
from xlhyper.analysis.keeping.scoring import ScoredDeck
from xlhyper.cards.mana_base import URZAS
from xlhyper.lists.model import Card
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Ritual, Treasures

# Each is for 60 cards, and is scaled to the library.
_PUT_INTO_PLAY = 3
_ONE_SHOT_MANA = 8
_URZAS_LANDS = 9
_FEWEST_SPELLS = 20

_MOST_THROWN_BACK = 0.4  # of sevens, where no mulligan is free


def why_no_verdict(deck: ScoredDeck) -> str:
    """Two sentences on why this deck's hands get no verdict, and what to do. Nothing if they get one."""
    reason = next(_reasons(deck), None)
    if not reason:
        return ""
    return f"This deck does not seem to win by casting spells on curve: {reason}. Ask for what it needs as a goal."


def _reasons(deck: ScoredDeck) -> Iterator[str]:
    """Each reason to think that a deck does not win on curve. Those that take games to tell come last."""
    scale = len(deck.cards) / 60
    put_into_play = sum(spell.card.count for spell in deck.spells if spell.shortcut is Shortcut.PUT_INTO_PLAY)
    if put_into_play >= _PUT_INTO_PLAY * scale:
        yield f"other cards put {put_into_play} of its spells into play"
    one_shot = [card for card in deck.cards if _is_one_shot_mana(card)]
    if len(one_shot) >= _ONE_SHOT_MANA * scale:
        yield f"{len(one_shot)} of its cards are one-shot mana"
    urzas = [card for card in deck.cards if isinstance(card.source, Land) and card.source.faces[0].sorts & URZAS]
    if len(urzas) >= _URZAS_LANDS * scale:
        yield "it is built on Urza's lands"
    backs = [card for card in deck.cards if card.land and card.cost]
    if 2 * len(backs) > deck.deck.lands:
        yield "most of its lands are the backs of spells"
    if len(deck.worths) < _FEWEST_SPELLS * scale:
        yield f"only {len(deck.worths)} of its spells are cast for their own sake"
    sevens = mulligans_of(deck, on_the_play=True)
    if not sevens.average_seven:
        yield "its lands cast none of them in time"
    share, margin = sevens.thrown_back
    if share - margin > _MOST_THROWN_BACK and not deck.deck.rules.free_mulligans:
        yield "too many of its sevens cast little"


def _is_one_shot_mana(card: Card) -> bool:
    """A ritual, or the like of Lotus Petal. A spell that leaves a Treasure behind is played for more than that."""
    source = card.source
    return isinstance(source, Ritual) or (isinstance(source, Treasures) and len(source.each) > source.cost.mana)
