"""The choices other than the land drop: which card to find, to take, to give up or to return."""

from collections.abc import Iterator

from xlhyper.odds.mana.player.aims import Aim, Style
from xlhyper.odds.mana.player.choices.forecasts import Forecast, ThisTurn, brings_a_color, pays_for, saving_for
from xlhyper.odds.mana.player.choices.outlooks import Lacks, held
from xlhyper.odds.mana.player.choices.spell_order import SpellOrder
from xlhyper.odds.mana.player.games import (
    EVERY_GAME,
    Games,
    Preference,
    all_or_none,
    at_least,
    avoiding,
    but,
    choose,
    in_any,
)
from xlhyper.odds.mana.player.rules.boards import LandInPlay, ManaBoard
from xlhyper.odds.mana.player.rules.kinds import CardKind, Cards, LandKind, LandPlay, SpellKind
from xlhyper.odds.mana.player.rules.pools import Letters
from xlhyper.odds.mana.player.rules.positions import Position
from xlhyper.odds.mana.sources import Toll
from xlhyper.odds.mana.spells import Reserve


def lands_to_find(
    options: dict[LandPlay, Games], position: Position, aim: Aim, lacks: Lacks, style: Style
) -> dict[LandPlay, Games]:
    """The land that each game's search takes."""
    due = [want for want in lacks.wants if want.turn == position.turn]
    soon = [want for want in lacks.wants if want.turn == position.turn + 1]
    now = ThisTurn(position)

    def preferences() -> Iterator[Preference[LandPlay]]:
        yield lambda play: aim.lacks(play.land, position.turn)
        yield now.where(brings_a_color(due, now.pool()))
        yield lacks.wanted_color
        if soon:  # a land in hand may have the color, but come too late
            in_play = Forecast(position.board, saving_for(soon))
            color = in_play.where(brings_a_color(soon, in_play.pool()))
            yield lambda play: 0 if play.to_hand else color(play)
        if style.colors_first:
            yield lacks.color_for_spells
        if position.view.most_from_a_land > 1:
            if style.gambles:
                yield lacks.new_sort
            yield lacks.two_mana
            yield lacks.new_sort
        yield lacks.color_for_spells
        yield now.untapped
        yield lacks.new_color

    return choose(options, preferences())


def cards_to_take(options: Cards, position: Position, aim: Aim, lacks: Lacks) -> Cards:
    """The card that each game takes, of those that its card draw has looked at."""
    due = [want for want in lacks.wants if want.turn == position.turn]

    def as_a_land(preference: Preference[LandPlay]) -> Preference[CardKind]:
        return lambda kind: in_any(map(preference, kind.plays)) if isinstance(kind, LandKind) else 0

    def finds_what_it_lacks(kind: CardKind) -> Games:
        """The games that lack a land which this card finds. Expedition Map stands in for that land."""
        if not isinstance(kind, SpellKind):
            return 0
        plays = [play for find in (kind.leaves or kind).step.finds for play in position.view.finds[find]]
        return in_any([aim.lacks(play.land, position.turn) for play in plays])

    def preferences() -> Iterator[Preference[CardKind]]:
        if due:
            can_drop = [want.without(position.has_dropped) for want in due]
            yield as_a_land(ThisTurn(position).where(pays_for(can_drop, position.board)))
        holds_a_land = position.holds_a_land()
        yield lambda kind: aim.lacks(kind, position.turn) & holds_a_land
        yield lambda kind: finds_what_it_lacks(kind) & holds_a_land
        yield as_a_land(lacks.wanted_color)
        yield lambda kind: lacks.short_of_lands if isinstance(kind, LandKind) else 0
        yield lambda kind: aim.lacks(kind, position.turn)

    return choose({kind: options[kind] for kind in sorted(options, key=_best_to_take_first)}, preferences())


def _best_to_take_first(kind: CardKind) -> tuple[int, ...]:
    """A sort key: ramp, card draw, other spells, and then lands, with the untapped and the colorful first."""
    if isinstance(kind, LandKind):
        return 2, not kind.most, kind.is_slow, -kind.most, -kind.letters.bit_count()
    if isinstance(kind, SpellKind):
        return 0, kind.step.takes > 0, kind.price.mana
    return (1,)


def spells_to_bottom(position: Position, games: Games, aim: Aim) -> Cards:
    """The spell that each of these games puts on the bottom: one that does nothing for mana, or else the dearest."""
    kinds = dict.fromkeys(reversed(position.view.kind_of_row))
    spells = [kind for kind in kinds if kind.copies and not isinstance(kind, LandKind)]
    options = {spell: position.holds(spell) & games for spell in spells}
    return choose(options, aim.to_bottom(position))


