"""Reading a user's file into its parts, and refusing, in one line, whatever is not a sound workbook."""

import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO, NoReturn
from xml.parsers import expat

from xlhyper.errors import XlhyperError
from xlhyper.files import lock_on

LARGEST_UNPACKED = 10**9

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the container of both .xls files and encrypted workbooks
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_SAVE_AS = "save it as an Excel Workbook (.xlsx) first"
HAS_A_PASSWORD = "has a password; save a copy without one first"


class BadWorkbook(XlhyperError):
    """A file that cannot be read as a workbook."""

    def __init__(self, name: object, fault: str) -> None:
        super().__init__(f"{name} {fault}")


def damaged(name: object, detail: str) -> BadWorkbook:
    return BadWorkbook(name, f"is damaged ({detail}); open it in your spreadsheet program and save it again")


def read_parts(path: Path) -> dict[str, bytes]:
    """The parts of a workbook on disk, by name."""
    if path.is_dir():
        raise BadWorkbook(path, "is a folder; name a workbook")
    try:
        with path.open("rb") as file:
            if lock := lock_on(path):
                raise BadWorkbook(path, f"is open and locked; save and close it (if it is closed, delete {lock})")
            return unpack(file, path)
    except (FileNotFoundError, NotADirectoryError):
        raise BadWorkbook(path, "does not exist") from None
    except PermissionError:
        raise BadWorkbook(path, "is open and locked in another program, or not yours to read; close it") from None
    except OSError as error:
        raise BadWorkbook(path, f"cannot be read: {error.strerror}") from None


def unpack(file: BinaryIO, name: object) -> dict[str, bytes]:
    """The parts of an open file, by name. `name` is what an error calls the file."""
    start = file.read(4)
    if start == _COMPOUND_FILE:
        encrypted = _ENCRYPTED in file.read(LARGEST_UNPACKED)
        raise BadWorkbook(name, HAS_A_PASSWORD if encrypted else f"is in the old .xls format; {_SAVE_AS}")
    if not start.startswith(b"PK"):
        raise BadWorkbook(name, f"is not a workbook; {_SAVE_AS}" if start else "is empty")
    try:
        with zipfile.ZipFile(file) as archive:
            _check_listing(archive.infolist(), name)
            parts = {entry.filename: _read(archive, entry) for entry in archive.infolist()}
    except BadWorkbook:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise BadWorkbook(name, "is damaged or cut off; copy or download it again") from None
    for part, content in parts.items():
        if part.lower().endswith((".xml", ".rels")) and declares_a_doctype(content):
            refuse_doctype(name, part)
    return parts


def _check_listing(entries: list[zipfile.ZipInfo], name: object) -> None:
    names = {entry.filename.lower() for entry in entries}
    if "mimetype" in names and "[content_types].xml" not in names:
        raise BadWorkbook(name, f"is an OpenDocument file, such as .ods; {_SAVE_AS}")
    if "xl/workbook.bin" in names:
        raise BadWorkbook(name, f"is in the binary .xlsb format; {_SAVE_AS}")
    if any(entry.flag_bits & 1 for entry in entries):
        raise BadWorkbook(name, HAS_A_PASSWORD)
    if sum(entry.file_size for entry in entries) > LARGEST_UNPACKED:
        raise BadWorkbook(name, "unpacks to more than 1 GB, which is too large")
    if len(names) < len(entries):
        raise damaged(name, "two of its parts have the same name")
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        raise damaged(name, "it is packed in a way that workbooks never are")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)  # bounded, as the listing may understate the size


class _Seen(Exception):
    """Ends a look at the start of an XML part."""


def declares_a_doctype(content: bytes) -> bool:
    """Whether an XML part has a DOCTYPE, the only place where entities can be declared.

    This reads no further than the first tag, and expands nothing.
    """

    def stop(is_doctype: bool) -> NoReturn:
        raise _Seen(is_doctype)

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = lambda *_: stop(True)
    parser.StartElementHandler = lambda *_: stop(False)
    try:
        parser.Parse(content, True)
    except _Seen as seen:
        return bool(seen.args[0])
    except (expat.ExpatError, ValueError, LookupError):
        pass  # whoever needs the part will report it
    return False


def refuse_doctype(name: object, part: str) -> NoReturn:
    raise BadWorkbook(name, f"declares XML entities in {part!r}, which no spreadsheet program does; it is not safe")
