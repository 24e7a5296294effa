"""Reading a line that adds mana, on a land or on a spell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from xlhyper.cards import caveats
from xlhyper.cards.caveats import Caveat
from xlhyper.cards.facts import ANY, BORROWED, CHOSEN, COMMANDERS, TRIBE, sign_of
from xlhyper.cards.printed import BASIC_TYPES, Side
from xlhyper.cards.rules_text.land_entry import A_BASIC_TYPE, types_named
from xlhyper.cards.rules_text.wording import NUMBER, NUMBERS, cost_of, kinds_named, own_part, price_of
from xlhyper.odds.mana.costs import IDLE
from xlhyper.odds.mana.sources import CARD_SORTS, SORTS
from xlhyper.odds.mana.ways import ANY_LAND, NO_COLORS, Among, Mana, SpellKinds, Way

_ADD = re.compile(r"\b[Aa]dds? (?:an additional )?([^.]*)\.?(.*)")
_RUN = r"(?:\{[WUBRGC]\})+"
# By the words that stand for them, the colors that a mana may be.
_PALETTES = {
    "commander's color identity": frozenset({COMMANDERS}),
    "you control could produce": frozenset({BORROWED}),
    "chosen color|color chosen|circled colors": frozenset({CHOSEN}),
    r"^(?:of any (?:one )?color|in any combination of colors)(?:$| and | that a land an opp)": ANY,
}
_GROWS = re.compile(r"for each|\bX\b|an amount|that much|equal to")
_EACH = re.compile(r" for each ([\w']+)(?: land)? (?:you control|on the battlefield)$")
_CONDITION = re.compile(r"Activate only (?!once each turn\.|as a sorcery\.|as an instant\.)[^.]*|unless any player")
_AMONG = re.compile(rf"Activate only if you control ({NUMBER}) (?:or more )?(artifact|land)s?")
_TAPS_A_CREATURE = "Tap an untapped creature you control"
# The parts of a cost that can be counted.
_COUNTED_COSTS = re.compile(
    r"\{[\dWUBRGCS/]+\}|\{T\}|Pay \d life|Pay \{E\}(?!\{)|Mill a card|Remove an? \w+ counter from ~|"
    rf"Put a -0/-1 counter on ~|Sacrifice ~|Exile ~ from your hand|Exert ~|{_TAPS_A_CREATURE}|[, ]"
)
_NOT_EVERY_TURN = re.compile(r"doesn't untap|Put a depletion counter|return ~ to its owner's hand|gains control|Exert")
_TOUGHNESS = 5  # of a creature that shrinks itself for mana. Card data lacks it, and there is only one
URZAS_LANDS = re.compile(r"If you control an Urza's ([\w-]+) and an Urza's ([\w-]+), add ((?:\{C\})+) instead")


@dataclass(frozen=True)
class Ability:
    """A line that adds mana."""

    lead: str
    """The words before "add": a cost, a trigger, or nothing."""
    way: Way
    """Its mana is what it is sure to add, which is none if that hangs on something unknown."""
    can_be_counted: bool = True
    condition: str = ""
    caveats: tuple[Caveat, ...] = ()
    is_for_spells: bool = True
    """False if its mana is only for abilities, and so of no use here."""

    @property
    def is_plain(self) -> bool:
        """Whether it always adds the same mana, for nothing."""
        return self.can_be_counted and self.way == Way(self.way.mana)

    @property
    def uses_it_up(self) -> bool:
        """Whether the card itself is part of the cost."""
        return bool(re.search("Sacrifice ~|Exile ~", self.lead))

    def adds_nothing_to(self, mana: Mana) -> bool:
        """Whether a card that always makes this mana has no use for it, in casting spells."""
        way = self.way
        is_no_more = way.mana and not way.each and way.gain <= len(mana) and way.colors <= NO_COLORS.union(*mana)
        return (bool(is_no_more) and "{T}" in self.lead) or not self.is_for_spells

    @property
    def why_uncounted(self) -> Caveat:
        """The caveat to give if the figures leave this ability out."""
        is_a_filter = self.can_be_counted and self.way.price and self.way.gain <= 0
        return caveats.FIXING if is_a_filter else caveats.CONDITIONAL


def read_abilities(face: Side, text: str) -> list[Ability]:
    """A face's mana abilities: one for each line of its plain `text` that adds mana."""
    abilities = (_read_ability(own_part(line), face, text) for line in text.split("\n"))
    return [ability for ability in abilities if ability]