def lands_to_discard(position: Position, games: Games, aim: Aim, lacks: Lacks) -> dict[LandKind, Games]:
    """The land that each of these games gives up, to a mulligan or to Mox Diamond."""
    wanted_colors = in_any([price.colors for price in position.view.wanted])

    def adds_one_mana(land: LandKind) -> Games:
        if land.most < 2:
            return EVERY_GAME
        is_one_of_a_set = any(tap.beside for play in land.plays for tap in play.side.taps if len(tap.mana) > 1)
        return at_least(position.hand[land], 2) if is_one_of_a_set else 0

    def preferences() -> Iterator[Preference[LandKind]]:
        if not position.turn:
            yield from aim.to_bottom(position)
        yield lambda land: all_or_none(not land.letters)
        yield adds_one_mana
        yield avoiding(lambda land: lacks.would_miss(land) if land.is_settled else lacks.wanted_among(land.letters))
        yield lambda land: all_or_none(land.is_settled or not land.letters & wanted_colors)
        yield avoiding(lacks.only_source)

    worst_first = sorted(position.view.lands, key=lambda land: (land.most, not land.is_slow, land.letters.bit_count()))
    return choose({land: position.holds(land) & games for land in worst_first}, preferences())


def cards_for_a_mox(options: Cards, position: Position, aim: Aim) -> Cards:
    """The card that each game gives to Chrome Mox, which then makes its colors."""
    for_wants = brings_a_color(aim.wants(position), position.pool)
    for_spells = brings_a_color(held(position.view.spells, position), position.pool)
    preferences: list[Preference[CardKind]] = [
        avoiding(lambda kind: aim.needs(kind, position)),
        lambda kind: for_wants.passes(position.pool, (kind.for_a_mox,)),
        lambda kind: all_or_none(not isinstance(kind, SpellKind)),
        lambda kind: for_spells.passes(position.pool, (kind.for_a_mox,)),
    ]
    return choose(options, preferences)


def spells_to_discard(position: Position, games: Games, aim: Aim, lacks: Lacks) -> Cards:
    """The spell that each of these games discards. A game that would rather give up a land is left out."""
    kinds = dict.fromkeys(reversed(position.view.kind_of_row))
    spells = [kind for kind in kinds if kind.copies and not isinstance(kind, LandKind)]
    holds_a_land = position.holds_a_land()
    has_a_spare_land = but(holds_a_land, lacks.short_of_lands)
    options = {}
    for spell in spells:
        keeping = aim.needs(spell, position) & holds_a_land
        if isinstance(spell, SpellKind):  # ramp and card draw are worth more than a spare land
            keeping |= has_a_spare_land
        options[spell] = but(position.holds(spell) & games, keeping)
    return choose(options, [avoiding(lambda spell: aim.needs(spell, position))])


def colors_to_name(options: dict[Reserve, Games], position: Position, aim: Aim, lacks: Lacks) -> dict[Reserve, Games]:
    """The source that each game gets by naming a color: one that it lacks altogether, or else lacks in play."""
    pool = Forecast(position.board, ()).pool()
    in_play = brings_a_color(lacks.wants, pool)
    for_spells = brings_a_color(held(position.view.spells, position), pool)

    def letters(reserve: Reserve) -> Letters:
        return in_any([one_mana for tap in position.view.taps(reserve.ways) for one_mana in tap.mana])

    preferences: list[Preference[Reserve]] = [
        lambda reserve: lacks.wanted_among(letters(reserve)),
        lambda reserve: in_play.passes(pool, (letters(reserve),)),
        lambda reserve: for_spells.passes(pool, (letters(reserve),)),
        lambda reserve: all_or_none(any(price.colors & letters(reserve) for price in position.view.wanted)),
    ]

    def sources(reserve: Reserve) -> int:
        colors = but(letters(reserve), position.view.alphabet.every_generic)
        return sum(land.copies for land in position.view.lands if land.letters & colors)

    return choose({reserve: options[reserve] for reserve in sorted(options, key=sources)}, preferences)


def trinkets_to_find(
    options: dict[SpellKind, Games], position: Position, aim: Aim, order: SpellOrder
) -> dict[SpellKind, Games]:
    """The artifact that each game's Saga finds: one that works at once, and then one with a color that it lacks."""
    board = position.board
    pool = ThisTurn(position).pool()
    missing = brings_a_color(aim.wants(position), pool)

    def works(spell: SpellKind) -> Games:
        if spell.tapper and spell.tapper.at_times:
            return in_any([board.allows(option, spell.signs) for option, _ in spell.tapper.at_times])
        return all_or_none(order.at_once[spell] or order.letters[spell])

    return choose(options, [works, lambda spell: missing.passes(pool, (order.letters[spell],))])


def lands_to_give_up(board: ManaBoard, toll: Toll, games: Games) -> dict[LandInPlay, Games]:
    """The land that each of these games gives for a toll: the least mana, untapped, the fewest colors."""

    def worth(in_play: LandInPlay) -> tuple[int, ...]:
        land, side = in_play
        return side.most, not side.terms.saga, bool(side.tapper), land.is_slow, side.letters.bit_count()

    lands = board.lands_for(toll)
    return choose({land: lands[land][0] & games for land in sorted(lands, key=worth)})
