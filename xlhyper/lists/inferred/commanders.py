"""Taking commanders out of the library, and doubting a library that seems to hold one."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from xlhyper.cards import table
from xlhyper.cards.facts import CardFacts
from xlhyper.cards.names import front_face, listed, loose_key, quoted
from xlhyper.cards.printed import basic_land
from xlhyper.lists.inferred.other_games import copies_of
from xlhyper.lists.listing import Entry, Listing, size
from xlhyper.lists.model import DeckError
from xlhyper.odds.games import Game

_TAKEN = "Taken as the commander"
_HOW = 'under the line "Commander", or with --commander'
_SEARCH_ORDER = ("commander", "sideboard", "main", "companion", "maybeboard", "extra")
_SINGLES_TO_A_REPEAT = 10

Known = Mapping[str, CardFacts]


def is_singleton(cards: Sequence[Entry]) -> bool:
    """Whether the library has one of each card but basics. A stray repeat, or a swarm of Relentless Rats, may pass."""
    copies = copies_of(card for card in cards if card.zone == "main" and not basic_land(card.name))
    repeated = [name for name, count in copies.items() if count > 1]
    singles = len(copies) - len(repeated)
    return singles >= _SINGLES_TO_A_REPEAT * len(repeated)


def infer_commanders(listing: Listing) -> None:
    """Settle the commanders that a list marks in a roundabout way."""
    if size(listing.cards, "commander"):
        _count_commanders_once(listing)
    else:
        _take_from_the_sideboard(listing)


def _count_commanders_once(listing: Listing) -> None:
    """Take commanders out of the library, where a list names them on top and then gives all of its cards."""
    commanders = {loose_key(front_face(card.name)) for card in listing.cards if card.zone == "commander"}
    library = [card for card in listing.cards if card.zone == "main"]
    again = [card for card in library if loose_key(front_face(card.name)) in commanders]
    if size(library, "main") in (60, 100) and size(again, "main") == len(commanders):
        listing.cards = [card for card in listing.cards if card not in again]


def _take_from_the_sideboard(listing: Listing) -> None:
    """Take the commander from the sideboard, where MTGO, Cockatrice and XMage keep it, with any companion."""
    side = [card for card in listing.cards if card.zone == "sideboard"]
    if not 0 < len(side) == size(side, "sideboard") <= 3:
        return
    for companion in ([], companion_among(side)):
        commanders = [card for card in side if card not in companion]
        total = size(listing.cards, "main") + len(commanders)
        if 0 < len(commanders) <= 2 and (total == 100 or (total == 60 and is_singleton(listing.cards))):
            take_as_commanders(listing, commanders, "it is kept in the sideboard")
            listing.move(companion, "companion")
            return


def companion_among(cards: Sequence[Entry]) -> list[Entry]:
    """The companion among these cards, if there is one. Of two, the one with more colors is the commander."""
    known = table.find([card.name for card in cards])
    companions = [card for card in cards if card.name in known and known[card.name].is_companion]
    return sorted(companions, key=lambda card: len(known[card.name].identity))[:1]


def take_unmarked_commander(listing: Listing) -> None:
    """Take the commander out of a library of 100 cards, where the cards or their order leave no doubt."""
    library = [card for card in listing.cards if card.zone == "main"]
    if size(listing.cards, "commander") or size(library, "main") != 100:
        return
    known = table.find([card.name for card in library])
    choices = _possible_commanders(library, known)
    # An unknown card is most likely new, and may well be the commander.
    if len(choices) == 1 and all(card.name in known for card in library):
        take_as_commanders(listing, choices[0], "no other card can be it")
    elif library[0].name in known:
        at_an_end = _at_an_end(library, choices)
        if at_an_end:
            take_as_commanders(listing, at_an_end, "it is a legend of all the deck's colors at one end of the list")


def _possible_commanders(library: Sequence[Entry], known: Known) -> list[list[Entry]]:
    """Each legend, and each pair of partners, that has all the deck's colors."""
    colors = {color for card in known.values() for color in card.identity}
    singles = [card for card in library if card.count == 1 and card.name in known]
    legends = [[card] for card in singles if known[card.name].can_command]
    pairs = map(list, combinations((card for card in singles if known[card.name].has_partner), 2))

    def has_every_color(cards: Sequence[Entry]) -> bool:
        return colors <= {color for card in cards for color in known[card.name].identity}

    return list(filter(has_every_color, [*pairs, *legends]))


