# Made from the catalogue by `python -m tools.rebuild`.
# A list in place of one value gives a list of answers, or rows of them.
# mypy: disable-error-code="overload-overlap"
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar, overload

from xlhyper.lists.model import Deck

_T = TypeVar("_T")
_Range: TypeAlias = _T | Sequence[_T | Sequence[_T | None] | None]

__all__ = [
    "list_count",
    "list_odds",
    "list_castable",
    "list_try",
    "list_trades",
    "list_hand",
    "list_cards",
    "list_notes",
    "list_report",
    "card_fact",
    "hyper_exact",
    "hyper_atleast",
    "hyper_atmost",
    "hyper_between",
    "hyper_mean",
    "hyper_variance",
    "hyper_stdev",
    "hyper_binomial_exact",
    "hyper_binomial_atleast",
    "hyper_table",
    "hyper_copies_needed",
    "hyper_draws_needed",
    "hyper_draws_mean",
    "hyper_simulate",
    "poker_outs",
    "multi_hyper",
    "multi_hyper_atleast",
    "multi_hyper_between",
    "deck_odds",
    "cards_seen",
    "hyper_by_turn",
    "hyper_from_hand",
    "mulligan_table",
    "mulligan_hand_size",
    "mulligan_find",
    "multi_mulligan_find",
    "land_drops",
    "mulligan_odds",
    "mulligan_advice",
    "mana_castable",
    "mana_colors",
    "mana_simulate",
    "sources_needed",
    "lands_suggested",
    "hyper_why",
]

@overload
def list_count(
    list: _Range[str | float | Deck],
    label: str | None = None,
    game: str | None = None,
) -> int:
    """The copies in a list's library that have a label, or all of them.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    label: A name, tag or type, or such as "land", "2-drop" or "red source". Default: every card.
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    """
@overload
def list_count(
    list: _Range[str | float | Deck],
    label: _Range[str] | None = None,
    game: _Range[str] | None = None,
) -> list[Any]: ...

@overload
def list_odds(
    list: _Range[str | float | Deck],
    goal: str,
    turn: float | None = None,
    going: str | None = "play",
    game: str | None = None,
    keep: _Range[float | str] | None = "none",
    changes: str | None = None,
    hand: _Range[str] | None = None,
    down_to: float | None = 4,
    played: bool | None = False,
) -> float:
    """The chance of meeting a goal by a turn, from a decklist of any of the games. Cards drawn are counted exactly.
    A Magic goal that has CAST, such as CAST(Goldspan Dragon), or that is played, is sampled to within 0.5 points.

    In Pokémon, a hand with no Basic is always dealt again.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    goal: What you want to have drawn or cast, such as "land>=3 AND Goldspan Dragon" or "CAST(2-drop) BY TURN 2".
    turn: Your turn, after its draw. Default: the latest BY TURN in the goal, or else the opening hand.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    keep: "none" keeps the first hand, and "best" mulligans for the goal. In Magic, "lands" or a keep rule
    mulligans by the number of lands, and "usual" counts cheap mana too, as LIST_CASTABLE does. Default: "none".
    changes: A change to try, such as "-2 Forest, +2 Stomping Ground". The library keeps its size.
    hand: Your opening hand: four or more names, in a range or with commas. The rest went to the bottom.
    down_to: The smallest hand that you would go to in Magic, which is always kept. Other games ignore it.
    Default: 4.
    played: TRUE plays a Magic list out, so that the cards which its card draw and land searches bring count too.
    Default: FALSE.
    """
@overload
def list_odds(
    list: _Range[str | float | Deck],
    goal: _Range[str],
    turn: _Range[float] | None = None,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = None,
    keep: _Range[float | str] | None = "none",
    changes: _Range[str] | None = None,
    hand: _Range[str] | None = None,
    down_to: _Range[float] | None = 4,
    played: _Range[bool] | None = False,
) -> list[Any]: ...

@overload
def list_castable(
    list: _Range[str | float | Deck],
    card: str | None = None,
    turn: float | None = None,
    going: str | None = "play",
    game: str | None = None,
    keep: _Range[float | str] | None = None,
    changes: str | None = None,
) -> float:
    """The chance of being able to pay for a spell of a Magic list on time, after mulligans, or the average of them
    all. It is counted where the lands allow, and otherwise sampled to within 0.5 points.

    These are the figures of `xlhyper deck`. The spell itself need not be drawn.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    card: A spell of the list. Default: the average of its spells.
    turn: The turn to cast it. Default: its own turn, as LIST_CARDS shows it.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: "usual", which is Frank Karsten's rule with cheap mana counted as lands.
    changes: A change to try, such as "-2 Forest, +2 Stomping Ground". The library keeps its size.
    """
