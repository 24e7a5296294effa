"""`xlhyper install` and `xlhyper uninstall`: the functions in every workbook of one spreadsheet program."""

import argparse
from importlib import import_module
from types import ModuleType

from xlhyper.cli.options import Commands, add_output
from xlhyper.errors import XlhyperError
from xlhyper.files import write_file

TARGETS = {"excel": "xlhyper.hosts.windows.install", "libreoffice": "xlhyper.hosts.calc.install"}


def add_to(commands: Commands) -> None:
    install = commands.add_parser(
        "install",
        help="add the functions to Excel on Windows, or to LibreOffice",
        description="Add the functions to every workbook in Excel on Windows, or in LibreOffice Calc.\n"
        "Run it again after upgrading xlhyper. For Excel on a Mac or the web, see `xlhyper embed`.",
    )
    add_output(install, "only build the add-in (.xlam) or extension (.oxt) as this file; works on any system")
    install.set_defaults(run=_install)
    uninstall = commands.add_parser("uninstall", help="undo an install", description="Undo `xlhyper install`.")
    uninstall.set_defaults(run=lambda options: print(host(options.target).uninstall()))
    for parser in (install, uninstall):
        parser.add_argument("target", type=str.lower, choices=TARGETS, help="the spreadsheet program")


def host(target: str) -> ModuleType:
    """The module that installs xlhyper in one of the TARGETS."""
    return import_module(TARGETS[target])


def _install(options: argparse.Namespace) -> None:
    program = host(options.target)
    if options.output is None:
        print(program.install(force=options.force))
        return
    if options.output.suffix.lower() != program.SUFFIX:
        raise XlhyperError(f"{options.output} must end in {program.SUFFIX}, or {program.TITLE} will not load it")
    write_file(options.output, program.build(), force=options.force)
    print(f"Wrote {options.output}\n{program.BY_HAND}")
