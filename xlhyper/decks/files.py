"""From a file to bytes, and from bytes to text."""

import os
import re
import sys
from pathlib import Path

from xlhyper.lists.model import DeckError

MAX_BYTES = 5 * 1024 * 1024

_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def load_bytes(source: str | os.PathLike[str]) -> bytes:
    """The content of a decklist file, or of standard input for "-"."""
    path = os.fspath(source)
    if re.match(r"https?://", path):
        raise DeckError("a web address cannot be read; export the deck from that site and name the file")
    if path == "-" and sys.stdin is None:
        raise DeckError("standard input is closed; pipe a list in, or name a file")
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    check_size(data)
    return data


def unreadable(path: str, error: Exception) -> DeckError:
    """Why a file did not open, in a player's words."""
    if isinstance(error, FileNotFoundError):
        return DeckError(f"there is no file {path}")
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return DeckError(f"{path} is a folder; name a file")
    return DeckError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")


def check_size(data: bytes) -> None:
    """Refuse what is too big to be a decklist."""
    if len(data) > MAX_BYTES:
        raise DeckError("the file is over 5 MB, which is too big for a decklist")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if it is not Unicode."""
    from bs4 import UnicodeDammit  # these are slow to import
    from ftfy import fix_encoding

    read = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "cp1252"])  # it complains of an empty file
    text = (read.unicode_markup or "").rstrip("\x00\x1a")
    if _BINARY.search(text):
        raise DeckError("the file is not text in an encoding that can be read; save it as UTF-8 text, CSV or .xlsx")
    warnings = []
    if not str(read.original_encoding).startswith("utf"):
        warnings.append("The file is not UTF-8 and was read as Windows text; check accented names.")
    # Excel opens UTF-8 as Windows text, and saves "é" as "Ã©".
    return fix_encoding(text), warnings