@overload
def list_castable(
    list: _Range[str | float | Deck],
    card: _Range[str] | None = None,
    turn: _Range[float] | None = None,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = None,
    keep: _Range[float | str] | None = None,
    changes: _Range[str] | None = None,
) -> list[Any]: ...

@overload
def list_try(
    list: _Range[str | float | Deck],
    changes: str,
    card: str | None = None,
    going: str | None = "play",
) -> float:
    """What LIST_CASTABLE would be after some changes to a Magic list: for one spell, or the average of them all.

    The list itself is left as it is. Give a range of changes to compare them.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    changes: A change to try, such as "-2 Forest, +2 Stomping Ground". The library keeps its size.
    card: A spell of the list. Default: the average of its spells.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    """
@overload
def list_try(
    list: _Range[str | float | Deck],
    changes: _Range[str],
    card: _Range[str] | None = None,
    going: _Range[str] | None = "play",
) -> list[Any]: ...

def list_trades(
    list: _Range[str | float | Deck],
    candidates: _Range[str] | None = None,
    locked: _Range[str] | None = None,
    going: str | None = "play",
    game: str | None = None,
    keep: _Range[float | str] | None = None,
) -> list[list[Any]]:
    """The steps to the best lands for a Magic list, under Out, In, Copies, Gain and On time. The gains add up.

    Only basics, more copies of the list's own lands, your candidates and, in Commander, a few duals come in. It
    does
    not count the life that a land costs. A sampled gain is within about 0.2 points for each copy. A draft's 20 to
    25
    spells are filled to 40 cards with basics, in rows with nothing under Out.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    candidates: Further lands that may come in: a name, or a range of them.
    locked: Lands that must stay: a name, or a range of them.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: "usual", which is Frank Karsten's rule with cheap mana counted as lands.
    """

def list_hand(
    list: _Range[str | float | Deck],
    hand: _Range[str],
    going: str | None = "play",
    mulligans: float | None = 0,
    game: str | None = None,
) -> list[list[Any]]:
    """Whether to keep an opening hand of a Magic list, under Advice, Score, After a mulligan, Put back and Why.

    Advice is Keep, Close or Mulligan. A deck that does not win by casting spells on curve gets No verdict. Score
    is
    for the mana that the hand spends, and how early. The average seven scores 100.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    hand: The seven cards as they were dealt: a range of names, or one text with commas.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    mulligans: How many you have taken already, a free one too. Default: 0.
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    """

def list_cards(
    list: _Range[str | float | Deck],
    game: str | None = None,
    online: bool | None = None,
) -> list[list[Any]]:
    """A list as it was understood: each card's Count, Name, Type, Cost, Turn, Mana, Tags, Zone and Note.

    The table is itself a list, and gives the same figures.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    online: TRUE asks Scryfall for the cards that are unknown. Default: FALSE.
    """

def list_notes(
    list: _Range[str | float | Deck],
    game: str | None = None,
) -> list[list[Any]]:
    """A column of sentences about a list: its game and totals, and all that was guessed, not understood or not
    counted.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    """

