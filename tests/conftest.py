import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from xlhyper.odds.mana.goals import games
from xlhyper.odds.mana.sampling import estimates

from tests.support.extension import calc_with_extension
from tests.support.fake_scryfall import FakeScryfall
from tests.support.libreoffice import Calc
from xlhyper.analysis import questions, report
from xlhyper.analysis.advice import trades
from xlhyper.analysis.chances import castability, castable, casting, gains

KEPT = (castable._chances, castable._gain, gains._measured, casting._chances, questions.answer)
KEPT += (report._timings, report._loose_chances, report._trades)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(200_000)  # or it goes over every cached card and workbook again and again
# An address that cannot be opened. It is set for the whole run, as LibreOffice starts before a test's fixtures.
os.environ["XLHYPER_SCRYFALL_URL"] = "unset:"


@pytest.fixture(autouse=True)
def _a_cache_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setenv("XLHYPER_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def scryfall(monkeypatch):
    with FakeScryfall() as server:
        monkeypatch.setenv("XLHYPER_SCRYFALL_URL", server.url)
        monkeypatch.setattr("xlhyper.cards.scryfall._not_before", {})  # an earlier server may have had its port
        yield server


@pytest.fixture(scope="session")
def calc():
    """LibreOffice with no add-in, as on a friend's machine."""
    office = Calc()
    yield office
    office.close()


@pytest.fixture(scope="session")
def addin_calc():
    """LibreOffice with our extension."""
    office = calc_with_extension()
    yield office
    office.close()


@pytest.fixture
def rough_samples(monkeypatch):
    """For tests that are about the sheets, whatever the figures. tests/analysis holds those to their margins."""
    monkeypatch.setitem(castability.chances.__wrapped__.__kwdefaults__, "margin", 0.05)
    monkeypatch.setattr(castability, "_LOOSE_MARGIN", 0.05)
    monkeypatch.setattr(estimates, "_BATCHES", 1)
    monkeypatch.setattr(trades, "MOST_SWAPS", 2)
    monkeypatch.setattr(games, "GAMES", 500)
    yield
    for kept in KEPT:  # or a later test of the same list would get the rough figures
        kept.cache_clear()
