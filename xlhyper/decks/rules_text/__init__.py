"""What a card's text means for mana.

`land_text` and `spell_text` read one card, apart from any deck. `mana_base` settles what depends on the rest of the
library, and `deck_mana.with_mana` writes the result on a deck's cards.
"""
