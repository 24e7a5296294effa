"""Telling when two spellings name the same card."""

import html
import re
import unicodedata
from collections.abc import Iterable

_TYPEWRITER = str.maketrans(
    {"’": "'", "‘": "'", "´": "'", "`": "'", "“": '"', "”": '"', "–": "-", "—": "-", "Æ": "Ae", "æ": "ae"}
)
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SLASHES = re.compile(r" ?/+ ?")
_PUNCTUATION = re.compile(r"[\W_]+")


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that a cell or a terminal could not show."""
    return unicodedata.normalize("NFC", " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split()))


def unescaped(text: str) -> str:
    """Text from a web page, with "&#39;" as an apostrophe. An entity must be whole, so "Salt&nothing" stays."""
    return re.sub(r"&(?:amp;){0,3}(#?\w{1,10};)", lambda entity: tidy(html.unescape(f"&{entity[1]}")) or " ", text)


def typewritten(name: str) -> str:
    """The name with straight quotes and no ligatures, as Scryfall spells it."""
    return name.translate(_TYPEWRITER)


def name_key(name: str) -> str:
    """A key that is equal across case, accents, curly quotes and the slashes between faces."""
    if not name.isascii():
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", typewritten(name)))
    return (_SLASHES.sub("/", name) if "/" in name else name).casefold()


def loose_key(name: str) -> str:
    """A `name_key` that is also equal across punctuation, which people leave out when they type."""
    key = name_key(name)
    return _PUNCTUATION.sub("", key) or key


def front_face(name: str) -> str:
    """The name up to its first slash."""
    return _SLASHES.split(name, maxsplit=1)[0] or name


def without_remark(name: str) -> str:
    """The name without a last part in brackets, which may be a remark like "(Promo)" or belong to it."""
    return re.sub(r"(?<=\S) \([^()]*\)$", "", name)


def quoted(text: str) -> str:
    """A piece of the user's file, short enough for a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def listed(names: Iterable[str], most: int = 8) -> str:
    """Names for a message. Semicolons part them, since names hold commas."""
    unique = list(dict.fromkeys(names))
    return "; ".join(unique[:most]) + (f" and {len(unique) - most} more" if len(unique) > most else "")
