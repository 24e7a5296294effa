"""One line of play for every game of a batch, by counting mana and colors.

Each turn it plays a land, casts what gives back its mana at once, and sees which costs it could pay. Then it casts
other ramp, and card draw much as the plain player does. Mana that is used once is kept for the costs that are asked.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from xlhyper.odds.games import Game
from xlhyper.odds.mana.costs import FIVE_COLORS, Colors, Cost
from xlhyper.odds.mana.library import Question
from xlhyper.odds.mana.sampling.card_draw import ENOUGH_LANDS, ENOUGH_SOURCES
from xlhyper.odds.mana.sampling.deals import Pile
from xlhyper.odds.mana.sampling.rough.batches import Batch, Cards, cards_in, either
from xlhyper.odds.mana.sampling.rough.counts import Count, at_least, but, fewer, more, plus
from xlhyper.odds.mana.sampling.rough.sources import ByColors, RoughLand, Sources, any_of
from xlhyper.odds.mana.sampling.shuffles import EVERY_GAME, Digits
from xlhyper.odds.mana.sources import NO_COLORS, Face, Find, Land, Mana, Way
from xlhyper.odds.mana.spells import Spell, Step

_Lands = list[tuple[RoughLand, int]]  # one card, by the games that have each

_DEEPEST = 22  # cards of the library that card draw is followed through
_MOST_ALIKE = 3  # copies of a spell in one turn, and card draw in all


class RoughDeck:
    """A pile's cards, as the rough player takes them. Abilities that spells leave behind have further rows."""

    def __init__(self, pile: Pile, game: Game, on_the_play: bool) -> None:
        self.slots, self.hand_size, self.drawless = pile.slots, game.hand_size, game.drawless(on_the_play)
        self.library = [card for _, card in pile.rows if isinstance(card, Land)]
        self.lands = [RoughLand.of(land.faces, self.library) for land in self.library]
        self.colors = NO_COLORS.union(*(land.colors for land in self.library)) & set(FIVE_COLORS)
        spells = {row: card for row, (_, card) in enumerate(pile.rows) if isinstance(card, Spell)}
        spells |= {-1 - row: spell.step.leaves for row, spell in spells.items() if spell.step.leaves}
        self.steps = {row: spell.step for row, spell in spells.items() if spell.ramps or spell.draws}
        self.costs = {row: spells[row].cost for row in self.steps}
        self.draws = [row for row, step in self.steps.items() if step.takes]
        self.colors_of_draws = NO_COLORS.union(*(symbol for row in self.draws for symbol in self.costs[row].symbols))
        self.ramping_draws = [row for row in self.draws if spells[row].ramps]
        ramp = [row for row, step in self.steps.items() if not step.takes]
        self.rituals = [row for row in ramp if self.steps[row].now and not self.steps[row].later]
        self.free = [
            row for row in ramp if row not in self.rituals and _at_once(self.steps[row]) >= self.costs[row].mana
        ]
        others = (row for row in ramp if row not in (*self.rituals, *self.free))
        self.ramp = sorted(others, key=lambda row: (row < 0, -spells[row].gives / max(1, self.costs[row].mana)))
        self.most_lands = sum(row < len(self.lands) for row in self.slots)
        finds = {find for step in self.steps.values() for find in step.finds}
        self.found = {find: RoughLand.of(self._found_by(find), self.library) for find in finds}

    def _found_by(self, find: Find) -> list[Face]:
        return [Face(find.mana, fetches=find.fetches)] if find.fetches else list(find.land.faces)

    def play(self, batch: Batch, questions: Collection[Question]) -> dict[Question, int]:
        """The games that pay each."""
        games = _RoughGames(self, batch, [cost for cost, _ in questions])
        won: dict[Question, int] = {}
        for turn in range(1, max(turn for _, turn in questions) + 1):
            costs = [cost for cost, due in questions if due == turn]
            won.update(zip(((cost, turn) for cost in costs), games.play(costs)))
        return won


def _at_once(step: Step) -> int:
    """The mana that a spell may give back on its own turn."""
    reserves = 0 if step.waits else sum(len(reserve.at_most) for reserve in step.reserves)
    return len(step.now) + reserves + step.drops


