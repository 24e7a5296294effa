"""Streaming a Scryfall bulk file: JSON or JSON Lines, gzipped or not."""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, cast

from xlhyper.cards.matcher import Matcher
from xlhyper.cards.printed import Printed, read_printed
from xlhyper.decks.files import unreadable
from xlhyper.lists.model import DeckError

_CHUNK = 1 << 20
_LARGEST_OBJECT = 16 * _CHUNK
_NAMES = re.compile(r'name" ?: ?"([^"\\]*(?:\\.[^"\\]*)*)"')  # also flavor_name and printed_name
_BETWEEN = re.compile(r"[\s,\[\]]*")


def find_in_file(source: str | os.PathLike[str], names: Sequence[str]) -> dict[str, Printed]:
    """The cards of these names that the file has."""
    matcher: Matcher[Printed] = Matcher(names)
    for card in cards_in(source, matcher.wants):
        if not names:
            break
        matcher.offer(card)
    return matcher.found


def cards_in(source: str | os.PathLike[str], wants: Callable[[str], bool] = bool) -> Iterator[Printed]:
    """The cards of a bulk file. For speed, a card may be skipped if `wants` is false for each of its names."""
    path = os.fspath(source)
    try:
        raw = Path(path).open("rb")  # noqa: SIM115 (failing to open has its own message)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    any_card = False

    def is_parsed(name: str) -> bool:
        # Everything is, until one card has shown that this is the right kind of file.
        return not any_card or wants(name)

    try:
        with raw, _as_text(raw) as file:
            for item in _objects(file, is_parsed):
                # A page of Scryfall's search results holds its cards under "data".
                page = item.get("data") if isinstance(item, dict) else None
                for card in filter(None, map(read_printed, page if isinstance(page, list) else [item])):
                    any_card = True
                    yield card
    except (OSError, EOFError, ValueError, RecursionError, zlib.error):
        raise DeckError(f"{path} is cut short or is not a Scryfall bulk file; download it again") from None
    if not any_card:
        raise DeckError(f"{path} holds no cards; --cards takes a Scryfall bulk file, such as Oracle Cards")


def _as_text(raw: io.BufferedReader) -> IO[str]:
    file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
    return io.TextIOWrapper(cast(IO[bytes], file), encoding=json.detect_encoding(file.peek(4)[:4]))


def _objects(file: IO[str], wants: Callable[[str], bool]) -> Iterator[object]:
    """The file's JSON objects. Scryfall writes a card to a line in both forms, so most lines need not be parsed."""
    while line := file.readline(_CHUNK):
        body = line.strip().removesuffix(",")
        if body in ("", "[", "]"):
            continue
        if not (body.startswith("{") and body.endswith("}") and len(line) < _CHUNK):
            yield from _any_layout(chain([line], iter(lambda: file.read(_CHUNK), "")))
        elif any(wants(json.loads(f'"{name}"') if "\\" in name else name) for name in _NAMES.findall(body)):
            yield from json.loads(f"[{body}]")


def _any_layout(chunks: Iterable[str]) -> Iterator[object]:
    """The items of an array that is indented, or all on one line."""
    decoder = json.JSONDecoder()
    text = ""
    for chunk in chunks:
        text += chunk
        position = 0
        while True:
            position = cast(re.Match[str], _BETWEEN.match(text, position)).end()
            try:
                item, position = decoder.raw_decode(text, position)
            except json.JSONDecodeError:  # the item goes on in the next chunk
                break
            yield item
        text = text[position:]
        if len(text) > _LARGEST_OBJECT:
            break
    if text:
        raise ValueError("not JSON")