def list_report(
    list: _Range[str | float | Deck],
    part: str | None = "summary",
    going: str | None = "play",
    game: str | None = None,
    keep: _Range[float | str] | None = None,
    candidates: _Range[str] | None = None,
    locked: _Range[str] | None = None,
    rows: float | None = None,
    hand: _Range[str] | None = None,
    asked: str | None = None,
    mulligans: str | None = "lands",
    down_to: float | None = 4,
    target: float | None = None,
    hand_size: float | None = None,
    first_turn_draw: bool | None = None,
    on_error: str | None = None,
    mulligans_taken: float | None = 0,
) -> list[list[Any]]:
    """One of the tables that the deck workbook shows of a list, such as its summary or why each spell is late.

    Each has a row of headings. Its sentences are for reading, and their words may change.

    list: A decklist: a column of pasted lines, one cell with the whole text, or a table of counts and names.
    part: One of: summary, curve, counts, colors, spells, trades, wishes, what-if, land counts, list, lines,
    notes, names, corrections, cards, questions, goal, hand, each card, verdict, sevens, land costs, glance.
    Default: "summary".
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: Its game or format, such as Pokémon or Duel Commander. Default: told from the list.
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: "usual", which is Frank Karsten's rule with cheap mana counted as lands.
    candidates: Further lands that may come in: a name, or a range of them.
    locked: Lands that must stay: a name, or a range of them.
    rows: Fills the table up to this many rows with blanks, for a range of a fixed size.
    hand: Your opening hand: four or more names, in a range or with commas. The rest went to the bottom.
    asked: For the part "goal", a goal as in LIST_ODDS. For "what-if", the changes.
    mulligans: "lands" goes by keep, and "none" keeps every hand. "best" also mulligans for a goal. Default:
    "lands".
    down_to: The smallest hand that you would go to in Magic, which is always kept. Other games ignore it.
    Default: 4.
    target: For "colors", as in SOURCES_NEEDED.
    hand_size: For house rules, in a game other than Magic: the cards in a hand.
    first_turn_draw: For the same: whether the first player draws on turn 1.
    on_error: "reason" gives a sentence in place of an error, in the first cell.
    mulligans_taken: For a hand of seven: how many came before it. Default: 0.
    """

@overload
def card_fact(
    name: str,
    fact: str,
) -> Any:
    """One fact about a Magic card, with no need to be online. An unknown card is #N/A.

    name: The name of a Magic card.
    fact: "name", "cost", "mana value", "type", or "mana" for what it does for mana beside the five basic lands.
    """
@overload
def card_fact(
    name: _Range[str],
    fact: _Range[str],
) -> list[Any]: ...

@overload
def hyper_exact(
    deck_size: float,
    copies: float,
    draws: float,
    hits: float,
) -> float:
    """The chance of drawing exactly this many hits.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    hits: How many of those cards you want.
    """
@overload
def hyper_exact(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float],
) -> list[Any]: ...

@overload
def hyper_atleast(
    deck_size: float,
    copies: float,
    draws: float,
    hits: float | None = 1,
) -> float:
    """The chance of drawing this many hits or more.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    hits: How many of those cards you want. Default: 1.
    """
@overload
def hyper_atleast(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float] | None = 1,
) -> list[Any]: ...

@overload
def hyper_atmost(
    deck_size: float,
    copies: float,
    draws: float,
    hits: float,
) -> float:
    """The chance of drawing this many hits or fewer.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    hits: How many of those cards you want.
    """
@overload
def hyper_atmost(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float],
) -> list[Any]: ...

@overload
def hyper_between(
    deck_size: float,
    copies: float,
    draws: float,
    low: float | None = 0,
    high: float | None = None,
) -> float:
    """The chance of drawing from low to high hits, both included.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    low: The fewest hits that will do. Default: 0.
    high: The most hits that will do. Default: no limit.
    """
@overload
def hyper_between(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    low: _Range[float] | None = 0,
    high: _Range[float] | None = None,
) -> list[Any]: ...

@overload
def hyper_mean(
    deck_size: float,
    copies: float,
    draws: float,
) -> float:
    """The average number of hits.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    """
@overload
def hyper_mean(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
) -> list[Any]: ...

@overload
def hyper_variance(
    deck_size: float,
    copies: float,
    draws: float,
) -> float:
    """The variance of the number of hits.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    """
@overload
def hyper_variance(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
) -> list[Any]: ...

@overload
def hyper_stdev(
    deck_size: float,
    copies: float,
    draws: float,
) -> float:
    """The standard deviation of the number of hits.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    """
@overload
def hyper_stdev(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
) -> list[Any]: ...

@overload
def hyper_binomial_exact(
    deck_size: float,
    copies: float,
    draws: float,
    hits: float,
) -> float:
    """The chance of exactly this many hits if each card were put back: the common shortcut.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    hits: How many of those cards you want.
    """
@overload
def hyper_binomial_exact(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float],
) -> list[Any]: ...

@overload
def hyper_binomial_atleast(
    deck_size: float,
    copies: float,
    draws: float,
    hits: float | None = 1,
) -> float:
    """The chance of this many hits or more if each card were put back: the common shortcut.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    hits: How many of those cards you want. Default: 1.
    """
@overload
def hyper_binomial_atleast(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float] | None = 1,
) -> list[Any]: ...

