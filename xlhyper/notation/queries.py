"""The query language of DECK_ODDS, and of goals and keep rules.

either  = both {OR both}
both    = single {AND single}
single  = {NOT} ( "(" either ")" | number OF "(" either {"," either} ")" | test [when] )
test    = counted [comparison number] | DISTINCT "(" label {"," label} ")" | CAST "(" label ")"
counted = label | NAMES "(" label ")" | PRIZED "(" label ")"
when    = BY CARD number | BY TURN number | IN CARDS number TO number

In a goal outside Magic, the number of a comparison may be TURN, which is the turn that is asked about.
OF, NAMES, PRIZED, CAST and IN may be in cards' names, so they are keywords only where they cannot be part of a label.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple, TypeVar

from xlhyper.notation import cells, checks, labels
from xlhyper.notation.errors import NUM, VALUE, FormulaError
from xlhyper.notation.labels import LabelledDeck
from xlhyper.odds import work
from xlhyper.odds.conditions import AtLeast, Condition, Has, Not, all_of, any_of, tests_in
from xlhyper.odds.games import GAMES, Game

T = TypeVar("T")

LONGEST = 2_000
DEEPEST = 30

_KEYWORDS = ("AND", "OR", "NOT", "BY", "DISTINCT")
_COMPARISONS = (">=", "<=", "<>", ">", "<", "=")
_TOKEN = re.compile(
    r"\[(?P<bracketed>(?:[^\]]|\]\])*)\]|(?P<sign>>=|<=|<>|[<>=(),])|(?P<word>[^\s<>=(),\[\]!&|;\"≥≤≠]+)|(?P<stray>\S)"
)


class _Token(NamedTuple):
    kind: str  # "word", "bracketed", "stray", "end", or the keyword or sign itself
    text: str
    place: int  # of its first character, from 1


def read(cell: object, name: str) -> str:
    """A cell's text, if it is short enough for a query."""
    query = cells.text(cell, name)
    if len(query) > LONGEST:
        raise FormulaError(NUM, f"{_called(name)} has {len(query):,} characters, over the limit of {LONGEST:,}")
    return query


def _called(name: str) -> str:
    """What a message calls an argument: "the goal", but plain "keep"."""
    return f"the {name}" if name in ("query", "goal") else name


def about_a_deal(query: str, name: str, deck: LabelledDeck) -> Condition:
    """A query that may say BY CARD and IN CARDS."""
    return _DealParser(query, name, deck).whole()


def about_a_hand(query: str, name: str, deck: LabelledDeck) -> Condition:
    """A query on one hand, which has no sooner or later."""
    return _QueryParser(query, name, deck).whole()


def goal(query: str, deck: LabelledDeck, game: Game, on_the_play: bool, turn: int) -> Condition:
    """A query that may say BY TURN, up to `turn`. Its places are those of the full hand, the draws and any prizes."""
    return _GoalParser(query, deck, partial(game.seen_by, on_the_play=on_the_play), turn, game).whole()


def casts(goal: str) -> bool:
    """Whether a goal has a CAST."""
    for token, following in pairwise(_tokens(goal)):
        if token.kind == "word" and token.text.upper() == "CAST" and following.kind == "(":
            return True
    return False


def casting_goal(query: str, turn: int = checks.LARGEST_DECK, deck: LabelledDeck | None = None) -> Condition:
    """A goal that may say CAST. Card draw moves the places, so a test's `among` ends at its turn."""
    return _CastingParser(query, deck or _AnyLabels(), lambda turn: turn, turn, GAMES["magic"]).whole()


def latest_turn(goal: str) -> int:
    """The latest turn that a goal names after BY TURN, or 0."""
    tokens = _tokens(goal)
    latest = 0
    for by, turn, number in zip(tokens, tokens[1:], tokens[2:]):
        if by.kind == "BY" and turn.text.upper() == "TURN" and re.fullmatch("[0-9]+", number.text):
            latest = max(latest, int(number.text))
    return latest


