"""Poker: outs, the rule of 4 and 2, and whether the pot pays for a call."""

from dataclasses import replace

from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.page import Page
from xlhyper.books.kit.phrases import counted, percent
from xlhyper.books.kit.table import Table
from xlhyper.notation.checks import LARGEST_DECK, TIE

MOST_OUTS = 21
_MOST_CHIPS = 10**9

_DRAWS = {
    1: "Set to quads",
    2: "Pocket pair to a set",
    3: "One overcard",
    4: "Gutshot, or two pair to a full house",
    5: "Pair to two pair or trips",
    6: "Two overcards",
    7: "Gutshot and one overcard",
    8: "Open-ended straight draw",
    9: "Flush draw",
    10: "Gutshot and two overcards",
    12: "Flush draw and gutshot",
    14: "Open-ended and two overcards",
    15: "Flush draw and open-ended",
    18: "Flush draw, gutshot and two overcards",
    21: "Flush draw, open-ended and two overcards",
}

_DRAW = (
    inputs.whole("unseen", "Unseen cards", 47, 2, LARGEST_DECK),
    inputs.whole("outs", "Outs", 9, 0, "unseen", "unseen"),
)
_CALL = inputs.decimal("bet", "Bet to call", 30, 0, _MOST_CHIPS)
_BET = (
    inputs.decimal("pot", "Pot, with their bet in it", 150, 0, _MOST_CHIPS, "Pot"),
    replace(_CALL.also("bet<=pot", "Bet must be 0 to ‹pot›: the pot includes it."), needs=("pot",)),
    inputs.whole("to_come", "Cards that this call buys", 1, 1, 2, noun="Cards"),
)


def add(book: Book) -> Page:
    page = book.page("Poker", "Is the draw worth a call?")
    page.subtitle(
        "In hold'em, 47 cards are unseen on the flop and 46 on the turn. "
        "A call on the flop buys two cards only if there can be no more betting."
    )
    page.heading("Your draw and the bet")
    inputs.ask(book, page, *_DRAW, *_BET)
    page.gate = book.gate("poker_ok", *(field.name for field in (*_DRAW, *_BET)))
    book.about["Outs"] = (
        "Every unseen card is equally likely, and you win exactly when an out comes. Outs that also help the other "
        "player, redraws and backdoor draws are not counted. The rule of 4 and 2 is 2% an out for each card to come."
    )
    book.about["Call or fold"] = (
        "A call breaks even when your chance equals the bet's share of the final pot. Later bets, implied odds and "
        "rake are left out."
    )
    page.row += 1
    page.heading("The answer")
    hit = page.figure("Chance to hit", "POKER_OUTS(outs,to_come,unseen)", style.PERCENT).all
    page.figure("Chance to miss", f"1-{hit}", style.PERCENT)
    need = page.figure("Chance that breaks even", "IF(bet=0,0,bet/(pot+bet))", style.PERCENT).all
    page.figure("Average gain from calling", f"{hit}*(pot+bet)-bet", "+#,##0.00;-#,##0.00;0.00")
    decide = f'IF({{}}>={need}*(1-{TIE:.0E}),"Call","Fold")'.format
    verdict = page.figure("Call or fold", decide(hit)).all
    page.answer(
        phrases.sentence(
            f"‹{verdict}›: with {counted('outs', 'out')} you hit {percent(hit)} of the time in "
            f"{counted('to_come', 'card')}, and the pot asks for {percent(need)}."
        )
    )

    page.skip_to(charts.BELOW_FIRST_CHART)
    page.heading("Every number of outs")
    table = Table(page, MOST_OUTS, grouped=True)
    counts = range(1, MOST_OUTS + 1)
    table.column("A common draw", [_DRAWS.get(outs, "") for outs in counts], span=3)
    outs = table.column("Outs", counts, role="key figure")
    shown = f'IF({outs.row}>unseen,"–",{{}})'.format
    exact, rules = [], []
    for cards, group in ((1, "One card to come"), (2, "Two cards to come")):
        exact.append(table.column("Hit", shown(f"POKER_OUTS({outs.row},{cards},unseen)"), style.PERCENT))
        table.column("Miss", shown(f"1-{exact[-1].row}"), style.PERCENT)
        rules.append(table.column(f"Rule of {2 * cards}", shown(f"{outs.row}*{2 * cards}/100"), style.PERCENT))
        error = table.column("Its error", shown(f"{rules[-1].row}-{exact[-1].row}"), style.SIGNED_PERCENT)
        table.group(group, exact[-1], error)
        page.heat(exact[-1])
    river = table.column("Hit", f'IF({outs.row}>=unseen,"–",POKER_OUTS({outs.row},1,unseen-1))', style.PERCENT)
    table.group("After a miss", river)
    table.group("This bet", table.column("Verdict", shown(decide(f"IF(to_come=1,{exact[0].row},{exact[1].row})"))))
    table.mark_row(f"AND({page.gate},{outs.row}=outs)", labels=4)
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="The chance to hit",
        x=("Outs", outs),
        y="Chance",
        series={"Two cards": exact[1], "One card": exact[0], "Rule of 4": rules[1]},
    )
    return page
