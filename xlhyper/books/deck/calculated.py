"""The deck workbook as a file that carries its values: the download, and the copy for friends."""

from collections.abc import Mapping
from typing import Any

from xlhyper.analysis.pasted import Pasted
from xlhyper.books.deck import workbook
from xlhyper.books.kit.calculated import finish
from xlhyper.decks.stored import Stored
from xlhyper.xlsx.share import share
from xlhyper.xlsx.share.ironcalc_engine import IronCalcEngine


def example(inputs: Mapping[str, Any]) -> bytes:
    """The workbook as it is downloaded, with these inputs."""
    return build(workbook.with_example(inputs), for_friends=False)


def build(stored: Stored, listed: Pasted | None = None, *, for_friends: bool) -> bytes:
    """The workbook that holds what the user typed. `listed` is its list with card data, if that is at hand."""
    package, _ = finish(workbook.book_of(stored, listed, for_friends=for_friends))
    if for_friends:
        share(package, IronCalcEngine())
    return package.to_bytes()
