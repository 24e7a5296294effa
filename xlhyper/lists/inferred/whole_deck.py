"""From the lines of a list to a deck: game, commanders, limits, and one row for each card."""

from collections.abc import Sequence
from dataclasses import replace

from xlhyper.cards.names import name_key, tidy, unescaped
from xlhyper.lists.inferred.card_names import tidy_magic_cards
from xlhyper.lists.inferred.commanders import (
    doubt_commanders,
    infer_commanders,
    name_commanders,
    take_unmarked_commander,
)
from xlhyper.lists.inferred.corrections import correct
from xlhyper.lists.inferred.extra_deck import take_unmarked_extra_deck
from xlhyper.lists.inferred.formats import magic_format
from xlhyper.lists.inferred.games import check_is_magic, game_named, guess_game
from xlhyper.lists.inferred.other_games import mark_the_uninkable, outside_magic, set_aside
from xlhyper.lists.inferred.sizes import check_is_a_deck, check_size, check_totals
from xlhyper.lists.inferred.zones import place_blocks
from xlhyper.lists.listing import MAX_LIBRARY, NO_NAMES, Entry, Listing, is_number, size, unique_tags
from xlhyper.lists.model import Card, Deck, DeckError, TooBig
from xlhyper.lists.tables.rows import Guessed
from xlhyper.notation.game_names import usual_name
from xlhyper.odds.games import FORMATS, MAGIC_GAMES, RULES, game_of


def settle(listing: Listing, name: str, commander: str | Sequence[str] | None, game: str | None) -> Deck:
    """The deck, called `name` unless the list names itself. `commander` and `game` beat the list."""
    if not listing.cards:
        hint = listing.left_out[0] if listing.left_out else 'A list has lines like "4 Lightning Bolt".'
        raise DeckError(f"no cards were found. {hint}")
    named = [commander] if isinstance(commander, str) else list(commander or ())
    named = [tidy(name) for name in named if tidy(name)]
    if game:
        chosen: str | None = game_named(game)
    else:
        chosen = None if named else listing.chosen_game
    listing.cards = [replace(card, name=unescaped(card.name)) for card in listing.cards]
    if isinstance(listing, Guessed) and not (chosen or named):
        check_is_a_deck(listing)
    if chosen in FORMATS:
        check_is_magic(listing, chosen)
    if chosen:
        game = game_of(chosen)
    elif named:
        game = "magic"
    else:
        game = guess_game(listing)
    if game not in MAGIC_GAMES:
        listing.cards = [outside_magic(card, game) for card in listing.cards]
        listing.parked = [outside_magic(card, game) for card in listing.parked]
    if game == "lorcana":
        mark_the_uninkable(listing)
    _infer(listing, game, chosen)
    if named:
        name_commanders(listing, named)
    _check_library(listing)
    if game in MAGIC_GAMES:
        game = magic_format(listing, chosen)
        if game in ("commander", "duel commander"):
            take_unmarked_commander(listing)
        doubt_commanders(listing, RULES[game])
    check_size(listing, game)
    if listing.keeps_parked:
        listing.cards = sorted([*listing.cards, *listing.parked], key=lambda card: card.row)
    correct(listing, RULES[game].is_magic)
    cards = _merged(listing)
    warnings = tuple(dict.fromkeys(listing.warnings))
    return Deck(listing.name or tidy(name), game, cards, warnings, online=listing.online).played_as(game)


def _infer(listing: Listing, game: str, chosen: str | None) -> None:
    """Work out what the list leaves unsaid."""
    if game != "yugioh" and all(is_number(card.name) for card in listing.cards):  # passcodes do for names
        raise DeckError(NO_NAMES)
    if game in MAGIC_GAMES:
        tidy_magic_cards(listing)
    else:
        set_aside(listing, game)
    stated = chosen if chosen in FORMATS else usual_name(listing.format)
    is_a_format_of_its_game = stated in FORMATS and game_of(stated) == game
    place_blocks(listing, stated if is_a_format_of_its_game else game)
    if game == "yugioh":
        take_unmarked_extra_deck(listing)
    check_totals(listing)
    if game in MAGIC_GAMES:
        infer_commanders(listing)


def _check_library(listing: Listing) -> None:
    main = size(listing.cards, "main")
    if main > MAX_LIBRARY:
        raise TooBig(f"the library has {main:,} cards; a deck may have at most {MAX_LIBRARY:,}")
    if main == 0:
        hint = listing.left_out[0] if listing.left_out else "Every card is in the sideboard or another zone."
        raise DeckError(f"the library is empty. {hint}")


def _merged(listing: Listing) -> tuple[Card, ...]:
    """One card for all the lines that have its name in one zone."""
    merged: dict[tuple[str, str], Card] = {}
    for card in map(Entry.as_card, listing.cards):
        key = (card.zone, name_key(card.name))
        if first := merged.get(key):
            if _disagree(first, card):
                listing.warnings.append(f"The rows for {first.name} disagree; the first one was used.")
            card = _joined(first, card)
        merged[key] = card
    return tuple(merged.values())


def _disagree(first: Card, second: Card) -> bool:
    lands = {first.land, second.land} - {None}
    costs = {first.cost, second.cost} - {None}
    turns = {first.turn, second.turn} - {None}
    words = {first.mana.lower(), second.mana.lower()} - {""}
    return max(len(lands), len(costs), len(turns), len(words)) > 1


def _joined(first: Card, second: Card) -> Card:
    """One card for two lines. What either says is kept."""
    with_mana = first if first.mana or first.columns.is_land is not None else second
    with_cost = first if first.cost else second
    labels = unique_tags(first.columns.labels + second.columns.labels)
    return replace(
        first,
        count=first.count + second.count,
        tags=unique_tags(first.tags + second.tags),
        cost=with_cost.cost,
        cost_is_typed=with_cost.cost_is_typed,
        turn=first.turn or second.turn,
        judged=first.judged and second.judged,
        mana=with_mana.mana,
        note="; ".join(dict.fromkeys(filter(None, (first.note, second.note)))),
        columns=with_mana.columns._replace(labels=labels),
    )
