"""Where the library ends, in a list that does not say. The sizes that its game is played at tell."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from xlhyper.cards.names import front_face, loose_key, quoted
from xlhyper.lists.headings import group_key
from xlhyper.lists.inferred.commanders import companion_among, take_as_commanders
from xlhyper.lists.inferred.sizes import OTHER_SIZES
from xlhyper.lists.listing import USUAL_SIZES, Entry, Listing, blocks_of, size
from xlhyper.lists.model import PLAYED
from xlhyper.odds.games import RULES

_FULL_SIDEBOARD = 15
_A_FEW_OVER = 2  # people do play 61 or 62
_Blocks = Sequence[Sequence[Entry]]


def place_blocks(listing: Listing, game: str) -> None:
    """Settle each run of cards that stands under a blank line, or under a heading that names no zone.

    `game` may be a format, if that is known already.
    """
    rules = RULES[game]
    sizes = USUAL_SIZES if rules.is_magic else rules.libraries or OTHER_SIZES
    if rules.libraries == RULES["limited"].libraries:  # then 40 cards and 20 more are no deck of 60
        sizes = range(40, 40 + _A_FEW_OVER + 1)
    _drop_second_deck(listing, sizes)
    _place_groups_outside_the_library(listing, sizes)
    if rules.is_magic:
        _find_companion(listing)
        _find_commander(listing)
        _find_sideboard_on_top(listing)
    _end_library(listing, game, sizes)
    _count_companions_once(listing.cards)


def _drop_second_deck(listing: Listing, sizes: Sequence[int]) -> None:
    """Leave out a second deck. It starts at a heading that comes again, between two decks' worth of cards."""
    smallest_deck = min(sizes) - _A_FEW_OVER
    total = size(listing.cards, "main")
    headings_seen: set[str] = set()
    above = since_sideboard = index = 0
    for cards in blocks_of(listing.cards):
        block = cards[0].block
        again = block.opens & headings_seen
        starts_a_deck = again & {"main", "title", "commander"} and total not in (99, 100)
        is_between_decks = again and min(above, total - above) >= smallest_deck
        is_a_second_sideboard = "sideboard" in again and since_sideboard >= smallest_deck
        if (is_between_decks and (starts_a_deck or total not in sizes)) or is_a_second_sideboard:
            listing.warnings.append(
                f"{block.place} belongs to a second deck, so it and the rest were left out; "
                "give each deck a file of its own."
            )
            del listing.cards[index:]
            return
        if "sideboard" in block.opens:
            since_sideboard = 0
        since_sideboard += sum(card.count for card in cards)
        headings_seen |= block.opens
        above += size(cards, "main")
        index += len(cards)


def _place_groups_outside_the_library(listing: Listing, sizes: Sequence[int]) -> None:
    """Find the zone of a group such as Creatures below Sideboard. Some sites sort Sideboard in among such headings."""
    blocks = blocks_of(listing.cards)
    for index, first in enumerate(blocks):
        block = first[0].block
        zone = first[-1].zone
        if block.kind not in ("group", "unknown") or zone not in ("sideboard", "maybeboard", "extra"):
            continue
        if zone != block.zone or (zone == "extra" and size(listing.cards, "main") in sizes):
            continue
        run = [first, *takewhile(lambda cards: cards[0].block.kind == "gap", blocks[index + 1 :])]
        cards = [card for cards in run for card in cards if card.zone == zone]
        library = size(listing.cards, "main")
        room = min((whole + _A_FEW_OVER - library for whole in sizes if whole > library), default=0)
        if library not in (*sizes, 61, 62) and (block.kind == "group" or size(cards, zone) <= room or not library):
            zone = "main"
        elif zone == "sideboard" and block.kind == "unknown":
            so_far = sum(size(above, zone) for above in blocks[:index]) + size(cards, zone)
            zone = "maybeboard" if so_far > _FULL_SIDEBOARD else zone
        listing.move(cards, zone)
        where = "library" if zone == "main" else zone
        listing.warnings.append(f"{block.place}: the cards under {quoted(block.heading)} were put in the {where}.")


