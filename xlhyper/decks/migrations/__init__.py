"""Deck workbooks of earlier formats, each read into what format 4 holds. Nothing outside this folder knows them."""

from xlhyper.decks.migrations.whole_workbook import FORMATS, migrated

__all__ = ["FORMATS", "migrated"]