def hyper_table(
    deck_size: float,
    copies: float,
    draws: float,
) -> list[list[Any]]:
    """A table of every number of hits, with the chance of exactly, at least and at most that many.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    """

@overload
def hyper_copies_needed(
    deck_size: float,
    draws: float,
    hits: float,
    target: float,
) -> int:
    """The fewest copies that give this many hits or more, at least as often as the target.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    draws: Cards seen: 7 for an opening hand in Magic.
    hits: How many of those cards you want.
    target: The chance that you want, such as 0.9 or 90%.
    """
@overload
def hyper_copies_needed(
    deck_size: _Range[float],
    draws: _Range[float],
    hits: _Range[float],
    target: _Range[float],
) -> list[Any]: ...

@overload
def hyper_draws_needed(
    deck_size: float,
    copies: float,
    hits: float,
    target: float,
) -> int:
    """The fewest draws that give this many hits or more, at least as often as the target.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    hits: How many of those cards you want.
    target: The chance that you want, such as 0.9 or 90%.
    """
@overload
def hyper_draws_needed(
    deck_size: _Range[float],
    copies: _Range[float],
    hits: _Range[float],
    target: _Range[float],
) -> list[Any]: ...

@overload
def hyper_draws_mean(
    deck_size: float,
    copies: float,
    hits: float | None = 1,
) -> float:
    """The cards that you see, on average, to reach this many hits.

    It is #N/A with too few copies.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    hits: How many of those cards you want. Default: 1.
    """
@overload
def hyper_draws_mean(
    deck_size: _Range[float],
    copies: _Range[float],
    hits: _Range[float] | None = 1,
) -> list[Any]: ...

@overload
def hyper_simulate(
    deck_size: float,
    copies: float,
    draws: float,
    hits: float | None = 1,
    trials: float | None = 50000,
    seed: float | None = 0,
) -> float:
    """The share of randomly dealt hands with this many hits or more: an independent check on HYPER_ATLEAST.

    A seed deals the same hands every time, within one release.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    draws: Cards seen: 7 for an opening hand in Magic.
    hits: How many of those cards you want. Default: 1.
    trials: Hands to deal. Default: 50000.
    seed: Another whole number deals other hands. Default: 0.
    """
@overload
def hyper_simulate(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float] | None = 1,
    trials: _Range[float] | None = 50000,
    seed: _Range[float] | None = 0,
) -> list[Any]: ...

@overload
def poker_outs(
    outs: float,
    to_come: float | None = 2,
    unseen: float | None = None,
) -> float:
    """The chance of hitting at least one out.

    outs: Unseen cards that make your hand.
    to_come: Cards still to be dealt. Default: 2.
    unseen: Cards that you have not seen. Default: 47 with two to come, 46 with one (the river). For the turn card
    alone, give 47.
    """
@overload
def poker_outs(
    outs: _Range[float],
    to_come: _Range[float] | None = 2,
    unseen: _Range[float] | None = None,
) -> list[Any]: ...

@overload
def multi_hyper(
    deck_size: float,
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float],
) -> float:
    """The chance of drawing exactly this many hits from each group.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: A range with the copies in each group. Groups must not overlap.
    draws: Cards seen: one number, or one for each group if some are wanted sooner.
    hits: How many you want: one number for each group, or one for all.
    """
@overload
def multi_hyper(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float],
) -> list[Any]: ...

@overload
def multi_hyper_atleast(
    deck_size: float,
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float] | None = 1,
) -> float:
    """The chance of drawing this many hits or more from each group.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: A range with the copies in each group. Groups must not overlap.
    draws: Cards seen: one number, or one for each group if some are wanted sooner.
    hits: How many you want: one number for each group, or one for all. Default: 1.
    """
@overload
def multi_hyper_atleast(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    hits: _Range[float] | None = 1,
) -> list[Any]: ...

@overload
def multi_hyper_between(
    deck_size: float,
    copies: _Range[float],
    draws: _Range[float],
    low: _Range[float] | None = 0,
    high: _Range[float] | None = None,
) -> float:
    """The chance that the hits from each group are within its bounds.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: A range with the copies in each group. Groups must not overlap.
    draws: Cards seen: one number, or one for each group if some are wanted sooner.
    low: The fewest hits, for each group or for all. A blank is 0. Default: 0.
    high: The most hits, for each group or for all. A blank is no limit.
    """
