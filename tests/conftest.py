import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.extension import calc_with_extension
from tests.support.fake_scryfall import FakeScryfall
from tests.support.libreoffice import Calc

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
def office(addin_calc):
    """That LibreOffice, with a new workbook in its window."""
    addin_calc.act("open")
    yield addin_calc
    addin_calc.act("close")
