"""The last checks of a list: a library of a size that points to cards in the wrong place."""

from itertools import accumulate

from xlhyper.cards.names import quoted
from xlhyper.cards.printed import basic_land
from xlhyper.lists.headings import is_card_type
from xlhyper.lists.inferred.card_names import magic_name
from xlhyper.lists.listing import Listing, blocks_of, size
from xlhyper.lists.model import DeckError
from xlhyper.lists.tables.columns import magic_share
from xlhyper.odds.games import RULES

OTHER_SIZES = (30, 40, 50, 60, 80, 100)
"""The sizes that a game is likely to have, where we do not know its rules."""
_NEARLY = 3  # this many short of a size is likelier a loss than a surplus over the size below


def check_is_a_deck(listing: Listing) -> None:
    """Refuse a calculator, or any other sheet of labels and numbers."""
    names = [magic_name(card.name) for card in listing.cards]
    total = size(listing.cards, "main")
    # A deck that is a few cards off is still mostly playsets, and a calculator starts with the size of a deck.
    has_playsets = 2 * sum(card.count for card in listing.cards if card.count <= 4) > total >= 28
    is_whole = total in (*OTHER_SIZES, 75, 99) or total == len(names) == 12 or any(map(basic_land, names))
    starts_whole = listing.cards[0].count in (40, 50, 60, 99, 100) and len(names) > 2 and not is_card_type(names[0])
    has_a_decks_size = is_whole and (basic_land(names[0]) or not starts_whole)
    if not (has_playsets or has_a_decks_size or magic_share(names) >= 0.5):
        raise DeckError(
            "this does not look like a decklist: few of its names are Magic cards, and its counts, "
            f"{total} in all, are unlike a deck's. If it is one, add a header row with Count and Name, or give its game"
        )


def check_totals(listing: Listing) -> None:
    """Warn of a stated total that matches nothing, which means that the list was cut short or misread."""
    main = size(listing.cards, "main")
    sums = {
        main,
        main + size(listing.cards, "commander"),
        main + size(listing.cards, "extra"),
        size(listing.cards, "sideboard"),
        sum(card.count for card in listing.cards),
    }
    for place, text, stated in listing.totals:
        if stated not in sums:
            listing.warnings.append(f"{place} says {quoted(text)}, but the library has {main} cards.")


def check_size(listing: Listing, game: str) -> None:
    """Warn of a library that its game is not played at, and say where the extra cards are."""
    rules = RULES[game]
    cards = [card for card in listing.cards if card.zone == "main"]
    main = size(cards, "main")
    sizes = sorted(rules.libraries or OTHER_SIZES)
    commanders = size(listing.cards, "commander") if rules.is_magic else 0
    if commanders:
        libraries = [max(whole - commanders, 1) for whole in (60, 100)]
        sizes = [whole for whole in libraries if whole in sizes] or libraries
    # About 100 cards with no commander have a warning of their own.
    if main in sizes or (rules.is_magic and not commanders and 98 <= main <= 100):
        return
    title = rules.title if rules.libraries else "a typical game"
    opening = f"The library has {main} cards, but {title} is played with {_in_words(sizes)}."
    if main < sizes[0] or any(0 < whole - main <= _NEARLY for whole in sizes):
        listing.warnings.append(f"{opening} Check that none is missing.")
        return
    passed = [whole for whole in sizes if whole < main]
    ends = set(accumulate(size(block, "main") for block in blocks_of(cards)))
    whole = max([whole for whole in passed if whole in ends] or passed)
    sums = accumulate(card.count for card in cards)
    first = next(card for card, total in zip(cards, sums, strict=True) if total > whole)
    under = f", under {quoted(first.block.heading)}" if first.block.heading else ""
    advice = 'Put any cards that are not shuffled in last, under the line "Sideboard".'
    if main >= 2 * whole:
        advice = "If there are two decks, give each a file of its own."
    listing.warnings.append(f"{opening} It passes {whole} at {first.place.lower()} ({first.name}{under}). {advice}")


def _in_words(sizes: list[int]) -> str:
    """Sorted sizes as "40, 60 or 80", or as "40 to 60" if they are many."""
    if len(sizes) > 9:
        return f"{sizes[0]} to {sizes[-1]}"
    *others, last = map(str, sizes)
    return f"{', '.join(others)} or {last}" if others else last
