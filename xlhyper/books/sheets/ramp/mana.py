"""Workings for ramp: the chance of some mana on some turn, from lands, two-mana rocks and Sol Ring.

The mana on a turn is the lands in play, plus the rocks seen before that turn, plus 2 for a Sol Ring seen before it or 1
for one drawn on it. So follow the number of spells seen, draw by draw, and then ask how many of them are blanks.
Before the draw of turn 4 in Commander you have seen 10 cards. Seven blanks among them leave three mana: too little for
four, unless that draw is a land or Sol Ring.

A rock must also be paid for in time. Without Sol Ring, none counts on turns 1 and 2 or beside one land, and only one on
turn 3 or beside a second land that has just come. Rarer delays are left out, and `decks` bounds the error.
"""

from collections.abc import Sequence
from itertools import product

from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import starts
from xlhyper.books.sheets.ramp.decks import DECKS, OVERFULL, SIDE, RampDecks
from xlhyper.books.sheets.starts import Starts
from xlhyper.odds.mulligans import LANDS_WORTH_KEEPING

MOST_MANA = 10

_DRAWS = range(MOST_MANA)  # before the turn in question
_BOTTOMED = (0, 1)  # lands

# The spells seen before a turn: in all, when it lacks a land, and when it has one for every turn.
_SPELLS = range(7 + MOST_MANA)
_SHORT_OF_LANDS = range(5, 6 + MOST_MANA)
_ENOUGH_LANDS = range(7)
# A blank is a spell that makes no mana.
_BLANKS = range(4, 10)  # the fewest that leave too little mana, on curve or one ahead


