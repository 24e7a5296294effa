"""`xlhyper doctor`: what is installed, what is stale, and what to do next."""

import argparse
import platform
import sys

from xlhyper.cli.install import TARGETS, host
from xlhyper.cli.options import Commands
from xlhyper.version import __version__


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "doctor",
        help="check the installs, and say what to do next",
        description="Say what is installed, what is stale and what to do next. It changes nothing.\n"
        "On Windows it also starts the Excel add-in's Python, and calls a function.\n"
        "The exit status is 1 if an install needs repair.",
    )
    parser.set_defaults(run=_run)


def _run(_options: argparse.Namespace) -> int:
    print(f"xlhyper {__version__}, on Python {platform.python_version()} at {sys.executable}")
    needs_repair = False
    for program in map(host, TARGETS):
        health = program.health()
        print(f"\n{program.TITLE}: {health.state}\n  {health.next_step}")
        needs_repair |= health.needs_repair
    return int(needs_repair)
