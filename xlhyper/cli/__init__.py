"""The `xlhyper` command. Each subcommand is a module here with `add_to(commands)`."""

import argparse
import io
import sys
from collections.abc import Sequence

from xlhyper.cli import calc, deck, doctor, embed, install, new, share
from xlhyper.cli.options import Parser
from xlhyper.errors import XlhyperError
from xlhyper.files import why_writing_failed
from xlhyper.version import __version__

# Subcommands import their heavy libraries only when they run, so that `calc` and `--help` are instant.
_SUBCOMMANDS = (new, deck, calc, share, embed, install, doctor)


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="xlhyper",
        description="Exact card-draw odds in the spreadsheet that you already use.",
        epilog="Run `xlhyper COMMAND --help` for more on a command.",
    )
    parser.add_argument("--version", action="version", version=f"xlhyper {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for subcommand in _SUBCOMMANDS:
        subcommand.add_to(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console cannot show every card name
    parser = build_parser()
    options = parser.parse_args(arguments)
    if "run" not in options:
        parser.print_help()
        return 0
    try:
        return int(options.run(options) or 0)
    except BrokenPipeError:
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if cause := why_writing_failed(error):
            sys.unraisablehook = _unless_writing_failed
            print(f"xlhyper: writing failed part-way ({cause}); check the space on your disk", file=sys.stderr)
        elif isinstance(error, XlhyperError | OSError):
            print(f"xlhyper: {error}", file=sys.stderr)
        else:
            raise
        return 1


def _unless_writing_failed(unraisable: "sys.UnraisableHookArgs") -> None:
    """Report an error at exit, unless it is a half-written scratch file failing once more as Python closes it."""
    if not why_writing_failed(unraisable.exc_value):
        sys.__unraisablehook__(unraisable)
