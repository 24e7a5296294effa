"""What xlhyper-setup.exe asks of the Python that it holds: `python -m xlhyper.hosts.windows.setup STEP FILE`.

A step writes one message to the file, for a player who has no terminal. Its exit status is 1 if it failed.
"""

import sys
from importlib import import_module
from pathlib import Path

from xlhyper.errors import XlhyperError
from xlhyper.hosts.windows import install, python_settings
from xlhyper.notation.cells import as_sentence

_MENU = "xlhyper.hosts.windows.menu_calls"
_REPAIR = (
    "Close Excel, and run xlhyper-setup.exe again. If that does not help, an antivirus program or a rule of your "
    "workplace may be stopping xlhyper's Python. Ask for this folder to be allowed:"
)


def set_up() -> str:
    """Put the add-in in place of any earlier one, and check it."""
    addin, _ = install.places()
    install.refuse_a_stranger(addin)
    install.install()
    return check()


def check() -> str:
    """Start the server as the add-in does, call a function, and load the menu."""
    if fault := _fault():
        raise XlhyperError(f"{as_sentence(fault)}\n\n{_REPAIR} {sys.prefix}")
    return (
        "Its Python started, and gave the right answer.\n\nOpen Excel, and on the xlhyper tab choose New deck workbook."
    )


def _fault() -> str | None:
    health = install.health()
    if health != install.SOUND:
        return health.state
    try:
        import_module(_MENU)  # which also compiles it, so the first click waits less
    except ImportError as error:
        return f"the menu cannot be loaded ({error})"
    return None


def remove() -> str:
    """Remove the add-in, unless `xlhyper install excel` has since given it another Python."""
    _, settings = install.places()
    python = python_settings.read(settings)
    if python and python.program.is_file() and not python_settings.is_this_python(python.program):
        return f"The add-in stays, as it uses another Python: {python.program}"
    return install.uninstall()


STEPS = {"install": set_up, "check": check, "uninstall": remove}


def main(step: str, message_file: str) -> int:
    """Take one step, and say how it went."""
    try:
        message = STEPS[step]()
        status = 0
    except (XlhyperError, OSError) as error:
        message = as_sentence(str(error))
        status = 1
    Path(message_file).write_text(message, encoding="utf-16-le", newline="\r\n")  # as NSIS reads it
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