@overload
def multi_hyper_between(
    deck_size: _Range[float],
    copies: _Range[float],
    draws: _Range[float],
    low: _Range[float] | None = 0,
    high: _Range[float] | None = None,
) -> list[Any]: ...

@overload
def deck_odds(
    deck_size: float,
    counts: _Range[float],
    labels: _Range[str | float],
    query: str,
    draws: float,
    given: str | None = None,
) -> float:
    """The chance that a query holds for the cards drawn. A card may have several labels.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    counts: A range with the copies of each card. Unlisted cards have no label.
    labels: A row for each count, in any number of columns: names, or tags between commas or semicolons.
    query: What the hand must hold, such as "land>=2 AND (ramp OR [Sol Ring])". Also NOT, BY CARD 10, IN CARDS 8
    TO 13, 2 OF (a, b, c), NAMES(a)>=2 and DISTINCT(a, b).
    draws: Cards seen: 7 for an opening hand in Magic.
    given: Another query: count only the deals that meet it. Default: every deal.
    """
@overload
def deck_odds(
    deck_size: _Range[float],
    counts: _Range[float],
    labels: _Range[str | float],
    query: _Range[str],
    draws: _Range[float],
    given: _Range[str] | None = None,
) -> list[Any]: ...

@overload
def cards_seen(
    turn: float,
    going: str | None = "play",
    game: str | None = "magic",
) -> int:
    """The cards seen by a turn: the opening hand and the draws.

    turn: Your turn, after its draw. Turn 0 is the opening hand.
    going: "play" (or "first") or "draw" (or "second"). Default: "play".
    game: One of: magic, commander, brawl, pokemon, yugioh, lorcana, hearthstone, onepiece, starwars, riftbound,
    snap. Or a Magic format, such as Modern. Default: "magic".
    """
@overload
def cards_seen(
    turn: _Range[float],
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
) -> list[Any]: ...

@overload
def hyper_by_turn(
    deck_size: float,
    copies: float,
    turn: float,
    hits: float | None = 1,
    going: str | None = "play",
    game: str | None = "magic",
    extra_looks: float | None = 0,
) -> float:
    """The chance of this many hits or more by a turn, with no mulligan.

    Fractional copies or looks interpolate between their whole neighbours: 1.5 looks is the mean of one look
    and two. That is the players' rule of thumb, not a model of scry.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit. May be fractional, such as 25.5.
    turn: Your turn, after its draw. Turn 0 is the opening hand.
    hits: How many of those cards you want. Default: 1.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: One of: magic, commander, brawl, pokemon, yugioh, lorcana, hearthstone, onepiece, starwars, riftbound,
    snap. Or a Magic format, such as Modern. Default: "magic".
    extra_looks: More cards seen through scry, surveil or cantrips. May be fractional. Default: 0.
    """
@overload
def hyper_by_turn(
    deck_size: _Range[float],
    copies: _Range[float],
    turn: _Range[float],
    hits: _Range[float] | None = 1,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    extra_looks: _Range[float] | None = 0,
) -> list[Any]: ...

@overload
def hyper_from_hand(
    deck_size: float,
    copies: float,
    in_hand: float,
    turn: float,
    hits: float,
    going: str | None = "play",
    game: str | None = "magic",
    extra_looks: float | None = 0,
) -> float:
    """Keep or mulligan: the chance of this many hits or more by a turn, given what the opening hand holds.

    Fractional copies or looks interpolate, as in HYPER_BY_TURN.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit. May be fractional, such as 25.5.
    in_hand: How many of the copies are in your opening hand.
    turn: Your turn, after its draw. Turn 0 is the opening hand.
    hits: How many you want in all, with those in hand.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: One of: magic, commander, brawl, pokemon, yugioh, lorcana, hearthstone, onepiece, starwars, riftbound,
    snap. Or a Magic format, such as Modern. Default: "magic".
    extra_looks: More cards seen through scry, surveil or cantrips. May be fractional. Default: 0.
    """
@overload
def hyper_from_hand(
    deck_size: _Range[float],
    copies: _Range[float],
    in_hand: _Range[float],
    turn: _Range[float],
    hits: _Range[float],
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    extra_looks: _Range[float] | None = 0,
) -> list[Any]: ...

