"""Text lists: which zone each card is in, by its heading or by the blank lines around it."""

from dataclasses import dataclass, field, replace
from itertools import accumulate

from xlhyper.decks.lists.headings import zone_named
from xlhyper.decks.lists.listing import MAX_ENTRIES, Listing, size, unique_tags
from xlhyper.decks.lists.text_lines import Line, sort_lines
from xlhyper.decks.model import Card, DeckError
from xlhyper.decks.names import front_face, listed, loose_key, quoted

_USUAL_SIZES = (40, 60, 80, 98, 99, 100)
_FULL_SIDEBOARD = 15
_GAME_OF_HEADING = {"pokemon": "pokemon", "extradeck": "yugioh", "monstercards": "yugioh"}


@dataclass
class _Block:
    """Cards with no blank line or heading between them."""

    zone: str
    heading: Line | None = None
    lines: list[tuple[int, Card]] = field(default_factory=list)

    @property
    def cards(self) -> list[Card]:
        group = () if not self.heading or zone_named(self.heading.label) else (self.heading.label,)
        return [
            replace(card, zone=card.zone or self.zone, tags=unique_tags(card.tags + group)) for _, card in self.lines
        ]


def read_text(texts: list[str]) -> Listing:
    """Read any of the formats that have one card to a line."""
    if sum(map(bool, texts)) > 2 * MAX_ENTRIES:
        raise DeckError("the file has too many lines for a decklist; a deck may have at most 1,000 cards")
    lines, warnings = sort_lines(texts)
    listing = Listing(warnings=warnings)
    blocks = _split_blocks(lines, listing)
    _place_unlabelled_blocks(blocks, listing)
    for block in blocks:
        for (number, _), card in zip(block.lines, block.cards, strict=True):
            listing.add(f"Line {number}", card)
    _count_companions_once(listing.cards)
    _check_totals(lines, listing)
    return listing


def _split_blocks(lines: list[Line], listing: Listing) -> list[_Block]:
    blocks = [_Block("main")]
    for line in lines:
        block = blocks[-1]
        place = f"Line {line.number}"
        if line.card:
            block.lines.append((line.number, line.card))
        elif line.kind == "blank" and block.lines:
            blocks.append(_Block("main" if block.zone in ("commander", "companion") else block.zone))
        elif line.kind == "heading":
            blocks.append(_Block(zone_named(line.label) or _zone_of_group(line, blocks, listing), line))
            listing.game = listing.game or _GAME_OF_HEADING.get(loose_key(line.label))
        elif line.kind == "name":
            listing.name = listing.name or line.label
        elif line.kind == "unknown":
            listing.leave_out(place, line.text)
            if not block.lines and not block.heading:  # it may head a group of the player's own
                block.zone = _zone_of_group(line, blocks, listing)
    return [block for block in blocks if block.lines]


def _zone_of_group(line: Line, blocks: list[_Block], listing: Listing) -> str:
    """The zone under a heading like Creatures. Some sites sort Sideboard in among such headings."""
    zone = blocks[-1].zone
    if zone in ("main", "commander", "companion"):
        if loose_key(line.label) in ("token", "tokens"):
            listing.warnings.append(
                f"Line {line.number}: the cards under {quoted(line.text)} were counted in the library; "
                "delete them if they are the tokens themselves."
            )
        return "main"
    if not any(block.lines for block in blocks if block.zone == zone):
        return zone
    library = sum(_in_library(block) for block in blocks)
    if library not in (*_USUAL_SIZES, 61, 62):
        zone = "main"
    where = "library" if zone == "main" else zone
    listing.warnings.append(f"Line {line.number}: the cards under {quoted(line.text)} were put in the {where}.")
    return zone


def _in_library(block: _Block) -> int:
    return sum(card.count for _, card in block.lines if (card.zone or block.zone) == "main")


def _place_unlabelled_blocks(blocks: list[_Block], listing: Listing) -> None:
    """A blank line may start the sideboard, set off the commander, or only group cards. The sizes tell."""
    if len(blocks) < 2:
        return
    zones = {card.zone for block in blocks for card in block.cards}
    library = sum(map(_in_library, blocks))
    if "commander" not in zones:
        for block in (blocks[-1], blocks[0]):
            rest = library - _in_library(block)
            if not block.heading and _could_command(block) and rest + len(block.lines) == 100:
                block.zone = "commander"
                names = listed(card.name for card in block.cards)
                listing.warnings.append(f"Taken as the commander, since it stands apart from the rest: {names}.")
                return
    if "sideboard" in zones:
        return
    main = [block for block in blocks if _in_library(block)]
    start = _sideboard_start(main, commander="commander" in zones)
    if start is not None:
        for block in main[start:]:
            block.zone = "sideboard"
        listing.warnings.append(
            f"The cards from line {main[start].lines[0][0]} on follow a blank line and were taken as the sideboard."
        )
    elif library not in (*_USUAL_SIZES, 59) and any(not block.heading for block in main[1:]):
        listing.warnings.append(
            f"Blank lines were taken as spacing, which makes a library of {library} cards. "
            'If some are the sideboard, put the line "Sideboard" above them.'
        )


def _could_command(block: _Block) -> bool:
    return len(block.lines) <= 2 and all(card.count == 1 and not card.zone for _, card in block.lines)


def _sideboard_start(blocks: list[_Block], *, commander: bool) -> int | None:
    """The first block after a whole library, where the rest could be a sideboard."""
    sums = list(accumulate(map(_in_library, blocks)))
    for start, before in enumerate(sums[:-1], 1):
        total = sums[-1]
        if any(block.heading for block in blocks[start:]):
            continue
        if commander:
            whole = before in (58, 59, 98, 99) and total not in (59, 99)
        elif len(blocks) == 2:
            brawl = total == 60 and _could_command(blocks[1]) and _is_singleton(blocks[0])
            if brawl or (40 <= before <= 42 and total not in (60, 61, *_USUAL_SIZES)):
                return start  # a Limited sideboard is the rest of the pool, of any size
            whole = before >= 98 or (before >= 60 and total not in (99, 100))
        else:
            whole = before in (60, 80)
        if whole and total - before <= _FULL_SIDEBOARD:
            return start
    return None


def _is_singleton(block: _Block) -> bool:
    return sum(card.count > 1 for card in block.cards) <= 5 < len(block.lines) // 4


def _count_companions_once(cards: list[Card]) -> None:
    """Arena lists a companion under Companion and again under Sideboard."""
    for companion in [card for card in cards if card.zone == "companion"]:
        key = loose_key(front_face(companion.name))
        for index, card in enumerate(cards):
            if card.zone == "sideboard" and loose_key(front_face(card.name)) == key:
                cards[index : index + 1] = [replace(card, count=card.count - 1)] if card.count > 1 else []
                break


def _check_totals(lines: list[Line], listing: Listing) -> None:
    """A stated total that matches nothing means that the list was cut short or misread."""
    main, side = size(listing.cards, "main"), size(listing.cards, "sideboard")
    sums = {main, side, main + size(listing.cards, "commander"), sum(card.count for card in listing.cards)}
    for line in lines:
        sized = line.kind == "total" or (line.kind == "heading" and zone_named(line.label) == "main")
        if sized and line.stated is not None and line.stated not in sums:
            listing.warnings.append(f"Line {line.number} says {quoted(line.text)}, but the library has {main} cards.")
