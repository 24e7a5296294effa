"""`xlhyper share`: a copy of a workbook that needs nothing installed."""

import argparse
from pathlib import Path

from xlhyper.cli.options import Commands, add_book, add_output, copy_path
from xlhyper.files import write_file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "share",
        help="copy a workbook for friends who have no add-in",
        description="Write a copy of a workbook that needs nothing installed.\n"
        "Calls become built-in formulas and stay live. One that cannot is frozen to its value,\n"
        "and turns to #N/A once a cell that it read changes.",
    )
    add_book(parser)
    add_output(parser, "where to write the copy (default: BOOK-shared.xlsx)")
    parser.add_argument("--strict", action="store_true", help="stop rather than freeze anything")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from xlhyper.xlsx.package import Package
    from xlhyper.xlsx.share import share
    from xlhyper.xlsx.share.ironcalc_engine import IronCalcEngine

    book: Path = options.book
    package = Package.open(book)
    output = copy_path(options, "shared")
    outcome = share(package, IronCalcEngine(), strict=options.strict)
    write_file(output, package.to_bytes(), force=options.force, source=book)
    print(f"Wrote {output}.", *outcome.lines(), sep="\n")
