"""Turns: copies against turns, for any game's hand and first draw."""

from dataclasses import dataclass

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.phrases import percent
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import calculator
from xlhyper.notation.checks import LARGEST_DECK, TIE

TURNS = range(11)
TURN_FORMAT = '[=0]"Opener";"Turn "0'
_COPIES_SHOWN = 13

HAND_SIZE = inputs.whole("hand_size", "Cards in the opening hand", 7, 0, "deck_size", "deck_size", noun="The hand")
FIRST_DRAW = inputs.choice("first_turn_draw", "First player draws on turn 1", ["no", "yes"], "First draw")
_LOOKS = inputs.decimal("extra_looks", "Extra looks: scry, cantrips", 0, 0, LARGEST_DECK, "Extra looks")
_TARGET = inputs.target("Target chance", 0.9)


@dataclass(frozen=True)
class CardsSeen:
    """The cards seen by each turn, on the play and on the draw: two rows of workings, with a column per turn."""

    play: Block
    draw: Block

    @property
    def _begun(self) -> str:
        """Formula text that is TRUE from turn 1 on. No card is cast before it, so the opening hand gets no looks."""
        return f"({self.play.head.column}>0)"

    def chance(self, copies: str, hits: str, going: str, looks: bool) -> str:
        """Formula text for `hits` or more, in a grid with a column per turn."""

        def on(seen: Block) -> str:
            call = f"HYPER_ATLEAST(deck_size,{copies},{seen.column}{{}},{hits})".format
            if not looks:
                return call("")
            part = "MOD(extra_looks,1)"
            rounded_down = call(f"+{self._begun}*INT(extra_looks)")
            rounded_up = call(f"+{self._begun}*ROUNDUP(extra_looks,0)")
            return f"((1-{part})*{rounded_down}+{part}*{rounded_up})"

        if going in ("play", "draw"):
            return on(self.play if going == "play" else self.draw)
        share = 'IF(going="play",1,IF(going="draw",0,0.5))'
        return f"{share}*{on(self.play)}+(1-{share})*{on(self.draw)}"

    def while_cards_last(self, formula: str, looks: bool) -> str:
        """The formula, or a dash on a turn that the deck does not last to."""
        seen = self.draw.column
        if looks:
            seen += f"+{self._begun}*extra_looks"
        return f'IF({seen}>deck_size,"–",{formula})'


def cards_seen(book: Book, gate: str, hand_size: str, first_player_draws: str) -> CardsSeen:
    book.workings.heading("Cards seen by each turn")
    table = Table(book.workings, 2, gate=gate)
    going = table.column("Going", ["play", "draw"])
    skipped = f'IF(OR({going.row}="draw",{first_player_draws}),0,1)'
    seen = table.grid(TURNS, f"{hand_size}+MAX(0,@head-{skipped})", style.GENERAL, head_format=TURN_FORMAT)
    return CardsSeen(seen.rows(0), seen.rows(1))


def add(book: Book) -> Page:
    page = book.page("Turns", "How soon will you draw it?")
    page.subtitle("With no mulligan. Magic and Lorcana deal 7 and Yu-Gi-Oh! 5; in Pokémon the first player draws too.")
    page.heading("Your deck and game")
    asked = (
        calculator.DECK_SIZE,
        calculator.COPIES,
        calculator.HITS,
        HAND_SIZE.at_most(calculator.cards(book)),
        FIRST_DRAW,
        inputs.GOING,
        _LOOKS,
        _TARGET,
    )
    inputs.ask(book, page, *asked)
    page.gate = book.gate("turns_ok", *(field.name for field in asked))
    book.about["Turns"] = (
        "One card is drawn each turn. Average is the mean of play and draw. An extra look is one more card seen, from "
        "turn 1 on, and 1.5 looks is the mean of one and two: the players' rule of thumb, not a model of scry. "
        "A dash marks a turn that the deck does not last to, or a target that no number of copies reaches."
    )
    seen = cards_seen(book, page.gate, "hand_size", 'first_turn_draw="yes"')

    page.skip_to(charts.BELOW_FIRST_CHART)
    page.heading("Your copies, turn by turn")
    table = Table(page, 3)
    side = table.column("Going", ["On the play", "On the draw", "Average"])
    play, draw = (seen.chance("copies", "hits", side, looks=True) for side in ("play", "draw"))
    share = f'IF({side.row}="On the play",1,IF({side.row}="On the draw",0,0.5))'
    formula = seen.while_cards_last(f"{share}*{play}+(1-{share})*{draw}", looks=True)
    sides = table.grid(TURNS, formula, head_format=TURN_FORMAT, heat=True, one_call=True)
    chosen = 'IF(going="play",1,IF(going="draw",2,3))'
    table.mark_row(f"IF({page.gate},{table.position}={chosen},FALSE)")
    opener, third = (f"INDEX({sides.all},{chosen},{turn + 1})" for turn in (0, 3))
    words = f"You have ‹hits› or more in {percent(opener)} of opening hands, and {percent(third)} by turn 3, "
    words += f"{phrases.GOING}."
    page.answer(f'IF(ISNUMBER({third}),{phrases.sentence(words)},"The deck runs out before turn 3.")')
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="The chance by each turn",
        x=("Turn (0 is the opening hand)", sides.head),
        y="Chance",
        series={"On the play": sides.rows(0), "On the draw": sides.rows(1)},
        y_range=(0, 1),
    )

    page.heading(f"Copies needed for ‹FIXED(100*target,1)›%, {phrases.GOING}")
    most_short = _most_copies_short(book, page.gate, seen)
    table = Table(page, 1)
    table.column("Target", ["Fewest copies"])
    fewest = f'IF({most_short.column}=deck_size,"–",{most_short.column}+1)'
    table.grid(TURNS, seen.while_cards_last(fewest, looks=True), style.GENERAL, head_format=TURN_FORMAT)

    page.heading(f"Copies against turns, {phrases.GOING}")
    table = Table(page, _COPIES_SHOWN)
    number = f"MAX(MIN(1,copies),MIN(copies-{_COPIES_SHOWN // 2},deck_size-{_COPIES_SHOWN - 1}))+{table.position}-1"
    copies = table.column("Copies in the deck", f'IF({number}>deck_size,"",{number})', style.COPIES)
    chance = seen.while_cards_last(seen.chance(copies.row, "hits", "going", looks=True), looks=True)
    table.grid(TURNS, f'IF({copies.row}="","",{chance})', head_format=TURN_FORMAT, heat=True, one_call=True)
    table.mark_row(f"AND({page.gate},{copies.row}=copies)")
    return page


def _most_copies_short(book: Book, gate: str, seen: CardsSeen) -> Block:
    """The most copies that still fall short of the target, for each turn, found by halving."""
    book.workings.heading(
        "The most copies that fall short of the target", "Each row adds its step if that still falls short."
    )
    steps = [2**power for power in reversed(range(LARGEST_DECK.bit_length()))]
    table = Table(book.workings, len(steps), gate=gate)
    step = table.column("Step", steps)
    so_far = f"IF({step.row}={steps[0]},-1,@above)"
    trial = f"({so_far}+{step.row})"
    short = f"IF({trial}>deck_size,FALSE,{seen.chance(trial, 'hits', 'going', looks=True)}<target*(1-{TIE:.0E}))"
    formula = seen.while_cards_last(f"{so_far}+{step.row}*{short}", looks=True)
    return table.grid(TURNS, formula, style.GENERAL, head_format=TURN_FORMAT).rows(len(steps) - 1)
