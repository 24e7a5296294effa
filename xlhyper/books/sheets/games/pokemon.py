"""Pokémon: mulligans and starts by the number of Basics, and prized copies."""

from xlhyper.books.kit import charts, inputs, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.phrases import counted, percent, sentence
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.games import prizes
from xlhyper.books.sheets.games.prizes import GAME, MOST_COPIES, PRIZED, no_basic
from xlhyper.notation.checks import LARGEST_DECK

_BASICS_SHOWN = 15

_STARTS = (
    inputs.whole("deck_size", "Cards in the deck", GAME.libraries[0], inputs.SMALLEST_DECK, LARGEST_DECK, noun="Cards"),
    inputs.whole("basics", "Basic Pokémon", 12, 1, "deck_size", "deck_size", noun="Basics"),
    inputs.whole("starters", "Of those, the one you want", 4, 1, "basics", "basics", noun="Its copies"),
)
_PRIZES = (
    inputs.whole("prizes", "Prize cards", GAME.prizes, 1, GAME.prizes, noun="Prizes"),
    inputs.choice("is_basic", "The card is a Basic Pokémon", ["no", "yes"], "This"),
    inputs.whole("copies", "Its copies", 2, 1, MOST_COPIES, "basics", "is_basic").also(
        prizes.fits("basics", "copies"), f"Copies must be 1 to {MOST_COPIES}, and fit the Basics and deck."
    ),
)


def add(book: Book) -> Page:
    page = book.page("Pokemon", "Pokémon: your start and your prizes")
    page.subtitle("A hand with no Basic is dealt again, so every figure but the mulligans is for a hand that has one.")
    page.heading("Your deck")
    inputs.ask(book, page, *_STARTS)
    page.row += 1
    page.heading("A card that may be prized")
    inputs.ask(book, page, *_PRIZES)
    page.gate = book.gate("pokemon_ok", *(field.name for field in (*_STARTS, *_PRIZES)))
    book.about["The start"] = (
        f"{GAME.hand_size} cards are dealt until they hold a Basic Pokémon, and then the prizes are set aside. A lone "
        "Basic is a hand with just one. To see how "
        "often you must open with a poor one, give its copies as the one that you want. With fewer Basics you find a "
        "given one more often, but your opponent may draw a card for each mulligan."
    )
    book.about["Prizes"] = (
        "A hand must hold a Basic, so a Basic is prized a little less often than any other card. A dash marks copies "
        "that the deck has no room for, or more prized than there can be."
    )
    prized = prizes.by_copies_left(book, page.gate)
    page.skip_to(charts.BELOW_FIRST_CHART)
    _by_basics(book, page, prized)
    _by_copies(book, page, prized)
    return page


def _by_basics(book: Book, page: Page, prized: Block) -> None:
    page.heading(
        "By the number of Basics", "Your starter is the Basic that you want. It is forced if you hold no other."
    )
    table = Table(page, _BASICS_SHOWN, grouped=True, head_lines=2)
    lowest = f"MAX(starters,MIN(basics-{_BASICS_SHOWN // 2},deck_size-{_BASICS_SHOWN - 1}))"
    basics = table.column("Basic Pokémon", f"{lowest}+{table.position}-1")

    def column(head: str, formula: str, format: str = style.PERCENT) -> Block:
        return table.column(head, f'IF({basics.row}>deck_size,"–",{formula})', format)

    mulligan = column("Each deal", no_basic(basics.row))
    kept = f"(1-{mulligan.row})"
    table.group("Mulligans", mulligan, column("Average a game", f"{mulligan.row}/{kept}", style.DECIMAL))
    lone = column("A lone Basic", f"HYPER_EXACT(deck_size,{basics.row},{GAME.hand_size},1)/{kept}")
    starter = column("Your starter", f"HYPER_ATLEAST(deck_size,starters,{GAME.hand_size})/{kept}")
    forced = column("It is forced", f"({no_basic(f'{basics.row}-starters')}-{mulligan.row})/{kept}")
    table.group("The hand that you start with", lone, forced)
    none = prizes.decks(book, page.gate, prized, _BASICS_SHOWN, basics.row, "copies").chance(0)
    table.group("Your card", column("Any prized", f'IF({prizes.fits(basics.row, "copies")},1-{none},"–")'))
    table.mark_row(f"AND({page.gate},{basics.row}=basics)")

    redealt, alone, started = (
        percent(f"INDEX({block.all},basics-{basics.at(0)}+1)") for block in (mulligan, lone, starter)
    )
    page.answer(
        sentence(
            f"With {counted('basics', 'Basic')} you mulligan {redealt} of deals. You then have a lone Basic in {alone} "
            f"of games, and the one you want in {started}."
        )
    )
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="Your start, by the number of Basics",
        x=("Basic Pokémon", basics),
        y="Chance",
        series={"Your starter": starter, "A mulligan": mulligan, "A lone Basic": lone},
        y_range=(0, 1),
    )


def _by_copies(book: Book, page: Page, prized: Block) -> None:
    kind = '‹IF(is_basic="yes","a Basic","a card that is not a Basic")›'
    page.heading(f"Prized copies of {kind}, with {counted('basics', 'Basic')} in the deck")
    table = Table(page, MOST_COPIES, grouped=True, head_lines=2)
    copies = table.column("Copies in the deck", range(1, MOST_COPIES + 1), style.COPIES)
    chance = prizes.decks(book, page.gate, prized, MOST_COPIES, "basics", copies.row).chance()
    exactly = table.grid(PRIZED, f'IF(@head>MIN({copies.row},prizes),"–",{chance})', group="Exactly", heat=True)
    none = exactly.columns(0).row
    every = f"INDEX({exactly.row},1,{copies.row}+1)"
    some = table.column("Any prized", f'IF(ISNUMBER({none}),1-{none},"–")', style.PERCENT)
    never = f'OR({copies.row}>prizes,NOT(ISNUMBER({none})),AND(is_basic="yes",{copies.row}=basics))'
    rarity = f'IF({never},"–",IF({every}<1E-6,"a million+",1/{every}))'
    table.group("In short", some, table.column("All: one game in", rarity, "#,##0"))
    table.mark_row(f"AND({page.gate},{copies.row}=copies)")
    book.sums_to_one("Prized copies", f"SUM({exactly.rows(0).all})", f"AND({page.gate},ISNUMBER({exactly.at(0)}))")
