"""What `xlhyper deck` was asked for: its files and options, as the workbook to write and the report on it."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xlhyper.analysis import pasted, questions
from xlhyper.analysis.advice.wishes import land_named
from xlhyper.analysis.against import Against, check_comparable
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.report import Report
from xlhyper.analysis.settings import possible_settings
from xlhyper.cli.deck_console import Progress, tell
from xlhyper.decks import Card, Deck, as_stored, parse_deck, with_card_data
from xlhyper.decks.files import load_bytes
from xlhyper.decks.reader import name_of, read_stored
from xlhyper.decks.stored import ANY_GAME, PORTABLE, Stored
from xlhyper.errors import XlhyperError
from xlhyper.files import check_free, lock_on
from xlhyper.lists.inferred.whole_deck import settle
from xlhyper.notation.cells import show
from xlhyper.notation.errors import FormulaError
from xlhyper.odds.games import GAMES


class Request(NamedTuple):
    """All that was asked for, once it has been checked."""

    stored: Stored
    report: Report
    against: Against | None
    warnings: list[str]


def read_request(options: argparse.Namespace, output: Path | None) -> Request:
    """Read and check the files and options. What can be refused without card data is refused before a look-up."""
    files = list(filter(None, [options.file, options.against]))
    contents = list(map(load_bytes, files))
    parse = partial(parse_deck, commander=options.commander, game=options.game)
    decks = [parse(data, name_of(file)) for file, data in zip(files, contents, strict=True)]
    if output:
        for file in files:
            check_free(output, force=options.force, source=None if file == "-" else Path(file))
    earlier = read_stored(contents[0])
    _check_options(options, decks[0], earlier)

    offline = options.offline or not all(deck.online for deck in decks)
    fill = partial(with_card_data, cards=options.cards, offline=offline, progress=tell)
    deck, *others = map(fill, decks)
    stored = as_stored.with_descriptions(_to_store(options, earlier, deck, decks[0].warnings), deck)
    to_try = tuple(Card(land_named(deck, text), 1) for text in stored.texts("candidates"))
    with_facts = [deck, *others]
    if to_try:
        with_facts.append(fill(replace(deck, cards=to_try)))
    listed = _as_the_workbook_reads(stored, with_facts)
    if not output:  # with no workbook to agree with, the deck is taken just as it was read
        listed = replace(listed, deck=deck)
    settings, about_inputs = possible_settings(listed.deck, stored.inputs)
    warnings = [*deck.warnings, *about_inputs]
    report = Report(listed, settings)
    _check_additions(options, report)

    against = None
    for other in others:
        check_comparable(deck, other)
        against = Against(report, other)
        stored = _with_texts(stored, "changes", [against.what_if])
        warnings += _about_the_other(against, is_itself=contents[0] == contents[1], has_a_workbook=bool(output))
    warnings += [
        f"{file} is open, so anything that you have not saved is missing." for file in files if lock_on(Path(file))
    ]
    return Request(stored, report, against, warnings)


def _check_options(options: argparse.Namespace, deck: Deck, earlier: Stored | None) -> None:
    if (options.candidates or options.locked) and not deck.is_magic:
        raise XlhyperError(f"--try and --lock are for the lands of a Magic deck, and this is {deck.rules.title}")
    has_rules = deck.game in GAMES or (earlier and earlier.inputs.get("hand_size"))
    for goal in options.goal:
        if not has_rules:
            raise XlhyperError(f"a goal needs a game's rules, so give --game with one of {', '.join(GAMES)}")
        try:
            questions.check_wording(goal, deck)
        except FormulaError as error:
            raise XlhyperError(f"--goal {show(goal)}: {error}") from None


def _to_store(options: argparse.Namespace, earlier: Stored | None, deck: Deck, as_read: Iterable[str]) -> Stored:
    """The earlier workbook, or a new one with this deck and the warnings on how it was read. The options add to it."""
    stored = earlier or Stored(deck.name, [])
    stored = replace(stored, name=deck.name, edition=options.formulas or stored.edition, warnings=[])
    if options.game or options.commander or not earlier:
        stored = replace(stored, inputs={**stored.inputs, "game": deck.format or deck.game})
    if options.commander or not earlier:
        stored = as_stored.with_deck(stored, deck)
    if stored.edition != PORTABLE and deck.is_magic and not earlier:
        stored = _with_any_game(stored, deck)
    if not earlier:
        stored = as_stored.with_remarks(stored, as_read)
    for name, texts in (("questions", options.goal), ("candidates", options.candidates), ("locked", options.locked)):
        stored = _with_texts(stored, name, texts)
    return stored


def _with_any_game(stored: Stored, deck: Deck) -> Stored:
    """Leave the game to the list where that tells it rightly, so that another deck can be pasted."""
    unchosen = replace(stored, inputs={**stored.inputs, "game": ANY_GAME})
    told = settle(unchosen.listing(), stored.name, None, None)
    return unchosen if (told.game, told.format) == (deck.game, deck.format) else stored


def _with_texts(stored: Stored, name: str, added: Iterable[str]) -> Stored:
    """What is stored, with these added to the column of texts `name`. Blanks and repeats are left out."""
    texts = stored.texts(name)
    for text in map(_tidied, added):
        if text and text not in texts:
            texts.append(text)
    return replace(stored, inputs={**stored.inputs, name: texts})


def _tidied(text: str) -> str:
    return " ".join(text.split())


def _as_the_workbook_reads(stored: Stored, decks: list[Deck]) -> Pasted:
    """The workbook's own list, with the card data of these decks."""
    facts = {card.name: card.printed for deck in decks for card in deck.cards if card.printed}
    listed = pasted.understood(stored.listing(), stored.name, None)
    return pasted.with_card_data(replace(listed, more_facts=facts, tell=Progress()))


def _check_additions(options: argparse.Namespace, report: Report) -> None:
    """Refuse a goal or a land that will not do. One that was typed in a workbook is kept there, beside its reason."""
    for goal in map(_tidied, options.goal):
        answer = report.answer(goal, "none")
        if answer.is_a_slip:
            raise XlhyperError(f"--goal {show(goal)}: {answer.note}")
    for flag, lands in (("--try", options.candidates), ("--lock", options.locked)):
        if not lands:
            continue
        for text, fault in report.wishes.faults:
            if text in map(_tidied, lands):
                raise XlhyperError(f'{flag} "{text}": {fault}')


def _about_the_other(against: Against, *, is_itself: bool, has_a_workbook: bool) -> list[str]:
    other = against.other
    warnings = [f"In {other.name}: {warning}" for warning in other.warnings]
    if is_itself:
        warnings.append(
            "--against compares this file with itself. Name an earlier copy, or the list that it came from."
        )
    elif has_a_workbook and not against.what_if:
        warnings.append(f"There is no what-if for {other.name}: one can change the library's cards, but nothing else.")
    return warnings