def _find_companion(listing: Listing) -> None:
    """Take a companion that stands apart, perhaps with the commanders, and is the one card too many."""
    played = [card for card in listing.cards if card.zone in PLAYED]
    if size(listing.cards, "companion") or sum(card.count for card in played) not in (61, 81, 101):
        return
    apart = [card for cards in blocks_of(played) if _are_a_few_singles(cards) for card in cards]
    companion = companion_among(apart)
    is_the_only_commander = companion == [card for card in played if card.zone == "commander"]
    if companion and not is_the_only_commander:
        listing.move(companion, "companion")
        listing.warnings.append(f"Taken as the companion, since it stands apart from the rest: {companion[0].name}.")


def _are_a_few_singles(cards: Sequence[Entry]) -> bool:
    return cards[0].block.kind != "group" and len(cards) <= 3 and all(card.count == 1 for card in cards)


def _find_commander(listing: Listing) -> None:
    """Take as commanders one or two single cards, first or last and set off by a blank line, that make 100."""
    blocks = blocks_of([card for card in listing.cards if card.zone not in ("extra", "companion")])
    if len(blocks) < 2 or size(listing.cards, "commander"):
        return
    for cards in (blocks[-1], blocks[0]):
        rest = size(listing.cards, "main") - size(cards, "main")
        if _is_unlabelled(cards) and _could_command(cards) and rest + len(cards) == 100:
            take_as_commanders(listing, cards, "it stands apart from the rest")
            return


def _find_sideboard_on_top(listing: Listing) -> None:
    """Take up to fifteen cards as the sideboard, where a blank line and a whole library follow them."""
    blocks = blocks_of([card for card in listing.cards if card.zone in ("main", "sideboard")])
    if len(blocks) < 2 or "sideboard" in blocks[1][0].block.opens:
        return
    first = blocks[0]
    rest = [card for cards in blocks[1:] for card in cards]
    aside = sum(card.count for card in first)
    library = sum(card.count for card in rest)
    if aside > _FULL_SIDEBOARD:
        return
    is_whole = library in USUAL_SIZES or (library in (61, 62) and aside == _FULL_SIDEBOARD)
    if is_whole and not size(listing.cards, "main"):  # the heading Sideboard was on top, and there was none below
        listing.move(rest, "main")
        listing.warnings.append(f"The cards from {rest[0].place.lower()} on were taken as the library.")
    elif is_whole and _stands_apart(listing, blocks, aside):
        listing.move(first, "sideboard")
        listing.warnings.append(f"The cards above {rest[0].place.lower()} were taken as the sideboard.")


def _stands_apart(listing: Listing, blocks: _Blocks, aside: int) -> bool:
    """Whether the first block is likelier a sideboard than one group of a library."""
    total = size(listing.cards, "main")
    commanders = size(listing.cards, "commander")
    if size(listing.cards, "sideboard") or total in USUAL_SIZES or not _is_unlabelled(blocks[0]):
        return False
    if len(blocks) == 2:
        return aside > _A_FEW_OVER
    return aside == _FULL_SIDEBOARD and _sideboard_start(blocks, commander=commanders > 0) is None


def _end_library(listing: Listing, game: str, sizes: Sequence[int]) -> None:
    """Move the blocks that follow a whole library to the extra deck, the sideboard or the maybeboard."""
    blocks = blocks_of([card for card in listing.cards if card.zone == "main"])
    has_sideboard = size(listing.cards, "sideboard") > 0
    commander = size(listing.cards, "commander") > 0
    if sizes is not USUAL_SIZES:
        start = _after_a_whole_library(blocks, sizes)
    else:
        start = None if has_sideboard else _sideboard_start(blocks, commander=commander)
        start = start or _unknown_heading(blocks, commander=commander)
    for cards in blocks[: start or len(blocks)]:
        if group_key(cards[0].block.heading) == "token":
            listing.warnings.append(
                f"{cards[0].block.place}: the cards under {quoted(cards[0].block.heading)} were counted in the "
                "library; delete them if they are the tokens themselves."
            )
    if start is None:
        return
    if game == "yugioh" and not size(listing.cards, "extra"):
        _take_out(listing, blocks[start : start + 1], "extra")
        start += 1
    rest = blocks[start:]
    if rest:
        heading = rest[0][0].block.heading
        count = sum(size(cards, "main") for cards in rest)
        is_no_sideboard = has_sideboard or (heading and count > _FULL_SIDEBOARD) or group_key(heading) == "token"
        _take_out(listing, rest, "maybeboard" if is_no_sideboard else "sideboard")


