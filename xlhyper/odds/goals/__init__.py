"""Mulligans for a goal: what a hand still needs, and the best choices under each kind of mulligan."""
