"""Goals that cast spells: whether one line of play meets all of a goal."""
