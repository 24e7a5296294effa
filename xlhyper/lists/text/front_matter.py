"""The "key: value" lines at the top of a list, as in a Markdown file's front matter. None of them is a card."""

import re
from itertools import takewhile

from xlhyper.cards import table
from xlhyper.lists.headings import format_stated, is_heading, is_total, without_sizes, zone_named
from xlhyper.lists.text.card_lines import read_card_line

_FENCES = ("---", "+++")
_FIELD = re.compile(r"([^\W\d][\w -]{0,29}?) ?(?::|=)(?: (.*))?")
_LIST_OF_NAMES = re.compile(r'"([^"]+)"')
_USUAL_KEYS = ("colors", "colours", "budget", "price", "tags", "theme", "strategy", "status", "owner", "source", "url")
_DEEPEST = 30  # lines
_IGNORED = "#"  # a comment with no words


def with_fields_read(texts: list[str]) -> list[str]:
    """These tidy lines, one for one, with each field rewritten as a line that the reader knows.

    "commander: Meren" becomes "commander: 1 Meren", a name or a format stays, and "budget: low" becomes a comment.
    """
    first = next((index for index, text in enumerate(texts) if text), 0)
    end = _closing_fence(texts, first)
    if end:
        return [*texts[: first + 1], *_between_fences(texts[first + 1 : end]), *texts[end:]]
    top = list(takewhile(lambda text: not (read_card_line(text) or table.find([text])), texts[:_DEEPEST]))
    return [*(_IGNORED if _is_a_remark(text) else text for text in top), *texts[len(top) :]]


def _is_a_remark(text: str) -> bool:
    """Whether a line with no fence around it is a field that the reader has no use for.

    Names have colons too, as Number 39: Utopia does, so its key must be in lower case or a usual one.
    """
    field = _FIELD.fullmatch(text)
    if not (field and field[2]):
        return False
    key, value = field.groups()
    has_a_use = is_heading(without_sizes(key)) or is_total(key) or re.search("(?i)name|title|format|type", key)
    looks_like_a_key = re.fullmatch("[a-z_ -]+", key) or key.lower() in _USUAL_KEYS
    return bool(looks_like_a_key) and not has_a_use and not value[0].isdigit()


def _closing_fence(texts: list[str], first: int) -> int | None:
    """The index of the fence that ends any front matter. Two rules around lines of cards are only decoration."""
    if not texts or texts[first] not in _FENCES or texts[first] not in texts[first + 1 :]:
        return None
    end = texts.index(texts[first], first + 1)
    has_cards = any(read_card_line(text) for text in texts[first + 1 : end] if not _FIELD.fullmatch(text))
    return end if _FIELD.fullmatch(texts[first + 1]) and not has_cards else None


def _between_fences(texts: list[str]) -> list[str]:
    """The lines of front matter, rewritten. A line that is no field is one more value of the field above it."""
    read = []
    key = ""
    for text in texts:
        field = _FIELD.fullmatch(text)
        value = text
        if field:
            key, value = field[1], field[2] or ""
        read.append(_as_a_line(key, value))
    return read


def _as_a_line(key: str, value: str) -> str:
    names = _LIST_OF_NAMES.findall(value) if value.startswith("[") else [_unquoted(value)]
    if not any(names):
        return _IGNORED
    if zone_named(key) in ("commander", "companion"):
        return f"{key}: " + ", ".join(name if read_card_line(name) else f"1 {name}" for name in names)
    is_known = key.lower() in ("name", "title") or format_stated(f"{key}:") is not None
    return f"{key}: {names[0]}" if is_known else _IGNORED


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value
