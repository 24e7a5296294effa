"""The errors that a cell can show, each with its reason."""

from xlhyper.errors import XlhyperError

NUM, VALUE, NA = "#NUM!", "#VALUE!", "#N/A"

# Hosts hand over an error cell as one of these texts.
CODES = frozenset(
    {NUM, VALUE, NA, "#DIV/0!", "#NAME?", "#NULL!", "#REF!", "#SPILL!", "#CALC!", "#GETTING_DATA"}
    | {"#CONNECT!", "#BLOCKED!", "#UNKNOWN!", "#FIELD!", "#BUSY!", "#PYTHON!"}
)


class FormulaError(XlhyperError):
    """What a cell shows as an error. `code` is that error, such as "#NUM!", and the message is the reason."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])
