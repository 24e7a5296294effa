"""The player. It plays thousands of games at once, makes only legal moves, and never sees a card before it is drawn.

**Words**

    games      A set of games: an integer, with a bit for each. So one `&` acts in all of them.       games.py
    count      A number for each game, as *levels*: the games with one or more, two or more, ...      games.py
    deals      Which card each game has at each place of its shuffle, once mulligans are over.        dealing/
    row        The number by which the deals know a card. Copies share a row.                         dealing/deals.py
    role       What a goal knows of a card that it names. Most cards have none.                       dealing/deals.py
    letters    Colors, as bits. A *price* is a cost in letters.                                       rules/letters.py
    pool       The mana that each game has, as a count for each *lane*: a union of letters.           rules/pools.py
    kind       Cards that make no difference to the costs at hand. A *view* sorts a deck so.          rules/views.py
    play       One way for a land to come into play. A fetchland has one for each land that it finds. rules/kinds.py
    tapper     A source that is tapped only by choice, as it has a price or wears out.                rules/tappers.py
    position   Each game's hand, library, *board* and pool, and the moves that change them.           rules/positions.py
    want       A price that some games want to pay by a turn. An *aim* says what the wants are.       aims.py
    preference For an option, the games that like it. Every choice is a list of these.                choices/
    forecast   What one more land would do for the mana in play.                                      choices/
    outlook    The board as it will be once the lands of the hand have been played.                   choices/
    line       One way through the turns, by the habits of one *style*.                               turns.py

Some words come from the package above. A card's *signs* are what other cards notice of it in play (`costs.py`). A
land's *toll* is what it costs to play (`sources.py`). A spell's *step* is what it does once paid for, and a *reserve*
is a source whose mana may change (`spells.py`). A *trinket* is an artifact that Urza's Saga can find.

There are three aims: to pay a cost on its turn (`on_time.py`), to meet a goal (`goals.py`), and to cast all that is
drawn (`whole_games.py`).

**Five games**

We want 1G on turn 2, on the play. To keep it short, a hand has two cards, and the third is drawn on turn 2.

>>> from xlhyper.odds.mana.costs import parse_cost
>>> from xlhyper.odds.mana.player.dealing.deals import Deals, DealtCard
>>> from xlhyper.odds.mana.player.on_time import paying
>>> from xlhyper.odds.mana.sources import Face, Land
>>> green, red = (frozenset("G"),), (frozenset("R"),)
>>> cards = {
...     "Forest": Land((Face(green),)),
...     "Mountain": Land((Face(red),)),
...     "Gate": Land((Face(green, tapped=True),)),
...     "Bear": None,
... }
>>> five_games = [
...     ("Forest", "Mountain", "Bear"),  # the first game, which is the lowest bit
...     ("Mountain", "Gate", "Bear"),
...     ("Mountain", "Bear", "Gate"),
...     ("Mountain", "Mountain", "Forest"),
...     ("Gate", "Gate", "Bear"),
... ]
>>> def rows_at(place):
...     names = [game[place] for game in five_games]
...     having = [[1 << game for game, name in enumerate(names) if name == card] for card in cards]
...     return dict(enumerate(map(sum, having)))
>>> dealt = [DealtCard(source) for source in cards.values()]
>>> deals = Deals(dealt, [9, 9, 4, 18], rows_at, games=0b11111, hand_size=2, drawless_turns=1)

The hand is a count for each kind. Sets are read from the right:

    Forest     [0b00001]
    Mountain   [0b01111, 0b01000]     the fourth game has two
    Gate       [0b10010, 0b10000]

On turn 1, the first preference is for a land after which 1G is *sure*. The second game is sure with its Gate, as the
Mountain can then finish, but not the other way round. So the Gate is played in 0b10010, the Forest in 0b00001, and a
Mountain in 0b01100.

On turn 2, the pool has a lane for G and a lane for any mana. Each game plays a land that pays, if it has one:

               lane G      any mana
    untapped   [0b10011]   [0b11111]
    and a land [0b11011]   [0b11111, 0b01011]     the third and fifth games have only a Gate, which adds nothing yet

1G needs one in the first lane and two in the second. That is 0b11011 & 0b01011:

>>> question = parse_cost("1G").paid, 2
>>> bin(paying(deals, [question])[question])
'0b1011'
"""
