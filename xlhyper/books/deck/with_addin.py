"""The xlhyper edition: the sheets that follow a pasted list, and some that the portable edition has too."""

from xlhyper.analysis import goals
from xlhyper.analysis.judging.spells import needs
from xlhyper.analysis.report import AMOUNTS, Analysis
from xlhyper.analysis.versions import Versions
from xlhyper.books import live
from xlhyper.books.deck import other_games, tags
from xlhyper.books.deck import versions as versions_sheet
from xlhyper.books.deck.goals import DOWN_TO
from xlhyper.books.deck.workings import rows
from xlhyper.books.kit import inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import LEFT
from xlhyper.books.kit.table import Table
from xlhyper.books.live.asking import Part, across, call
from xlhyper.books.sheets import colors, mulligans
from xlhyper.books.sheets.turns import TURN_FORMAT
from xlhyper.decks import Deck
from xlhyper.lists import format_3
from xlhyper.lists.start import usual_start
from xlhyper.odds.mana.costs import COLOR_NAMES

_GAMES = inputs.whole("games", "Games to deal", 10_000, 100, 100_000, noun="Games")
_FEWEST_ROWS, _SPARE_ROWS = 105, 20  # different cards


def add(book: Book, deck: Deck, analysis: Analysis | None, versions: Versions | None) -> None:
    book.values = {**book.values, "questions": goals.listed(book.values)}
    more = [DOWN_TO] if deck.is_magic else []
    sheets = live.add(book, deck.name, format_3.written(deck), more, with_keep_rule=deck.is_magic)
    book.name("goals", book.names["questions"])
    cards = sheets.asking.part("cards", max(_FEWEST_ROWS, len(deck.library) + _SPARE_ROWS))
    trouble = f'{sheets.facts.words("Trouble")}&IF({sheets.facts.words("Trouble")}="",{cards.why},"")'
    fault = book.workings.figure("What is wrong with the list", trouble, role="problem").all
    for name in ("deck_size", "lands"):
        book.derived(name, fault)
    _check(book, inputs.GOING)
    listed = rows.of_columns(book, *(cards.cells(head) for head in ("Count", "Name", "Labels")))
    if deck.is_magic:
        _check(book, inputs.GAME)
        _sources(book, cards)
        _mana(book, sheets, cards)
        mulligans.add(book)
        colors.add(book, only="".join(needs(deck.played)))
        tags.add(book, deck, listed)
        if analysis and versions:
            versions_sheet.add(book, analysis, versions)
    else:
        _for_its_game(book, deck, fault, listed)
    sheets.complete()


def _check(book: Book, given: inputs.Input) -> None:
    """For an input of the Deck sheet, which has no room for a sentence beside it."""
    page = book.workings
    page.put(page.row, LEFT, given.label, "label")
    inputs.check(book, page, given, home="Deck")
    book.options[given.name] = given.options
    page.row += 2


def _for_its_game(book: Book, deck: Deck, fault: str, listed: rows.Rows) -> None:
    """These sheets have the rules of one game built in, and Questions cannot take house rules."""
    other = f"This sheet is for {deck.rules.title}. For another game, run xlhyper deck on this file."
    either = f'IF({fault}<>"",{fault},IF(game="{deck.game}","","{other}"))'
    book.derived("deck_size", book.workings.figure("Or with its game", either, role="problem").all)
    other_games.add(book, deck, listed)
    changed = ",".join(f'{name}&""<>"{rule}"' for name, rule in usual_start(deck.rules).items())
    book.pages["Questions"].warn(f"OR({changed})", "These go by the game's own hand and first draw, not those on Tags.")


def _sources(book: Book, cards: Part) -> None:
    page, colored = book.workings, cards.cells("Colors")
    page.heading("Lands that make each color")
    for letter, color in COLOR_NAMES.items():
        name, copies = f"{color}_sources", f'SUMIF({colored.all},"*{letter}*",{cards.cells("Count").all})'
        book.name(name, page.figure(f"{color.title()} sources", copies, role="figure"))
        book.derived(name, book.checks["deck_size"], "Deck")
    page.row += 1


def _mana(book: Book, sheets: live.Sheets, cards: Part) -> None:
    asking, page = sheets.asking, book.page("Mana", "How much mana will you have?")
    page.heading("Games of your own")
    inputs.ask(book, page, _GAMES)
    page.gate = book.gate("mana_ok", "deck_size", "game", "going", _GAMES.name)
    page.subtitle(f"{phrases.DECK}. Lands, ramp and card draw all count, after mulligans.")
    asking.typed[_GAMES.name] = [[book.values.get(_GAMES.name, _GAMES.default)]]
    library = sheets.facts.value("Cards"), cards.column("Count"), cards.column("Mana")
    amounts = across(AMOUNTS)
    rules = asking.going, asking.game, asking.keep, asking.term(_GAMES.name)
    dealt = call("MANA_SIMULATE", *library, amounts, amounts, *rules, otherwise="–")
    answers = asking.answers("As much mana as the turn", [dealt], 1, len(AMOUNTS))
    page.row += 1
    page.heading("Mana by turn", "Enough is as much mana as the turn, of any colors, whatever spells you hold.")
    table = Table(page, 1)
    table.column("Your deck", ["Enough mana"])
    shares = table.grid(AMOUNTS, f"INDEX({answers.block.all},1,@place)", head_format=TURN_FORMAT, heat=True)
    table.column("Margin", f"0.98/SQRT({_GAMES.name})", style.MARGIN)  # at 95%, for a chance of a half
    told = phrases.sentence(f"You have four mana on turn 4 in {phrases.percent(shares.at(0, 3))} of ‹games› games.")
    page.answer(f'IF(ISNUMBER({shares.at(0, 3)}),{told},"There are too many games for this deck. Deal fewer.")')
