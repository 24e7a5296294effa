"""The examples that explain the counting engines and the player."""

import doctest

import pytest

from xlhyper.odds import conditions, dealing
from xlhyper.odds.goals import needs
from xlhyper.odds.mana import player
from xlhyper.odds.mana.player import games, tallies
from xlhyper.odds.mana.player.dealing import piles
from xlhyper.odds.mana.player.rules import pools


@pytest.mark.parametrize("module", [dealing, conditions, needs, player, games, piles, pools, tallies])
def test_the_example_at_the_top_runs(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed
