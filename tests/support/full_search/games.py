"""The search itself: depth first, with every order of play that could matter."""

from collections import Counter
from itertools import combinations, product

from tests.support.full_search import mana
from tests.support.full_search.bounds import may_pay, within_reach
from tests.support.full_search.plays import Plays
from tests.support.full_search.table import NOTHING, Table, plus, without
from xlhyper.odds.mana.sources import Land
from xlhyper.odds.mana.spells import Feeder, Spell

_SAGA_TURNS = 3


class GaveUp(Exception):
    """A search has looked at as many moments as it may."""


class FullSearch:
    """One game of some deals. It is asked either whether a cost can be paid, or whether some spells can be cast."""

    def __init__(self, deals, deal, drawn, patience=float("inf")):
        self._deals, self._deal, self._drawn, self._patience = deals, deal, drawn, patience
        self._roles = [card.role for card in deals.cards]
        self._cost, self._last = None, 0

    def pays(self, cost, turn):
        """Whether some line has the mana for a cost on that turn."""
        self._cost, self._last = cost, turn
        cards = [card.source for card in self._deals.cards]
        seen = [cards[number] for number in (*self._deal.hand, *self._drawn[:turn]) if number is not None]
        return may_pay(cost, list(filter(None, seen)), list(filter(None, cards))) and self._search((), [cost])

    def casts(self, wanted):
        """Whether some line casts a spell of its own for each of the wanted, which is a label and a last turn."""
        self._cost, self._last = None, max(turn for _, turn in wanted)
        seen = [*self._deal.hand, *self._deals.given]
        for label, turn in wanted:
            roles = (self._roles[number] for number in (*seen, *self._drawn[:turn]) if number is not None)
            if not any(role and role.cost and label in role.labels for role in roles):
                return False
        return self._search(tuple(sorted(wanted)), [role.cost for role in self._roles if role and role.cost])

    def _search(self, wanted, costs):
        deals, deal = self._deals, self._deal
        cards = [card.source for card in deals.cards]
        seen = {*deal.hand, *deals.given, *self._drawn[: self._last]} - {None}
        self._plays = Plays(
            cards, deals.copies, deals.given, _letters_asked(costs, [cards[number] for number in seen], cards)
        )
        met = within_reach([cards[number] for number in seen if cards[number]], list(filter(None, cards)))
        is_counted = any(cost.feeding for cost in costs) or any(map(_counts_cards, met))
        self._idle = {number for number, card in enumerate(cards) if isinstance(card, Feeder) and not is_counted}
        # A land may have to stay untapped, to be given up or to be helped by a later card.
        faces = [face for card in cards if isinstance(card, Land) for face in card.faces]
        self._lands_wait = any(face.toll and face.toll.untapped for face in faces)
        self._has_tolls = any(face.bounce or face.toll for face in faces)
        self._helpers = {number for number, card in enumerate(cards) if _helps_lands(card)}
        self._finders = {number for number, card in enumerate(cards) if card and card.searches}
        has_searches = any(card.searches for card in met)
        library = Counter(dict(enumerate(deals.copies))) - Counter(deal.hand)
        self._findable = {number for number, card in enumerate(cards) if has_searches and isinstance(card, Land)}
        self._findable |= {number for number in range(len(cards)) if "trinket" in self._plays.traits(number)}
        library = tuple(sorted(number for number in library.elements() if number in self._findable))
        self._seen = set()
        # The deal has the best spells for mana first, but a goal may want any of them kept.
        spells = deal.hand[deal.lands :] if wanted else deal.hand[deal.lands :][: deal.kept.spells]
        kept = product(combinations(deal.hand[: deal.lands], deal.kept.lands), combinations(spells, deal.kept.spells))
        hands = {plus(lands, *spells, *deals.given) for lands, spells in kept}
        return any(self._from(start, 1, wanted) for hand in hands for start in self._untapped(Table(hand, library), 1))

    def _from(self, table, turn, wanted):
        table = self._settled(table)
        if (table, turn, wanted) in self._seen:
            return False
        self._seen.add((table, turn, wanted))
        if len(self._seen) > self._patience:
            raise GaveUp
        if self._cost and turn == self._last and any(True for _ in mana.payments(self._cost, table)):
            return True
        if not (self._cost or wanted):
            return True
        if any(self._from(after, turn, left) for after, left in self._wanted_casts(table, turn, wanted)):
            return True
        if any(self._from(after, turn, wanted) for after in self._moves(table)):
            return True
        if turn == self._last or any(last == turn for _, last in wanted) or self._owes_a_land(table):
            return False
        return any(self._from(start, turn + 1, wanted) for start in self._untapped(table, turn + 1))

    def _moves(self, table):
        plays = self._plays
        for number in sorted(set(table.hand)):
            if isinstance(plays.cards[number], Land):
                yield from plays.land_drops(number, table)
        if self._owes_a_land(table) and not self._may_come_before_the_land(table):
            return
        for number in sorted(set(table.hand) - self._idle):
            if plays.is_worth_casting(number):
                yield from plays.casts(number, table)
        for permanent in set(table.in_play):
            if permanent.untapped:
                yield from mana.tappings(permanent, table, plays.asked)
        yield from plays.paid_searches(table)

    def _wanted_casts(self, table, turn, wanted):
        """Each way to cast one of the wanted spells, with those that are then left."""
        plays = self._plays
        for number in set(table.hand) if wanted else ():
            role = self._roles[number] if number < len(self._roles) else None
            if not (role and role.cost and turn >= role.first_turn):
                continue
            card = plays.cards[number]
            does_more = plays.is_worth_casting(number) and _amount(card.cost) == _amount(role.cost)
            if does_more and plays.is_barred(card, table):
                continue
            for one in {one for one in wanted if one[0] in role.labels}:
                for paid in set(mana.payments(role.cost, table._replace(hand=without(table.hand, number)))):
                    for after in plays.resolved(card, paid) if does_more else [paid]:
                        yield after, without(wanted, one)

    def _settled(self, table):
        """With each source tapped that has nothing to wait for."""
        may_be_helped = self._helpers.intersection(table.hand) or (
            self._finders.intersection(table.hand) and self._helpers.intersection(table.library)
        )
        holds_a_land = any(isinstance(self._plays.cards[number], Land) for number in table.hand)
        has_a_search = self._finders.intersection(table.hand) or any(land.printed.face.search for land in table.lands())
        has_more_drops = any(
            isinstance(card := self._plays.cards[number], Spell)
            and (card.step.drops or card.step.tapped_drops or card.step.finds)
            for number in table.hand
        )
        lands_to_come = (holds_a_land and table.drops) or has_a_search or has_more_drops
        for permanent in table.in_play:
            may_wait = permanent.printed.face and (self._lands_wait or may_be_helped)
            if permanent.untapped and not may_wait and mana.is_at_its_best(permanent, table, lands_to_come):
                (table,) = mana.tappings(permanent, table, self._plays.asked)
        return table

    def _may_come_before_the_land(self, table):
        """Whether anything could be gained by tapping or casting first."""
        cards = [self._plays.cards[number] for number in table.hand]
        faces = [face for card in cards if isinstance(card, Land) for face in card.faces]
        steps = [card.step for card in cards if isinstance(card, Spell)]
        has_a_search = any(land.printed.face.search for land in table.lands())
        return (
            has_a_search
            or any(
                face.bounce or face.toll or face.search or face.legend or (face.fetches and self._has_tolls)
                for face in faces
            )
            or any(step.finds or step.leaves or step.helps or step.gives_up == "land" for step in steps)
        )

    def _owes_a_land(self, table):
        """Whether it would be no use to end the turn without a land."""
        if "turn" not in table.drops or any(land.printed.face.fleeting for land in table.lands()):
            return False
        lands = (number for number in table.hand if isinstance(self._plays.cards[number], Land))
        return any(self._is_never_kept(number) for number in lands)

    def _is_never_kept(self, number):
        role = self._roles[number] if number < len(self._roles) else None
        faces = self._plays.cards[number].faces
        is_awkward = any(
            f.fetches or f.bounce or f.toll or f.search or f.legend or f.saga or f.fleeting or f.needs for f in faces
        )
        return not (is_awkward or (role and role.cost))

    def _untapped(self, table, turn):
        """Each way in which a turn can begin."""
        kept = [
            each
            for each in table.in_play
            if not (each.printed.face and each.printed.face.needs) or table.counts(each.printed.face.needs)
        ]
        in_play = plus(
            [each._replace(untapped=True, is_new=False, turns=each.turns + bool(each.turns)) for each in kept]
        )
        drops = plus(["turn"], *["extra"] * sum(each.printed.drops for each in in_play))
        table = table._replace(in_play=in_play, pool=(), drops=drops, has_dropped=False, turn=turn)
        tables = [self._with_a_card(table, self._drawn[turn - 1])]
        for saga in in_play:
            if saga.turns == _SAGA_TURNS:
                tables = [end for each in tables for end in self._plays.saga_ends(saga, each)]
        return tables

    def _with_a_card(self, table, number):
        """A card that has been searched out is drawn as a blank."""
        if number in self._findable:
            if number not in table.library:
                return table
            table = self._plays.take(number, table)
        return (
            table
            if number is None or not (self._plays.cards[number] or self._roles[number])
            else table._replace(hand=plus(table.hand, number))
        )


def _amount(cost):
    return cost.generic, Counter(cost.symbols)


def _helps_lands(card):
    if isinstance(card, Land):
        return any(face.spreads or (face.helps and face.helps.colors) for face in card.faces)
    return bool(card and card.step.helps and card.step.helps.colors)


def _counts_cards(card):
    needs = isinstance(card, Land) and any(face.needs for face in card.faces)
    return needs or any(way.among or way.each for way in card.ways)


def _letters_asked(costs, seen, cards):
    """Those of these costs, of the spells that the game sees, and of any filter or search."""
    spells = [card for card in seen if isinstance(card, Spell)]
    costs = [
        *costs,
        *(spell.cost for spell in spells),
        *(spell.step.leaves.cost for spell in spells if spell.step.leaves),
    ]
    costs += [way.price for card in cards if card for way in card.ways if way.price]
    costs += [face.search.cost for card in cards if isinstance(card, Land) for face in card.faces if face.search]
    return NOTHING.union(*(symbol for cost in costs for symbol in cost.symbols))
