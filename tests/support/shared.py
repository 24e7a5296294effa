"""Other people's test data, which lives beside the project and is never copied into it."""

import json
from functools import cache
from pathlib import Path

import pytest

from tools.card_table import every_card

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside test data in ../shared is absent")


def cases(name, folder=ROOT / "tests/cases"):
    """Questions with known answers. Those in tests/cases are the project's own."""
    return json.loads((folder / name).read_text(encoding="utf-8"))


@cache
def real_cards():
    """The facts of every card, read afresh from its rules text."""
    files = (SHARED / "cards" / name for name in ("all_cards.jsonl.gz", "new_cards.jsonl", "other_names.tsv"))
    return {card.name: card for card in every_card(*files)}
