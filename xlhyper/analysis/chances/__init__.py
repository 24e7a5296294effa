"""How often a list draws its cards, and pays for its spells."""
