"""Lists whose cards run on, several to a line."""

import re

from xlhyper.cards import table
from xlhyper.lists.headings import is_heading, without_sizes, zone_named
from xlhyper.lists.listing import MAX_LINE
from xlhyper.lists.text.card_lines import CARD_CODE, read_card_line

_LONGEST = 30_000  # characters, which is more than any deck takes
_GAP = r"(?: ?[,;|/+] ?| )"
_COUNTED = r"\d{1,2}(?: ?[x×] ?| )[^\W\d]"
_CUTS = (
    re.compile(rf"(?i){_GAP}(?=(?:(?:sideboard|sb):? )?{_COUNTED})"),  # 4 Opt, 4 Shock
    re.compile(rf"(?i)(?:(?<=[x×]\d)|(?<=[x×]\d\d)){_GAP}"),  # Opt x4, Shock x4
    re.compile(rf"{_GAP}(?={CARD_CODE.pattern})"),  # a code for each copy
)
_ONE_OR_TWO_WORDS = r"[^\W\d]{1,20}(?: [^\W\d]{1,20})?"
_SIZE = r" ?[(\[]\d+(?: cards)?[)\]]| \d{1,3}(?=:)"
_BEFORE_A_CARD = rf"(?: ?:| [-–]|(?<=[)\]])) (?={_COUNTED}|[^:,;]{{1,60}} [x×]\d)"
# "Main (40): " or "Creatures - ", at the start of a line or after another run of cards.
_LABEL = re.compile(rf"(?i)(?:^|[,;.|] )({_ONE_OR_TWO_WORDS}(?:{_SIZE})?){_BEFORE_A_CARD}")


def one_card_each(texts: list[str]) -> list[tuple[int, str]]:
    """The lines with their numbers, cut between cards.

    A remark can look like a second card, so they are cut only if they hold two cards or more on average.
    After a heading on the same line, as in "Sideboard (15): 4 Fog, 3 Duress", they are always cut.
    """
    if sum(map(len, texts)) > _LONGEST:
        return list(enumerate(texts, 1))
    labelled = list(map(_under_labels, texts))
    parts = [under_labels or _parts(text) for text, under_labels in zip(texts, labelled, strict=True)]
    cards_by_line = [len(pieces) for pieces in parts if len(pieces) > 1 or _is_a_card(pieces[0])]
    if max(cards_by_line, default=0) < 3 or sum(cards_by_line) < 2 * len(cards_by_line):
        parts = [under_labels or [text] for text, under_labels in zip(texts, labelled, strict=True)]
    return [(number, piece) for number, pieces in enumerate(parts, 1) for piece in pieces]


def has_cards_under_a_label(text: str) -> bool:
    """Whether a line is like "Sideboard: 4 Fog, 3 Duress", whose commas part no columns."""
    return len(_under_labels(text[:_LONGEST])) > 2


def _under_labels(text: str) -> list[str]:
    """The headings and the cards of a line that starts with a heading. Any other line gives nothing."""
    before, *pieces = _LABEL.split(text)
    if before or not pieces:
        return []
    labels = pieces[::2]
    runs = [_parts(run.rstrip(".")) for run in pieces[1::2]]
    lines = []
    for label, cards in zip(labels, runs, strict=True):
        if len(cards) == 1 and not _is_surely_a_card(cards[0], label):
            return []
        # "SB: 4 Fog" places its own line, and not those below it.
        if zone_named(label) and (len(cards) == 1 or zone_named(label) in ("commander", "companion")):
            lines += [f"{label}: {card}" for card in cards]
        elif is_heading(without_sizes(label)) or (len(cards) > 2 and cards[0][0].isdigit()):
            lines += [f"{label}:", *cards]
        else:
            return []
    return lines


def _is_surely_a_card(text: str, label: str) -> bool:
    """Whether the text after a label can only be a card.

    "20 Island" and "1x Sangan" are cards, and so is "8 Fire Energy" after "Energy (8)". "15 max" is not.
    """
    card = read_card_line(text[:MAX_LINE])
    if not card:
        return False
    is_the_whole_group = f"({card.count})" in label and card.name[0].isupper()
    return is_the_whole_group or bool(re.match(r"\d+[x×]", text) or table.find([card.name]))


def _parts(text: str) -> list[str]:
    for cut in _CUTS:
        parts = cut.split(text)
        if len(parts) > 1 and all(_is_a_card(part) or is_heading(part) for part in parts):
            return parts
    return [text]


def _is_a_card(text: str) -> bool:
    return bool(CARD_CODE.fullmatch(text) or read_card_line(text[:MAX_LINE]))
