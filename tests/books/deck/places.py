"""Finding cells of the Deck table, as a user does: by header and by name."""

import io

import openpyxl
from openpyxl.utils import get_column_letter

from xlhyper.decks import Card, Deck, with_card_data

HEADER_ROW = 6


def place(content, name, head):
    """A name that the deck lacks gets the first spare row."""
    rows = list(openpyxl.load_workbook(io.BytesIO(content), read_only=True)["Deck"].values)[HEADER_ROW - 1 :]
    names = [row[rows[0].index("Name")] for row in rows]
    return (
        f"Deck!{get_column_letter(rows[0].index(head) + 1)}{HEADER_ROW + names.index(name if name in names else None)}"
    )


def two_colors():
    """Lands alone, so that every figure is exact."""
    cards = (
        Card("Spark", 12, tags=("Burn",), cost="{R}", land=False, types=("Instant",)),
        Card("Bear", 12, cost="{1}{G}", land=False, types=("Creature",)),
        Card("Drake", 12, cost="{2}{R}{R}", land=False, types=("Creature",), turn=5),
        Card("Gate", 4, mana="RG tapped"),
        Card("Mountain", 6),
        Card("Forest", 14),
        Card("Spare", 3, "sideboard", cost="{G}{G}", land=False),
    )
    return with_card_data(Deck("Two colors", "magic", cards), offline=True)