class ManaOdds:
    """Workings for the chance of enough mana, for each of a list of questions.

    A question is formula text for a deck, a turn, and that much mana or one more. Its chance is 1 less the ways to
    be short of mana, each of which has a method here.
    """

    def __init__(
        self, book: Book, start: Starts, decks: RampDecks, gate: str, questions: Sequence[tuple[str, str, str]]
    ) -> None:
        self._decks = decks
        self._spells_seen = _spells_seen(book, start, decks, gate)
        self._blanks = _blanks(book, decks, gate)
        book.workings.heading("Ramp: the ways to be short of mana", "Lands and cards are those before the turn's draw.")
        table = Table(book.workings, len(starts.SIDES) * len(questions), grouped=True, gate=gate, head_lines=3)
        self._number = table.column("Question", [n for n in range(1, len(questions) + 1) for _ in starts.SIDES])
        self._deck, self._turn, self._wanted = (
            table.column(head, [_cell(gate, question[n]) for question in questions for _ in starts.SIDES]).row
            for n, head in enumerate(("Deck", "Turn", "Mana"))
        )
        share, draws = starts.sides(table, self._turn)
        self._lands = table.column("Lands", f"INDEX({decks.lands.all},{self._deck})").row
        self._seen = table.column("Cards seen", f"7+MAX(0,{draws}-1)").row
        self._last = table.column("Each card, drawn next", f"IF({draws}=0,0,1/(deck_size-{self._seen}))", "0.0000").row
        self._paid = table.column("Rocks paid for", f"IF({self._turn}>3,{MOST_MANA},MAX(0,{self._turn}-2))").row
        place = f"INT(({self._deck}-1)/{SIDE})*{len(_BOTTOMED) * len(_DRAWS)}+{self._seen}-6"
        unasked = f"{share}*INDEX({decks.usable.all},{self._deck})=0"
        self._row = table.column("Row of spells seen", f"IF({unasked},0,{place})").row

        asked = f"IF({self._row}=0,0,{{}})".format
        first = table.column("No land", asked(self._no_land()), style.PERCENT)
        table.column("A late second land", asked(self._late_second_land()), style.PERCENT)
        table.grid(_BOTTOMED, asked(self._few_lands()), group="Few lands, by bottomed")
        table.grid(_BOTTOMED, asked(self._no_ramp()), group="No ramp, by bottomed")
        last = table.grid(OVERFULL, asked(self._no_room()), group="No room for this many")
        short = first.columns(0, last.left + last.width - first.left)
        self._chance = table.column("Enough", asked(f"{share}*(1-SUM({short.row}))"), style.PERCENT)

    def chance(self, question: str) -> str:
        """Formula text for the answer to the question of that number, from 1."""
        return f"MAX(0,ROUND(SUMIF({self._number.all},{question},{self._chance.all}),12))"

    def _no_land(self) -> str:
        """The chance of no land before the turn's draw, and of too little mana after it."""
        ring = f"IF({self._wanted}=2,{self._ring(self._seen)},0)"
        none = f"INDEX({self._spells_seen.all},{self._row},{self._seen}+1)"
        return f"{none}*(1-{self._lands}*{self._last}*IF({self._wanted}=1,1,{ring}))"

    def _few_lands(self) -> str:
        """The chance of fewer lands than turns, and too few rocks to make up for it."""
        chances, _, held = self._by_spells(_SHORT_OF_LANDS, "@head")
        short = self._short("@head", f"({held}>1)*{self._paid}")
        return f"SUMPRODUCT({chances}*({held}>0)*({held}<{self._turn})*{short})"

    def _late_second_land(self) -> str:
        """What `_few_lands` misses when the second land was the last card drawn, and so paid for only one rock."""
        held = self._by_spells(_SHORT_OF_LANDS, "0")[2]
        one_land = f"INDEX({self._spells_seen.all},{self._row}-1,{self._seen}-1)"
        late = f"{one_land}*({self._lands}-1)/(deck_size-{self._seen}+1)"
        missed = f"SUMPRODUCT(({held}=2)*({self._short('0', '1')}-{self._short('0', self._paid)}))"
        return f"IF({self._turn}>3,{late}*{missed},0)"

    def _no_ramp(self) -> str:
        """The chance of a land for every turn, but no ramp in play. That falls short only of being a mana ahead."""
        chances, spells, held = self._by_spells(_ENOUGH_LANDS, "@head")
        enough_lands = f"{chances}*({held}>={self._turn})"
        none = f"SUMPRODUCT({enough_lands}*INDEX({self._decks.no_ramp.all},{self._deck},0))"
        no_ring = f"SUMPRODUCT({enough_lands}*(1-{self._ring(spells)}))"
        return f"({self._wanted}>{self._turn})*IF({self._paid}=0,{no_ring},{none})*(1-{self._decks.ring}*{self._last})"

    def _no_room(self) -> str:
        """The chance of a game that would have just enough, were it not for a rock on the bottom."""
        pool = f"MAX(0,MIN(deck_size-7,{self._lands}+INDEX({self._decks.ramp.all},{self._deck})-@head))"
        drawn = f"HYPER_EXACT(deck_size-7,{pool},{self._seen}-7,{self._wanted}-@head{{}})".format
        land = f"({self._lands}-{LANDS_WORTH_KEEPING})/(deck_size-7)"
        overfull = f"INDEX({self._decks.overfull.all},{self._deck},@head-{OVERFULL[0] - 1})"
        return f"{overfull}*({land}*{drawn('-1')}+(1-{land})*{drawn('')})"

    def _short(self, bottomed: str, paid: str) -> str:
        """A row of chances of too little mana, for each of _SHORT_OF_LANDS, if `paid` rocks can be paid for."""
        _, spells, held = self._by_spells(_SHORT_OF_LANDS, bottomed)
        land = f"({self._lands}-{self._seen}+{spells})*{self._last}"
        land_or_ring = f"({land}+{self._decks.ring}*{self._last})"
        row = f"({self._deck}-1)*{len(_BLANKS)}+{self._seen}-{bottomed}-{self._wanted}"

        def blanks(extra_mana: int, *, ring: bool) -> str:
            """The chance of too many blanks. Sol Ring is one spell fewer, and one more mana than a rock."""
            columns = self._blanks.columns(0 if ring else 1, len(_SHORT_OF_LANDS))
            if ring:
                extra_mana += 1
            return f"INDEX({columns.all},{row}{2 - _BLANKS[0] + extra_mana:+},0)"

        def unpaid(extra_mana: int) -> str:
            return f"(1-(1-{blanks(extra_mana, ring=False)})*({self._wanted}-{held}-{extra_mana}<={paid}))"

        without = f"({land_or_ring}*{unpaid(1)}+(1-{land_or_ring})*{unpaid(0)})"
        beside = f"({land}*{blanks(1, ring=True)}+(1-{land})*{blanks(0, ring=True)})"
        return f"((1-{self._ring(spells)})*{without}+{self._ring(spells)}*{beside})"

    def _by_spells(self, spells: range, bottomed: str) -> tuple[str, str, str]:
        """Three rows for SUMPRODUCT: the chance of having seen so many spells, their number, and the lands held."""
        columns = self._spells_seen.columns(spells[0], len(spells))
        chances = f"INDEX({columns.all},{self._row}+{len(_DRAWS)}*{bottomed},0)"
        return chances, columns.head.all, f"({self._seen}-{bottomed}-{columns.head.all})"

    def _ring(self, spells: str) -> str:
        """The chance that Sol Ring is among so many spells."""
        return f"{self._decks.ring}*{spells}/(deck_size-{self._lands})"


