"""Inputs: each is entered once, named, validated, and checked by a formula beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from openpyxl.worksheet.datavalidation import DataValidation

from xlhyper.books.kit import style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import LEFT, Formula, Page
from xlhyper.books.kit.phrases import sentence
from xlhyper.formulas.catalogue.builtin import any_equal
from xlhyper.notation.cells import one_of
from xlhyper.notation.checks import LARGEST_DECK
from xlhyper.odds.games import MAGIC_GAMES
from xlhyper.xlsx.syntax import quoted


@dataclass(frozen=True)
class Input:
    """A value that the user types, with the rule for what is possible."""

    name: str
    label: str
    default: Any
    valid: str  # a formula. Pasting gets past validation, and so does a later change to another input
    problem: str  # the sentence to show when it is not valid
    validation: dict[str, Any]
    needs: tuple[str, ...] = ()  # the inputs that `valid` reads
    format: str = style.GENERAL
    options: Sequence[str] = ()  # the words that a choice allows

    def also(self, valid: str, problem: str) -> "Input":
        """This input with a further rule, and one sentence for breaking either."""
        return replace(self, valid=f"IF({self.valid},{valid},FALSE)", problem=problem)

    def or_blank(self) -> "Input":
        """An input that starts blank, and may stay so."""
        return replace(self, default=None, valid=f"IF(ISBLANK({self.name}),TRUE,{self.valid})")

    def at_most(self, most: int) -> "Input":
        """This input with a default of no more than `most`, so that it still fits a small deck."""
        return replace(self, default=max(0, min(self.default, most)))


def is_number(cell: str, *tests: str) -> str:
    """Formula text for whether a cell holds a number that passes these tests."""
    # In LibreOffice, TRUE is also a number.
    return f"IF(ISNUMBER({cell})>ISLOGICAL({cell}),AND({','.join(tests)}),FALSE)"


def is_whole(cell: str, low: int | str, high: int | str) -> str:
    return is_number(cell, f"MOD({cell},1)=0", f"{cell}>={low}", f"{cell}<={high}")


def whole(
    name: str, label: str, default: int | Formula, low: int, high: int | str, *needs: str, noun: str = ""
) -> Input:
    """An input for a whole number. `high` may be a formula of the inputs in `needs`.

    `noun` stands for the label in the sentence that says what is wrong.
    """
    most = f"{high:,}" if isinstance(high, int) else f"‹{high}›"
    problem = f"{noun or label} must be a whole number, {low} to {most}."
    rule = {"type": "whole", "formula1": low, "formula2": high}
    return Input(name, label, default, is_whole(name, low, high), problem, rule, needs)


def decimal(name: str, label: str, default: float, low: float, high: float, noun: str = "") -> Input:
    valid = is_number(name, f"{name}>={low}", f"{name}<={high}")
    rule = {"type": "decimal", "formula1": low, "formula2": high}
    return Input(name, label, default, valid, f"{noun or label} must be a number, {low:,} to {high:,}.", rule)


def choice(name: str, label: str, options: Sequence[str], noun: str = "") -> Input:
    """An input with a drop-down of words. The first is its default."""
    valid = f"IF(ISTEXT({name}),{any_equal((name, option) for option in options)},FALSE)"
    problem = f"{noun or label} must be {one_of(options)}."
    rule = {"type": "list", "formula1": quoted(",".join(options))}
    return Input(name, label, options[0], valid, problem, rule, options=options)


def target(label: str, default: float | None) -> Input:
    """The input for a target chance. With no default, it may be left blank."""
    chance = replace(decimal("target", label, 0, 0, 1), default=default, format=style.PERCENT)
    if default is None:
        return replace(chance.or_blank(), problem="Target must be blank, or 0% to 100%.")
    return replace(chance, problem="Target must be from 0% to 100%.")


SMALLEST_DECK = 20  # room for a sweep of land counts, and for the turns shown

DECK_SIZE = whole("deck_size", "Cards in the library", 60, SMALLEST_DECK, LARGEST_DECK, noun="Cards")
LANDS = whole("lands", "Lands", 24, 0, "deck_size", "deck_size")
GAME = choice("game", "Game", list(MAGIC_GAMES))
GOING = choice("going", "On the play or the draw", ["play", "draw", "average"], "Going")
DECK_INPUTS = (DECK_SIZE, LANDS, GAME, GOING)


def ask(book: Book, page: Page, *inputs: Input) -> None:
    """A row for each input. One that another sheet already has is shown, not asked again."""
    for field in inputs:
        page.put(page.row, LEFT, field.label, "label")
        if field.name in book.checks:
            shown = Formula(f'IF({book.checks[field.name]}="",{field.name},"")')
            page.put(page.row, LEFT + 1, shown, "figure", field.format)
            page.put(page.row, LEFT + 2, f"Set on the {book.homes[field.name]} sheet", "hint")
        else:
            place(book, page, field, page.row, LEFT + 1)
            check(book, page, field)
        page.row += 1


def place(book: Book, page: Page, field: Input, row: int, column: int) -> Block:
    """Put an input's cell here, with its name and its validation."""
    cell = page.put(row, column, book.values.get(field.name, field.default), "input", field.format)
    validate(page, cell, field.problem, **field.validation)
    book.name(field.name, cell)
    book.inputs.add(field.name)
    if field.options:
        book.options[field.name] = field.options
    return cell


def limit(book: Book, name: str, valid: str, problem: str, *needs: str) -> str:
    """A check of what one sheet can do. No input is wrong, so the other sheets go on working."""
    page = book.workings
    page.put(page.row, LEFT, name, "label")
    check(book, page, Input(name, name, None, valid, problem, {}, needs))
    book.homes[name] = ""
    page.row += 1
    return name


def check(book: Book, page: Page, field: Input, home: str = "") -> None:
    """Beside the input, a sentence while it is impossible. It stays quiet about faults of the inputs it needs."""
    all_needs = (name for need in field.needs for name in (*book.needs[need], need))
    book.needs[field.name] = tuple(dict.fromkeys(all_needs))
    book.homes[field.name] = home or page.name
    formula = f'IF({field.valid},"",{sentence(field.problem)})'
    if field.needs:
        their_problems = "&".join(book.checks[need] for need in book.needs[field.name])
        formula = f'IF({their_problems}="",{formula},"")'
    book.checks[field.name] = page.put(page.row, LEFT + 2, Formula(formula), "problem").all


def validate(page: Page, block: Block, problem: str, **rule: Any) -> None:
    """Have cells refuse what breaks the rule. The message is fixed text, so it cannot show a live figure."""
    words = "That number is not possible here. Check the inputs above it." if "‹" in problem else problem
    validation = DataValidation(allow_blank=True, showErrorMessage=True, errorTitle="xlhyper", error=words, **rule)
    validation.add(block.area)
    page.sheet.add_data_validation(validation)


def suggest(page: Page, block: Block, name: str) -> None:
    """Give cells a drop-down of a named range. Anything else may still be typed."""
    validation = DataValidation(type="list", formula1=name, allow_blank=True, showErrorMessage=False)
    validation.add(block.area)
    page.sheet.add_data_validation(validation)
