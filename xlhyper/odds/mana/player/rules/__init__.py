"""The state of a batch of games, and the moves that the rules allow. Nothing here makes a choice."""
