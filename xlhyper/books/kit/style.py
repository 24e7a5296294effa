"""The look of every sheet, by role."""

from typing import Any

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

INK = "1F2933"
MUTED = "5F6B7A"
NAVY = "17375E"
BLUE = "2F6FB5"
HEAT = "8DB9E8"  # the darkest fill, on which ink is still easy to read
TROUBLE = "F5C38A"  # the same, for figures that are bad
PALE = "EAF1FA"
RULE = "D5DCE5"
ORANGE = "E08A1E"
WARNING = "A84300"
WHITE = "FFFFFF"

# Blue against orange stays apart for color-blind readers. SHADES is for series that have an order.
SERIES = (BLUE, ORANGE, "7B8794", NAVY)
SHADES = (NAVY, BLUE, "6FA3DA", "B3CFEE")

PERCENT = "0.0%"
SIGNED_PERCENT = "+0.0%;-0.0%;0.0%"
POINTS = '+0.00" pts";-0.00" pts";0.00" pts"'
POINTS_MARGIN = '[=0]"exact";"±"0.00'
WIDE_MARGIN = '"±"0" pts"'
DECIMAL = "0.00"
GENERAL = "General"
TEXT = "@"
CARDS = '[=1]0" card";0" cards"'
COPIES = '[=1]0" copy";0" copies"'


def fill(color: str) -> PatternFill:
    return PatternFill("solid", start_color=color, end_color=color)


def _font(color: str = INK, size: float = 11, *, bold: bool = False) -> Font:
    return Font(name="Calibri", family=2, size=size, color=color, bold=bold)


def _align(horizontal: Any, *, wrap: bool = False, vertical: Any = "center") -> Alignment:
    indent = 1 if horizontal == "left" else 0
    return Alignment(horizontal=horizontal, vertical=vertical, wrap_text=wrap, indent=indent)


_UNDERLINE = Border(bottom=Side("thin", color=RULE))
_EDGE = Side("thin", color="D9B44A")
_INPUT = {"font": _font("0B3FA8"), "fill": fill("FFF8DC"), "border": Border(_EDGE, _EDGE, _EDGE, _EDGE)}
_HEAD = {"font": _font(WHITE, bold=True), "fill": fill(NAVY)}

ROLES: dict[str, dict[str, Any]] = {
    "title": {"font": _font(NAVY, 20, bold=True), "alignment": _align("general")},
    "heading": {"font": _font(NAVY, 13, bold=True), "alignment": _align("general")},
    "note": {"font": _font(MUTED, 10), "alignment": _align("general")},
    "hint": {"font": _font(MUTED, 10), "alignment": _align("left")},
    "answer": {"font": _font(NAVY, 13, bold=True), "fill": fill(PALE), "alignment": _align("left")},
    "advice": {"font": _font(NAVY, bold=True), "alignment": _align("left")},
    "prompt": {"font": _font(), "alignment": Alignment(horizontal="right", vertical="center", indent=1)},
    "problem": {"font": _font(WARNING, 10, bold=True), "alignment": _align("left")},
    "warning": {"font": _font(WARNING, 10, bold=True), "alignment": _align("general", vertical="top")},
    "prose": {"font": _font(), "alignment": _align("left", wrap=True, vertical="top")},
    "term": {"font": _font(NAVY, bold=True), "alignment": _align("left", wrap=True, vertical="top")},
    "group": {
        "font": _font(NAVY, 10, bold=True),
        "fill": fill(PALE),
        "alignment": _align("centerContinuous"),
    },
    "head": {**_HEAD, "alignment": _align("center", wrap=True)},
    "head label": {**_HEAD, "alignment": _align("left")},
    "head remark": {**_HEAD, "alignment": Alignment("right", "center", indent=1)},
    "label": {"font": _font(), "border": _UNDERLINE, "alignment": _align("left")},
    "figure": {"font": _font(), "border": _UNDERLINE, "alignment": _align("center")},
    "key figure": {"font": _font(NAVY, bold=True), "border": _UNDERLINE, "alignment": _align("center")},
    "input": {**_INPUT, "alignment": _align("center")},
    "input label": {**_INPUT, "alignment": _align("left")},
}
# A sentence of unknown length shrinks, rather than be cut off by the next cell.
_FITTED = Alignment(horizontal="left", vertical="center", indent=1, shrink_to_fit=True)
ROLES |= {f"fitted {role}": {**ROLES[role], "alignment": _FITTED} for role in ("hint", "label")}
ROLES["remark"] = {**ROLES["hint"], "alignment": Alignment("right", "center", indent=1, shrink_to_fit=True)}
ROLES |= {
    f"wrapped {role}": {**ROLES[role], "alignment": _align("left", wrap=True)}
    for role in ("label", "input label", "problem", "hint")
}
ROLES |= {f"bare {role}": {**look, "border": Border()} for role, look in ROLES.items()}
# A whole table of inputs would glare in the full input style.
_ENTRY = {**_INPUT, "fill": fill("FFFDF3"), "border": Border(bottom=Side("thin", color="EADFB8"))}
ROLES |= {"entry": {**_ENTRY, "alignment": _align("center")}, "entry label": {**_ENTRY, "alignment": _align("left")}}
