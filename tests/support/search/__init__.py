"""Perfect play, against which the player is measured. It knows the draws to come, and has no card draw.

`perfect_play.py` searches every line of dealt games, and `counts.py` counts every deal of a small mana base.
They are quick enough for real decks. `plain_search.py` and `full_search/`, which are slow and simple, check them.
"""
