"""Short ways to write lists and invented cards."""

import io
import json

import openpyxl

from xlhyper.decks import parse_deck, with_card_data
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.lists.tables.columns import cell_text, find_header
from xlhyper.lists.tables.rows import read_table


def parse(text, **options):
    return parse_deck(text.encode(), "test", **options)


def deck_from_rows(rows, name):
    """The deck in a header row and the rows of cell values below it."""
    texts = [list(map(cell_text, row)) for row in rows]
    return settle(read_table(texts, find_header(texts)), name, None, None)


def rows_of(deck):
    return [(card.count, card.name, card.zone) for card in deck.cards]


def totals(deck):
    return deck.main, deck.sideboard, deck.commanders


def named(deck, name):
    return next(card for card in deck.cards if card.name == name)


def warned(deck, *words):
    return any(all(word in warning for word in words) for warning in deck.warnings)


def singles(count, prefix="Spell"):
    return "".join(f"1 {prefix} {chr(65 + n // 26)}{chr(97 + n % 26)}\n" for n in range(count))


def copies(total, each, form="{count} {name}", prefix="Card"):
    """Lines for `total` cards, with `each` copies of every name."""
    counts = [min(each, total - start) for start in range(0, total, each)]
    names = [f"{prefix} {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(len(counts))]
    return "".join(form.format(count=count, name=names[n], n=n + 2) + "\n" for n, count in enumerate(counts))


def outside(deck):
    return [card.name for card in deck.cards if card.zone == "extra"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def spell(name, cost="{1}", type_line="Sorcery", text="", **more):
    return {"name": name, "mana_cost": cost, "type_line": type_line, "oracle_text": text, **more}


def land(name, text, type_line="Land", **more):
    return spell(name, "", type_line, text, **more)


def faces(layout, *parts, **more):
    card = {"name": " // ".join(part["name"] for part in parts), "card_faces": parts, **more}
    return {**card, "layout": layout} if layout else card


def looked_up(folder, text, cards, **options):
    path = folder / "cards.jsonl"
    path.write_text("".join(json.dumps(card) + "\n" for card in cards))
    return with_card_data(parse(text, **options), cards=path)
