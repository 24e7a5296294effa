"""From a file to bytes, and from bytes to text."""

import codecs
import os
import re
import sys
from pathlib import Path

from xlhyper.decks.model import DeckError

MAX_BYTES = 5 * 1024 * 1024

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OLD_ENCODINGS = {"cp1252": "Windows", "mac_roman": "old Macintosh", "cp850": "DOS"}
_USUAL_IN_NAMES = re.compile(r"[áàâäéèêíïñóôöúûüÆÉ\xa0]|(?<=\w)’(?=s\b|\s)|(?<= )[–—](?= )")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
LINE_BREAK = re.compile(r"\r{0,2}\n|[\r\u2028\u2029\x85]")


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
    """The text, and a warning if its encoding had to be guessed."""
    warnings = []
    if wide := _wide_encoding(data):
        try:
            text = data.decode(wide)
        except UnicodeDecodeError:
            raise DeckError("the file is damaged or is not text; export the deck again") from None
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text, system = _decode_old(data)
            warnings.append(f"The file is not UTF-8 and was read as {system} text; check accented names.")
    text = text.rstrip("\x00\x1a")
    if _BINARY.search(text):
        raise DeckError("the file is not text; export the deck as text, CSV or .xlsx")
    return _undo_double_encoding(text).lstrip("\ufeff"), warnings


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 still shows as a zero in every other byte.
    head = data[:400]
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[start::2].count(0) > len(head) * 0.35:
            return encoding
    return None


def _decode_old(data: bytes) -> tuple[str, str]:
    best = max(_OLD_ENCODINGS, key=lambda name: len(_USUAL_IN_NAMES.findall(data.decode(name, "replace"))))
    lines = []
    # A list that was pasted together may be UTF-8 in some of its lines.
    for line in data.splitlines(keepends=True):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode(best, "replace"))
    return "".join(lines), _OLD_ENCODINGS[best]


def _undo_double_encoding(text: str) -> str:
    """Excel opens UTF-8 as Windows text and saves "é" as "Ã©". Real text does not survive the way back."""
    try:
        return text.encode("cp1252").decode()
    except UnicodeError:
        return text
