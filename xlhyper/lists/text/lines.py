"""Sorting the lines of a text list into cards, headings, titles and the rest."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, takewhile
from typing import Literal

from xlhyper.cards.names import listed, quoted, tidy
from xlhyper.lists.headings import (
    format_stated,
    is_card_type,
    is_heading,
    is_set_aside,
    is_total,
    without_sizes,
    zone_mentioned,
    zone_named,
)
from xlhyper.lists.listing import MAX_LINE, USUAL_SIZES
from xlhyper.lists.model import Card
from xlhyper.lists.text.card_lines import BOXES, read_card, read_card_line
from xlhyper.lists.text.front_matter import with_fields_read
from xlhyper.lists.text.run_on import one_card_each
from xlhyper.odds.games import FORMATS

Kind = Literal["blank", "comment", "remark", "name", "format", "card", "heading", "total", "unknown"]

_COMMENT = re.compile(r"//|#|;")
_BULLET = re.compile(r"^[-*•·] (?=\S)")
_RULE = re.compile(r"[-=_*~,;| ]+")
_SPREADSHEET_QUOTES = re.compile(r'"((?:[^"]|"")+)"')
_NAME = re.compile(r"(?://|#)? ?(?:deck ?)?(?:name|title) ?[:=] ?(.*)|(?://|#) ?deck ?: ?(\D.*)", re.I)
_ABOUT = re.compile(
    r"(?:author|class|creator|description|comment|date|layout \w+) ?[:=]|about$|\*+ Pok.mon Trading", re.I
)
_FORGE_SETTINGS = re.compile(r"\[(?:metadata|quest|shop)\]", re.I)
_FORGE_EXTRAS = re.compile(r"\[(?:avatar|conspiracy|dungeon)\]", re.I)
_DECORATION = "/#!*=-_~[]: "
_NUMBERED = re.compile(r"(.+?)(?: ?[:-] ?| | ?(?=[(\[]))[(\[]?(\d{1,4})(?: cards?)?[)\]]?:?", re.I)
_NAME_LIKE = re.compile(r"""["'“]?[^\W\d_](?!.*://)\S*(?: \S+){0,11}""")
_IN_PLAY = re.compile(r"(\w+) ?: ?(\D.*|1x? .*)")  # "Hero: Ilsa"
_PRINTINGS = re.compile(r"(?:[^\W_]{2,6}[ _#-]+\d{1,4}[a-z]?\b[,;/| ]*)+")  # under each card of a picklist
_ONE_CARD = ("commander", "companion")
_FEWEST_BARE_NAMES = 10


@dataclass(frozen=True)
class Line:
    """A line and what it is. A heading or a total has a `label`, and may state a size.

    A remark is a comment in someone's own words, which may be a heading.
    """

    index: int
    text: str
    kind: Kind
    label: str = ""
    stated: int | None = None
    card: Card | None = None
    """Its zone is "" where the line leaves that to the heading."""
    number: int = 0
    """Its line number in the user's list, where several cards may share a line."""


def sort_lines(texts: list[str]) -> tuple[list[Line], list[str]]:
    """Every line with its kind, and what was inferred on the way."""
    lines: list[Line] = []
    in_settings = after_about = False
    tidied = with_fields_read(list(map(unwrap, texts)))
    for index, (number, text) in enumerate(one_card_each(tidied)):
        line = _sort_line(index, text)
        if line.text.startswith("["):
            in_settings = bool(_FORGE_SETTINGS.fullmatch(line.text))
        looks_like_a_setting = "=" in line.text or line.text.startswith("[")
        is_setting = in_settings and looks_like_a_setting and line.kind not in ("name", "format")
        is_under_a_checkbox = lines and BOXES.match(lines[-1].text)
        if after_about and line.text.startswith("Name "):  # Arena
            line = Line(index, line.text, "name", line.text.removeprefix("Name "))
        elif is_setting or (is_under_a_checkbox and _PRINTINGS.fullmatch(text[:MAX_LINE])):
            line = Line(index, line.text, "comment")
        after_about = line.text == "About" or (after_about and line.kind == "blank")
        lines.append(replace(line, number=number))
    # Each of these changes `lines`, so their order matters.
    warnings = _find_wordy_headings(lines)
    warnings += _read_lines_without_counts(lines)
    warnings += _find_counted_headings(lines)
    warnings += _read_one_ofs(lines)
    return lines, warnings


