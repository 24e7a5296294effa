"""Against a server of our own: only real cards' names are sent, and nothing at all where the user said no."""

import io
import json
import ssl
import subprocess
import sys
import zipfile
from itertools import pairwise

import openpyxl
import pytest
import trustme

import xlhyper as x
from tests.decks.helpers import land, named, parse, spell, warned
from tests.support.books import template
from tests.support.fake_scryfall import FakeScryfall
from xlhyper.analysis import pasted
from xlhyper.cli import main
from xlhyper.decks import with_card_data
from xlhyper.decks.reader import read_stored
from xlhyper.hosts.calc import oxt

CARDS = [spell("Ash's Quip", "{R}"), land("Newest Crossing", "{T}: Add {R} or {G}.")]
REMARKS = "2 borrowed from Priya\n1 ash’s quip (ask Priya)\n1 Newest Crossing / owed to Priya\n1 Priya // Shock"
LISTED = f"4 Ash's Quip\n51 Mountain\n{REMARKS}"


@pytest.fixture(autouse=True)
def _stocked(scryfall, monkeypatch):
    scryfall.cards = CARDS
    monkeypatch.setattr(pasted, "_scryfall_rests", pasted._Rest())


def by_the_command(tmp_path):
    (tmp_path / "deck.txt").write_text(LISTED, encoding="utf-8")
    main(["deck", str(tmp_path / "deck.txt"), "--json"])


@pytest.mark.parametrize(
    "look_up", [by_the_command, lambda _: with_card_data(parse(LISTED)), lambda _: x.list_cards(LISTED, None, True)]
)
def test_no_request_holds_a_word_that_is_not_a_cards_name(scryfall, tmp_path, look_up):
    look_up(tmp_path)
    catalog, cards = scryfall.log
    assert (catalog.path, catalog.body, cards.path) == ("/catalog/card-names", b"", "/cards/collection")
    assert json.loads(cards.body) == {"identifiers": [{"name": n} for n in ("Shock", "Ash's Quip", "Newest Crossing")]}
    assert "Priya" not in str([dict(headers) for headers in scryfall.headers])


@pytest.mark.parametrize("answer", [(500, {}, b""), (200, {}, b'{"data": []}'), (200, {}, b"<html>")])
def test_with_no_catalog_no_name_is_sent(scryfall, answer):
    scryfall.catalog_script = [answer]
    assert warned(with_card_data(parse(LISTED)), "Scryfall") and scryfall.requests == []
    assert named(with_card_data(parse(LISTED)), "Ash's Quip").cost == "{R}"


def test_half_a_second_lies_between_any_two_requests(scryfall):
    for line in ("4 Ash's Quip", "4 A Slip", "4 Newest Crossing"):
        x.list_cards(f"{line}\n56 Mountain", None, True)
    assert [request.path for request in scryfall.log] == ["/catalog/card-names", *["/cards/collection"] * 2]
    assert all(later.time - earlier.time >= 0.5 for earlier, later in pairwise(scryfall.log))


def test_a_refusal_holds_for_the_next_look_up_too(scryfall):
    scryfall.script = [(429, {"Retry-After": 3600}, b"")]
    for name in ("Ash's Quip", "Newest Crossing"):
        assert warned(with_card_data(parse(f"4 {name}")), "refusing")
    assert len(scryfall.requests) == 1


def workbook(tmp_path, online):
    book = openpyxl.load_workbook(io.BytesIO(template("deck")), data_only=True)
    ((sheet, switch),), ((_, lines),) = (book.defined_names[name].destinations for name in ("online", "decklist"))
    book[sheet][switch] = online
    book[sheet][lines][1][0].value = "4 Ash's Quip"
    book.save(tmp_path / "mine.xlsx")
    return str(tmp_path / "mine.xlsx")


def test_the_switch_starts_at_yes(scryfall, tmp_path):
    assert read_stored(template("deck")).inputs["online"] == "yes"
    assert named(x.read_deck(workbook(tmp_path, "yes")), "Ash's Quip").cost == "{R}"


@pytest.mark.parametrize("online", ["no", "No ", None])
def test_no_makes_no_request(scryfall, tmp_path, online):
    mine, other = workbook(tmp_path, online), tmp_path / "other.txt"
    other.write_text("4 Newest Crossing\n56 Shock")
    assert named(x.read_deck(mine), "Ash's Quip").land is None
    x.list_cards(x.read_deck(mine), None, True)
    for options in ([], ["--try", "Newest Crossing"], ["--against", str(other)]):
        main(["deck", mine, "--json", *options])
    assert scryfall.log == []


@pytest.mark.parametrize("edition", ["portable", "xlhyper"])
def test_nor_does_a_copy_of_that_workbook(scryfall, tmp_path, capsys, edition):
    copy = str(tmp_path / "copy.xlsx")
    assert main(["deck", workbook(tmp_path, "no"), "--formulas", edition, "-o", copy]) == 0
    assert "this workbook says no" in capsys.readouterr().out
    assert named(x.read_deck(copy), "Ash's Quip").land is None and scryfall.log == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: x.list_castable("4 Ash's Quip\n56 Mountain"),
        lambda: x.card_fact("Ash's Quip", "cost"),
        lambda: x.list_trades("36 Shock\n24 Mountain", "Newest Crossing"),
    ],
)
def test_a_formula_says_how_to_look_a_card_up(scryfall, call):
    with pytest.raises(x.FormulaError, match=r"=LIST_CARDS\(.*,,TRUE\)") as error:
        call()
    assert error.value.code == "#N/A" and scryfall.log == []
    x.list_cards("1 Ash's Quip", None, True)
    x.list_cards("1 Newest Crossing", None, True)
    assert call()


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a test stand in for the system's certificates")
def test_the_extension_carries_what_reads_the_systems_certificates(tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    zipfile.ZipFile(io.BytesIO(oxt.build())).extractall(tmp_path)
    assert (tmp_path / "pythonpath/truststore/LICENSE").is_file()
    code = """
import sys, types, truststore._openssl
truststore._openssl._CA_FILE_CANDIDATES = ["../system.pem"]
uno = types.SimpleNamespace(ImplementationHelper=lambda: types.SimpleNamespace(addImplementation=lambda *_: None))
vars(uno).update((name, type(name, (), {})) for name in ("Base", "XFunctions", "XServiceInfo", "XServiceName"))
sys.modules.update(dict.fromkeys(("unohelper", "com.sun.star.lang", "org.xlhyper"), uno))
sys.path.append("..")
import calc_addin
from xlhyper.analysis import pasted
print(pasted.look_up(pasted.read((("4 Newest Crossing",),), None).deck) or "no trouble")
"""
    with FakeScryfall(CARDS, tls) as server:
        monkeypatch.setenv("XLHYPER_SCRYFALL_URL", server.url)
        for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):  # as on a Mac, Python has none of its own
            monkeypatch.setenv(name, str(tmp_path / "none"))
        said = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path / "pythonpath", text=True)
    assert (said.strip(), server.requests) == ("no trouble", [["Newest Crossing"]])