def _take_out(listing: Listing, blocks: _Blocks, zone: str) -> None:
    listing.move([card for cards in blocks for card in cards], zone)
    first = blocks[0][0]
    heading = first.block.heading
    cause = f", under {quoted(heading)}, follow a whole library" if heading else " follow a blank line"
    where = "extra deck" if zone == "extra" else zone
    listing.warnings.append(f"The cards from {first.place.lower()} on{cause} and were taken as the {where}.")


def _sideboard_start(blocks: _Blocks, *, commander: bool) -> int | None:
    """The first block after a whole Magic library, where the rest could be a sideboard."""
    sums = _running_sizes(blocks)
    for start, before in enumerate(sums[:-1], 1):
        total = sums[-1]
        if not all(map(_is_unlabelled, blocks[start:])):
            continue
        if commander:
            whole = before in (58, 59, 98, 99) and total not in (59, 99)
        elif len(blocks) == 2:
            brawl = total == 60 and _could_command(blocks[1]) and _is_mostly_one_ofs(blocks[0])
            if brawl or (40 <= before <= 42 and total not in (61, *USUAL_SIZES)):
                return start  # a Limited sideboard is the rest of the pool, of any size
            whole = before >= 98 or (before >= 60 and total not in (99, 100))
        else:
            whole = before in (60, 80) or (before in (61, 62) and total - before == _FULL_SIDEBOARD)
        if whole and total - before <= _FULL_SIDEBOARD:
            return start
    return None


def _unknown_heading(blocks: _Blocks, *, commander: bool) -> int | None:
    """The block whose heading means nothing to us, and follows exactly a Magic library."""
    sums = _running_sizes(blocks)
    whole_sizes = (58, 59, 98, 99) if commander else (60, 80, 98, 99, 100)
    if not sums or sums[-1] in whole_sizes:
        return None
    sizes: tuple[int, ...]
    is_singleton = commander or _is_mostly_one_ofs([card for cards in blocks for card in cards])
    if not is_singleton:
        sizes = (60, 80) if sums[-1] > 56 else (40,)
    elif sums[-1] > 90:
        sizes = (98, 99, 100)
    else:
        sizes = (58, 59) if commander else (60,)
    starts = [start for start, before in enumerate(sums[:-1], 1) if before in sizes]
    return next((start for start in starts if blocks[start][0].block.kind == "unknown"), None)


def _after_a_whole_library(blocks: _Blocks, sizes: Sequence[int]) -> int | None:
    """The first block after a whole library, where the sizes are not Magic's usual ones.

    Where a range of sizes is played, 40 cards and then 15 are a library and something else.
    """
    sums = _running_sizes(blocks)
    for start, before in enumerate(sums[:-1], 1):
        apart = start == 1 and blocks[1][0].block.kind == "gap" and sums[1] - before <= _FULL_SIDEBOARD
        if sizes is OTHER_SIZES and (set(sums[start:]) & set(sizes) or sums[-1] > 1.5 * before):
            continue  # it is only a part of the library
        if before in sizes and _is_unlabelled(blocks[start]) and (apart or sums[-1] not in sizes):
            return start
    return None


def _running_sizes(blocks: _Blocks) -> list[int]:
    return list(accumulate(size(cards, "main") for cards in blocks))


def _is_unlabelled(cards: Sequence[Entry]) -> bool:
    return cards[0].block.kind in ("gap", "unknown")


def _could_command(cards: Sequence[Entry]) -> bool:
    return len(cards) <= 2 and all(card.count == 1 for card in cards)


def _is_mostly_one_ofs(cards: Sequence[Entry]) -> bool:
    repeated = sum(card.count > 1 for card in cards)
    return repeated <= 5 and len(cards) >= 24


def _count_companions_once(cards: list[Entry]) -> None:
    """Take a companion out of the sideboard, as Arena lists it under Companion and again under Sideboard."""
    for companion in [card for card in cards if card.zone == "companion"]:
        key = loose_key(front_face(companion.name))
        for index, card in enumerate(cards):
            if card.zone == "sideboard" and loose_key(front_face(card.name)) == key:
                cards[index : index + 1] = [replace(card, count=card.count - 1)] if card.count > 1 else []
                break
