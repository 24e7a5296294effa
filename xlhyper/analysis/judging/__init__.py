"""At what cost and on which turn a deck wants each of its spells."""
