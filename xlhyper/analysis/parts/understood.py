"""A list, or one card, as it was understood."""

from collections.abc import Sequence
from textwrap import wrap

from xlhyper.analysis import sentences
from xlhyper.analysis.judging.gaps import not_modelled
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.unknown import no_such_card, unknown_card
from xlhyper.cards import lookup
from xlhyper.cards.mana_base import ANY_TRIBE
from xlhyper.cards.printed import BASIC_TYPES
from xlhyper.lists.card_data import filled_in
from xlhyper.lists.deck_mana import with_mana
from xlhyper.lists.headings import format_line
from xlhyper.lists.inferred.card_names import magic_name
from xlhyper.lists.model import NO_MANA, NOT_JUDGED, Card, Deck
from xlhyper.notation.loose_mana import tidy_cost
from xlhyper.odds.mana.costs import parse_cost

HEADINGS = ("Count", "Name", "Type", "Cost", "Turn", "Mana", "Tags", "Zone", "Note")

_LONGEST = 255  # of a row of notes


def cards(pasted: Pasted, trouble: str = "") -> list[list[str | int]]:
    """LIST_CARDS: a table that is itself a list. `trouble` is why an unknown card could not be looked up."""
    spells = {spell.card: spell for spell in pasted.spells}
    rows = [_row(card, spells.get(card), trouble) for card in pasted.deck.cards]
    # With no count, such a row keeps the table from giving figures, as it did the list.
    rows += [_without_a_card("Not read", note=fault) for fault in pasted.faults]
    # At 100 cards the format decides the rules, so the table would not give the same figures without it.
    if pasted.deck.format and max(pasted.deck.rules.libraries) >= 99:
        rows.append(_without_a_card(format_line(pasted.deck.format)))
    return [list(HEADINGS), *rows]


def _without_a_card(words: str, note: str = "") -> list[str | int]:
    """A row that is blank but for its Name and its Note."""
    cells = {"Name": words, "Note": note}
    return [cells.get(heading, "") for heading in HEADINGS]


def _row(card: Card, spell: Wanted | None, trouble: str) -> list[str | int]:
    kind = card.printed.faces[0].type_line if card.printed else " ".join(card.types)
    notes = [card.note, spell.reason if spell else "", *(caveat.phrase for caveat in card.caveats)]
    if card.kind and ", ".join(card.kind.labels) not in card.note:
        notes.append(", ".join(card.kind.labels))
    if card.is_unknown:
        notes.append(f"not known: {trouble or no_such_card(card.name)}")
    cost = ""
    turn: str | int = ""
    if spell:
        cost = str(spell.written)
        turn = spell.turn if spell.judged else NOT_JUDGED
    # Read back with no words, it would be looked up at another cost, or taken for unknown.
    needs_a_dash = cost != (card.cost or "") or (bool(kind) and not (card.printed or cost))
    if spell and spell.feeding:  # it has no one cost, and any that is read back is paid in full
        cost = ""
        needs_a_dash = False
    no_words = NO_MANA if needs_a_dash else ""
    mana = "" if card.is_unknown else card.mana or card.words or no_words
    tags = dict.fromkeys([*card.tags, *(label for label in card.columns.labels if label not in kind)])
    return [
        card.count,
        card.name,
        kind,
        cost,
        turn,
        str(mana),
        ", ".join(tags),
        card.zone,
        "; ".join(filter(None, notes)),
    ]


def notes(pasted: Pasted) -> list[list[str]]:
    """LIST_NOTES: a column of sentences."""
    said = (totals(pasted.deck), *caveats(pasted), sentences.rules_in_force(pasted.deck.rules))
    return [[line] for sentence in said for line in wrap(sentence, _LONGEST)]


def totals(deck: Deck) -> str:
    return f"{deck.rules.title}: {sentences.totals(deck)}."


def caveats(pasted: Pasted) -> list[str]:
    """All that was guessed, not understood or not counted."""
    deck = pasted.deck
    if not deck.is_magic:
        return list(deck.warnings)
    left_out = (f"{card.name}: {'; '.join(each.phrase for each in card.caveats)}." for card in not_modelled(deck))
    return [
        *sentences.warnings(deck, pasted.spells),
        *deck.warnings,
        *sentences.about_each_spell(pasted.spells),
        *left_out,
    ]


def fitted(cards: Sequence[Card], game: str) -> tuple[Card, ...]:
    """Give cards their data, and their mana as it works beside the others.

    Cavern of Souls names the type of whichever creature is cast.
    """
    deck = filled_in(Deck("", game, tuple(cards)), lambda names, _: lookup.find(names))
    return with_mana(deck, ANY_TRIBE).cards


def fact(name: str, which: str) -> str | int:
    """CARD_FACT: one fact about a card. Its mana is what it makes beside the five basic lands."""
    named = Card(magic_name(name.strip()), 1)
    basics = [Card(basic, 1) for basic in BASIC_TYPES]
    card, *_ = fitted([named, *basics], "magic")
    printed = card.printed
    if not printed:
        raise unknown_card(name)
    # By the rules, a split card has the value of both halves, and any other that of its front.
    halves = printed.faces if printed.layout in ("split", "aftermath") else printed.faces[:1]
    value = sum(parse_cost(tidy_cost(half.cost) or "").value for half in halves)
    facts: dict[str, str | int] = {
        "name": printed.name,
        "cost": printed.cost or "",
        "mana value": value,
        "type": printed.faces[0].type_line,
        "mana": str(card.mana),
    }
    return facts[which]
