"""What a card's text means for mana."""
