"""A goal's chance on each of the first turns, as the Questions sheet, the console and the JSON give it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from xlhyper.analysis.chances import casting, drawing
from xlhyper.analysis.labels import NO_BASICS, basics, with_brackets
from xlhyper.analysis.pasted import Pasted
from xlhyper.analysis.settings import Settings, seat_of
from xlhyper.cards.names import listed
from xlhyper.lists.model import Deck, DeckError
from xlhyper.notation import queries
from xlhyper.notation.cells import as_sentence, percent
from xlhyper.notation.errors import VALUE, FormulaError
from xlhyper.notation.goals import USUAL
from xlhyper.odds import work
from xlhyper.odds.games import BASIC, GAMES, Game, KeepRule, Mulligan

TURNS = range(9)

_TOO_MUCH_WORK = "Too much work to count for every turn. Ask about fewer kinds of card."
_SAMPLED = "Sampled, to within 0.5 points."
_WITH_CARD_DRAW = "As played."
_WITHOUT_CARD_DRAW = "Card draw is left out. Set Mulligans to lands to count it."
_NO_RULES = "A goal needs a game's rules. Choose the game, or give its hand size."


@dataclass(frozen=True)
class GoalByTurn:
    """One goal, by one way to mulligan."""

    chances: tuple[float | None, ...] = (None,) * len(TURNS)
    """By turn. There is none before a BY TURN, or as `note` says."""
    how: str = ""
    """The way to mulligan, in words."""
    note: str = ""
    is_a_slip: bool = False
    """Whether the goal itself needs mending."""
    is_played: bool = False
    """Whether its chances come from played games, and so have a margin."""

    def turn_told(self, game: Game) -> int | None:
        """The turn to speak of, where there is room for one: the game's key turn, or the nearest that has a figure."""
        turns = (*TURNS[game.key_turn :], *reversed(TURNS[: game.key_turn]))
        return next((turn for turn in turns if self.chances[turn] is not None), None)

    def in_words(self, turn: int) -> str:
        chance = self.chances[turn]
        return "" if chance is None else f"{percent(chance)} {self.how}".strip()


def when(turn: int, settings: Settings, game: Game) -> str:
    """A turn and a seat, in the words of the game's players."""
    seat = seat_of(settings.going)
    if seat == "average":
        return f"by turn {turn} averaged over " + ("play and draw" if game.is_magic else "going first and second")
    if game.is_magic:
        return f"by turn {turn} on the {seat}"
    return f"by turn {turn} going " + ("first" if seat == "play" else "second")


def has_a_choice(game: Game) -> bool:
    """Whether the best mulligans can differ from none."""
    return game.mulligan not in (Mulligan.NONE, Mulligan.UNTIL_BASIC)


def check_wording(goal: str, deck: Deck) -> None:
    """Refuse a goal that no card data could mend."""
    work.start()
    queries.labels_asked(with_brackets(goal, deck), deck.rules)
    if queries.latest_turn(goal) > TURNS[-1]:
        raise FormulaError(VALUE, f"a deck's goals go up to turn {TURNS[-1]}")


@lru_cache(maxsize=256)
def answer(pasted: Pasted, goal: str, settings: Settings) -> GoalByTurn:
    """LIST_ODDS for each turn, as the deck is played. A goal with no answer gets its reason, and spoils no other."""
    if pasted.deck.game not in GAMES and settings.hand_size is None:
        return GoalByTurn(note=_NO_RULES, is_a_slip=True)
    keep, how = _way_to_mulligan(pasted, goal, settings)
    chances: dict[int, float] = {}
    note = ""
    is_a_slip = False
    try:
        check_wording(goal, pasted.deck)
        if basics(pasted.deck) == 0:
            pasted.labels.check(BASIC)
            return GoalByTurn(note=NO_BASICS)
        for turn, chance in _by_turn(pasted, goal, settings, keep):
            chances[turn] = chance
    except work.TooMuchWork:
        note = _TOO_MUCH_WORK
    except (FormulaError, DeckError) as error:
        note = as_sentence(str(error))
        is_a_slip = not chances and (isinstance(error, DeckError) or error.code == VALUE)
    if not chances:
        return GoalByTurn(how=how, note=note, is_a_slip=is_a_slip)
    casts = queries.casts(goal)
    is_played = casts or drawing.is_played(pasted.deck, keep, counts_card_draw=keep != "best")
    remarks = list(_cards_taken_in(pasted, goal))
    if casting.finds_cards(pasted.deck) and not casts:
        remarks.append(_WITH_CARD_DRAW if is_played else _WITHOUT_CARD_DRAW)
    if is_played:
        remarks.append(_SAMPLED)
    by_turn = tuple(chances.get(turn) for turn in TURNS)
    note = " ".join([*remarks, note]).strip()
    return GoalByTurn(by_turn, how, note, is_played=is_played)


def _way_to_mulligan(pasted: Pasted, goal: str, settings: Settings) -> tuple[str | KeepRule, str]:
    """The `keep` of LIST_ODDS, and words for it."""
    game = pasted.deck.rules
    if settings.hand:
        return "none", "from that hand"
    if settings.mulligans == "best" and has_a_choice(game) and not queries.casts(goal):
        return "best", "with the best mulligans"
    rule = settings.keep_rule(game)
    if game.is_magic and rule != ():
        return rule or USUAL, "after mulligans"
    if game.mulligan is Mulligan.NONE:
        return "none", ""
    if game.mulligan is Mulligan.UNTIL_BASIC:
        return "none", "with a Basic in hand"
    return "none", "with no mulligan"


def _by_turn(pasted: Pasted, goal: str, settings: Settings, keep: str | KeepRule) -> Iterator[tuple[int, float]]:
    """Each turn on which a goal can be asked, with its chance."""
    earliest = 1 if queries.casts(goal) else 0  # nothing is cast in the opening hand
    first = max(earliest, queries.latest_turn(goal))
    turns = TURNS[first:]
    house_rules = settings.house_rules(pasted.deck.rules)
    for turn in turns:
        work.start()
        chance = drawing.chance(
            pasted,
            goal,
            turn,
            settings.going,
            keep,
            changes=None,
            hand=settings.hand,
            down_to=settings.down_to,
            other_turns=turns,
            house_rules=house_rules,
            played=keep != "best",
        )
        yield turn, chance


def _cards_taken_in(pasted: Pasted, goal: str) -> Iterator[str]:
    """Sentences on what a goal's labels took in, since Forest is a name and a type."""
    work.start()
    asked = queries.labels_asked(pasted.labels.respelled(goal), pasted.deck.rules)
    for label in dict.fromkeys(asked):
        cards = pasted.labels.taken_in(label)
        if cards:
            yield f"{label.title()} takes in: {listed((card.name for card in cards), most=4)}."
            if pasted.labels.copies(f"{BASIC} {label}"):
                yield f"Or write basic {label.title()}."