class _RoughGames:
    """A batch, while it is played."""

    def __init__(self, deck: RoughDeck, batch: Batch, costs: list[Cost]) -> None:
        self._deck, self._batch = deck, batch
        self._sources = Sources([*costs, *deck.costs.values()])
        self._held: dict[int, Count] = defaultdict(list)  # spells
        self._seen: dict[tuple[Face, Way], int] = defaultdict(int)  # lands, by how they could be tapped at once
        self._by_color: dict[str, Count] = {color: [] for color in deck.colors if deck.draws}  # lands seen
        self._waiting: list[_Lands] = []  # for the next turn
        self._bounces: _Lands = []
        self._is_stuck = 0  # with one land, which has just come and is tapped
        self._next = [EVERY_GAME]  # the games, by the place in the library of their next card
        self._lands: Count = []  # in hand
        self._quick: Count = []  # those of them that may enter untapped
        self._lasting: Count = []  # mana besides that of lands
        self._treasures: Count = []
        self._left: Count = []  # of this turn's mana
        self._gained: Count = []  # by spells, this turn
        self._paid: Count = []  # for those
        self._turn = self._more_drops = self._dropped = 0
        for place in range(deck.hand_size):
            self._take(cards_in(batch.slot(place), deck.slots, EVERY_GAME))
        self._lands, self._is_stuck = [have & may for have, may in zip(self._lands, batch.lands_kept)], 0

    def _look(self, games: int) -> Digits:
        """The slot of the next card, which those games then pass."""
        slot: Digits = ()
        after = [*self._next, 0]
        for place, here in enumerate(self._next):
            if here := here & games:
                top = self._batch.slot(self._deck.hand_size + place)
                slot = either(slot, top, here) if slot else top
                if place < _DEEPEST or here == EVERY_GAME:
                    after[place], after[place + 1] = after[place] ^ here, after[place + 1] | here
        self._next = after if after[-1] else after[:-1]
        return slot

    def _take(self, cards: Cards, late: int = 0) -> None:
        """In the `late` games, a land comes after the turn's drop."""
        deck = self._deck
        for row in cards.keys() & deck.steps.keys():
            self._held[row] = more(self._held[row], cards[row], 1, _MOST_ALIKE)
        lands = {row: games for row, games in cards.items() if row < len(deck.lands)}
        for color, count in self._by_color.items():
            making = any_of(games for row, games in lands.items() if color in deck.library[row].colors)
            self._by_color[color] = more(count, making, 1, ENOUGH_SOURCES)
        self._to_hand([(deck.lands[row], games) for row, games in lands.items()], late)

    def _to_hand(self, lands: _Lands, late: int) -> None:
        self._bounces += [(land, games) for land, games in lands if land.bounce]
        lands = [(land, games) for land, games in lands if land.amount and not land.bounce]
        if waiting := [(land, each) for land, games in lands if (each := games & late)]:
            self._waiting.append(waiting)
            lands = [(land, each) for land, games in lands if (each := but(games, late))]
        came, untapped = any_of(games for _, games in lands), self._count(lands)
        self._is_stuck = but(self._is_stuck, came) | but(came, untapped | at_least(self._lands, 1))
        self._lands = more(self._lands, came)
        self._quick = more(self._quick, any_of(games for land, games in lands if land.at_once))
        for land, games in lands:
            for way in land.at_once:
                self._seen[way] |= games

    def _count(self, lands: _Lands, *, is_tapped: bool = False) -> int:
        """Their colors and signs. Gives the games in which the land could be tapped for mana now."""
        sources, untapped = self._sources, 0
        later: dict[Mana, int] = defaultdict(int)
        now = []
        for land, games in lands:
            for sign in land.signs:
                sources.signs[sign] |= games
            is_plain = not land.ways and (land.amount == 1 or land.bounce)
            if is_plain:
                later[land.mana] |= games
            else:
                sources.add_changing(land.ways or (Way(land.mana),), 1, games)
            for entry, way in () if is_tapped else land.at_once:
                untapped |= (quick := games & sources.untapped(entry))
                now += [(way.mana[0], quick)] * is_plain
        sources.later = sources.with_all(sources.later, later)
        sources.now = sources.with_one(sources.now, now) if self._turn else sources.later
        return untapped

    def _untapped(self) -> list[tuple[Way, int]]:
        """The games with a land that could enter untapped, for each way to tap it."""
        entries = {entry: self._sources.untapped(entry) for entry, _ in self._seen}
        return [(way, games & entries[entry]) for (entry, way), games in self._seen.items()]

    def _drop(self, games: int, *, is_tapped: bool = False) -> int:
        """Those of the games that can, play a land. Gives the ones in which it is untapped."""
        sources = self._sources
        if not (games := but(games & at_least(self._lands, 1), at_least(sources.played, self._deck.most_lands))):
            return 0
        untapped = 0 if is_tapped else but(games & at_least(self._quick, 1), self._is_stuck)
        untapped &= untapped and any_of(each for _, each in self._untapped())
        sources.played, self._lands = more(sources.played, games), fewer(self._lands, games)
        self._quick = [quick & lands for quick, lands in zip(fewer(self._quick, untapped), self._lands)]
        self._left, self._gained = more(self._left, untapped), more(self._gained, untapped)
        self._dropped |= games
        return untapped

    def _begin_turn(self) -> None:
        deck, sources = self._deck, self._sources
        # A bounce land is played tapped once there is another, and is then as good as two lands.
        for land, games in self._bounces if self._turn > 1 else ():
            self._count([(land, games := games & at_least(sources.played, 1))], is_tapped=True)
            sources.played = more(sources.played, but(games, self._dropped))
            self._lands = more(more(self._lands, games), games & self._dropped)
            self._quick, self._dropped = more(self._quick, games), self._dropped | games
            self._is_stuck = but(self._is_stuck, games)
        self._bounces = [] if self._turn > 1 else self._bounces
        self._turn, self._dropped, sources.now = self._turn + 1, 0, sources.later
        waiting, self._waiting = self._waiting, []
        for lands in waiting:
            self._to_hand(lands, 0)
        if self._turn > deck.drawless:
            self._take(cards_in(self._look(EVERY_GAME), deck.slots, EVERY_GAME))
        self._left = plus(sources.played, self._lasting)

    def play(self, costs: list[Cost]) -> list[int]:
        """The next turn. Gives the games that pay each cost."""
        deck, sources = self._deck, self._sources
        self._begin_turn()
        last_lands = self._untapped()
        untapped = self._drop(EVERY_GAME)
        self._drop(self._more_drops)
        sources.look_again()
        mana = self._left
        self._left, self._gained, self._paid = plus(mana, sources.extra()), [], []
        self._cast_all(deck.free)
        mana = plus(plus(mana, self._gained), self._treasures)
        for games in self._paid:
            mana = fewer(mana, games)
        mana, colors = self._with_rituals(mana)
        won = []
        for cost in costs:
            enough = plus(mana, sources.extra(cost))
            games = at_least(enough, cost.mana)
            if not cost.generic and cost.symbols:  # so the last land must be of a color that it needs
                wanted = NO_COLORS.union(*cost.symbols)
                ways = ((way, each) for way, each in last_lands if way.mana[0] & wanted and way.suits(cost.traits))
                helps = any_of(each & sources.is_open(way) for way, each in ways) | sources.spreading(wanted)
                games = but(games, but(untapped, helps | at_least(enough, cost.mana + 1)))
            won.append(games & sources.have_colors(colors, cost))
        won = self._with_what_is_left(won, costs, self._cast_all(deck.ramp), NO_COLORS)
        # A land that would enter tapped is played in its place, if that mana was not needed.
        has_slow = any_of(but(lands, at_least(self._quick, place + 1)) for place, lands in enumerate(self._lands))
        swapped = untapped & has_slow & at_least(self._left, 1)
        self._left, self._quick = fewer(self._left, swapped), more(self._quick, swapped)
        return self._with_what_is_left(won, costs, self._draw_cards(), deck.colors_of_draws)

    def _with_what_is_left(self, won: list[int], costs: list[Cost], games: int, spent: Colors) -> list[int]:
        sources = self._sources
        enough = (games & at_least(self._left, cost.mana) for cost in costs)
        return [
            had | (each and each & sources.have_colors(sources.now, cost, spent))
            for had, each, cost in zip(won, enough, costs)
        ]

    def _with_rituals(self, mana: Count) -> tuple[Count, ByColors]:
        sources, colors = self._sources, self._sources.now
        for row in self._deck.rituals:
            cost, made = self._deck.costs[row], self._deck.steps[row].now
            for games in self._held[row] if len(made) >= cost.mana else ():
                games &= at_least(plus(mana, sources.extra(cost)), cost.mana) & sources.have_colors(colors, cost)
                mana, colors = more(mana, games, len(made) - cost.mana), sources.with_all(colors, {made: games})
        return mana, colors

    def _payable(self, row: int, times: int = 1) -> int:
        cost = self._deck.costs[row]
        games = at_least(self._held[row], 1) & at_least(self._left, cost.mana)
        return games and games & self._sources.have_colors(
            self._sources.now, cost, NO_COLORS.union(*cost.symbols * (times > 1))
        )

    def _cast_all(self, rows: list[int]) -> int:
        """Gives the games that cast any."""
        busy = 0
        for row in rows:
            for times in range(1, _MOST_ALIKE + 1):
                if not (games := self._cast(row, self._payable(row, times))):
                    break
                busy |= games
        return busy

    def _cast(self, row: int, games: int) -> int:
        step, price, sources = self._deck.steps[row], self._deck.costs[row].mana, self._sources
        if step.gives_up == "land":
            games &= at_least(self._lands, 1) | self._dropped & at_least(sources.played, 2)
            self._lands = fewer(self._lands, games)
        elif step.drops or step.tapped_drops:
            games &= at_least(self._lands, 1) | EVERY_GAME * bool(step.takes)
        if not games:
            return 0
        self._held[row], self._left = fewer(self._held[row], games), fewer(self._left, games, price)
        if step.leaves:
            self._held[-1 - row] = more(self._held[-1 - row], games)
        now, later = step.now, step.later
        for reserve in step.reserves:
            if reserve.once:
                self._treasures = more(self._treasures, games, len(reserve.at_most))
                sources.later = sources.with_all(sources.later, {reserve.at_most: games})
                sources.now = sources.with_all(sources.now, {reserve.at_most: games})
                continue
            counted = 0 if reserve.is_discount else max(len(way.mana) for way in reserve.ways if not way.only_for)
            sources.add_changing(reserve.ways, counted, games)
            later += (NO_COLORS,) * counted
            now += (NO_COLORS,) * counted * (not step.waits)
        self._left, self._lasting = more(self._left, games, len(now)), more(self._lasting, games, len(later))
        sources.now, sources.later = (
            sources.with_all(sources.now, {now: games}),
            sources.with_all(sources.later, {later: games}),
        )
        if row in self._deck.free:
            self._gained = more(self._gained, games, len(now))
            self._paid = more(self._paid, games, price)
        self._more_drops |= games * bool(step.later_drops)
        for _ in range(step.drops + step.tapped_drops):
            self._drop(games, is_tapped=not step.drops)
        for find in step.finds:
            found = [(self._deck.found[find], games)]
            if find.to_hand:
                self._to_hand(found, self._too_late(0))
                self._drop(but(games, self._dropped))
            else:
                self._left = more(self._left, self._count(found, is_tapped=find.tapped))
                sources.played = more(sources.played, games)
        return games

    def _too_late(self, price: int) -> int:
        """The games in which a spell needs the mana of this turn's land, so a land that it brings must wait."""
        return but(self._dropped, at_least(self._left, price + 1))

    def _draw_cards(self) -> int:
        """Gives the games that cast any."""
        deck, busy = self._deck, 0
        for times in range(1, _MOST_ALIKE + 1 if deck.draws else 0):
            lands = plus(self._lands, [any_of(games for _, games in each) for each in (*self._waiting, self._bounces)])
            content = at_least(lands, ENOUGH_LANDS)
            for count in self._by_color.values():
                content &= at_least(count, ENOUGH_SOURCES)
            drawing = 0
            for row in deck.draws:
                if games := but(self._payable(row, times), drawing | content * (row not in deck.ramping_draws)):
                    for cards in self._drawn(deck.steps[row], games):
                        self._take(cards, self._too_late(deck.costs[row].mana))
                    drawing |= self._cast(row, games)
            if not drawing:
                break
            self._drop(but(drawing, self._dropped))
            self._cast_all(deck.free + deck.ramp)
            busy |= drawing
        return busy

    def _drawn(self, step: Step, games: int) -> Iterator[Cards]:
        deck = self._deck
        slots = [self._look(games) for _ in range(step.looks)]
        best, best_worth = slots[0], [0] * 6
        for slot in slots:
            cards = cards_in(slot, deck.slots, games)
            if step.takes >= step.looks:
                yield cards
                continue
            # Card draw, ramp, a land, and a land of a color with under three, two and one sources.
            worth = [0] * 6
            for row, each in cards.items():
                if row < len(deck.lands):
                    worth[2] |= each
                    for count in (self._by_color[color] for color in deck.library[row].colors & deck.colors):
                        for fewer_than in (1, 2, 3):
                            worth[-fewer_than] |= but(each, at_least(count, fewer_than))
                elif row in deck.steps:
                    worth[row not in deck.draws] |= each
            worth[1] |= worth[2]
            worth[0] |= worth[1]
            best = either(best, slot, any_of(map(but, worth, best_worth)))
            best_worth = [one | other for one, other in zip(worth, best_worth)]
        if step.takes < step.looks:
            yield cards_in(best, deck.slots, games)