def with_brackets(query: str, names: Iterable[str]) -> str:
    """A query with brackets around each of these names that needs them, such as "Thalia, Heretic Cathar"."""
    awkward = [name for name in names if any(token.kind != "word" for token in _tokens(name)[:-1])]
    if not awkward:
        return query
    any_of_them = "|".join(map(re.escape, sorted(awkward, key=len, reverse=True)))
    # What is in brackets already is matched too, so that it is passed over.
    pattern = rf"\[(?:[^\]]|\]\])*\]|(?<![\w-])(?P<bare>{any_of_them})(?![\w-])"
    return re.sub(pattern, lambda match: bracketed(match[0]) if match["bare"] else match[0], query, flags=re.IGNORECASE)


def bracketed(label: str) -> str:
    """Any text, written as a label."""
    return f"[{label.replace(']', ']]')}]"


def labels_asked(goal: str, game: Game) -> list[str]:
    """The labels in a goal, whatever the deck."""
    return [typed.label for typed in _typed_labels(goal, game)]


def respelled(goal: str, game: Game, meant_by: Callable[[str], str]) -> str:
    """A goal with each label replaced by the one that it stands for: "lands>=2" becomes "[land]>=2"."""
    for typed in reversed(_typed_labels(goal, game)):
        meant = meant_by(typed.label)
        if meant != typed.label:
            goal = f"{goal[: typed.start]}{bracketed(meant)} {goal[typed.stop :]}"
    return goal


class _TypedLabel(NamedTuple):
    """A label, and the part of the query that spells it."""

    label: str
    start: int
    stop: int


def _typed_labels(goal: str, game: Game) -> list[_TypedLabel]:
    parser_for = _CastingParser if game.is_magic else _GoalParser
    parser = parser_for(goal, _AnyLabels(), partial(game.seen_by, on_the_play=True), checks.LARGEST_DECK, game)
    parser.whole()
    return parser.labels


class _AnyLabels(LabelledDeck):
    """A deck that lets every label pass, for reading a goal's wording alone."""

    def __init__(self) -> None:
        super().__init__(1, [1], [[labels.named("")]])

    def check(self, label: str) -> None:
        """Let any label pass."""


def _tokens(query: str) -> list[_Token]:
    """A query's tokens, and then one of the kind "end"."""
    tokens = []
    for match in _TOKEN.finditer(query):
        kind = str(match.lastgroup)
        text = match[kind]
        if kind == "sign" or (kind == "word" and text.upper() in _KEYWORDS):
            kind = text.upper()
        tokens.append(_Token(kind, text, match.start() + 1))
    return [*tokens, _Token("end", "", len(query) + 1)]


