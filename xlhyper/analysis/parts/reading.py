"""How a list was read, for the sheet that it is pasted on."""

from collections.abc import Sequence
from textwrap import wrap

from xlhyper.analysis import sentences
from xlhyper.analysis.advice import land_count
from xlhyper.analysis.judging.wanted import Wanted
from xlhyper.analysis.parts import other_games, understood
from xlhyper.analysis.parts.mana_in_words import in_words
from xlhyper.analysis.pasted import trouble_online
from xlhyper.analysis.report import Report
from xlhyper.analysis.unknown import TAGS_TO_GIVE, unknown_cards
from xlhyper.cards import table
from xlhyper.cards.names import listed, name_key
from xlhyper.lists.headings import group_key
from xlhyper.lists.inferred.corrections import ABOUT_MANA, by_card, key_of
from xlhyper.lists.listing import Correction, Entry
from xlhyper.lists.model import NO_MANA, PLAYED, Card, Deck

Rows = list[list[str | float]]

NOTE_WIDTH = 58
IN_FORCE = "In force"

_MOST_NEEDED = {"Basic", "Inkable", "2-drop"}  # labels of other games, without which their headlines have no figure


def facts(report: Report) -> Rows:
    """The list's game and size. Trouble is what keeps it from giving any figure about its lands."""
    deck, faults = report.deck, report.pasted.faults
    unknown = listed((card.name for card in unknown_cards(deck)), most=2)
    row: list[str | float] = [deck.game, _above_the_headline(deck), deck.main]
    if faults:
        return [[*row, "", faults[0]]]
    if unknown:
        sentence = f"Not known: {unknown}. Mend the name, or correct its Cost and Mana."
        trouble = trouble_online() if deck.online else ""
        if trouble:
            sentence += f" It was not looked up: {trouble}."
        return [[*row, "", sentence]]
    if not deck.is_magic:
        return [[*row, "", "", "", deck.rules.last_turn]]
    return [[*row, deck.lands, "", land_count.in_words(deck, report.spells)]]


def _above_the_headline(deck: Deck) -> str:
    """The rules in force, the totals, and any doubt about the library."""
    is_odd = deck.rules.libraries and deck.main not in deck.rules.libraries
    doubt = sentences.ask_for_the_commander(deck)
    if is_odd and not doubt:
        doubt = "Check the list: that is not a usual size."
    if not deck.is_magic:
        return f"{understood.totals(deck)} {doubt}".strip()
    return f"{sentences.rules_in_force(deck.rules)} {sentences.totals(deck)}. {doubt}".strip()


def lines(report: Report) -> Rows:
    """A row for each line, with 1 beside those that need mending."""
    listing, deck = report.pasted.listing, report.deck
    by_name = {(card.zone, name_key(card.name)): card for card in deck.cards}
    spells = {spell.card: spell for spell in report.spells}
    said: dict[int, tuple[str, bool]] = {}
    for entry in listing.cards:
        card = by_name[entry.zone, name_key(entry.name)]
        words = _as_read(card, spells.get(card)) if deck.is_magic else _outside_magic(report, entry, card)
        is_unknown = card.is_unknown or bool(card.kind and card.kind.in_doubt & _MOST_NEEDED)
        needs_mending = is_unknown and card.zone in PLAYED
        zone = [] if entry.zone == "main" else [entry.zone]
        said[listing.row_of(entry.place)] = " · ".join([*zone, *words]), needs_mending
    said |= {listing.row_of(place): remark for place, remark in listing.remarks.items()}
    last_row = max(said, default=-1)
    remarks = (said.get(row, ("", False)) for row in range(last_row + 1))
    return [[words, 1 if to_mend else ""] for words, to_mend in remarks]