def mulligan_table(
    deck_size: float,
    lands: float,
    game: str | None = "magic",
    keep: _Range[float | str] | None = None,
) -> list[list[Any]]:
    """A table with a row for each hand: cards kept, the chance to keep it once reached, the chance to start the game
    with it, and the running total.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    lands: Lands in the deck.
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: Frank Karsten's 2022 rule.
    """

@overload
def mulligan_hand_size(
    deck_size: float,
    lands: float,
    game: str | None = "magic",
    keep: _Range[float | str] | None = None,
) -> float:
    """The average number of cards kept after mulligans.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    lands: Lands in the deck.
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: Frank Karsten's 2022 rule.
    """
@overload
def mulligan_hand_size(
    deck_size: _Range[float],
    lands: _Range[float],
    game: _Range[str] | None = "magic",
    keep: _Range[float | str] | None = None,
) -> list[Any]: ...

@overload
def mulligan_find(
    deck_size: float,
    copies: float,
    down_to: float,
    hits: float | None = 1,
    game: str | None = "magic",
) -> float:
    """The chance of finding this many hits or more in one hand by mulliganing for them.

    A hand too small to keep all the hits does not count.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: Cards in the deck that count as a hit.
    down_to: The smallest hand that you would go to: 5 is two mulligans in Magic.
    hits: How many of those cards you want. Default: 1.
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    """
@overload
def mulligan_find(
    deck_size: _Range[float],
    copies: _Range[float],
    down_to: _Range[float],
    hits: _Range[float] | None = 1,
    game: _Range[str] | None = "magic",
) -> list[Any]: ...

@overload
def multi_mulligan_find(
    deck_size: float,
    copies: _Range[float],
    down_to: float,
    hits: _Range[float] | None = 1,
    game: str | None = "magic",
) -> float:
    """The chance of finding the hits from every group in one hand by mulliganing for them.

    A hand too small to keep all the hits does not count.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    copies: A range with the copies in each group. Groups must not overlap.
    down_to: The smallest hand that you would go to: 5 is two mulligans in Magic.
    hits: How many you want: one number for each group, or one for all. Default: 1.
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    """
@overload
def multi_mulligan_find(
    deck_size: _Range[float],
    copies: _Range[float],
    down_to: _Range[float],
    hits: _Range[float] | None = 1,
    game: _Range[str] | None = "magic",
) -> list[Any]: ...

@overload
def land_drops(
    deck_size: float,
    lands: float,
    turn: float,
    wanted: float | None = None,
    going: str | None = "play",
    game: str | None = "magic",
    keep: _Range[float | str] | None = None,
) -> float:
    """The chance of holding this many lands or more by a turn, after mulligans.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    lands: Lands in the deck.
    turn: Your turn, after its draw. Turn 0 is the opening hand.
    wanted: Lands wanted, in hand or in play. Default: the same as turn.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: Frank Karsten's 2022 rule.
    """
@overload
def land_drops(
    deck_size: _Range[float],
    lands: _Range[float],
    turn: _Range[float],
    wanted: _Range[float] | None = None,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    keep: _Range[float | str] | None = None,
) -> list[Any]: ...

@overload
def mulligan_odds(
    deck_size: float,
    counts: _Range[float],
    labels: _Range[str | float],
    goal: str,
    turn: float,
    going: str | None = "play",
    game: str | None = "magic",
    keep: str | None = "best",
    down_to: float | None = 4,
) -> float:
    """The chance that the hand that you keep, with the draws up to a turn, meets a goal. Mulligans follow the game's
    rules.

    A lost card costs only what the goal makes it cost. In Pokémon, give each Basic Pokémon the label `basic`.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    counts: A range with the copies of each card. Unlisted cards have no label.
    labels: A row for each count, in any number of columns: names, or tags between commas or semicolons.
    goal: A query, as in DECK_ODDS, such as "land>=2 AND elf BY TURN 1". Put your lands in it.
    turn: Your turn, after its draw. Turn 0 is the opening hand.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: One of: magic, commander, brawl, pokemon, yugioh, lorcana, hearthstone, onepiece, starwars, riftbound,
    snap. Or a Magic format, such as Modern. Default: "magic".
    keep: "best" to meet the goal most often, "none" to keep the first hand, or a query that a dealt hand must
    meet. Default: "best".
    down_to: The smallest hand that you would go to in Magic, which is always kept. Other games ignore it.
    Default: 4.
    """
