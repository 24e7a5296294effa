"""Chances of paying costs with a whole deck: counted where that is quick, and otherwise sampled, with a margin."""