def unwrap(raw: str) -> str:
    """Take off what a spreadsheet or a word processor puts around a line."""
    text = tidy(raw).rstrip(",; ")
    if match := _SPREADSHEET_QUOTES.fullmatch(text):
        text = match[1].replace('""', '"').strip()
    return _BULLET.sub("", text)


def _sort_line(index: int, text: str) -> Line:
    if not text or _RULE.fullmatch(text):
        return Line(index, text, "blank")
    if _ABOUT.match(text):
        return Line(index, text, "comment")
    if len(text) > MAX_LINE:
        return Line(index, text, "unknown")
    stated_format = format_stated(text)
    if stated_format is not None:
        return Line(index, text, "format", stated_format)
    if match := _NAME.fullmatch(text):
        return Line(index, text, "name", match[1] or match[2] or "")
    if _FORGE_EXTRAS.fullmatch(text):
        return Line(index, text, "heading", "Extra")
    label, stated = _label_and_size(text)
    if is_heading(without_sizes(label)) and not label[0].isdigit():
        return Line(index, text, "heading", without_sizes(label), stated if is_heading(label) else None)
    if text.strip(_DECORATION).lower() in FORMATS:
        return Line(index, text, "format", label)
    if is_total(label):
        return Line(index, text, "total", label, stated)
    if _COMMENT.match(text):
        # "// 15 Sideboard", as Cockatrice and Deckstats write it
        counted = read_card_line(text.strip(_DECORATION))
        if counted and is_heading(counted.name):
            return Line(index, text, "heading", counted.name, counted.count)
        return Line(index, text, "remark" if label and not counted else "comment", label)
    in_play = _IN_PLAY.fullmatch(text)
    if in_play and is_set_aside(in_play[1]):
        return Line(index, text, "card", card=Card(re.sub("^1x? ", "", in_play[2]), 1, "extra", (in_play[1],)))
    if card := read_card_line(text, ""):
        return _sort_counted_line(index, text, card)
    return Line(index, text, "unknown", label, stated)


def _label_and_size(text: str) -> tuple[str, int | None]:
    """A line's words and the size that it states, if any. So "// Ramp (10)" gives Ramp and 10."""
    label = text.strip(_DECORATION)
    numbered = None if is_heading(label) else _NUMBERED.fullmatch(label)
    if numbered:
        return numbered[1].strip(_DECORATION), int(numbered[2])
    return label, None


def _sort_counted_line(index: int, text: str, card: Card) -> Line:
    """A line that reads as this card, but may be a total or a heading, as "60 cards" and "15 Sideboard" are."""
    if card.count == 1 and zone_named(card.name) == "main":  # there is a card called Library
        return Line(index, text, "card", card=card)
    if is_total(card.name):
        return Line(index, text, "total", card.name, card.count)
    label = re.sub(r"(?i) cards?$", "", card.name)
    if zone_named(label) in ("main", "sideboard", "maybeboard"):
        return Line(index, text, "heading", label, card.count)
    zone = None if card.zone else zone_mentioned(card.name)  # "15 card sideboard"
    if zone:
        return Line(index, text, "heading", zone, card.count)
    return Line(index, text, "card", card=card)


def _find_wordy_headings(lines: list[Line]) -> list[str]:
    """Find headings like "Sideboard for Friday". Above the first card, such a line is the deck's title."""
    warnings = []
    first_card = next((line.index for line in lines if line.card), len(lines))
    for line in lines:
        # A comment may only speak of the sideboard, so there the word must come first.
        words = line.label if line.kind == "unknown" else " ".join(line.label.split()[:2])
        zone = zone_mentioned(words) if line.kind in ("unknown", "remark") else None
        if zone and zone == zone_mentioned(line.label) and (line.index > first_card or zone == "main"):
            lines[line.index] = replace(line, kind="heading", label=zone, stated=None)
            warnings.append(f"Line {line.number} was taken as the heading {zone.title()}: {quoted(line.text)}")
    return warnings


