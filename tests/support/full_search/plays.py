"""Playing lands and casting spells."""

from itertools import combinations

from tests.support.full_search import mana
from tests.support.full_search.table import NOTHING, Permanent, plus, printed_land, printed_spell, without
from xlhyper.odds.mana.costs import COLOR_NAMES, Cost
from xlhyper.odds.mana.sources import Find, Land
from xlhyper.odds.mana.spells import Feeder, PlainCard, Spell
from xlhyper.odds.mana.ways import Way

_PLENTY = 8  # copies of a land, which then never runs out


class Plays:
    """The moves of one deck. A card is known by its number in `cards`, to which abilities and found lands are added."""

    def __init__(self, cards, copies, commanders, asked):
        self.cards = list(cards)
        self._copies = copies
        self._commanders = commanders
        self.asked = asked
        """The letters that matter."""

    def number_of(self, card):
        if card not in self.cards:
            self.cards.append(card)
        return self.cards.index(card)

    def traits(self, number):
        card = self.cards[number]
        return card.cost.traits if isinstance(card, Spell) and number not in self._commanders else NOTHING

    def _in_hand(self, kinds, table):
        return {number for number in table.hand if any(kind <= self.traits(number) for kind in kinds)}

    def take(self, number, table):
        """The table once a card has left the library."""
        is_plentiful = isinstance(self.cards[number], Land) and self._copies[number] >= _PLENTY
        return table if is_plentiful else table._replace(library=without(table.library, number))

    # Lands

    def land_drops(self, number, table):
        rest = table._replace(hand=without(table.hand, number))
        for drop in set(table.drops) - ({"extra"} if "turn" in table.drops else set()):
            dropping = rest._replace(drops=without(table.drops, drop), has_dropped=True)
            fleeting = [each for each in table.lands() if each.printed.face.fleeting]
            for end in self._enter(self.cards[number], dropping, drop == "tapped"):
                for land in fleeting:
                    end = end.changed(land) if land in end.in_play else end
                yield end

    def _enter(self, card, table, tapped):
        for face in card.faces:
            is_tapped = tapped or self._enters_tapped(face, table)
            if face.fetches:
                used = table._replace(graveyard=plus(table.graveyard, "fetchland"))
                yield from (end for end, _ in self._found(Find(face.mana, is_tapped, fetches=face.fetches), used))
                continue
            printed = printed_land(card, face)
            helps = (each.printed.helps for each in table.in_play if each.printed.helps)
            is_tapped = is_tapped and not any(given.sort in printed.signs and not given.colors for given in helps)
            land = Permanent(printed, not is_tapped, any(way.new for way in face.ways), turns=int(face.saga))
            yield from self._tolls_paid(land, _with_a_legend(land, table))

    def _enters_tapped(self, face, table):
        lands = len(table.lands())
        held = [self.cards[number] for number in table.hand if isinstance(self.cards[number], Land)]
        return bool(
            face.tapped
            or (face.fast is not None and lands > face.fast)
            or lands < face.slow
            or 0 < face.early < table.turn
            or (face.check and table.counts(face.check) < face.checks)
            or table.counts({"basic"}) < face.battle
            or (face.reveal and not any(side.types & face.reveal for card in held for side in card.faces))
            or (face.shows and not self._in_hand(face.shows, table))
        )

    def _tolls_paid(self, land, table):
        face = land.printed.face
        toll = face.toll
        if not toll:
            yield from self._lands_given_up(land, 1, NOTHING, False, table) if face.bounce else [table]
            return
        hands = (
            [without(table.hand, card) for card in self._in_hand(toll.exiles, table)] if toll.exiles else [table.hand]
        )
        for hand in hands:
            for paid in mana.payments(Cost(toll.mana), table._replace(hand=hand), is_a_spell=False):
                yield from self._lands_given_up(land, toll.lands, toll.types, toll.untapped, paid)

    def _lands_given_up(self, new, count, types, untapped, table):
        bounces = new.printed.face.bounce
        lands = [each for each in without(table.lands(), new) if each.printed.signs & types or not types]
        lands = [
            each for each in lands if (each.untapped or not untapped) and not (bounces and each.printed.face.bounce)
        ]
        for leaving in set(combinations(lands, count)):
            end = table
            for land in leaving:
                end = end.changed(land)
                end = end._replace(hand=plus(end.hand, self.number_of(land.printed.card))) if bounces else end
            yield end

    def _found(self, find, table, before=None):
        """Each table that a search can leave, with the land that it found."""
        if find.fetches:
            numbers = [number for number in set(table.library) if _finds(find, self.cards[number])]
            taken = [(self.take(number, table), self.cards[number]) for number in numbers]
        else:
            taken = [(table, find.land)]
        for each, card in taken:
            if find.alike and not (before and card.faces[0].types & before.faces[0].types):
                continue
            if find.to_hand:
                yield each._replace(hand=plus(each.hand, self.number_of(card))), card
            else:
                yield from ((end, card) for end in self._enter(card, each, find.tapped))

    def _searched(self, finds, table):
        ends = {(table, None)}
        for find in finds:
            ends = {end for each, before in ends for end in list(self._found(find, each, before)) or [(each, None)]}
        return {end for end, _ in ends}

    def paid_searches(self, table):
        """Those of lands in play, and of lands in the hand."""
        for land in set(table.lands()):
            search = land.printed.face.search
            if search and land.untapped and not search.from_hand:
                for paid in mana.payments(search.cost, table.changed(land), is_a_spell=False):
                    yield from self._searched(search.finds, paid)
        for number in set(table.hand):
            search = isinstance(self.cards[number], Land) and self.cards[number].faces[0].search
            if search and search.from_hand:
                for paid in mana.payments(search.cost, table._replace(hand=without(table.hand, number))):
                    yield from self._searched(search.finds, paid)

    def saga_ends(self, saga, table):
        """It is tapped first, finds a trinket if it likes, and is gone."""
        table = table.changed(saga)._replace(pool=plus(table.pool, *mana.as_mana(saga.printed.face.mana, self.asked)))
        yield table
        for number in set(table.library):
            if "trinket" in self.traits(number) and self.is_worth_casting(number):
                yield from self.resolved(self.cards[number], self.take(number, table))

    # Spells

    def is_worth_casting(self, number):
        card = self.cards[number]
        return isinstance(card, Feeder) or (isinstance(card, Spell) and not isinstance(card, PlainCard))

    def is_barred(self, spell, table):
        holds_a_land = any(isinstance(self.cards[other], Land) for other in table.hand)
        return (spell.step.landless and holds_a_land) or (spell.step.enchants and not table.shows(spell.step.enchants))

    def casts(self, number, table):
        spell = self.cards[number]
        if self.is_barred(spell, table):
            return
        for paid in set(mana.payments(spell.cost, table._replace(hand=without(table.hand, number)))):
            yield from self.resolved(spell, paid)

    def resolved(self, spell, table):
        step = spell.step
        drops = plus(table.drops, *["extra"] * step.drops, *["tapped"] * step.tapped_drops)
        table = table._replace(
            drops=drops, graveyard=plus(table.graveyard, *spell.cost.traits & {"instant", "sorcery"})
        )
        if step.leaves:
            table = table._replace(hand=plus(table.hand, self.number_of(step.leaves)))
        if step.now and not step.later:
            table = table._replace(pool=plus(table.pool, *mana.as_mana(step.now, self.asked)))
        for reserve in step.reserves:
            if reserve.once:
                treasure = printed_spell((reserve.ways[0]._replace(uses=1),), NOTHING)
                table = table._replace(in_play=plus(table.in_play, Permanent(treasure, not step.waits)))
        for end in self._with_its_permanent(spell, table):
            yield from self._searched(step.finds, end)

    def _with_its_permanent(self, spell, table):
        step = spell.step
        is_gone = step.finds or step.leaves or (step.now and not step.later) or any(each.once for each in step.reserves)
        signs = NOTHING if is_gone or spell.cost.traits & {"instant", "sorcery"} else spell.cost.traits
        discount = next((each.ways[0] for each in step.reserves if each.is_discount), None)
        lasting = [each.ways for each in step.reserves if not (each.once or each.is_discount)]
        ways = tuple(way for way in lasting[0] if way.mana) if lasting else (Way(step.later),) if step.later else ()
        is_untapped = not step.waits if lasting else bool(step.now) or not ways
        for own_ways, each in self._choices(ways, step.gives_up, table):
            if own_ways or signs or step.helps or discount or step.later_drops:
                printed = printed_spell(own_ways, signs, None, None, step.helps, discount, step.later_drops)
                each = _with_a_legend(Permanent(printed, is_untapped), each)
            yield each

    def _choices(self, ways, gives_up, table):
        """Its ways, and the table, for each color that it could name or card that it could take."""
        if any(way.chosen for way in ways):
            for color in "WUBRG":
                named = (
                    way._replace(mana=tuple(c & {color, "S"} for c in way.mana)) if way.chosen else way for way in ways
                )
                yield tuple(named), table
        elif not gives_up:
            yield ways, table
        for number in set(table.hand) if gives_up else ():
            rest, traits = table._replace(hand=without(table.hand, number)), self.traits(number)
            colors = frozenset(letter for letter, color in COLOR_NAMES.items() if color in traits)
            if gives_up == "land" and isinstance(self.cards[number], Land):
                yield ways, rest
            elif gives_up == "card" and colors and "artifact" not in traits:
                yield (Way((colors,)),), rest


def _with_a_legend(new, table):
    """The table with a new permanent, and without an older copy of it, if it is a legend."""
    name = {sign for sign in new.printed.signs if sign.startswith("legend ")}
    return table._replace(in_play=plus([each for each in table.in_play if not each.printed.signs & name], new))


def _finds(find, card):
    if not isinstance(card, Land) or card.is_a_spell or any(face.fetches for face in card.faces):
        return False
    face, sought = card.faces[0], find.fetches
    has_one_type = not face.spreads and len({side.types for side in card.faces if side.types}) == 1
    signs = face.sorts | (face.types if has_one_type else NOTHING) | ({"basic"} if face.basic else NOTHING)
    is_sought = (face.basic or not sought.basic) and (signs & sought.signs or not sought.signs)
    is_sought = is_sought and not (sought.untapped and (face.tapped or face.battle or face.check or face.slow))
    return bool(is_sought) and card.colors & set("WUBRG") <= NOTHING.union(*find.mana)
