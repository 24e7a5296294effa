"""Workings that read the Deck table, row by row. They go by position, so rows may be sorted or deleted."""

from dataclasses import dataclass, replace

from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.colors import COLORS
from xlhyper.decks import ZONES, Deck
from xlhyper.formulas.catalogue.builtin import any_equal
from xlhyper.formulas.checks import LARGEST_DECK
from xlhyper.xlsx.syntax import quoted


@dataclass(frozen=True)
class Rows:
    """Columns of workings, with a row for each row of the table."""

    number: Block
    count: Block
    name: Block
    zone: Block
    in_library: Block  # copies
    labels: Block  # between bars, for SUMIF
    name_and_labels: Block  # two columns, as a query's `labels`. Both are blank in a row with no copies in the library
    problems: list[Block]
    counts_and_below: Block  # on the Deck sheet itself


@dataclass(frozen=True)
class Mana:
    cost: Block
    land: Block
    made: Block
    makes: Block  # as MANA_CASTABLE takes it: blank for a card that is not a land
    lands: Block  # copies in the library
    spells: Block  # copies in the library or the command zone
    mana: Block
    symbols: Block  # a column per color: the symbols that only it can pay


def replaced(text: str, *pairs: tuple[str, str]) -> str:
    for old, new in pairs:
        text = f"SUBSTITUTE({text},{quoted(old)},{quoted(new)})"
    return text


def without(text: str, characters: str) -> str:
    return replaced(text, *((character, "") for character in characters))


def label_key(text: str) -> str:
    """A name or tag as it is matched. SUMIF would take * ? and ~ for wildcards."""
    return replaced(f"LOWER(TRIM({text}))", ("*", "∗"), ("?", "¿"), ("~", "≈"), ("|", "¦"))


def entry(head: str, number: Block) -> str:
    """The text in a column of the table. An error there reads as #, which no check lets through."""
    return f'IF({number.row}>ROWS(Deck[Name]),"",IFERROR(TRIM(INDEX(Deck[{head}],{number.row})&""),"#"))'


def add(book: Book, deck: Deck, listed: Block) -> Rows:
    page = book.workings
    page.heading("The Deck table, row by row")
    table = Table(page, listed.height, head_lines=2)
    number = table.column("Row", range(1, listed.height + 1))
    typed = entry("Count", number)
    count = table.column(
        "Count", f'IF({typed}="","",IF(ISNUMBER(INDEX(Deck[Count],{number.row})),INDEX(Deck[Count],{number.row}),"#"))'
    )
    name = table.column("Name", entry("Name", number), span=3)
    zone = table.column("Zone", f'IF({entry("Zone", number)}="","main",LOWER({entry("Zone", number)}))')
    in_library = table.column("In the library", f'IF({zone.row}="main",N({count.row}),0)')
    tags = replaced(label_key(entry("Tags", number)), (";", ","), (", ", ","), (" ,", ","), (",", "|"))
    labels = table.column("Labels", f'"|"&{label_key(name.row)}&"|"&{tags}&"|"', span=8)
    queried = table.column("Name, for queries", f'IF({in_library.row}=0,"",{name.row})')
    table.column("Labels, for queries", f'IF({in_library.row}=0,"",{entry("Tags", number)})')
    counted = f'OR({count.row}&{name.row}="",{inputs.is_whole(count.row, 0, LARGEST_DECK)})'
    zoned = any_equal((zone.row, option) for option in ZONES)
    problem = table.column(
        "Problem",
        f'IF({counted},IF({zoned},"","Zone must be one from the list."),"Count must be a whole number.")',
        span=4,
    )
    rows = Rows(
        number,
        count,
        name,
        zone,
        in_library,
        labels,
        queried.columns(0, 2),
        [problem],
        listed.columns(0).rows(-1, listed.height + LARGEST_DECK),
    )
    if not deck.is_magic:
        _add_totals(book, rows, smallest=1)
    return rows


