"""One line of a text list: a count, a name, and what each site adds around them."""

import re

from xlhyper.cards import table
from xlhyper.lists.headings import zone_named
from xlhyper.lists.listing import unique_tags
from xlhyper.lists.model import Card

_ZONE_PREFIX = re.compile(r"([^\W\d][\w ]*?) ?: ?(.+)")
_BARE_ZONE_PREFIX = re.compile(r"[(\[]?([^\W\d]+)[)\].]?(?: [-–])?(?: |(?=\d))(.+)")  # "SB 4 Fog", "[SB] Fog x4"
_ABBREVIATIONS = ("sb", "md", "mb", "cmdr")
_COUNT_FIRST = re.compile(
    r"(?:(\d{1,9})(?: ?[x×]\.? | ?[*:|-] |[x×](?=[A-Z]|[a-z]+\d)|[x×:枚]?(?=《)| )|[xX×] ?(\d{1,9}) )(.+)"
)
BOXES = re.compile(r"(?:(?:\[[ xX✓]?\]|[☐☑☒□]) ?)+")  # to tick, one for each copy
_COUNT_IN_BRACKETS = re.compile(r"^[(\[](\d{1,2})x?[)\]] ")
_CAPITAL_X = re.compile(r"^(\d+)X(?: |(?=[A-Z]+\d))")  # only when joined to the count: names may start with "X "
_COUNT_LAST = re.compile(r"(.+?),?(?: -)?(?: |(?<=》)|(?=×))(?:\(?[xX×] ?(\d{1,9})\)?|\(?(\d{1,9})[xX×]\)?)")
_NUMBER_LAST = re.compile(r"(.+?)(?:[,:]| -)? \(?(\d{1,2})\)?")

_SET_FIRST = re.compile(r"^\[[^\]]{0,20}\] ?(?=\S)")  # MWS [RTR], XMage [RTR:12], Deckstats [RTR#12]
_LABEL = re.compile(r" \^([^^]*?)(?:,#\w+)?\^")  # Archidekt ^Have,#37d67a^
_MARKER = re.compile(r" \*([\w:-]+)\*")  # *F*, *CMDR*
_CATEGORIES = re.compile(r" \[([^\[\]]*)\]")
_SET_CODE = re.compile(r"[A-Z0-9_]{2,5}(?:[:#]\S+)?")
_HASH = re.compile(r" #(?=\D|\d+-drop)")  # a number alone is a printing's
_SET_AND_NUMBER = re.compile(r"(?<=\S) \[([A-Z0-9]{2,5})\](?= \d)")
_ZONE_LAST = re.compile(r"(.+?) (?:\((\w+)\)|[-–] ((?i:sideboard|maybeboard|commander|sb)))")
# In other games these tell cards of one name apart, so they stay in the name until the game is known.
PITCH = re.compile(r" \((?i:red|yellow|blue)\)")
CARD_CODE = re.compile(r"\b[A-Z]{1,4}\d{0,2}[-_](?:[A-Z]{2})?\d{2,3}\b")
MARKS = re.compile(rf"{PITCH.pattern}$| \({CARD_CODE.pattern}\)$| \| .*")
_CODE_LAST = re.compile(rf" \[({CARD_CODE.pattern})\]$")
# A word like "(Used)" is no set code, and may be part of the name.
_KEPT = rf"{PITCH.pattern}| \((?:{CARD_CODE.pattern}|basic|(?!Foil|Etched|Promo|Proxy)[A-Z][a-z]{{3,5}})\)"
# A number runs to the next space, and has one way to match, so that near misses cannot make the search explode.
_PRINTING = re.compile(
    rf"(?:(?!(?:{_KEPT})(?! #?\d))"
    r" \((?:\w{2,6}(?:[:-]\w+)?|[FE]|)\)(?: #?(?=[\w-]*[\d★])[\w★†*/-]+(?![\w★†*/-]))?"
    r"(?: (?:[FE]|(?i:foil|etched))\b)?"
    r"| <[^<>]*>|(?<! )\|.*$){1,4}$"
)