def _at_an_end(library: list[Entry], choices: Sequence[list[Entry]]) -> list[Entry]:
    """The choice that starts or ends the list. If both ends have one, it is the one that breaks the alphabet."""
    first = next((cards for cards in choices if cards == library[: len(cards)]), [])
    last = next((cards for cards in choices if cards == library[-len(cards) :]), [])
    if not (first and last):
        return first or last
    misplaced = [end for end in (first, last) if _is_sorted([card for card in library if card not in end])]
    return misplaced[0] if len(misplaced) == 1 else []


def _is_sorted(cards: Sequence[Entry]) -> bool:
    """Whether the cards are in order of name. Sites differ over spaces and punctuation, so first letters are enough."""
    letters = [loose_key(card.name)[0] for card in cards]
    return letters == sorted(letters)


def take_as_commanders(listing: Listing, commanders: Sequence[Entry], why: str) -> None:
    """Move these cards to the command zone, and say why."""
    listing.move(commanders, "commander")
    listing.warnings.append(f"{_TAKEN}, since {why}: {listed(card.name for card in commanders)}.")


def name_commanders(listing: Listing, names: Sequence[str]) -> None:
    """Make these the only commanders. Any that the list had go back to the library."""
    listing.warnings = [warning for warning in listing.warnings if not warning.startswith(_TAKEN)]
    cards = listing.cards
    chosen = []
    for name in {loose_key(name): name for name in names}.values():
        card = _find(name, cards)
        if card is None:
            card = Entry(name, 1)
            listing.warnings.append(f"{name} is not in the list and was added as the commander.")
        else:
            index = cards.index(card)
            cards[index : index + 1] = [replace(card, count=card.count - 1)] if card.count > 1 else []
        chosen.append(replace(card, count=1, zone="commander"))
    former = [card.name for card in cards if card.zone == "commander"]
    if former:
        listing.warnings.append(f"Moved from the command zone to the library: {listed(former)}.")
    listing.cards = chosen + [replace(card, zone="main") if card.zone == "commander" else card for card in cards]


def doubt_commanders(listing: Listing, rules: Game) -> None:
    """Warn of a size that points to a commander in the wrong place."""
    main = size(listing.cards, "main")
    commanders = size(listing.cards, "commander")
    if commanders > 2:
        warning = f"{commanders} cards are listed as commanders; if some are not, add a Deck line above them."
    elif commanders or (main in rules.libraries and not rules.has_commander):
        return
    elif main == 100 or (main == 60 and rules.has_commander):
        warning = f"No commander is marked, so all {main} cards were counted in the library. Name it {_HOW}."
    elif main in (98, 99) or rules.has_commander:
        warning = f"The library has {main} cards and no commander is marked; name one {_HOW}."
    else:
        return
    listing.warnings.append(warning)


def _find(name: str, cards: Sequence[Entry]) -> Entry | None:
    """The card of that name, or the only one whose name begins with those words."""
    ordered = sorted(cards, key=lambda card: _SEARCH_ORDER.index(card.zone))
    key = loose_key(front_face(name))
    for card in ordered:
        if loose_key(front_face(card.name)) == key:
            return card
    begun = [card for card in ordered if key in _beginnings(card.name)]
    if len({loose_key(card.name) for card in begun}) == 1:
        return begun[0]
    near = [card.name for card in begun]
    if not near:
        near = difflib.get_close_matches(name, [card.name for card in cards], n=1, cutoff=0.85)
    if near:
        raise DeckError(f"the commander {quoted(name)} is not in the list; did you mean {listed(near)}?")
    return None


def _beginnings(name: str) -> list[str]:
    words = name.split()
    return [loose_key("".join(words[:end])) for end in range(1, len(words))]