def _cell(gate: str, formula: str) -> int | Formula:
    return int(formula) if formula.isdigit() else Formula(f'IF({gate},{formula},"")')


def _spells_seen(book: Book, start: Starts, decks: RampDecks, gate: str) -> Block:
    """The chance of each of _SPELLS. A row for each land count, each of _BOTTOMED and each of _DRAWS."""
    book.workings.heading("Ramp: spells seen, draw by draw", "Any further land on the bottom is taken for a spell.")
    cases = list(product(range(1, DECKS, SIDE), _BOTTOMED, _DRAWS))
    table = Table(book.workings, len(cases), grouped=True, gate=gate, head_lines=2)
    deck, bottomed, draws = (
        table.column(head, [case[n] for case in cases]).row
        for n, head in enumerate(("Deck", "Lands bottomed", "Draws"))
    )
    spells = table.column("Spells", f"deck_size-INDEX({decks.lands.all},{deck})").row
    library = table.column("Drawn from", f"deck_size-6-{draws}").row
    test = f"({start.kept.all}=7-{bottomed}-@head)*(1*({start.dealt.all}>{start.kept.all})={bottomed})"
    dealt = start.share(f"INDEX({decks.sweep.all},{deck})", test)
    drawn = f"@above*(1-({spells}-@head)/{library})+IF(@head=0,0,@above_left*({spells}-@head+1)/{library})"
    return table.grid(_SPELLS, f"IF({draws}=0,{dealt},{drawn})", group="Spells seen")


def _blanks(book: Book, decks: RampDecks, gate: str) -> Block:
    """A row for each deck and each of _BLANKS. Its columns are _SHORT_OF_LANDS, after one for a spell fewer."""
    book.workings.heading("Ramp: the chance of at least so many blanks", "A blank is a spell that makes no mana.")
    cases = list(product(range(1, DECKS + 1), _BLANKS))
    table = Table(book.workings, len(cases), grouped=True, gate=gate, head_lines=2)
    deck, wanted = (table.column(head, [case[n] for case in cases]).row for n, head in enumerate(("Deck", "At least")))
    spells = table.column("Spells but Sol Ring", f"deck_size-INDEX({decks.lands.all},{deck})-{decks.ring}").row
    blanks = table.column("Blanks", f"{spells}+{decks.ring}-INDEX({decks.ramp.all},{deck})").row
    seen = range(_SHORT_OF_LANDS.start - 1, _SHORT_OF_LANDS.stop)
    return table.grid(seen, f"HYPER_ATLEAST({spells},{blanks},@head,{wanted})", group="Spells seen")