def _read_ability(line: str, face: Side, text: str) -> Ability | None:
    match = _ADD.search(line)
    if not match or not re.search(r"\{[WUBRGC]\}|mana", match[1]):
        return None
    lead = line[: match.start()].strip()
    added, _, added_later = match[1].partition(", then add")
    rest = match[2]
    if lead.endswith("For each color among permanents you control,"):  # its own, at least
        own = ANY.intersection(face.cost)
        return Ability(lead.partition(" For each")[0], Way((own,) if own else ()), bool(own), "", (caveats.GROWS,))

    way, its_caveats = _what_is_added(added, face)
    if added_later or (re.search(r"\badd\b", rest) and not URZAS_LANDS.search(rest)):
        its_caveats.append(caveats.MAKES_MORE)
    if "opponent controls could produce" in added:
        its_caveats.append(caveats.OPPONENTS_COLORS)

    cost = cost_of(line)
    price = price_of(line).paid
    uses = _uses(line, text)
    if _NOT_EVERY_TURN.search(line):
        its_caveats.append(caveats.USED_ONCE)
    only_for = _only_for(rest)
    way = way._replace(price=price if price.mana else None, only_for=only_for or (), uses=uses or 0)
    if _TAPS_A_CREATURE in cost:
        way = way._replace(among=(Among(frozenset({IDLE["creature"]})),))

    stated = _CONDITION.search(rest + added)
    condition = stated[0] if stated else ""
    when_met = _on_condition(way, condition)
    way = when_met or way
    if any(among.taps or among.signs.intersection(CARD_SORTS) for among in way.among):
        its_caveats.append(caveats.NO_TOKENS)
    is_known = when_met and way.mana and only_for is not None and uses is not None
    has_other_costs = _COUNTED_COSTS.sub("", cost) or (way.borrowed and way != Way(way.mana, way.beside, borrowed=True))
    is_for_spells = not re.search("Spend this mana only to (?:activate|pay|turn)(?![^.]*cast)", rest)
    return Ability(lead, way, bool(is_known and not has_other_costs), condition, tuple(its_caveats), is_for_spells)


def _what_is_added(added: str, face: Side) -> tuple[Way, list[Caveat]]:
    """The way and the caveats that the words after "add" give."""
    each = _EACH.search(added)
    sign = sign_of(each[1]) if each else ""
    if each and "Land" in face.types and (sign in SORTS or each[1] in BASIC_TYPES):
        counts_all = sign in SORTS and sign not in CARD_SORTS
        return Way(_mana(added), each=frozenset({sign})), [] if counts_all else [caveats.COUNTS_CARDS]
    if _GROWS.search(added):
        one = added.replace("X mana", "one mana").partition(", where")[0]
        return Way(_mana(one) if _counts_itself(added, face) else ()), [caveats.GROWS]
    if "instead" in added:
        return Way(()), []
    if added.endswith("mana of different colors"):
        return Way((ANY,)), [caveats.MAKES_MORE]
    mana = _mana(added)
    if mana and BORROWED in mana[0]:
        sort = re.search(r"that an? ([A-Z]\w+) you control could", added)
        return Way(mana[:1], (frozenset({sign_of(sort[1])}),) if sort else (), borrowed=True), []
    is_one_color = "any one color" in added or re.search(r"mana of (?:any|the) (?:chosen )?color|^(\{.\})\1 or ", added)
    return Way(mana, one_color=len(mana) > 1 and bool(is_one_color) and CHOSEN not in mana[0]), []


def _on_condition(way: Way, condition: str) -> Way | None:
    """The way with what it needs, or None if the figures cannot tell when that holds."""
    if match := re.fullmatch(f"Activate only if you control ({A_BASIC_TYPE})", condition):
        return way._replace(beside=(types_named(match[1]),))
    if match := _AMONG.fullmatch(condition):
        sign = ANY_LAND if match[2] == "land" else match[2]
        return way._replace(among=(*way.among, Among(frozenset({sign}), NUMBERS[match[1]])))
    return None if condition else way


