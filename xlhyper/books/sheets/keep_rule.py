"""Keep rule: the lands that each hand needs, for each game."""

from openpyxl.styles import Font

from xlhyper.books.kit import inputs, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.odds.games import MAGIC_GAMES

NAMES = {game: f"keep_{game}" for game in MAGIC_GAMES}

_HANDS = ("A free seven", "Seven cards", "Six cards", "Five cards")


def by_game(options: dict[str, object]) -> str:
    """Formula text that picks the option of the chosen game."""
    *others, last = options
    opened = "".join(f'IF(game="{game}",{options[game]},' for game in others)
    return opened + str(options[last]) + ")" * len(others)


def add(book: Book) -> None:
    """Give the rules a sheet of their own."""
    page = book.page("Keep rule", "Which hands do you keep?", (27, *[12] * 2 * len(NAMES)))
    page.subtitle("The rules that come with this file are Frank Karsten's, from 2022. Only the chosen game's is used.")
    page.row = ANSWER_ROW
    ask(book, page)


def ask(book: Book, page: Page) -> None:
    """A table of inputs, with two columns for each game. The check `keep` is for the chosen game's."""
    table = Table(page, len(_HANDS), grouped=True)
    table.column("Lands to keep", _HANDS)
    problems: dict[str, object] = {}
    for game, rules in MAGIC_GAMES.items():
        fewest, most = (table.column(head, ["–"] * len(_HANDS)) for head in ("Fewest", "Most"))
        table.group(game.title(), fewest, most)
        cells = fewest.columns(0, 2).rows(len(_HANDS) - len(rules.keep), len(rules.keep))
        for row, limits in enumerate(book.values.get(NAMES[game], rules.keep), cells.top):
            for column, limit in enumerate(limits, cells.left):
                page.put(row, column, limit, "input")
        book.name(NAMES[game], cells)
        book.inputs.add(NAMES[game])
        inputs.validate(page, cells, "Give 0 to 7 lands.", type="whole", formula1=0, formula2=7)
        not_in_force = f'AND({book.checks["game"]}="",game<>"{game}")'
        page.mark(cells, not_in_force, font=Font(color=style.RULE), fill=style.fill(style.WHITE))
        problems[game] = _problem(cells)
    page.row -= 1
    page.note("Count lands after putting cards on the bottom. A blank is no limit. Four cards are always kept.")
    chosen = Formula(f'IF({book.checks["game"]}="",{by_game(problems)},"")')
    book.checks["keep"] = page.put(page.row, LEFT, chosen, "problem").all
    book.needs["keep"] = (*book.needs["game"], "game")
    book.homes["keep"] = page.name
    page.row += 1


def _problem(cells: Block) -> str:
    """Formula text for a sentence while a rule is impossible."""
    rows = [(cells.at(row, 0), cells.at(row, 1)) for row in range(cells.height)]
    are_counts = ",".join(f"OR(ISBLANK({cell}),{inputs.is_whole(cell, 0, 7)})" for row in rows for cell in row)
    are_in_order = ",".join(f"OR(ISBLANK({most}),{fewest}<={most})" for fewest, most in rows)
    out_of_order = f'IF(AND({are_in_order}),"","Fewest lands cannot be more than most.")'
    return f'IF(AND({are_counts}),{out_of_order},"Lands to keep must be whole numbers, 0 to 7.")'
