"""Summary: how the deck's mana does, and what to change."""

from textwrap import wrap

from xlhyper.analysis import sentences
from xlhyper.analysis.advice import land_count
from xlhyper.analysis.report import AMOUNTS, HELD_BACK, Analysis, not_modelled
from xlhyper.books.deck.castability import average_sentence, too_low, with_figures
from xlhyper.books.deck.table import odd_size
from xlhyper.books.deck.trades import FRESH, seat_of
from xlhyper.books.deck.workings.chances import LOSSES, ON_TIME, Chances, as_players_write, pick, ranking
from xlhyper.books.deck.workings.mana_rows import ManaRows
from xlhyper.books.deck.workings.stored import GATE, STALE, while_fresh
from xlhyper.books.deck.workings.totals import Totals
from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.cells import Block
from xlhyper.books.kit.page import ANSWER_ROW, BODY_ROW, LEFT, Formula, Page
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule, lands
from xlhyper.decks import Deck
from xlhyper.odds.games import MAGIC_GAMES
from xlhyper.xlsx.syntax import quoted

_TOP_OF_THE_CURVE = 7
_MOST_HELD_BACK = 5
_NOTE_WIDTH, _ADVICE_WIDTH, _ADVICE_LINES = 165, 100, 3


def begin(book: Book, deck: Deck) -> Page:
    page = book.page("Summary", "", (32, 11.5, *[10.0] * 12))
    commanders = " and ".join(card.name for card in deck.cards if card.zone == "commander" and card.count)
    page.put(1, LEFT, commanders or Formula('deck_name&""'), "title")
    inputs.ask(book, page, inputs.GAME, inputs.GOING)
    page.row += 1
    return page


def _above_the_headline(deck: Deck) -> str:
    """The deck's size, the rules in force, and any doubt about its list."""
    words = f"{phrases.DECK}. ‹{_rules_in_force(deck)}›"
    if deck.main == 100 and sentences.ask_for_the_commander(deck):
        words += " Which card is your commander? Set its Zone."
    else:
        words += f"‹{odd_size(deck)}›"
    if deck.warnings:
        words += f" Notes on reading the list: {len(deck.warnings)}, at the foot."
    return words


def _rules_in_force(deck: Deck) -> str:
    """Formula text for the rules of whichever game the Game cell names."""
    games = {**MAGIC_GAMES, deck.game: deck.rules}
    return keep_rule.by_game({name: quoted(sentences.rules_in_force(rules)) for name, rules in games.items()})


