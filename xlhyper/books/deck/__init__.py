"""The deck workbook. It follows a pasted list through LIST_REPORT, and `share` makes its copy for friends."""

from xlhyper.books.deck.workbook import EXAMPLE, build, example

__all__ = ["EXAMPLE", "build", "example"]
