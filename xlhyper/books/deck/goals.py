"""Goals: each goal by turn, with the best mulligans and with none."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from openpyxl.styles import Alignment, Font

from xlhyper.analysis import goals
from xlhyper.analysis.goals import HEADLINE_TURNS, TURNS, Chances, GoalOdds
from xlhyper.books.deck.workings import same_library
from xlhyper.books.deck.workings.rows import Rows
from xlhyper.books.deck.workings.stored import STALE
from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets.turns import TURN_FORMAT
from xlhyper.decks import Deck
from xlhyper.lists.start import usual_start
from xlhyper.notation import queries
from xlhyper.notation.goals import DOWN_TO
from xlhyper.odds.games import GAMES, Mulligan
from xlhyper.xlsx.syntax import quoted

_SPARE_ROWS = 3
_GOAL_WIDTH, _NOTE_WIDTH = 40, 40
# Up to here each turn's best mulligans are a call of their own, so a turn that is too much work spoils no other.
_FEW_ROWS = 10
_LONGEST_NOTE = 200  # Excel takes no text of over 255 characters in a formula

_DOWN_TO = inputs.whole(
    "goal_down_to", "Mulligan down to, at the least", DOWN_TO, 1, GAMES["magic"].hand_size, noun="That hand"
)
_STALE_NOTE = "Out of date. Run xlhyper deck on this file."
_NO_ANSWER = "No answer. =HYPER_ERRORS() says why."

Seats = Mapping[str, GoalOdds]  # one goal, by `going`


@dataclass(frozen=True)
class _GoalsSheet:
    """The Goals sheet while it is written. Each figure is a call, and has a stored value to stand in for it."""

    book: Book
    page: Page
    deck: Deck
    rows: Rows
    typed: Block
    found: Sequence[Seats]
    fresh: Sequence[str]  # for each row, whether its stored values still apply

    def _casts(self, row: int) -> bool:
        return row < len(self.found) and queries.casts(self.found[row]["play"].goal)

    def hold(self, cell: Block, row: int, value: Callable[[GoalOdds], str], stale: str, live: str, role: str) -> None:
        """A goal with CAST takes too long for each edit, so both editions hold its figures until it is typed over."""
        stored = quoted(stale)
        if row < len(self.found):
            play, draw, average = (value(self.found[row][going]) for going in inputs.GOING.options)
            chosen = play if play == draw else f'IF(going="play",{play},IF(going="draw",{draw},{average}))'
            stored = f"IF({self.fresh[row]},{chosen},{stored})"
        self.book.stand_ins[cell.sheet, cell.area] = self._if_asked(row, stored)
        if self._casts(row):
            either = self._if_asked(row, f"IF({_has_cast(self.typed.at(row))},{stored},{live})")
            self.page.put(cell.top, cell.left, Formula(either), role, style.PERCENT)

    def _if_asked(self, row: int, formula: str) -> str:
        return self.page.gated(f'IF(TRIM({self.typed.at(row)})="","",{formula})')

    def chances(self, table: Table, keep: str) -> Block:
        block = _blank_grid(table)
        deck, rows = self.deck, self.rows
        rules = f'game,"{keep}",goal_down_to' if deck.is_magic else f'"{deck.game}","{keep}"'
        for row in range(block.height):
            asked = f"deck_size,{rows.in_library.all},{rows.name_and_labels.all},{self.typed.at(row)}"
            every, *each = (
                f'IFERROR(MULLIGAN_ODDS({asked},{turn},going,{rules}),"–")'
                for turn in (block.head.columns(0).column, *TURNS)
            )
            if not self._casts(row):
                one_call = keep == "none" or block.height > _FEW_ROWS
                self.page.fill(block.rows(row), self._if_asked(row, every), "figure", style.PERCENT, one_call=one_call)
            for turn in TURNS:
                self.hold(block.rows(row).columns(turn), row, _figure(keep, turn), STALE, each[turn], "figure")
        self.page.heat(block)
        return block

    def notes(self, block: Block, best: Block, none: Block) -> None:
        """Why a row lacks figures. A call's error does not say, so the live note goes by which turns have none."""
        rules = self.deck.rules
        lasts = f"deck_size>={rules.seen_by(TURNS[-1], False) + rules.buried(False)}"
        for row in range(block.height):
            counted, plain = (f"COUNT({grid.rows(row).all})" for grid in (best, none))
            cut_short = f"OR({counted}<{plain},AND({lasts},NOT(ISNUMBER({best.at(row, TURNS[-1])}))))"
            live = f'IF({plain}=0,"{_NO_ANSWER}",IF({cut_short},"{goals.TOO_MUCH_WORK}",""))'
            cell = self.page.put(block.top + row, block.left, Formula(self._if_asked(row, live)), "problem")
            self.hold(
                cell,
                row,
                lambda odds: quoted(odds.note[:_LONGEST_NOTE]),
                _STALE_NOTE,
                live,
                "note" if self._casts(row) else "problem",
            )


