"""`xlhyper embed`: a copy of a workbook that carries the functions as named LAMBDAs."""

import argparse
from pathlib import Path

from xlhyper.cli.options import Commands, add_book, add_output, copy_path
from xlhyper.errors import XlhyperError
from xlhyper.files import write_file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "embed",
        help="put the main functions inside a workbook, for Excel 365",
        description="Write a copy of a workbook that carries the main functions as named LAMBDAs.\n"
        "They work in Excel 365 and 2024, on Windows, Mac and the web, with nothing installed.",
    )
    add_book(parser)
    add_output(parser, "where to write the copy (default: BOOK-lambdas.xlsx, or BOOK-no-lambdas.xlsx with --remove)")
    parser.add_argument("--remove", action="store_true", help="take the LAMBDAs out instead")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from xlhyper.formulas.portable.lambdas import LAMBDAS
    from xlhyper.xlsx.embed import lambdas
    from xlhyper.xlsx.embed.addin_calls import call_the_lambdas
    from xlhyper.xlsx.package import Package

    book: Path = options.book
    package = Package.open(book)
    output = copy_path(options, "no-lambdas" if options.remove else "lambdas")
    if options.remove:
        if not lambdas.remove(package):
            raise XlhyperError(f"{book} holds none of xlhyper's LAMBDAs")
        lines = [f"Wrote {output}, without the LAMBDAs. Cells that call them now need an add-in."]
    else:
        without_lambda = call_the_lambdas(package)
        lambdas.embed(package)
        lines = [f"Wrote {output}, with {len(LAMBDAS)} functions for Excel 365 or 2024. Try =HYPER_ATLEAST(60,24,7,2)."]
        if without_lambda:
            lines.append(
                f"These have no LAMBDA, and still need an add-in or `xlhyper share`: {', '.join(without_lambda)}."
            )
    write_file(output, package.to_bytes(), force=options.force, source=book)
    print(*lines, sep="\n")