def _outside_magic(report: Report, entry: Entry, card: Card) -> list[str]:
    """What a card is, and its own figures. A passcode gets its name."""
    if not card.kind:
        return [f"{entry.count} {entry.name}", *card.tags]
    if card.kind.in_doubt & _MOST_NEEDED and card.zone == "main":
        main_tags, _, _ = TAGS_TO_GIVE[report.deck.game].partition(",")
        return [f"Not known. Tag it {main_tags}"]
    name = card.kind.names[0]
    # For Pokémon the last label says most. A line of Yu-Gi-Oh! may show only a passcode.
    by_game = {"pokemon": card.kind.labels[-1:], "yugioh": [name]}
    what_it_is = by_game.get(report.deck.game, card.kind.labels)
    own_tags = [tag for tag in card.tags if group_key(tag) not in map(group_key, card.kind.labels)]
    figures = other_games.beside_its_line(report, name) if card.zone == "main" else []
    return [*what_it_is, *own_tags, *figures]


def _as_read(card: Card, spell: Wanted | None) -> list[str]:
    """A Magic card's cost and turn, and what it does for mana."""
    if card.is_unknown:
        nearest = table.nearest(card.name)
        return [f"Not known. Is it {nearest}?" if nearest else "Not known. Give its Cost and Mana."]
    words = []
    if spell:
        words.append(f"{spell.cost} on turn {spell.turn}" if spell.judged else "not judged")
    if card.source:
        mana = in_words(card.source)
        words.append(f"as a land, {mana}" if card.land and spell else mana)
    return words


def notes(report: Report) -> Rows:
    """All to know of how the list was taken, in lines for a narrow column."""
    typed = (card for card in report.pasted.listing.cards if card.cost or card.turn or card.mana or not card.judged)
    corrected = listed(card.name for card in typed)
    said = [f"Your corrections are in force for: {corrected}."] if corrected else []
    said += understood.caveats(report.pasted)
    return [[line] for words in said for line in wrap(f"• {words}", NOTE_WIDTH, subsequent_indent="   ")]


def names(report: Report) -> Rows:
    """The list's cards, to choose from."""
    return [[name] for name in sorted({card.name for card in report.deck.cards}, key=name_key)]


def corrections(report: Report) -> Rows:
    """A cell beside each row of corrections, which says whether it is in force."""
    listing, is_magic = report.pasted.listing, report.deck.is_magic
    rows = listing.corrections
    said = [_why_idle(correction) for correction in rows]
    fewest_first = sorted(listing.cards, key=lambda card: card.count)  # so a card gets its line with most copies
    cards = {key_of(card.name, is_magic): card for card in fewest_first}
    for key, places in by_card(rows, listing.cards, is_magic).items():
        for place in places:
            above = [rows[other] for other in places if other < place]
            said[place] = _status(report, cards[key], rows[place], above)
    last = max((place for place, words in enumerate(said) if words), default=-1)
    return [[words] for words in said[: last + 1]]


def _why_idle(correction: Correction) -> str:
    if correction.card:
        return "Idle: that card is not in the list"
    return "Idle: choose its card" if any(correction) else ""


def _status(report: Report, card: Entry, correction: Correction, above: Sequence[Correction]) -> str:
    """Whether a correction of a listed card is in force. `above` has the earlier rows for the same card."""
    given = [column for column in ABOUT_MANA if getattr(correction, column)]
    repeated = [column for column in given if any(getattr(row, column) for row in above)]
    if given and not report.deck.is_magic:
        return "Only Tags count in this game"
    if repeated:
        return f"A row above gives its {repeated[0].title()}, and wins"
    if given and card.place in report.pasted.listing.ignored:
        why, _ = report.pasted.listing.remarks[card.place]
        return why
    if not (given or correction.tags):
        return ""
    return IN_FORCE if card.count else "Idle: the list has no copies"


def cards(report: Report) -> Rows:
    """The library, as DECK_ODDS and MANA_SIMULATE take it."""
    library = report.pasted.sound().deck.library
    return [[card.count, card.name, ", ".join(card.labels), _mana_words(card), card.produces] for card in library]


def _mana_words(card: Card) -> str:
    """What a card does for mana, as `produces` takes it. A known card's traits follow in parentheses."""
    if not card.printed or card.mana == NO_MANA:
        return card.words
    traits = " ".join(sorted(card.traits))
    return f"{card.words} ({traits})"
