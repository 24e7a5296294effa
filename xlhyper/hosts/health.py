"""What `xlhyper doctor` learns about one spreadsheet program."""

from typing import NamedTuple


class Health(NamedTuple):
    """How one host stands, for `xlhyper doctor`."""

    state: str
    next_step: str
    needs_repair: bool = False
