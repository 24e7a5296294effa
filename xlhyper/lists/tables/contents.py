"""What a table's columns hold, judged by their cells, whatever their headers say."""

import re
from collections.abc import Sequence

from xlhyper.cards.names import quoted
from xlhyper.lists.headings import is_heading, without_sizes, zone_mentioned, zone_named
from xlhyper.lists.listing import Listing
from xlhyper.lists.model import DeckError
from xlhyper.lists.tables.columns import (
    DECK_SIZES,
    VAGUE_COUNTS,
    Header,
    Row,
    column_of,
    counts_in,
    header_key,
    is_numbering,
    make_a_deck,
    role_of,
    whole_number,
)
from xlhyper.notation.loose_mana import tidy_cost

YES = ("yes", "y", "true", "1", "x", "land", "✓")
NO = ("no", "n", "false", "0", "-")
_NOT_COUNTS = (
    *("cmc", "mv", "manavalue", "cost", "manacost", "power", "toughness", "collectornumber", "price", "turn"),
    *("pitch", "rating", "score", "level", "ink", "lore", "strength", "willpower"),
)
_OF_A_COLLECTION = re.compile("own|have|collection|stock|trade")
_OF_A_DECK = re.compile("deck|main|play|run|use|need")
_NEARLY = 3  # a deck that is being built is often so many cards off
# Scryfall's plain decks have the sections "columna" and "columnb".
_SHORT_ZONES = {"m": "main", "s": "sideboard", "columna": "main", "columnb": "main"}


def zone_in_cell(text: str) -> str | None:
    """The zone that a cell in a column of zones names."""
    return _SHORT_ZONES.get(text.casefold()) or zone_named(without_sizes(text)) or zone_mentioned(text)


def trusted_columns(rows: Sequence[Row], header: Header, listing: Listing) -> dict[str, int]:
    """The column of each role. "place" is a column of zones under some other header, and "main" one of yes and no."""
    columns = dict(header.columns)
    heads = rows[header.row][:100] if header.row >= 0 else []
    body = rows[header.row + 1 :]
    if heads:
        _check_counts(heads, body, columns, header.row + 1, listing)
    drop_misleading(body, columns, listing)
    _find_zones(heads, body, columns, listing)
    return columns


def drop_misleading(body: Sequence[Row], columns: dict[str, int], listing: Listing) -> None:
    """Take out the columns that have the header of a correction, but hold something else."""
    cards = len(column_of(body, columns["name"]))
    costs = column_of(body, columns["cost"]) if "cost" in columns else []
    words = column_of(body, columns["mana"]) if "mana" in columns else []
    # A number beside a few cards corrects them. Beside most, it is a price or a mana value.
    are_few = all(map(str.isdigit, costs)) and 3 * len(costs) <= cards
    if not are_few and costs and not any(tidy_cost(cost) and not cost.isdigit() for cost in costs):
        del columns["cost"]
        listing.warnings.append("The Cost column was not used for mana: it holds no mana cost like {2} or 1RG.")
    costs_under_mana = [cell for cell in words if tidy_cost(cell[:60]) and re.search(r"[\d{]|(.)\1", cell)]
    if 3 * len(costs_under_mana) > len(words):
        del columns["mana"]
        listing.warnings.append("The Mana column was not used: it holds costs, which go under Cost.")


def _check_counts(heads: Row, body: Sequence[Row], columns: dict[str, int], row: int, listing: Listing) -> None:
    """Settle the column of counts in `columns`, and refuse a table that leaves it in doubt."""
    keys = list(map(header_key, heads))
    # A tally to the right of the table, past an empty column, may have a Count of its own.
    table = keys[: [*keys, ""].index("", columns["name"])]
    meant = _counts_of_the_deck(table, body, columns)
    if meant is not None and meant != columns.get("count"):
        columns["count"] = meant
        listing.warnings.append(f"The column {quoted(heads[meant])} was taken as the counts, since it makes a deck.")
    count_columns = table.count(keys[columns["count"]]) if "count" in columns and meant is None else 0
    if count_columns > 1 or ("count" in columns and keys.count(keys[columns["name"]]) > 1):
        raise DeckError(
            f"row {row} has two columns of names or of counts; "
            "put all the cards in one table, with a Zone column for the sideboard"
        )
    names = column_of(body, columns["name"])
    names_repeat = len(set(names)) < 0.75 * len(names)  # a row for each copy
    if "count" in columns and keys[columns["count"]] in VAGUE_COUNTS:
        numbers = [whole_number(cell) or 0 for cell in column_of(body, columns["count"])]
        are_ids = is_numbering(numbers) or sum(number > 40 for number in numbers) > 2  # of rows, or of cards in a set
        if are_ids or (names_repeat and len(names) in DECK_SIZES):
            del columns["count"]
    if "count" not in columns:
        has_a_row_for_each_copy = names_repeat or len(names) in (99, 100)
        for column, title in enumerate([] if has_a_row_for_each_copy else heads):
            if keys[column] not in _NOT_COUNTS and _could_be_counts(column_of(body, column)):
                raise DeckError(
                    f"row {row} has no column named Count; if {quoted(title)} holds the counts, "
                    "rename it, and otherwise add one"
                )
        listing.warnings.append("The table has no Count column, so each row was taken as one copy.")
    flags = column_of(body, columns["sideboard"]) if "sideboard" in columns else []
    if any((whole_number(cell) or 0) > 1 for cell in flags):
        raise DeckError(
            "the Sideboard column holds counts; give those cards rows of their own, with sideboard in a Zone column"
        )
    odd = [cell for cell in flags if cell.casefold() not in YES + NO and not zone_in_cell(cell)]
    if odd:
        listing.warnings.append(
            f"The Sideboard column should hold yes or no, so cells like {quoted(odd[0])} were not used."
        )