def _has_cast(goal: str) -> str:
    return f'ISNUMBER(FIND("CAST(",UPPER(SUBSTITUTE({goal}," ",""))))'


def _blank_grid(table: Table) -> Block:
    """A column for each turn, to be filled row by row, so that one goal's error spoils no other."""
    first, *_ = [table.column(turn, []) for turn in TURNS]
    for turn in TURNS:
        table.page.put(first.top - 1, first.left + turn, turn, "head", TURN_FORMAT)
    return first.columns(0, len(TURNS))


def _figure(keep: str, turn: int) -> Callable[[GoalOdds], str]:
    def written(odds: GoalOdds) -> str:
        chances: Chances = odds.with_mulligans if keep == "best" else odds.no_mulligan
        return '"–"' if chances[turn] is None else repr(chances[turn]).upper()

    return written


def add(book: Book, deck: Deck, rows: Rows) -> Page | None:
    """The sheet, if `book.values` has goals. It comes after the sheets that ask for the game and who starts."""
    listed = goals.listed(book.values)
    if not listed:
        return None
    page = book.page("Goals", "How often do you meet your goals?", (_GOAL_WIDTH, *[11.5] * len(TURNS), _NOTE_WIDTH))
    _ask(book, page, deck)
    choice = goals.has_a_choice(deck.rules)
    page.skip_to(charts.BELOW_FIRST_CHART)
    mulligans = "With mulligans" if any(map(queries.casts, listed)) else "With the best mulligans"
    page.heading(
        mulligans if choice else "Each goal, turn by turn",
        "Type a goal in a yellow cell. A dash marks a turn before its BY TURN, or one that cannot be counted.",
    )
    table = Table(page, len(listed) + _SPARE_ROWS)
    typed = table.column("Goal", [*listed, *[None] * _SPARE_ROWS], style.TEXT, role="input label")
    book.name("goals", typed)
    sheet = _GoalsSheet(book, page, deck, rows, typed, _found(book, deck), _fresh(book, deck, rows, typed, listed))
    best = none = sheet.chances(table, "best" if choice else "none")
    notes = table.column("Note", [], role="label")
    series: dict[str | Block, Block] = {"Your first goal": best.rows(0)}
    if choice:
        page.heading("With no mulligan")
        table = Table(page, typed.height)
        _wrap(page, table.column("Goal", f'{typed.row}&""'), listed, _GOAL_WIDTH)
        none = sheet.chances(table, "none")
        series = {mulligans: best.rows(0), "With no mulligan": none.rows(0)}
    sheet.notes(notes, best, none)
    _wrap(page, typed, listed, _GOAL_WIDTH)
    _wrap(page, notes, [max((odds.note for odds in seats.values()), key=len) for seats in sheet.found], _NOTE_WIDTH, 2)
    page.mark(best, f'{best.cell}="{STALE}"', font=Font(color=style.WARNING))
    _answer(book, page, typed, best, none, notes)
    charts.chart(
        page,
        charts.first_screen(page, 7),
        "bars",
        title="Your first goal, by turn",
        x=("Turn (0 is the opening hand)", best.head),
        y="Chance",
        series=series,
        y_range=(0, 1),
    )
    return page


