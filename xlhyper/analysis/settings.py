"""How a deck is to be played: all that a report depends on, besides the list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from xlhyper.lists.model import Deck
from xlhyper.notation import cells, checks, keep_rules
from xlhyper.notation.errors import FormulaError
from xlhyper.notation.goals import DOWN_TO, MULLIGANS
from xlhyper.notation.ranges import as_rows
from xlhyper.odds.games import GOINGS, Game, Going, KeepRule


@dataclass(frozen=True)
class Settings:
    """The inputs of a deck workbook, once they have been read."""

    going: Going = (True,)
    mulligans: str = "lands"
    """"lands" goes by `keep`, and "none" keeps every hand. "best" is "lands", but chases each goal that is drawn."""
    keep: KeepRule | None = None
    """None is the usual mulligans, in which cheap mana counts. Any rule goes by lands alone."""
    down_to: int = DOWN_TO
    candidates: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()
    mulligans_taken: int = 0
    """Before that hand was dealt."""
    target: float | None = None
    # House rules, for a game other than Magic.
    hand_size: int | None = None
    first_turn_draw: bool | None = None

    def keep_rule(self, game: Game) -> KeepRule | None:
        """The rule in force, which is empty if every hand is kept. None is the usual mulligans."""
        if self.mulligans == "none":
            return ()
        if self.keep is None:
            return None
        rule = checks.keep_rule(game, self.keep)
        # The hand after a rule's last is always kept, so a last row that keeps anything says nothing.
        while rule and _keeps_anything(rule[-1], game):
            rule = rule[:-1]
        return rule

    def house_rules(self, game: Game) -> Game | None:
        """The game with the user's own hand and first draw, if either is given."""
        if game.is_magic or (self.hand_size is None and self.first_turn_draw is None):
            return None
        if self.first_turn_draw is not None:
            drawless_turns = (0, 0) if self.first_turn_draw else (1, game.drawless(on_the_play=False))
            game = game._replace(drawless_turns=drawless_turns)
        return game._replace(hand_size=self.hand_size or game.hand_size)


def _keeps_anything(row: tuple[int, int], game: Game) -> bool:
    fewest_lands, most_lands = row
    return fewest_lands == 0 and most_lands >= game.hand_size


def _read_keep(game: Game, keep: Any, name: str) -> KeepRule:
    return checks.keep_rule(game, keep_rules.read(as_rows(keep, name), name))


def read_settings(deck: Deck, inputs: Mapping[str, Any]) -> Settings:
    """The settings among a workbook's named inputs. Raises FormulaError for one that is impossible."""
    # By the input's name: the setting that it gives, and how it is read.
    readers: dict[str, tuple[str, Callable[[Any, str], Any]]] = {
        "going": ("going", partial(cells.choice, GOINGS)),
        "mulligans": ("mulligans", partial(cells.choice, {way: way for way in MULLIGANS})),
        f"keep_{deck.game}": ("keep", partial(_read_keep, deck.rules)),
        "goal_down_to": ("down_to", cells.count),
        "hand_size": ("hand_size", cells.count),
        "first_turn_draw": ("first_turn_draw", partial(cells.choice, {"yes": True, "no": False})),
    }
    settings = Settings(candidates=tuple(inputs.get("candidates", ())), locked=tuple(inputs.get("locked", ())))
    for name, (setting, read) in readers.items():
        typed = inputs.get(name)
        for row in as_rows(typed, setting):
            for cell in row:
                cells.pass_on_error(cell, setting)
        if not cells.is_blank(typed):
            settings = replace(settings, **{setting: read(typed, setting)})
    return settings


def possible_settings(deck: Deck, inputs: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """A workbook's settings, with the usual in place of each impossible input, and a warning for each of those."""
    possible = {}
    warnings = []
    for name, typed in inputs.items():
        try:
            read_settings(deck, {name: typed})
        except FormulaError as error:
            warnings.append(f"The usual {name} was used in place of the workbook's: {error}.")
        else:
            possible[name] = typed
    settings = read_settings(deck, possible)
    if settings.keep == deck.rules.keep:  # until it is typed over, the workbook's rule stands for the usual mulligans
        settings = replace(settings, keep=None)
    return settings, warnings


def seat_of(going: Going) -> str:
    """The word that a user would type for who starts: "play", "draw" or "average"."""
    return next(word for word, seats in GOINGS.items() if seats == going)
