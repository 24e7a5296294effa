"""How a list was read, for the sheet that it is pasted on."""

from textwrap import wrap

from xlhyper.analysis import sentences
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.parts import understood
from xlhyper.analysis.pasted import Pasted, trouble_online
from xlhyper.analysis.unknown import unknown_cards
from xlhyper.cards import table
from xlhyper.cards.names import listed, name_key
from xlhyper.lists.model import NO_MANA, PLAYED, Card, Deck

Rows = list[list[str | float]]

NOTE_WIDTH = 58


def facts(pasted: Pasted) -> Rows:
    """Trouble is what keeps the list from giving any figure about its lands."""
    deck, trouble = pasted.deck, ""
    if pasted.faults:
        trouble = pasted.faults[0]
    elif deck.is_magic and (unknown := listed((card.name for card in unknown_cards(deck)), most=2)):
        why = trouble_online()
        trouble = f"Not known: {unknown}. " + (f"{why}." if why else "Mend the name, or give its Cost and Mana.")
    lands = sum(card.count for card in deck.library if card.land) if deck.is_magic and not trouble else ""
    return [[deck.game, _above_the_headline(deck), deck.main, lands, trouble]]


def _above_the_headline(deck: Deck) -> str:
    """The rules in force, the totals, and any doubt about the library."""
    is_odd = deck.rules.libraries and deck.main not in deck.rules.libraries
    doubt = sentences.ask_for_the_commander(deck) or ("Check the list: that is not a usual size." if is_odd else "")
    if not deck.is_magic:
        return f"{understood.totals(deck)} {doubt}".strip()
    return f"{sentences.rules_in_force(deck.rules)} {sentences.totals(deck)}. {doubt}".strip()


def lines(pasted: Pasted) -> Rows:
    """A row for each line, with 1 beside those that need mending."""
    listing, deck = pasted.listing, pasted.deck
    by_name = {(card.zone, name_key(card.name)): card for card in deck.cards}
    spells = {spell.card: spell for spell in pasted.spells} if deck.is_magic else {}
    said: dict[int, tuple[str, bool]] = {}
    for entry in listing.cards:
        card = by_name[entry.zone, name_key(entry.name)]
        words = [entry.zone * (entry.zone != "main"), _as_read(card, spells.get(card)) if deck.is_magic else ""]
        words += [] if deck.is_magic else [f"{entry.count} {entry.name}", *card.tags]
        said[listing.row_of(entry.place)] = " · ".join(filter(None, words)), card.is_unknown and card.zone in PLAYED
    said |= {listing.row_of(place): remark for place, remark in listing.remarks.items()}
    remarks = (said.get(row, ("", False)) for row in range(max(said, default=-1) + 1))
    return [[words, 1 if to_mend else ""] for words, to_mend in remarks]


def _as_read(card: Card, spell: Wanted | None) -> str:
    if card.is_unknown:
        nearest = table.nearest(card.name)
        return f"Not known. Is it {nearest}?" if nearest else "Not known. Give its Cost and Mana."
    when = [] if not spell else [f"{spell.cost} on turn {spell.turn}" if spell.judged else "not judged"]
    return " · ".join([*when, *[f"{'land: ' * bool(card.land)}{card.words}"] * bool(card.words)])


def notes(pasted: Pasted) -> Rows:
    """In lines for a narrow column. A correction stays on its row when another list is pasted, so each is named."""
    typed = (card for card in pasted.listing.cards if card.cost or card.turn or card.mana or not card.judged)
    corrected = listed(card.name for card in typed)
    sentences = [f"Your corrections are in force for: {corrected}."] * bool(corrected) + understood.caveats(pasted)
    return [[line] for words in sentences for line in wrap(f"• {words}", NOTE_WIDTH, subsequent_indent="   ")]


def cards(pasted: Pasted) -> Rows:
    """The library, as DECK_ODDS and MANA_SIMULATE take it."""
    library = pasted.deck.library
    return [[card.count, card.name, ", ".join(card.labels), _words(card), card.produces] for card in library]


def _words(card: Card) -> str:
    return f"{card.words} ({' '.join(sorted(card.traits))})" if card.printed and card.mana != NO_MANA else card.words
