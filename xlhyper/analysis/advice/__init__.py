"""What to change: the best lands, how many to play, and how a deck compares with its kind."""
