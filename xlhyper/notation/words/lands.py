"""Reading a land's words."""

from __future__ import annotations

from difflib import get_close_matches

from xlhyper.notation.words.ways import WayReader
from xlhyper.odds.mana.costs import FIVE_COLORS, Colors
from xlhyper.odds.mana.sources import LEGEND, SORTS, Face, Land, PaidSearch, Toll
from xlhyper.odds.mana.ways import NO_COLORS, Mana, Way

USUAL_LANDS = 2  # for fast, slow and battle
COUNTED = ("fast", "slow", "battle")

_COMMON = ("typed", "basic", "tapped", *COUNTED, "check", "reveal", "verge", "from", "bounce", "spreads")
_TOLLS = ("bounce", "sacrifices", "costs", "exiles")
_RARE = ("legendary", "helps", "early", "shows", "saga", "fleeting", "needs", "search", "cycles", *_TOLLS)
LAND_WORDS = (*_COMMON, *_RARE, *SORTS)


class LandReader(WayReader):
    """Each word of a face adds to what has been read of it."""

    def _land(self) -> Land:
        faces = [self._face()]
        while self._take("or"):
            faces.append(self._face())
        if self._next:
            near = get_close_matches(self._next, LAND_WORDS, n=1)
            raise self._expected(f"one of: {', '.join(_COMMON)}, or", f"WU {near[0]}" if near else "")
        return Land(tuple(faces))

    def _face(self) -> Face:
        written = self._next.upper()
        ways = [self._way()]
        own = ways[0].colors & set(FIVE_COLORS)
        face = Face(())
        words_read = set()
        while self._next in (",", *LAND_WORDS):
            if self._next in words_read:
                raise self._error(f"{self._next} is said twice")
            if not self._take(","):
                words_read.add(self._next)
                face = self._with_a_word(face, ways[0].mana, own)
            elif self._next.isdigit() and self._after_next == "less":
                face = face._replace(discount=self._less())
            else:
                ways.append(self._way())
        mana, others = self._plain_and_others(ways)
        if face.verge and mana:  # the color that is written last is the one with a condition
            mana = (mana[0] - {max(own, key=written.index)},)
        return face._replace(mana=mana, ways=others)

    def _less(self) -> Way:
        mana = (NO_COLORS,) * self._number()
        self._need("less")
        return Way(mana, only_for=self._only_for())

    def _with_a_word(self, face: Face, mana: Mana, own: Colors) -> Face:
        """The face once the next word has been read. `own` are the colors of its first `mana`."""
        index = self._index
        word = self._take(self._next)
        if word == "check":
            if self._next.isdigit():
                face = face._replace(checks=max(1, self._number()))
            if self._next not in ("", ",", "or", *LAND_WORDS):
                return face._replace(check=self._colors(FIVE_COLORS, "U check RG"))
        if word in ("check", "reveal", "spreads") and not own:
            raise self._error(f"{word} needs a land of some color", f"WU {word}", index)
        if word == "verge" and (len(mana) != 1 or len(own) != 2):
            raise self._error("a verge makes one mana, and names two colors", "UB verge", index)
        if word in _TOLLS:
            return self._with_a_toll(face, word)
        if word in SORTS:
            return face._replace(sorts=face.sorts | {word})
        return self._with_a_plain_word(face, word, own)

    def _with_a_plain_word(self, face: Face, word: str, own: Colors) -> Face:
        match word:
            case "typed":
                return face._replace(types=own)
            case "basic":
                return face._replace(types=own, basic=True)
            case "spreads":
                return face._replace(types=own, spreads=True)
            case "tapped":
                return face._replace(tapped=True)
            case "fast":
                return face._replace(fast=self._how_many_lands())
            case "slow":
                return face._replace(slow=self._how_many_lands())
            case "battle":
                return face._replace(battle=self._how_many_lands())
            case "check":
                return face._replace(check=own)
            case "reveal":
                return face._replace(reveal=own)
            case "verge":
                return face._replace(verge=own)
            case "early":
                return face._replace(early=self._number())
            case "shows":
                return face._replace(shows=self._kinds(ending_at=_COMMON + _RARE))
            case "from":
                return face._replace(fetches=self._sought())
            case "legendary":
                return face._replace(legend=LEGEND)
            case "helps":
                return face._replace(helps=self._help())
            case "saga":
                return face._replace(saga=True)
            case "fleeting":
                return face._replace(fleeting=True)
            case "needs":
                return face._replace(needs=self._signs())
        # Only "search" and "cycles" are left.
        cost = self._cost()
        self._need(":")
        finds = tuple(self._list("and", self._find))
        return face._replace(search=PaidSearch(cost, finds, from_hand=word == "cycles"))

    def _how_many_lands(self) -> int:
        return self._number() if self._next.isdigit() else USUAL_LANDS

    def _with_a_toll(self, face: Face, word: str) -> Face:
        toll = face.toll or Toll(lands=1 if face.bounce else 0)
        if word == "costs":
            return face._replace(toll=toll._replace(mana=self._number()))
        if word == "exiles":
            return face._replace(toll=toll._replace(exiles=self._kinds(ending_at=_COMMON + _RARE)))
        toll = toll._replace(lands=1 if word == "bounce" else self._number())
        toll = toll._replace(untapped=bool(self._take("untapped")))
        if self._types_are_next:
            toll = toll._replace(types=self._colors(FIVE_COLORS))
        if word == "bounce":  # the usual toll of a bounce land goes without saying
            return face._replace(bounce=True, toll=None if toll == Toll(lands=1) else toll)
        return face._replace(toll=toll)
