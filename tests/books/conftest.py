import pytest

from xlhyper.analysis import castability, casting, trades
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