@overload
def mulligan_odds(
    deck_size: _Range[float],
    counts: _Range[float],
    labels: _Range[str | float],
    goal: _Range[str],
    turn: _Range[float],
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    keep: _Range[str] | None = "best",
    down_to: _Range[float] | None = 4,
) -> list[Any]: ...

def mulligan_advice(
    deck_size: float,
    counts: _Range[float],
    labels: _Range[str | float],
    goal: str,
    turn: float,
    in_hand: _Range[float],
    going: str | None = "play",
    game: str | None = "magic",
    mulligans: float | None = 0,
    down_to: float | None = 4,
) -> list[list[Any]]:
    """For one dealt hand and a goal, a table: whether to keep, the chance if you keep, the chance if you go on, and
    what to put back. It chases that goal alone: with no lands in the goal, it throws back good hands and keeps
    bad ones.

    For a Magic hand, LIST_ODDS with `hand` and a goal with CAST knows the mana too.
    To go on is to take the best mulligan or swap, and to choose as well afterwards. A tie is a keep.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    counts: A range with the copies of each card. Unlisted cards have no label.
    labels: A row for each count, in any number of columns: names, or tags between commas or semicolons.
    goal: A query, as in DECK_ODDS, such as "land>=2 AND elf BY TURN 1". Put your lands in it.
    turn: Your turn, after its draw. Turn 0 is the opening hand.
    in_hand: Beside counts: the copies in the hand as dealt, before any go back. The rest of the hand is unlisted
    cards.
    going: "play" (or "first") or "draw" (or "second"). Default: "play".
    game: One of: magic, commander, brawl, pokemon, yugioh, lorcana, hearthstone, onepiece, starwars, riftbound,
    snap. Or a Magic format, such as Modern. Default: "magic".
    mulligans: Mulligans taken before this hand, a free one too. Default: 0.
    down_to: The smallest hand that you would go to in Magic, which is always kept. Other games ignore it.
    Default: 4.
    """

@overload
def mana_castable(
    deck_size: float,
    counts: _Range[float],
    produces: _Range[str],
    cost: str | int,
    turn: float | None = None,
    going: str | None = "play",
    game: str | None = "magic",
    keep: _Range[float | str] | None = None,
) -> float:
    """The chance of being able to pay a cost on its turn, after mulligans, with tapped lands, ramp and card draw.

    It is exact for lands that are plain, tapped, fast, slow or a choice. Any other deck is played, to within 0.5
    points. Nobody interferes, and the spell itself need not be drawn.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    counts: A range with the copies of each card. Whole decklist columns will do.
    produces: Each card's name, or what it does for mana: a land such as "RG", "WU tapped" or "any", or a spell
    such as "rock 2: C". A blank does nothing for mana.
    cost: The mana cost: "1RG" or "{1}{R}{G}". Hybrid is {W/U}. X is 0.
    turn: The turn to cast it. Default: the mana needed, and at least 1.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: Frank Karsten's 2022 rule.
    """
@overload
def mana_castable(
    deck_size: _Range[float],
    counts: _Range[float],
    produces: _Range[str],
    cost: _Range[str | int],
    turn: _Range[float] | None = None,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    keep: _Range[float | str] | None = None,
) -> list[Any]: ...

@overload
def mana_colors(
    deck_size: float,
    counts: _Range[float],
    produces: _Range[str],
    cost: str | int,
    turn: float | None = None,
    going: str | None = "play",
    game: str | None = "magic",
    keep: _Range[float | str] | None = None,
) -> float:
    """The chance of having the right colors, given enough mana: color trouble alone.

    It is MANA_CASTABLE, divided by the same for that much generic mana, and #N/A where there can never be enough.
    With "average", it divides the two averages.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    counts: A range with the copies of each card. Whole decklist columns will do.
    produces: Each card's name, or what it does for mana: a land such as "RG", "WU tapped" or "any", or a spell
    such as "rock 2: C". A blank does nothing for mana.
    cost: The mana cost: "1RG" or "{1}{R}{G}". Hybrid is {W/U}. X is 0.
    turn: The turn to cast it. Default: the mana needed, and at least 1.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: Frank Karsten's 2022 rule.
    """
@overload
def mana_colors(
    deck_size: _Range[float],
    counts: _Range[float],
    produces: _Range[str],
    cost: _Range[str | int],
    turn: _Range[float] | None = None,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    keep: _Range[float | str] | None = None,
) -> list[Any]: ...

