"""Writing a file whole or not at all."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from xlhyper.errors import XlhyperError


def check_free(path: Path, *, force: bool, source: Path | None = None) -> None:
    """Refuse an output that would replace `source`, or any other file without `force`."""
    if path.is_dir():
        raise XlhyperError(f"{path} is a folder; name a file")
    if not path.exists():
        return
    if is_same_file(path, source):
        raise XlhyperError(f"{path} is the original, which is never changed; choose another name with -o")
    if not force:
        raise XlhyperError(f"{path} already exists; add --force to replace it")


def is_same_file(path: Path, other: Path | None) -> bool:
    """Whether two paths lead to one file, however they are spelled."""
    return other is not None and other.exists() and path.exists() and path.samefile(other)


def lock_on(path: Path) -> str | None:
    """The name of the file which shows that a workbook is open. What is on the screen may not be saved yet."""
    for lock in (f"~${path.name}", f".~lock.{path.name}#"):  # Excel's and LibreOffice's
        with suppress(OSError):  # the longer name may be too long to exist
            if path.with_name(lock).exists():
                return lock
    return None


def why_writing_failed(error: BaseException | None) -> str | None:
    """The cause, if a disk or a limit stopped some library's write. lxml gives it only as text, like "IO_ENOSPC"."""
    if type(error).__name__ == "SerialisationError" and str(error).startswith("IO_"):
        code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
        return os.strerror(code)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        return error.strerror
    return None


def write_file(path: Path, content: bytes, *, force: bool, source: Path | None = None) -> None:
    """Write beside `path` and rename, so that a failure leaves no half file."""
    check_free(path, force=force, source=source)
    draft = path.with_name(f".xlhyper-{os.getpid()}.tmp")
    try:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except PermissionError:
        raise XlhyperError(f"cannot write {path}: it is open in another program, or read-only") from None
    except (FileNotFoundError, NotADirectoryError):
        raise XlhyperError(f"cannot write {path}: there is no folder {path.parent}") from None
    except OSError as error:
        raise XlhyperError(f"cannot write {path}: {error.strerror}") from None
