import gc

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


@pytest.fixture(autouse=True)
def _no_real_scryfall(monkeypatch, tmp_path):
    """A test that forgets its server gets an address that cannot be opened, and a cache of its own."""
    monkeypatch.setenv("XLHYPER_SCRYFALL_URL", "unset:")
    monkeypatch.setenv("XLHYPER_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def scryfall(monkeypatch):
    with FakeScryfall() as server:
        monkeypatch.setenv("XLHYPER_SCRYFALL_URL", server.url)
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