class _QueryParser:
    """Reads one query against a deck. Its subclasses add the ways to say when."""

    _when_word = "BY"

    def __init__(self, query: str, name: str, deck: LabelledDeck) -> None:
        self._left = _tokens(query)[::-1]  # the next token is the last
        work.spend(len(self._left))
        self._name = name
        self._deck = deck
        self.labels: list[_TypedLabel] = []
        self._depth = 0

    @property
    def _next(self) -> _Token:
        return self._left[-1]

    def _take(self, kind: str) -> bool:
        """Move past the next token if it is of this kind. Gives whether it was."""
        found = self._next.kind == kind
        if found:
            self._left.pop()
        return found

    def _at(self, *spellings: str) -> bool:
        """Whether these bare words or signs come next."""
        ahead = self._left[: -len(spellings) - 1 : -1]  # as many tokens, in the order of the query
        return [token.text.upper() for token in ahead if token.kind != "bracketed"] == list(spellings)

    def _take_words(self, *spellings: str) -> bool:
        """Move past these bare words or signs if they come next. Gives whether they did."""
        found = self._at(*spellings)
        if found:
            del self._left[-len(spellings) :]
        return found

    def _error(self, cause: str) -> FormulaError:
        where = "the end" if self._next.kind == "end" else f"character {self._next.place}"
        return FormulaError(VALUE, f"at {where} of {_called(self._name)}: {cause}")

    def _expected(self, wanted: str) -> FormulaError:
        if (self._next.kind, self._next.text) == ("stray", "["):
            return self._error("this [ is never closed")
        found = "" if self._next.kind == "end" else f", not {cells.show(self._next.text)}"
        return self._error(f"expected {wanted}{found}")

    def whole(self) -> Condition:
        """Read the whole query, and check its labels against the deck."""
        condition = self._either()
        if self._next.kind != "end":
            raise self._expected("AND, OR or one of >= <= > < = <>")
        for typed in self.labels:
            self._deck.check(typed.label)
        return condition

    def _either(self) -> Condition:
        return any_of(*self._list("OR", self._both))

    def _both(self) -> Condition:
        return all_of(*self._list("AND", self._single))

    def _list(self, separator: str, part: Callable[[], T]) -> list[T]:
        """Read one part or more, with a separator between them."""
        parts = [part()]
        while self._take(separator):
            parts.append(part())
        return parts

    def _single(self) -> Condition:
        negated = False
        while self._take("NOT"):
            negated = not negated
        if self._take("("):
            condition = self._nested(self._either, "AND, OR or )")
        elif self._next.text.isdigit() and self._at(self._next.text, "OF", "("):
            count = self._number()
            self._take_words("OF", "(")
            options = self._nested(lambda: self._list(",", self._either), "a comma or )")
            condition = AtLeast(count, tuple(options))
        else:
            condition = self._test()
        if negated and any(test.cast for test in tests_in(condition)):
            raise FormulaError(VALUE, "CAST cannot stand under NOT, since you may always leave a spell uncast")
        return Not(condition) if negated else condition

    def _nested(self, inside: Callable[[], T], ending: str) -> T:
        """Read what is in parentheses, and the closing one. `ending` is what a message expects in its place."""
        self._depth += 1
        if self._depth > DEEPEST:
            raise FormulaError(NUM, f"{_called(self._name)} is nested more than {DEEPEST} deep")
        found = inside()
        if not self._take(")"):
            raise self._expected(ending)
        if self._at("BY") or self._at("IN", "CARDS"):
            words = self._when_word if self._at("BY") else "IN CARDS"
            raise self._error(f"{words} goes after each condition, inside the parentheses")
        self._depth -= 1
        return found

    def _cast(self) -> Condition:
        raise self._error("CAST needs each card's cost and mana, so it works only in LIST_ODDS, with a Magic list")

    def _test(self) -> Condition:
        if self._at("CAST", "("):
            return self._cast()
        if self._take("DISTINCT"):
            return Has(self._distinct(), self._when())
        by_name = self._take_words("NAMES", "(")
        is_prized = not by_name and self._take_words("PRIZED", "(")
        label = self._label()
        if (by_name or is_prized) and not self._take(")"):
            raise self._expected(f") after the one label of {'NAMES' if by_name else 'PRIZED'}")
        sign, number = ">=", 1
        if self._next.kind in _COMPARISONS:
            sign = self._left.pop().kind
            number = self._count()
        among = self._prizes() if is_prized else self._when()
        at_least = partial(self._names if by_name else _copies, label, among)
        enough = at_least(number)
        more = at_least(number + 1)
        equal = all_of(enough, Not(more))
        meanings: dict[str, Condition] = {
            ">=": enough,
            ">": more,
            "<": Not(enough),
            "<=": Not(more),
            "=": equal,
            "<>": Not(equal),
        }
        return meanings[sign]

    def _names(self, label: str, among: range | None, count: int) -> Condition:
        """The condition that so many different rows with a label are held."""
        work.spend(len(self._deck.rows))
        rows = [row for row in self._deck.rows if label in row.labels and row.copies]
        if count <= 1 or all(row.copies == 1 for row in rows):
            return _copies(label, among, count)  # the same, and far less to count
        work.spend(10 * len(rows))
        return AtLeast(count, tuple(_copies(row.own_label, among, 1) for row in rows))

    def _distinct(self) -> tuple[tuple[str, int], ...]:
        """Each label of a DISTINCT, with how often it is named."""
        if not self._take("("):
            raise self._expected("( after DISTINCT")
        slots = Counter(self._list(",", self._label))
        if not self._take(")"):
            raise self._expected("a comma or )")
        return tuple(sorted(slots.items()))

    def _label(self) -> str:
        start = self._next.place - 1
        label = self._deck.meant_by(labels.normal(self._label_text()))
        self.labels.append(_TypedLabel(label, start, self._next.place - 1))
        return label

    def _label_text(self) -> str:
        if self._next.kind == "bracketed":
            if not self._next.text.strip():
                raise self._error("the brackets hold no label")
            return self._left.pop().text.replace("]]", "]")
        run = [token.text for token in takewhile(lambda token: token.kind == "word", reversed(self._left))]
        is_label = self._deck.has(labels.normal(" ".join(run)))  # if so, any IN CARDS is part of a card's name
        words = []
        while self._next.kind == "word" and (is_label or not self._at("IN", "CARDS")):
            words.append(self._left.pop().text)
        if not words:
            raise self._expected("a label (put it in [brackets] if it has signs or a keyword in it)")
        return " ".join(words)

    def _number(self) -> int:
        if self._next.kind != "word" or not re.fullmatch("[0-9]+", self._next.text):
            raise self._expected("a whole number")
        return int(self._left.pop().text)

    def _count(self) -> int:
        """The number that a test compares with."""
        return self._number()

    def _prizes(self) -> range:
        """The places of the prizes in the deal."""
        raise self._error("PRIZED is for a Pokémon goal; in DECK_ODDS, write IN CARDS 8 TO 13")

    def _when(self) -> range | None:
        """The places in the deal that a test looks at, if it says."""
        if self._at("BY") or self._at("IN", "CARDS"):
            raise self._error(f"{self._name} looks at the dealt hand alone, so it takes no BY or IN CARDS")
        return None