@overload
def mana_simulate(
    deck_size: float,
    counts: _Range[float],
    produces: _Range[str],
    cost: str | int,
    turn: float | None = None,
    going: str | None = "play",
    game: str | None = "magic",
    keep: _Range[float | str] | None = None,
    games: float | None = 10000,
    seed: float | None = 0,
) -> float:
    """The share of played games that pay a cost. It is MANA_CASTABLE, from as many games as you ask for.

    A range of costs or turns is answered from one set of games. A seed deals the same games every time, within
    one
    release.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    counts: A range with the copies of each card. Whole decklist columns will do.
    produces: Each card's name, or what it does for mana: a land such as "RG", "WU tapped" or "any", or a spell
    such as "rock 2: C". A blank does nothing for mana.
    cost: The mana cost: "1RG" or "{1}{R}{G}". Hybrid is {W/U}. X is 0.
    turn: The turn to cast it. Default: the mana needed, and at least 1.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: Frank Karsten's 2022 rule.
    games: Games to deal. 10,000 are within 1 point, and 40,000 within 0.5, 19 times in 20. Default: 10000.
    seed: Another whole number deals other games. Default: 0.
    """
@overload
def mana_simulate(
    deck_size: _Range[float],
    counts: _Range[float],
    produces: _Range[str],
    cost: _Range[str | int],
    turn: _Range[float] | None = None,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    keep: _Range[float | str] | None = None,
    games: _Range[float] | None = 10000,
    seed: _Range[float] | None = 0,
) -> list[Any]: ...

@overload
def sources_needed(
    deck_size: float,
    lands: float,
    cost: str | int,
    turn: float | None = None,
    going: str | None = "play",
    game: str | None = "magic",
    keep: _Range[float | str] | None = None,
    target: float | None = None,
) -> int:
    """The fewest lands that must make a cost's one color for MANA_COLORS to reach the target.

    A cost with two colors or a hybrid is #VALUE!. A cost with no color needs 0.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    lands: Lands in the deck.
    cost: The mana cost: "1RG" or "{1}{R}{G}". Hybrid is {W/U}. X is 0.
    turn: The turn to cast it. Default: the mana needed, and at least 1.
    going: "play" (or "first"), "draw" (or "second"), or "average" for the mean of the two. Default: "play".
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    keep: Two columns, the fewest and most lands to keep after bottoming, with a row for each hand in turn. "none"
    keeps the first hand. Default: Frank Karsten's 2022 rule.
    target: The chance that you want. Default: 89% plus a point for each mana, up to 99%.
    """
@overload
def sources_needed(
    deck_size: _Range[float],
    lands: _Range[float],
    cost: _Range[str | int],
    turn: _Range[float] | None = None,
    going: _Range[str] | None = "play",
    game: _Range[str] | None = "magic",
    keep: _Range[float | str] | None = None,
    target: _Range[float] | None = None,
) -> list[Any]: ...

@overload
def lands_suggested(
    deck_size: float,
    average_mana: float,
    cheap: float | None = 0,
    game: str | None = "magic",
    companion: float | None = 0,
) -> float:
    """The lands that winning decks of this curve play, by Frank Karsten's fit of 2022. It is not rounded.

    The fit is loose, typically 2.75 lands off, and was only scaled to other sizes than 60. So it is not the best
    count for your deck. He counts a spell with a land on its back as 0.38 of a land, or 0.74 if it can enter
    untapped.

    deck_size: Cards in the deck before any is drawn: 60, or 99 in Commander.
    average_mana: The average mana value of the cards that are not lands.
    cheap: Card draw and ramp of mana value 2 or less. Default: 0.
    game: "magic", "commander" (everyone draws on turn 1, and one mulligan is free), "brawl" (one mulligan is
    free), or a format such as "Modern" or "Duel Commander". Default: "magic".
    companion: 1 if the deck has a companion. A commander always counts as one. Default: 0.
    """
@overload
def lands_suggested(
    deck_size: _Range[float],
    average_mana: _Range[float],
    cheap: _Range[float] | None = 0,
    game: _Range[str] | None = "magic",
    companion: _Range[float] | None = 0,
) -> list[Any]: ...

def hyper_why(
) -> Any:
    """The reason for the last error of these functions, as a sentence. Write =IFERROR(formula,HYPER_WHY()).

    In a shared copy, or as a LAMBDA, it only says that an input is not possible.
    """
