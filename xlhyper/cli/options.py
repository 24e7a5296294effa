"""What the subcommands share."""

import argparse
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from xlhyper.errors import XlhyperError
from xlhyper.files import check_free

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


class Parser(argparse.ArgumentParser):
    """Takes no abbreviated flag, and gives each error in one line."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a later release adds a flag.
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see `{self.prog} --help`)\n")


def add_output(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=help)
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")


def add_edition(parser: argparse.ArgumentParser, default: str | None = "portable") -> None:
    help = "portable (the default) needs no add-in; xlhyper keeps the calls; lite is a deck for xlwings Lite"
    if not default:
        help += ". A workbook that is read back keeps its own"
    parser.add_argument("--formulas", choices=("portable", "xlhyper", "lite"), default=default, help=help)


def workbook_path(path: Path) -> Path:
    """A path that ends in .xlsx, as Excel refuses a workbook with another ending. One with no ending gets it."""
    if path.suffix.lower() == ".xlsx" or path.is_dir():
        return path
    if path.suffix:
        raise XlhyperError(f"{path} must end in .xlsx")
    return path.with_name(f"{path.name}.xlsx")


def add_book(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", type=Path, metavar="BOOK", help="an .xlsx or .xlsm file, which is never changed")


def copy_path(options: argparse.Namespace, tag: str) -> Path:
    """Where the copy of BOOK goes, once it is known that it may go there."""
    book: Path = options.book
    output: Path = options.output or book.with_stem(f"{book.stem}-{tag}")
    check_free(output, force=options.force, source=book)
    if output.suffix.lower() != book.suffix.lower():
        raise XlhyperError(f"{output} must end in {book.suffix} as the original does, or Excel will not open it")
    return output