class _DealParser(_QueryParser):
    """Reads a query of DECK_ODDS, which says when by counting cards."""

    _when_word = "BY CARD"

    def _when(self) -> range | None:
        if self._take_words("IN", "CARDS"):
            first = self._number()
            if not self._take_words("TO"):
                raise self._expected("TO, as in IN CARDS 8 TO 13")
            last = self._number()
            if not 1 <= first <= last:
                raise FormulaError(NUM, "IN CARDS takes the first card and then the last, counting from 1")
            checks.fits("IN CARDS", last, self._deck.size)
            return range(first - 1, last)
        if not self._take("BY"):
            return None
        if self._at("TURN"):
            raise self._error("BY TURN is for MULLIGAN_ODDS; here, write BY CARD with the cards seen by that turn")
        if not self._take_words("CARD"):
            raise self._error("write BY CARD and a number of cards, such as BY CARD 10")
        cards = self._number()
        checks.fits("BY CARD", cards, self._deck.size)
        return range(cards)


class _GoalParser(_QueryParser):
    """Reads a goal, which says when by counting turns."""

    _when_word = "BY TURN"

    def __init__(self, query: str, deck: LabelledDeck, seen_by: Callable[[int], int], turn: int, game: Game) -> None:
        super().__init__(query, "goal", deck)
        self._seen_by = seen_by
        self._turn = turn
        self._game = game

    def _count(self) -> int:
        if not self._at("TURN"):
            return self._number()
        if self._game.is_magic:
            raise self._error("TURN cannot stand for a number in Magic; write the number")
        self._take_words("TURN")
        return self._turn

    def _prizes(self) -> range:
        """The places of the prizes. They are unseen, so they may as well follow the last card that is drawn."""
        if not self._game.prizes:
            raise self._error(f"{self._game.title} has no prizes")
        if self._at("BY"):
            raise self._error("prizes are set aside at the start, so PRIZED takes no BY TURN")
        seen = self._seen_by(self._turn)
        return range(seen, seen + self._game.prizes)

    def _when(self) -> range | None:
        if self._at("IN", "CARDS"):
            raise self._error("IN CARDS is for DECK_ODDS; a goal looks at the kept hand and the draws")
        if not self._take("BY"):
            return range(self._seen_by(self._turn)) if self._game.prizes else None  # so that it leaves out the prizes
        if not self._take_words("TURN"):
            raise self._error("write BY TURN and a turn, such as BY TURN 2, as a mulligan changes the cards seen")
        turn = self._number()
        checks.fits("BY TURN", turn, self._turn, "turn")
        return range(self._seen_by(turn))


class _CastingParser(_GoalParser):
    """Reads a goal on a Magic list, which may have CAST."""

    def _cast(self) -> Condition:
        self._take_words("CAST", "(")
        label = self._label()
        if not self._take(")"):
            raise self._expected(") after the one label of CAST, and then any BY TURN")
        if self._next.kind in _COMPARISONS:
            raise self._error("CAST takes no count; write it once for each spell, joined by AND")
        return Has(((label, 1),), self._when(), cast=True)


def _copies(label: str, among: range | None, count: int) -> Condition:
    """The condition that so many cards with a label are held."""
    return Has(((label, count),), among)
