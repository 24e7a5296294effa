"""Scryfall's answers, kept on disk."""

import contextlib
import hashlib
import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from xlhyper.cards.names import name_key
from xlhyper.cards.printed import Printed, read_printed
from xlhyper.errors import XlhyperError
from xlhyper.files import write_file

_DAY = 24 * 60 * 60
_CARD_LIFE = 30 * _DAY
_MISS_LIFE = _DAY  # the card may be out tomorrow


@dataclass(frozen=True)
class Answer:
    """What Scryfall said of a name: a card, or that it has none."""

    card: Printed | None
    fresh: bool


class Cache:
    """One small file for each name, so that two runs at once cannot spoil each other's."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(folder or os.environ.get("XLHYPER_CACHE_DIR") or _usual_folder()) / "cards"
        self._catalog = self.folder / "catalog.json"

    def get(self, name: str) -> Answer | None:
        """The last answer for `name`. A damaged file counts as none."""
        path = self._path(name)
        try:
            stored = json.loads(path.read_bytes())
            age = time.time() - path.stat().st_mtime
        except (OSError, ValueError):
            return None
        if stored is None:
            return Answer(None, age < _MISS_LIFE)
        card = read_printed(stored)
        return Answer(card, age < _CARD_LIFE) if card else None

    def put(self, name: str, card: Printed | None) -> None:
        self._write(self._path(name), card and _as_scryfall(card))

    def catalog(self, fetch: Callable[[], list[str]]) -> list[str]:
        """The name of every card, which is fetched at most once a day."""
        with contextlib.suppress(OSError, ValueError):
            if time.time() - self._catalog.stat().st_mtime < _DAY:
                return list(json.loads(self._catalog.read_bytes()))
        names = fetch()
        self._write(self._catalog, names)
        return names

    def _write(self, path: Path, content: object) -> None:
        """Save the content if that can be done. A full or read-only disk only means asking again."""
        with contextlib.suppress(OSError, XlhyperError):
            self.folder.mkdir(parents=True, exist_ok=True)
            write_file(path, json.dumps(content).encode(), force=True)

    def _path(self, name: str) -> Path:
        return self.folder / f"{hashlib.sha256(name_key(name).encode()).hexdigest()[:32]}.json"


def _usual_folder() -> str:
    """Where each system keeps caches. A spreadsheet's own Python must find it too, with no library to ask."""
    if sys.platform == "win32":
        return os.path.expandvars(r"%LOCALAPPDATA%\xlhyper\Cache")
    home = "~/Library/Caches" if sys.platform == "darwin" else os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return os.path.expanduser(f"{home}/xlhyper")  # noqa: PTH111 (Path's raises where there is no home)


def _as_scryfall(card: Printed) -> dict[str, object]:
    return {
        "name": card.name,
        "layout": card.layout,
        "color_identity": list(card.identity),
        "produced_mana": list(card.produced),
        "card_faces": [
            {"name": face.name, "mana_cost": face.cost, "type_line": face.type_line, "oracle_text": face.text}
            for face in card.faces
        ],
    }