def _ask(book: Book, page: Page, deck: Deck) -> None:
    page.heading("Your game")
    asked = [inputs.GAME, inputs.GOING, _DOWN_TO] if deck.is_magic else [inputs.GOING]
    inputs.ask(book, page, *asked)
    checks = ["deck_size", *(given.name for given in asked)]
    if deck.game not in GAMES:
        checks.append(inputs.limit(book, "Goals: the game", "FALSE", goals.NO_RULES))
    elif not deck.is_magic:
        usual = usual_start(deck.rules)
        same = ",".join(f'{name}&""="{rule}"' for name, rule in usual.items())
        checks.append(inputs.limit(book, "Goals: the start", f"AND({same})", goals.HOUSE_RULES, *usual))
    if deck.rules.mulligan is Mulligan.UNTIL_BASIC:
        checks.append("basics")
    page.gate = book.gate("goals_ok", *checks)
    game = "‹PROPER(game)›" if deck.is_magic else deck.rules.title
    page.subtitle(f"‹deck_size› cards, {game}, {phrases.GOING}.")
    page.row += 1
    page.note("A goal is about the hand that you keep and the cards that you draw.")
    page.note("Write it with your cards' names and tags, AND, OR, NOT and counts:")
    page.note("land>=3 AND ramp BY TURN 2" if deck.is_magic else "starter AND (extender>=2 OR searcher BY TURN 1)")
    if goals.has_a_choice(deck.rules):
        page.row += 1
        page.note("The best mulligans chase the goal and nothing else, so put in it all")
        page.note(f"that a hand needs{', its lands too' * deck.is_magic}. They are the most you can get, not advice.")
    book.about["Goals"] = (
        "Each figure is MULLIGAN_ODDS over the library's names and tags. The best mulligans make every keep, bottom "
        "and swap that the game allows so as to meet that goal by that turn, not knowing the draws, so each turn has "
        "its own. A card counts once it is drawn: whether you can play it, and what it would find, are left out."
    )
    if deck.is_magic:
        book.about["Goals"] += " A goal with CAST counts those too. It is sampled by xlhyper deck, and kept as values."
    if book.portable:
        book.about["Goals"] += (
            f' Built-in formulas cannot count them, so this edition holds them as values. They show "{STALE}" once '
            "the goal, the game, the smallest hand or a card of the library changes."
        )


def _found(book: Book, deck: Deck) -> list[Seats]:
    # The sheet hides its figures while the start is not the game's own, and has them ready for when it is again.
    values = {**book.values, **usual_start(deck.rules)}
    goings = inputs.GOING.options
    by_going = [goals.work_out(deck, {**values, "going": going}) for going in goings]
    return [dict(zip(goings, seats, strict=True)) for seats in zip(*by_going, strict=True)]


def _fresh(book: Book, deck: Deck, rows: Rows, typed: Block, listed: Sequence[str]) -> list[str]:
    casts = list(map(queries.casts, listed))
    if not book.portable and not any(casts):
        return ["TRUE"] * len(listed)  # the stored values are only what it shows until it is recalculated
    same = [same_library.add(book, deck, rows, "goals_ok")]
    if deck.is_magic:
        same += [f'game="{deck.game}"', f"goal_down_to={goals.down_to(book.values)}"]
    book.workings.heading("The goals that were counted")
    table = Table(book.workings, len(listed), gate="goals_ok", head_lines=2)
    then = table.column("Goal", listed, span=6)
    fresh = table.column("Still the same", f"AND({','.join(same)},EXACT({then.row},{typed.row}))")
    return [
        f"AND(fresh,{fresh.at(row)})" if cast and deck.is_magic else fresh.at(row) for row, cast in enumerate(casts)
    ]


def _wrap(page: Page, column: Block, texts: Sequence[str], width: int, at_least: int = 1) -> None:
    """Let a column's texts run over several lines. No spreadsheet fits a row to them on opening."""
    for row in range(column.height):
        place = column.top + row
        cell = page.sheet.cell(place, column.left)
        cell.alignment = Alignment(horizontal="left", vertical="center", wrap_text=True, indent=1)
        lines = max(at_least, ceil(len(texts[row]) / (width - 5)) if row < len(texts) else 1)
        page.height(place, min(409, max(2 + 15 * lines, page.sheet.row_dimensions[place].height or 0)))


def _answer(book: Book, page: Page, typed: Block, best: Block, none: Block, notes: Block) -> None:
    first = '""'
    for turn in reversed(HEADLINE_TURNS):
        first = f"IF(COUNT({best.at(0, turn)},{none.at(0, turn)})=2,{turn},{first})"
    turn_told = book.workings.figure("The first goal's turn", first, role="figure").all
    book.workings.row += 1
    with_best, with_none = (phrases.percent(f"INDEX({grid.rows(0).all},1,{turn_told}+1)") for grid in (best, none))
    words = f"You meet your first goal by turn ‹{turn_told}› in {with_none} of games"
    how = f'‹IF({_has_cast(typed.at(0))},"your keep rule","the best")›'
    words += "." if best == none else f" with no mulligan, and {with_best} with {how}."
    otherwise = f'IF({notes.at(0)}="","Type a goal in the first yellow cell.","Your first goal: "&{notes.at(0)})'
    page.answer(f"IF(ISNUMBER({turn_told}),{phrases.sentence(words)},{otherwise})")