class Summary:
    """Fills the sheet from the top down, once the workings that it reads are there."""

    def __init__(self, book: Book, page: Page, analysis: Analysis, chances: Chances) -> None:
        self._book, self._page, self._analysis, self._chances = book, page, analysis, chances
        self._warnings = sentences.warnings(analysis.deck, analysis.spells)
        page.gate = GATE
        book.workings.heading("The commanders, and the spells that the mana base holds back")
        steps = Table(book.workings, chances.name.height, gate=GATE, head_lines=2)
        steps.column("Spell", chances.name.row)
        self._commanders = ranking(steps, f'AND({chances.zone.row}="commander",N({chances.weight.row})>0)', "0")
        loss = steps.column("Loss", "+".join(f"N({chances.split[head].row})" for head in LOSSES[1:]), style.PERCENT)
        self._held_back = ranking(steps, f"AND(N({chances.weight.row})>0,{loss.row}>={HELD_BACK})", f"-{loss.row}")
        if analysis.commanders:
            self._name_results()

    def _name_results(self) -> None:
        """As the ramp template names them, for users' own formulas."""
        chances, first = self._chances, self._commanders.at(0)
        columns = {"on_time": chances.on_time, "turn_early": chances.by_lateness.columns(ON_TIME - 1)}
        for name, column in columns.items():
            label, formula = f"Commander: {name.replace('_', ' ')}", f'IF({first}="","",INDEX({column.all},{first}))'
            self._book.name(name, self._book.workings.figure(label, formula, style.PERCENT, role="figure"))
        self._book.workings.row += 1

    def complete(self, mana: ManaRows, totals: Totals) -> None:
        page, deck = self._page, self._analysis.deck
        page.subtitle(_above_the_headline(deck))
        self._headline()
        self._changes()
        self._split()
        page.skip_to(charts.BELOW_FIRST_CHART - 1)
        self._held_back_spells()
        self._curving_out()
        self._mana_by_turn()
        self._land_count(totals)
        self._curve(mana, totals)
        if judged := sentences.about_each_spell(self._analysis.spells):
            page.heading(
                "How the spells were judged", "Type over a Cost or a Turn on the Deck sheet if you play it otherwise."
            )
            self._paragraphs(tuple(judged))
            page.row += 1
        self._not_modelled()
        if deck.warnings:
            page.heading("When this list was read")
            self._paragraphs(deck.warnings)

    def _headline(self) -> None:
        page, chances, first = self._page, self._chances, self._commanders.at(0)
        name, turn, on_time, early = (
            f"INDEX({column.all},{first})"
            for column in (chances.name, chances.turn, chances.on_time, chances.by_lateness.columns(ON_TIME - 1))
        )
        sooner = phrases.sentence(f", and a turn early in {phrases.percent(early)}")
        commander = phrases.sentence(f"‹{name}› is on time, on turn ‹{turn}›, in {phrases.percent(on_time)} of games")
        average = average_sentence(chances, self._analysis)
        either = f'IF({first}="",{average},{commander}&IF(ISNUMBER({early}),{sooner},"")&".{too_low(self._analysis)}")'
        page.answer(with_figures(chances, either))
        if self._warnings:
            page.put(ANSWER_ROW + 1, LEFT, self._warnings[0], "warning")
        else:
            page.put(ANSWER_ROW + 1, LEFT, while_fresh(sentences.beside_its_kind(self._analysis)), "bare label")
        page.height(ANSWER_ROW + 1, 22)

    def _changes(self) -> None:
        page, analysis = self._page, self._analysis
        change = wrap(sentences.what_to_change(analysis), _ADVICE_WIDTH)
        lines = change + [line for words in sentences.about_the_trades(analysis) for line in wrap(words, _ADVICE_WIDTH)]
        if len(lines) > _ADVICE_LINES:  # the chart beside it leaves no more room
            kept = change if len(change) < _ADVICE_LINES else [sentences.in_short(analysis)]
            hurts = analysis.trades and any(swap.costs_life for swap in analysis.trades.swaps)
            lines = [*kept, "Some of the new lands cost life. " * bool(hurts) + "The Trades sheet has the rest."]
        cells = [while_fresh(line, FRESH) for line in lines]
        cells[0] = Formula(f'IF({FRESH},{cells[0]},"The advice is {STALE}.")')
        table = Table(page, len(cells), lined=False)
        table.column(f"What to change, for games {seat_of(analysis)}", cells, role="label", span=7)

    def _split(self) -> None:
        page, chances = self._page, self._chances
        commanders = min(2, len(self._analysis.commanders))
        table = Table(page, 1 + commanders, head_lines=2)

        def rows(average: str, column: Block) -> list[Formula]:
            own = (f'IF({(at := self._commanders.at(n))}="","",INDEX({column.all},{at}))' for n in range(commanders))
            return [page.gated(formula) for formula in (average, *own)]

        table.column("Where the games go", rows('"The average spell"', chances.name))
        page.figures.append(
            table.column(
                "On time", rows(chances.averages["On time"], chances.on_time), style.PERCENT, role="key figure"
            )
        )
        for head, column in chances.split.items():
            page.figures.append(table.column(head, rows(chances.averages[head], column), style.PERCENT))
        mean = f"SUMPRODUCT({chances.weight.all},{chances.margin.all})/SUM({chances.weight.all})"
        widest = f'IF({chances.averages["On time"]}="","",{mean})'
        table.column("Margin", rows(widest, chances.margin), style.MARGIN)
        page.row -= 1
        if splash := while_fresh(sentences.about_splashes(self._analysis.deck, self._analysis.spells)):
            page.skip_to(charts.BELOW_FIRST_CHART - 1)
            page.put(page.row - 1, LEFT, splash, "note")

    def _held_back_spells(self) -> None:
        page, chances, order = self._page, self._chances, self._held_back
        shown = min(_MOST_HELD_BACK, len(self._analysis.held_back) + 1)
        none = f'‹IF(AND({chances.ready},{order.at(0)}="")," None loses much.","")›'
        page.heading(
            "The spells that your lands hold back most", f"By what wrong colors and tapped lands cost them.{none}"
        )
        table = Table(page, shown, head_lines=2, lined=False)
        table.column("Spell", pick(order, chances.name))
        table.column("Cost", as_players_write(pick(order, chances.cost)))
        table.column("Turn", pick(order, chances.turn))
        table.column("On time", pick(order, chances.on_time), style.PERCENT, role="key figure")
        for head in LOSSES[1:]:
            table.column(head, pick(order, chances.split[head]), style.PERCENT)
        if any(spell.why for spell in self._analysis.spells):
            table.column("Why this cost", pick(order, chances.reason), role="label", span=4)

    def _curving_out(self) -> None:
        page, curve = self._page, self._analysis.curve_out
        if not curve:
            return
        page.heading("Curving out", f"You draw and cast {sentences.curving_out(curve)}, {seat_of(self._analysis)}.")
        table = Table(page, 1, lined=False)
        table.column("Turns", [f"Turns {curve.turns[0]} to {curve.turns[-1]}"])
        share = Formula(f'IF(fresh,{curve.chance.value},"{STALE}")')
        table.column("Games", [share], style.PERCENT, role="key figure")
        table.column("Margin", [while_fresh(curve.chance.margin)], style.MARGIN)
        table.column("As a goal for LIST_ODDS", [curve.goal], role="label", span=8)

    def _mana_by_turn(self) -> None:
        page, chances = self._page, self._chances
        first = chances.name.height - len(AMOUNTS)
        series = {"Enough mana": (chances.on_time, 0)}
        library = self._analysis.library
        two_mana = any(face.most > 1 for _, land in library.lands for face in land.faces)
        if library.spells or two_mana:
            series["With lands alone"] = chances.lands_alone, 0
        if two_mana or any(spell.ramps for spell in library.spells):
            series["One mana ahead"] = chances.by_lateness.columns(ON_TIME - 1), 1
        page.heading("Mana by turn", "Enough is as much mana as the turn, of any colors, whatever spells you hold.")
        table = Table(page, len(series))
        table.column("Turn", list(series))
        picks = ",".join(f"INDEX({column.all},{first + more}+@head)" for column, more in series.values())
        grid = table.grid(AMOUNTS[:-1], f'IF({chances.ready},CHOOSE({table.position},{picks}),"")', heat=True)
        charts.chart(
            page,
            Block(page.name, BODY_ROW, 9, charts.FIRST_SCREEN_ROWS - 1, page.right - 8),
            "lines",
            title="Enough mana, by turn",
            x=("Turn", grid.head),
            y="Share of games",
            series={name: grid.rows(row) for row, name in enumerate(series)},
            colors=(style.BLUE, style.SERIES[2], style.ORANGE),
            y_range=(0, 1),
        )

    def _land_count(self, totals: Totals) -> None:
        page, fits = self._page, land_count.fits(self._analysis.deck, self._analysis.spells)
        fit = f"LANDS_SUGGESTED(deck_size,average_mana,cheap,game,{totals.companions})"
        usual = phrases.sentence(f" Winning decks of this curve play {lands.usual_range(fit)}.")
        backs = phrases.sentence(f", or ‹ROUND({totals.lands_with_backs},1)› if a spell's back counts in part")
        page.heading(
            "How many lands?",
            f'You play ‹lands›‹IF({totals.lands_with_backs}<lands,{backs},"")›.'
            + (f'‹IF(average_mana=0,"",{usual})›' if fits else " The usual count for a curve does not fit this deck."),
        )
        counts, screw, flood = self._book.once(lands.trouble)
        table = Table(page, 2, gate=lands.GATE)
        labels = (
            "Screw: under ‹screw_lands› by turn ‹screw_turn›",
            "Flood: ‹flood_lands› or more by turn ‹flood_turn›",
        )
        table.column("Lands", [page.gated(phrases.sentence(words), lands.GATE) for words in labels])
        heads = [Formula(counts.at(place)) for place in range(counts.height)]
        chances = table.grid(heads, f"CHOOSE({table.position},INDEX({screw.all},@place),INDEX({flood.all},@place))")
        page.mark(chances, f"{chances.head.column}=lands", fill=style.fill(style.PALE))

    def _curve(self, mana: ManaRows, totals: Totals) -> None:
        self._page.heading("The curve")
        table = Table(self._page, 1)
        table.column("Mana value", ["Spells"])
        copies = f'SUMIF({mana.value.all},IF(@head={_TOP_OF_THE_CURVE},">=","")&@head,{totals.spells.all})'
        heads = f'[={_TOP_OF_THE_CURVE}]0"+";0'
        table.grid(range(_TOP_OF_THE_CURVE + 1), copies, style.GENERAL, head_format=heads, heat=True)

    def _not_modelled(self) -> None:
        page, cards = self._page, not_modelled(self._analysis.deck)
        page.heading("What is not modelled", "Opponents, and the rest of your hand.")
        self._paragraphs(tuple(self._warnings[1:]))
        if cards:
            table = Table(page, len(cards))
            table.column("Card, when the list was read", [card.name for card in cards], span=2)
            table.column("Copies", [card.count for card in cards])
            table.column("How", ["; ".join(caveat.phrase for caveat in card.caveats) for card in cards], span=11)
        else:
            page.row += 1

    def _paragraphs(self, paragraphs: tuple[str, ...]) -> None:
        for line in (line for words in paragraphs for line in wrap(words, _NOTE_WIDTH, subsequent_indent="   ")):
            self._page.put(self._page.row, LEFT, line, "note")
            self._page.row += 1
