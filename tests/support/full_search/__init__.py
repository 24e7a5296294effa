"""Every line of play of one dealt game, with every effect but card draw, straight from docs/mana.md.

It reads the package's records of cards, and shares none of its rules. Each card and each mana is kept apart.
`table.py` has a game's state, `mana.py` tapping and paying, `plays.py` lands and spells, and `games.py` the search.
"""