def _read_lines_without_counts(lines: list[Line]) -> list[str]:
    """Take "Opt 4", or a bare name for one copy, as a card, where few lines start with a count."""
    unknown = [line for line in lines if line.kind == "unknown" and len(line.text) <= MAX_LINE]
    counted = sum(line.kind == "card" for line in lines)
    readings = {line.index: read_card_line(line.text, "", numbers_last=True) for line in unknown}
    cards = {index: card for index, card in readings.items() if card}
    # Collector numbers also end lines, but they run higher than counts do.
    plausible = sum(card.count <= 4 for card in cards.values()) * 2 >= len(cards)
    if plausible and len(cards) > max(counted, len(unknown) // 2, 1):
        warning = "The number at the end of each line was taken as its count."
    else:
        readings = {line.index: read_card(line.text, 1, "") for line in unknown if _could_be_a_name(line)}
        cards = {index: card for index, card in readings.items() if card}
        if len(cards) < max(counted, _FEWEST_BARE_NAMES):
            return []
        warning = f"{len(cards)} lines have no count and were taken as one copy each."
    for index, card in cards.items():
        lines[index] = replace(lines[index], kind="card", card=card)
    return [warning]


def _could_be_a_name(line: Line) -> bool:
    return line.kind == "unknown" and bool(_NAME_LIKE.fullmatch(line.text[:MAX_LINE])) and line.text[-1] not in ":.?"


def _read_one_ofs(lines: list[Line]) -> list[str]:
    """Among counted lines, a bare name is one copy: if that makes a whole deck, or if no line has a count of 1."""
    inner: list[Line] = []  # straight below a card or a heading
    outer: list[Line] = []  # below a blank line, as a heading would be
    sure: list[Line] = []  # the first line under Commander or Leader
    total = 0
    for above, line in pairwise([Line(0, "", "blank"), *lines]):
        total += line.card.count if line.card else 0
        if not _could_be_a_name(line):
            continue
        if above.kind == "heading" and (zone_named(above.label) in _ONE_CARD or is_set_aside(above.label)):
            sure.append(line)
        elif total == 60 and above.card and not inner:  # after a whole library, it is likelier a heading
            outer.append(line)
        elif above.kind in ("card", "heading") or above in (*inner[-1:], *outer[-1:], *sure[-1:]):
            inner.append(line)
        else:
            outer.append(line)
    counted = [line.card for line in lines if line.card]
    if not counted:
        return []
    likely = sure + inner
    whole = [choice for choice in (sure, likely, likely + outer) if _makes_a_deck(lines, choice)]
    has_no_count_of_1 = all(card.count > 1 for card in counted)
    if has_no_count_of_1 and likely in whole:
        chosen = likely
    elif whole:
        chosen = whole[0]
    elif has_no_count_of_1:
        is_in_lower_case = all(card.name.islower() for card in counted)
        chosen = sure + [line for line in inner if is_in_lower_case or not line.text[0].islower()]
    else:
        chosen = sure
    for line in chosen:
        if card := read_card(line.text, 1, ""):
            lines[line.index] = replace(line, kind="card", card=card)
    names = listed(line.text for line in chosen)
    return [f"Taken as one copy each, since they have no count: {names}."] if chosen else []


def _makes_a_deck(lines: list[Line], one_ofs: list[Line]) -> bool:
    """Whether the cards come to a usual size, with these. The last block may be a sideboard."""
    chosen = {line.index for line in one_ofs}
    total = at_gap = before_last_block = 0
    counting = True
    for line in lines:
        zone = zone_named(line.label) if line.kind == "heading" else None
        if zone:
            counting = zone in ("main", "commander")
        elif line.kind == "blank":
            at_gap = total
        elif counting and (line.index in chosen or (line.card and line.card.zone in ("", "main", "commander"))):
            total += line.card.count if line.card else 1
            before_last_block = at_gap
    return (total in USUAL_SIZES and total not in (98, 99)) or before_last_block == 60


def _find_counted_headings(lines: list[Line]) -> list[str]:
    """Find headings that only the cards below them give away: "24 Lands", "Ramp (10)", "Ramp:"."""
    below: list[Card] = []  # from the nearest card to the farthest, as the walk goes up
    doubtful: list[str] = []
    for index in reversed(range(len(lines))):
        line = lines[index]
        if line.card and (is_card_type(line.card.name) or zone_named(line.card.name) not in (None, "main")):
            if _adds_up(below, line.card.count) and not is_card_type(below[-1].name):
                doubtful.insert(0, f"line {line.number} ({line.text})")
                line = replace(line, kind="heading", label=line.card.name, stated=line.card.count, card=None)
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
