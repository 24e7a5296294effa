"""Sorting the lines of a text list into cards, headings, titles and the rest."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile
from typing import Literal

from xlhyper.decks.lists.card_lines import read_card, read_card_line
from xlhyper.decks.lists.headings import is_card_type, is_total, zone_named
from xlhyper.decks.lists.listing import MAX_LINE
from xlhyper.decks.model import Card
from xlhyper.decks.names import listed, tidy

Kind = Literal["blank", "comment", "name", "card", "heading", "total", "unknown"]

_COMMENT = re.compile(r"//|#|;")
_BULLET = re.compile(r"^[-*•·] (?=\S)")
_RULE = re.compile(r"[-=_*~,;| ]+")
_SPREADSHEET_QUOTES = re.compile(r'"((?:[^"]|"")+)"')
_NAME = re.compile(r"(?://|#)? ?(?:deck ?)?(?:name|title) ?[:=] ?(.*)|(?://|#) ?deck ?: ?(\D.*)", re.I)
_ABOUT = re.compile(
    r"(?:author|creator|format|description|comment|date|layout \w+) ?[:=]|about$|\*+ Pok.mon Trading", re.I
)
_FORGE_SETTINGS = re.compile(r"\[(?:metadata|quest|shop)\]", re.I)
_FORGE_EXTRAS = re.compile(r"\[(?:avatar|conspiracy|dungeon)\]", re.I)
_DECORATION = "/#!*=-_~[]: "
_NUMBERED = re.compile(r"(.+?)(?: ?[:-] ?| | ?(?=[(\[]))[(\[]?(\d{1,4})(?: cards?)?[)\]]?:?", re.I)
_NAME_LIKE = re.compile(r"""["'“]?[^\W\d_](?!.*://)\S*(?: \S+){0,11}""")
_FEWEST_BARE_NAMES = 10


@dataclass(frozen=True)
class Line:
    """A line and what it is. A heading or a total has a `label`, and may state a size."""

    number: int
    text: str
    kind: Kind
    label: str = ""
    stated: int | None = None
    card: Card | None = None
    """Its zone is "" where the line leaves that to the heading."""


def sort_lines(texts: list[str]) -> tuple[list[Line], list[str]]:
    """Every line with its kind, and what was inferred on the way."""
    lines = []
    in_settings = after_about = False
    for number, raw in enumerate(texts, 1):
        line = _sort_line(number, _unwrap(raw))
        if line.text.startswith("["):
            in_settings = bool(_FORGE_SETTINGS.fullmatch(line.text))
        if after_about and line.text.startswith("Name "):  # Arena
            line = Line(number, line.text, "name", line.text.removeprefix("Name "))
        elif in_settings and line.kind != "name" and ("=" in line.text or line.text.startswith("[")):
            line = Line(number, line.text, "comment")
        after_about = line.text == "About" or (after_about and line.kind == "blank")
        lines.append(line)
    warnings = _read_lines_without_counts(lines)
    return lines, warnings + _find_counted_headings(lines)


def _unwrap(raw: str) -> str:
    """Take off what a spreadsheet or a word processor puts around a line."""
    text = tidy(raw).rstrip(",; ")
    if match := _SPREADSHEET_QUOTES.fullmatch(text):
        text = match[1].replace('""', '"').strip()
    return _BULLET.sub("", text)


def _sort_line(number: int, text: str) -> Line:
    if not text or _RULE.fullmatch(text):
        return Line(number, text, "blank")
    if _ABOUT.match(text):
        return Line(number, text, "comment")
    if len(text) > MAX_LINE:
        return Line(number, text, "unknown")
    if match := _NAME.fullmatch(text):
        return Line(number, text, "name", match[1] or match[2] or "")
    if _FORGE_EXTRAS.fullmatch(text):
        return Line(number, text, "heading", "Extra")
    label, stated = text.strip(_DECORATION), None
    if match := _NUMBERED.fullmatch(label):
        label, stated = match[1].strip(_DECORATION), int(match[2])
    if zone_named(label) or is_card_type(label):
        return Line(number, text, "heading", label, stated)
    if is_total(label):
        return Line(number, text, "total", label, stated)
    if _COMMENT.match(text):
        # "// 15 Sideboard", as Cockatrice and Deckstats write it
        counted = read_card_line(text.strip(_DECORATION))
        if counted and (zone_named(counted.name) or is_card_type(counted.name)):
            return Line(number, text, "heading", counted.name, counted.count)
        return Line(number, text, "comment")
    if card := read_card_line(text, ""):
        if card.count == 1 and zone_named(card.name) == "main":  # there is a card called Library
            return Line(number, text, "card", card=card)
        if is_total(card.name):
            return Line(number, text, "total", card.name, card.count)
        if zone_named(re.sub(r"(?i) cards?$", "", card.name)) in ("main", "sideboard", "maybeboard"):
            return Line(number, text, "heading", re.sub(r"(?i) cards?$", "", card.name), card.count)
        return Line(number, text, "card", card=card)
    return Line(number, text, "unknown", label, stated)


def _read_lines_without_counts(lines: list[Line]) -> list[str]:
    """Where few lines start with a count, the others are cards too: "Opt 4", or a bare name for one copy."""
    unknown = [line for line in lines if line.kind == "unknown" and len(line.text) <= MAX_LINE]
    counted = sum(line.kind == "card" for line in lines)
    last = {line.number: read_card_line(line.text, "", numbers_last=True) for line in unknown}
    found = {number: card for number, card in last.items() if card and "(" not in card.name}
    # Collector numbers also end lines, but they run higher than counts do.
    plausible = sum(card.count <= 4 for card in found.values()) * 2 >= len(found)
    if plausible and len(found) > max(counted, len(unknown) // 2, 1):
        warning = "The number at the end of each line was taken as its count."
    else:
        named = [line for line in unknown if _NAME_LIKE.fullmatch(line.text) and line.text[-1] not in ":."]
        found = {line.number: card for line in named if (card := read_card(line.text, 1, ""))}
        if len(found) < max(counted, _FEWEST_BARE_NAMES):
            return []
        warning = f"{len(found)} lines have no count and were taken as one copy each."
    for number, card in found.items():
        lines[number - 1] = replace(lines[number - 1], kind="card", card=card)
    return [warning]


def _find_counted_headings(lines: list[Line]) -> list[str]:
    """Find headings that only the cards below them give away: "24 Lands", "Ramp (10)", "Ramp:"."""
    below: list[Card] = []  # from the nearest card to the farthest, as the walk goes up
    doubtful: list[str] = []
    for index in reversed(range(len(lines))):
        line = lines[index]
        if line.card and (is_card_type(line.card.name) or zone_named(line.card.name) not in (None, "main")):
            if _adds_up(below, line.card.count) and not is_card_type(below[-1].name):
                doubtful.insert(0, f"line {line.number} ({line.text})")
                line = Line(line.number, line.text, "heading", line.card.name, line.card.count)
        elif line.kind == "unknown" and line.label and below:
            fits = line.text.endswith(":") or (line.stated is not None and _adds_up(below, line.stated))
            line = replace(line, kind="heading") if fits else line
        lines[index] = line
        if line.card:
            below.append(line.card)
        elif line.kind == "heading":
            below = []
    return [f"Taken as headings, since the cards below add up to them: {listed(doubtful)}."] if doubtful else []


def _adds_up(below: list[Card], stated: int) -> bool:
    sums = takewhile(lambda total: total <= stated, accumulate(card.count for card in reversed(below)))
    return stated in sums