def _uses(line: str, text: str) -> int | None:
    """How often it works, or 0 for no end. None if it spends counters or energy that must first be saved up."""
    cost = cost_of(line)
    if "counter from" in cost:
        counters = re.search(rf"enters (?:tapped )?with ({NUMBER}) \w+ counters? on it\.", text)
        return NUMBERS[counters[1]] if counters else None
    if "{E}" in cost:
        energy = re.search(r"When ~ enters, you get ((?:\{E\})+)", text)
        return energy[1].count("E") if energy else None
    if "-0/-1" in cost:
        return _TOUGHNESS
    return 1 if _NOT_EVERY_TURN.search(line) else 0


def _only_for(rest: str) -> SpellKinds | None:
    """The spells that its mana may be spent on. None if they cannot be told by their traits."""
    if match := re.search(
        r"Spend this mana only to cast (.*?spells?)( of the chosen type)?(?:\.|,? (?:or|and) (?:to )?(?:activ|that))",
        rest,
    ):
        kinds = kinds_named(match[1])
        if match[2] and kinds is not None:
            return tuple(kind | {TRIBE} for kind in kinds or (frozenset(),))
        return kinds or None
    if match := re.search(r"can't be spent to cast (?:an? )?non(\w+) spell", rest):
        return kinds_named(match[1])
    return None if re.search("Spend this mana only|can't be spent", rest) else ()


def _mana(added: str) -> Mana:
    """Two mana for "{W}{U}", one for "{W} or {U}", and three for "three mana of any one color"."""
    if symbols := re.match(rf"{_RUN}(?:,? (?:or )?{_RUN})*", added):
        choices = [re.findall("[WUBRGC]", run) for run in re.findall(_RUN, symbols[0])]
        if "or one mana of the chosen color" in added:
            choices.append([CHOSEN])
        if len(choices) == 1:
            return tuple(frozenset({letter}) for letter in choices[0])
        return (frozenset().union(*choices),) * min(map(len, choices))
    if words := re.match(rf"({NUMBER}) (?:mana )?(.*)", added):
        colors = next((colors for pattern, colors in _PALETTES.items() if re.search(pattern, words[2])), None)
        colors = colors or frozenset(re.findall(r"\{([WUBRGC])\}", words[2]))
        return (colors,) * NUMBERS[words[1]] if colors else ()
    return ()


def _counts_itself(added: str, face: Side) -> bool:
    """An Elf that adds mana for each Elf adds at least one."""
    counted = re.search(r"(?:for each|number of) (\w+) (?:you control|on the battlefield)(?: with defender)?$", added)
    return bool(counted and {counted[1].title(), counted[1].title().removesuffix("s")} & face.types)


def plain_mana(abilities: Iterable[Ability]) -> tuple[Mana, list[Caveat]]:
    """What a card makes with a choice of these plain abilities, and the caveats of those that it needs.

    Those with no caveat come first, so that one matters only where it is the price of more mana or a new color.
    """
    mana: Mana = ()
    its_caveats: list[Caveat] = []
    for ability in sorted(abilities, key=lambda ability: len(ability.caveats)):
        way = ability.way
        if len(way.mana) > len(mana):
            mana = way.mana
        elif len(way.mana) == len(mana) == 1 and not way.colors <= mana[0]:
            mana = (mana[0] | way.colors,)
        else:
            its_caveats += [caveat for caveat in ability.caveats if caveat == caveats.GROWS]
            continue
        its_caveats += ability.caveats
    return mana, its_caveats


def with_snow(mana: Mana, face: Side) -> Mana:
    """The mana with S among its letters, if the face is snow. All the mana of a snow permanent is snow."""
    return tuple(colors | {"S"} for colors in mana) if "Snow" in face.types else mana


def as_snow(ways: Iterable[Way], face: Side) -> tuple[Way, ...]:
    """The ways with S among the letters of their mana, if the face is snow."""
    return tuple(way._replace(mana=with_snow(way.mana, face)) for way in ways)
