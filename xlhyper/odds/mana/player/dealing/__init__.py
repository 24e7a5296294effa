"""Dealing a batch of games: the shuffle, the mulligans, and the cards that each game then finds."""