def add_mana(book: Book, rows: Rows) -> Mana:
    page = book.workings
    page.heading("Costs and lands, row by row")
    table = Table(page, rows.number.height, grouped=True, head_lines=2)
    table.column("Card", rows.name.row)
    cost = table.column("Cost", f"UPPER({without(entry('Cost', rows.number), ' ')})", span=2)
    land = table.column("Land", f"LOWER({entry('Land', rows.number)})")
    made = table.column("Colors made", f"UPPER({entry('Colors made', rows.number)})")
    unsaid = f'OR({land.row}="",{land.row}="?")'
    letters = f'IF({made.row}="ANY","WUBRG",IF(OR({made.row}="",{made.row}="NONE"),"none",{made.row}))'
    makes = table.column("Makes", f'IF(OR({land.row}="yes",AND({unsaid},{made.row}<>"")),{letters},"")')
    lands = table.column("Lands", f'IF({makes.row}="",0,{rows.in_library.row})')
    played = f'IF({rows.zone.row}="commander",N({rows.count.row}),{rows.in_library.row})'
    spells = table.column("Spells", f'IF({cost.row}="",0,{played})')
    gap = f'AND({made.row}="",OR({land.row}="yes",AND({unsaid},{cost.row}="")))'
    unknown = table.column("Unknown", f"IF({gap},{played},0)")

    # A letter is one mana, and each slash takes one back: {W/U} is 1, and {W/P} is paid with life.
    plain = replaced(cost.row, ("{2/", "{"))
    rest = table.column("Without colors", without(plain, "WUBRGCS"))
    generic = table.column("Generic", without(rest.row, "XYZP{}/"))
    one_number = f'LEN({generic.row})<3,ISNUMBER(FIND({generic.row},{plain}&" "))'  # {1}{1} must not read as 11
    is_cost = f'OR({generic.row}="",AND({without(generic.row, "0123456789")}="",{one_number}))'
    slashes = f"(LEN({rest.row})-LEN({without(rest.row, '/')}))"
    mana = table.column("Mana", f'IF({is_cost},LEN({plain})-LEN({rest.row})-{slashes}+VALUE("0"&{generic.row}),"")')

    def times(pattern: str, length: int) -> str:
        return f'(LEN({plain})-LEN(SUBSTITUTE({plain},{pattern},"")))/{length}'

    alone = "{}-{}-{}+{}".format(*map(times, ("@head", '@head&"/"', '"/"&@head', '"/"&@head&"/"'), (1, 2, 2, 3)))
    symbols = table.grid(list(COLORS), f"IF({spells.row}=0,0,{alone})", style.GENERAL, group="Symbols of one color")
    once_each = "+".join(f'ISNUMBER(FIND("{letter}",{makes.row}))' for letter in "WUBRGCS")
    problem = table.column(
        "Problem",
        f'IF({mana.row}="","write the Cost like 1RG or {{1}}{{R}}{{G}}.",'
        f'IF(NOT(OR({unsaid},{land.row}="yes",{land.row}="no")),"Land must be yes or no.",'
        f'IF(OR({makes.row}="none",{once_each}=LEN({makes.row})),"",'
        '"Colors made must be letters from WUBRGC, any or none.")))',
        span=4,
    )
    rows.problems.append(problem)
    _add_totals(book, rows, inputs.SMALLEST_DECK)
    _count(book, "lands", "Lands", f"SUM({lands.all})")
    for letter, color in COLORS.items():
        # "none" has none of these letters, in either case.
        _count(book, f"{color}_sources", f"{color.title()} sources", f'SUMIF({makes.all},"*{letter}*",{lands.all})')
    book.name("unknown_cards", page.figure("Unknown cards", f"SUM({unknown.all})", role="figure"))
    page.row += 1
    return Mana(cost, land, made, makes, lands, spells, mana, symbols)


def _add_totals(book: Book, rows: Rows, smallest: int) -> None:
    """The library's size, with the first thing that is wrong with the table."""
    page = book.workings
    page.heading("The table's totals")
    first = '""'
    for problems in reversed(rows.problems):
        found = f'MATCH("?*",{problems.all},0)'
        where = f'"Row "&(ROW(INDEX(Deck[Name],1))-1+{found})&": "'
        first = f'IF(COUNTIF({problems.all},"?*")>0,{where}&INDEX({problems.all},{found}),{first})'
    outgrown = "Some cards lie beyond the table's spare rows: move them up, or run xlhyper deck on this file."
    faults = f'IF(COUNT({rows.counts_and_below.all})>COUNT({rows.count.all}),"{outgrown}",{first})'
    fault = page.put(page.row + 1, rows.count.left + 1, Formula(faults), "problem").all
    size = replace(
        inputs.whole("deck_size", "", 0, smallest, LARGEST_DECK),
        problem=f'‹IF({fault}="","The library must have {smallest} to {LARGEST_DECK:,} cards.",{fault})›',
    )
    inputs.check(book, page, replace(size, valid=f'AND({fault}="",{size.valid})'), home="Deck")
    book.name("deck_size", page.figure("Cards in the library", f"SUM({rows.in_library.all})", role="figure"))
    page.row += 1


def _count(book: Book, name: str, label: str, formula: str) -> None:
    """A total that stands in for an input of the template sheets."""
    book.name(name, book.workings.figure(label, formula, role="figure"))
    book.checks[name], book.needs[name], book.homes[name] = book.checks["deck_size"], (), "Deck"