def _counts_of_the_deck(keys: Sequence[str], body: Sequence[Row], columns: dict[str, int]) -> int | None:
    """The column whose numbers make a deck, if only one that could be the counts does. `keys` are the headers."""
    names = column_of(body, columns["name"])
    sideboard = columns.get("sideboard")
    has_a_row_for_each_copy = len(names) in DECK_SIZES
    if has_a_row_for_each_copy or (sideboard is not None and counts_in(body, sideboard) and "count" not in columns):
        return None
    headed = columns.get("count")
    others = (column for column, key in enumerate(keys) if column not in columns.values() and key not in _NOT_COUNTS)
    rivals = [column for column in others if _could_be_counts(column_of(body, column))]
    if headed is not None:
        rivals = [headed, *(column for column in rivals if _could_beat(keys[column], sum(counts_in(body, headed))))]
    whole = [column for column in rivals if make_a_deck(counts_in(body, column))]
    if len(whole) > 1:
        whole = [column for column in whole if _OF_A_DECK.search(keys[column])]
    return whole[0] if len(whole) == 1 else None


def _could_beat(key: str, total: int) -> bool:
    """Whether a column with this header may be meant, beside one that is headed as the counts and has this total."""
    if _OF_A_DECK.search(key) or role_of(key) == "count":
        return True
    return not _OF_A_COLLECTION.search(key) and all(abs(total - deck) > _NEARLY for deck in DECK_SIZES)


def _could_be_counts(cells: list[str]) -> bool:
    numbers = [number for number in map(whole_number, cells) if number is not None and number <= 60]
    return len(numbers) > 0.8 * len(cells) and not is_numbering(numbers)


def _find_zones(heads: Row, body: Sequence[Row], columns: dict[str, int], listing: Listing) -> None:
    """Add to `columns` one that gives each card's zone, under a header that does not say so."""
    if "zone" in columns and header_key(heads[columns["zone"]]) == "section":
        sections = column_of(body, columns["zone"])
        if not all(is_heading(cell) or zone_in_cell(cell) for cell in sections):  # the player's own, like Ramp
            columns.setdefault("tags", columns["zone"])
            columns["place"] = columns.pop("zone")
    if "zone" in columns or "place" in columns:
        return
    cards = [row for row in body if len(column_of([row], columns["name"])) and sum(map(bool, row)) > 1]
    used = {column for role, column in columns.items() if role not in ("sideboard", "note")}
    for column in range(min(max(map(len, cards), default=0), 100)):
        cells = [cell.casefold() for cell in column_of(cards, column)] if column not in used else []
        head = "".join(heads[column : column + 1])
        if cells and zone_named(head) == "main" and set(cells) <= {*YES, *NO} - {"0", "1"}:
            columns["main"] = column
        elif _names_zones(cells, len(cards)) and header_key(head) not in ("rarity", "keywords"):
            columns["place"] = column
        else:
            continue
        listing.warnings.append(f"The column {quoted(head) if head else column + 1} was taken as each card's zone.")
        return


def _names_zones(cells: list[str], cards: int) -> bool:
    """Whether a column gives zones. Commander for every card is the format, and "good sideboard card" is a note."""
    if set(cells) == {"m", "s"}:
        return True
    zones = (zone_named(without_sizes(cell)) for cell in cells)
    outside = [zone for zone in zones if zone not in (None, "main")]
    return 0 < len(outside) < cards and outside.count("commander") <= 2
