"""Exact card-draw odds. Each spreadsheet formula is here in lower case: `hyper_atleast(60, 24, 7, 2)`."""

from importlib import import_module
from typing import TYPE_CHECKING

from xlhyper import api, system_certificates
from xlhyper.api import *  # noqa: F403
from xlhyper.errors import XlhyperError
from xlhyper.notation.errors import FormulaError
from xlhyper.version import __version__

__all__ = ["FormulaError", "XlhyperError", "__version__", "analyze_deck", "read_deck"]
__all__ += api.__all__

system_certificates.use()

if TYPE_CHECKING:
    from xlhyper.analysis.as_json import analyze_deck
    from xlhyper.decks import read_deck
else:

    def __getattr__(name: str) -> object:
        # The deck readers would double the time that a spreadsheet waits for its first answer.
        homes = {"read_deck": "xlhyper.decks", "analyze_deck": "xlhyper.analysis.as_json"}
        if name not in homes:
            raise AttributeError(f"module 'xlhyper' has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)
