import pytest

from xlhyper.analysis.advice import trades
from xlhyper.analysis.chances import castability, castable, casting, gains
from xlhyper.analysis.parts import tuning
from xlhyper.analysis.parts.trades import found
from xlhyper.odds.mana.goals import games
from xlhyper.odds.mana.sampling import estimates


@pytest.fixture(autouse=True)
def _rough_samples(monkeypatch):
    """These tests are about the sheets, whatever the figures. tests/analysis holds those to their margins."""
    monkeypatch.setitem(castability.chances.__wrapped__.__kwdefaults__, "margin", 0.05)
    monkeypatch.setattr(castability, "_LOOSE_MARGIN", 0.05)
    monkeypatch.setattr(estimates, "_BATCHES", 1)
    monkeypatch.setattr(trades, "MOST_SWAPS", 2)
    monkeypatch.setattr(games, "GAMES", 500)
    yield
    casting._chances.cache_clear()


@pytest.fixture(autouse=True, scope="module")
def _rough_figures_stay_here():
    """Cells keep their answers, so a later file's test of the same list would get the rough ones."""
    yield
    for kept in (castable._chances, castable._gain, gains._measured, tuning._timings, found):
        kept.cache_clear()
