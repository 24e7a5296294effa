"""Reading a spell's words."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import get_close_matches

from xlhyper.notation.words.lands import LandReader
from xlhyper.odds.mana.costs import FIVE_COLORS, Cost
from xlhyper.odds.mana.spells import (
    CardDraw,
    Creature,
    Discount,
    ExtraDrops,
    HelpsLands,
    LandSearch,
    Mox,
    Ritual,
    Rock,
    Source,
    Spell,
    Treasures,
)
from xlhyper.odds.mana.ways import NO_COLORS

# Each kind of spell has a method of its name, which reads what follows its cost and colon.
_EXAMPLES = {
    Rock.word: "rock 2: WU",
    Creature.word: "creature G: any",
    Ritual.word: "once B: B+B+B",
    LandSearch.word: "search 2G: WG tapped and WG to hand",
    CardDraw.word: "draw U: 1 of 2",
    Mox.word: "mox 0: any takes land",
    Treasures.word: "treasure R: any",
    Discount.word: "discount 2: 1 for red",
    ExtraDrops.word: "drop G: 1 each turn",
    HelpsLands.word: "help 1: lands untap",
}
SPELL_KINDS = tuple(_EXAMPLES)


class SpellReader(LandReader):
    """Reads the words of any card. Those that start with no kind of spell are a land's."""

    def source(self) -> Source:
        """The card of the whole text."""
        kind = self._take(*SPELL_KINDS)
        if kind:
            self._example = _EXAMPLES[kind]
            return self._spell(kind)
        near = get_close_matches(self._next, SPELL_KINDS, n=1) if ":" in self._text and self._next != "none" else None
        if near:
            raise self._expected(f"one of {', '.join(SPELL_KINDS)}", _EXAMPLES[near[0]])
        return self._land()

    def _spell(self, kind: str) -> Spell:
        cost, *then = self._costs(kind)
        spell: Spell = getattr(self, f"_read_{kind}")(cost)
        if then and isinstance(spell, LandSearch):
            spell = replace(spell, then=then[0])
        may_do_more = not (spell.draws or then)
        if may_do_more and self._after_next == "help" and self._take("and"):
            self._need("help")
            spell = replace(self._read_help(cost), also=spell)
        if may_do_more and self._take("and"):
            self._need("draw")
            spell = replace(self._read_draw(cost), also=spell)
        if self._next:
            raise self._expected("nothing more")
        return spell

    def _costs(self, kind: str) -> list[Cost]:
        """The costs before the colon: one, or for a search perhaps a second, for using it."""
        start = self._index
        if self._next in ("", ":") or ":" not in self._text:
            raise self._error(f"{kind} needs its cost, and then a colon")
        written = self._text[start : self._text.index(":")]
        parts = re.split("(?i)(?<=. )then(?= .)", written, maxsplit=1) if kind == "search" else [written]
        costs = []
        for part in parts:
            costs.append(self._cost_at(part, start))
            start += len(part) + len("then")
        while not self._take(":"):
            self._left.pop()
        return costs

    def _read_rock(self, cost: Cost) -> Spell:
        mana, others = self._plain_and_others(self._list(",", self._way))
        tapped = bool(self._take("tapped"))
        enchants = self._colors(FIVE_COLORS) if self._take("on") else NO_COLORS
        return Rock(cost, mana, tapped, others, enchants)

    def _read_creature(self, cost: Cost) -> Spell:
        creature = Creature(cost, *self._plain_and_others(self._list(",", self._way)))
        self._take("tapped")  # as every creature is, in effect
        return creature

    def _read_once(self, cost: Cost) -> Spell:
        return Ritual(cost, self._mana())

    def _read_mox(self, cost: Cost) -> Spell:
        mana = self._mana()
        self._need("takes")
        return Mox(cost, mana, self._need("land", "card"))

    def _read_treasure(self, cost: Cost) -> Spell:
        return Treasures(cost, tuple(self._list("and", self._mana)), bool(self._take("tapped")))

    def _read_discount(self, cost: Cost) -> Spell:
        return Discount(cost, self._number(), self._only_for())

    def _read_drop(self, cost: Cost) -> Spell:
        lands = self._number()
        how = self._take("each", "tapped")
        if how == "each":
            self._need("turn")
        return ExtraDrops(cost, lands, each_turn=how == "each", tapped=how == "tapped")

    def _read_search(self, cost: Cost) -> Spell:
        finds = tuple(self._list("and", self._find))
        landless = bool(self._take("if"))
        if landless:
            self._need("landless")
        return LandSearch(cost, finds, landless=landless)

    def _read_help(self, cost: Cost) -> HelpsLands:
        return HelpsLands(cost, self._help())

    def _read_draw(self, cost: Cost) -> CardDraw:
        index = self._index
        takes = self._number()
        looks = self._number() if self._take("of") else takes
        if not 0 < takes <= looks:
            raise self._error("it must take a card, and no more than it looks at", index=index)
        discards = self._number() if self._take("discard") else 0
        return CardDraw(cost, takes, looks, takes_only=self._only_for(), discards=discards)
