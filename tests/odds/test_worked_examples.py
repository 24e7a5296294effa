"""The examples that explain the counting engines."""

import doctest

import pytest

from xlhyper.odds import conditions, dealing
from xlhyper.odds.goals import needs


@pytest.mark.parametrize("module", [dealing, conditions, needs])
def test_the_example_at_the_top_runs(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed
