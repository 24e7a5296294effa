"""Paying for spells: costs, sources of mana, the exact counts and the sampler."""