def read_card_line(line: str, zone: str = "main", *, numbers_last: bool = False) -> Card | None:
    """The card on a tidy line that gives a count, in `zone` unless the line names its own."""
    if boxes := BOXES.match(line):
        copies = len(re.findall(r"[\[☐☑☒□]", boxes[0]))
        line = line[boxes.end() :]
        with_its_own_count = read_card_line(line, zone) if copies == 1 else None
        return with_its_own_count or read_card(line, copies, zone)
    prefixed = _ZONE_PREFIX.fullmatch(line)
    if not (prefixed and zone_named(prefixed[1])):
        prefixed = _without_a_colon(line)
    if prefixed:
        zone = zone_named(prefixed[1]) or zone
        line = prefixed[2]
        if zone in ("commander", "companion") and not line[0].isdigit():
            line = f"1 {line}"
    if not re.search(r"\d", line):
        return None
    plain = _CAPITAL_X.sub(r"\1x ", line)
    plain = _COUNT_IN_BRACKETS.sub(r"\1 ", plain)
    if match := _COUNT_FIRST.fullmatch(plain):
        return read_card(match[3], int(match[1] or match[2]), zone)
    if match := _COUNT_LAST.fullmatch(line):
        return read_card(match[1], int(match[2] or match[3]), zone)
    match = _NUMBER_LAST.fullmatch(line) if numbers_last else None
    return read_card(match[1], int(match[2]), zone) if match else None


def _without_a_colon(line: str) -> re.Match[str] | None:
    """A zone and then a card. After a whole word it must be a known one, as "Deck 2 Mono Red" is a title."""
    prefixed = _BARE_ZONE_PREFIX.fullmatch(line)
    if not (prefixed and zone_named(prefixed[1])):
        return None
    card = read_card_line(prefixed[2])
    if card and prefixed[1].lower() in _ABBREVIATIONS:
        return prefixed
    return prefixed if card and prefixed[2][0].isdigit() and table.find([card.name]) else None


def read_card(text: str, count: int, zone: str) -> Card | None:
    """The card from what follows the count: its name, printing, markers and tags."""
    tags = _LABEL.findall(text)
    text = _LABEL.sub("", text)
    markers = [marker.upper() for marker in _MARKER.findall(text)]
    text, *hashed = _HASH.split(_MARKER.sub("", text))
    if "CMDR" in markers:
        zone = "commander"
    elif "CMPN" in markers:
        zone = "companion"
    for tag in hashed:
        if not tag.startswith(" "):
            tags.append(tag.removeprefix("!"))
        elif tag.startswith(" !"):  # Deckstats marks a commander in a comment
            zone = zone_named(tag) or zone
    text = _CODE_LAST.sub(r" (\1)", _SET_AND_NUMBER.sub(r" (\1)", text))
    for categories in _CATEGORIES.findall(text):
        if not _SET_CODE.fullmatch(categories):
            zone, named = read_categories(categories.split(","), zone)
            tags = named + tags
    name = _CATEGORIES.sub("", _SET_FIRST.sub("", text)).strip()
    if last := _ZONE_LAST.fullmatch(name):
        own_zone = zone_named(last[2] or last[3])
        if own_zone:
            name = last[1]
            zone = own_zone
    name = _PRINTING.sub("", name).strip()
    return Card(name, count, zone, unique_tags(tags)) if name else None


def read_categories(categories: list[str], zone: str) -> tuple[str, list[str]]:
    """The zone and the tags that Archidekt's categories give. Only the first one places the card."""
    names = [re.sub(r"\{\w*\}", "", category).strip() for category in categories]
    first = zone_named(names[0])
    # "Extra", "Planes" or "Partner" may well be a player's own category, and the library is no category.
    if first in ("sideboard", "maybeboard", "companion") or names[0].casefold() == "commander":
        return first or zone, names[1:]
    if "{noDeck}" in categories[0]:
        return "maybeboard", names
    if first == "commander" and "{top}" in categories[0]:
        return "commander", names[1:]
    return zone, names
