import os
import ssl
import sys

import pytest
import trustme

from tests.decks.helpers import faces, land, parse, spell, warned
from tests.support.fake_scryfall import FakeScryfall
from xlhyper.cards.scryfall import Scryfall, Unavailable
from xlhyper.decks import with_card_data

CARDS = [
    spell("Ash's Quip", "{R}"),
    faces("modal_dfc", spell("Smush", "{G}"), land("Pass", "{T}: Add {G}.")),
    faces("split", spell("Ebb", "{U}"), spell("Flow", "{2}")),
]
DECK = parse("2 Mystery\n4 Ash’s Quip\n4 Smush // Pass\n1 Ebb/Flow\n9 Forest")
KNOWN = [(None, None), ("{R}", False), ("{G}", True), ("{U}", False), (None, True)]
ONLY_BASICS = [(None, None)] * 4 + [(None, True)]
BUSY = (429, {}, b'{"object":"error","status":429}')


@pytest.fixture(autouse=True)
def _stocked(scryfall, monkeypatch):
    scryfall.cards = CARDS
    monkeypatch.setattr("xlhyper.cards.scryfall._PAUSE", 0)  # test_what_is_sent.py keeps it


def found(client, names, progress=print):
    return client.find(names, client.catalog(progress), progress)


def numbered(count):
    return [spell(f"Card {number}") for number in range(count)]


def facts(deck):
    return [(card.cost, card.land) for card in deck.cards]


def age_cache(folder, days):
    for path in folder.rglob("*.json"):
        then = path.stat().st_mtime - days * 24 * 60 * 60
        os.utime(path, (then, then))


def test_cards_are_matched_by_name_and_misses_reported(scryfall):
    shown = []
    deck = with_card_data(DECK, progress=shown.append)
    assert facts(deck) == KNOWN
    assert warned(deck, "No card data", "Mystery")
    assert shown == ["Asking Scryfall for the names of all cards", "Asking Scryfall for 3 of your cards"]
    assert scryfall.headers[0]["User-Agent"].startswith("xlhyper/")
    assert scryfall.headers[0]["Accept"] == "application/json"


def test_scryfall_is_asked_only_for_what_the_table_lacks(scryfall):
    deck = with_card_data(parse("4 Shock\n4 Ash's Quip\n4 Fire // Ice\n4 Petty Theft"))
    assert scryfall.requests == [["Ash's Quip"]]
    assert [card.cost for card in deck.cards] == ["{R}", "{R}", "{1}{R}", "{1}{U}{U}"]


def test_a_missing_second_face_is_asked_for_but_the_front_will_do(scryfall):
    listed = parse("4 A-Emerald Dragon")
    scryfall.catalog_script = [(503, {}, b"")]
    deck = with_card_data(listed)
    assert (facts(deck), deck.warnings) == ([("{4}{G}{G}", False)], listed.warnings)
    scryfall.cards = [faces("adventure", spell("A-Emerald Dragon", "{5}{G}", "Creature"), spell("Wave", "{G}"))]
    assert facts(with_card_data(listed)) == [("{5}{G}", False)]


def test_the_cache_answers_the_second_time(scryfall):
    first = with_card_data(DECK)
    assert with_card_data(DECK) == first == with_card_data(DECK, offline=True)
    assert len(scryfall.requests) == 1


def test_misses_are_asked_again_sooner_than_cards(scryfall, tmp_path):
    with_card_data(DECK)
    age_cache(tmp_path, days=2)
    scryfall.cards = [*CARDS, spell("Mystery")]
    with_card_data(DECK)
    assert scryfall.requests[1:] == [["Mystery"]]


def test_an_old_answer_beats_none(scryfall, tmp_path):
    with_card_data(DECK)
    age_cache(tmp_path, days=400)
    scryfall.script = [(503, {}, b"")]
    assert facts(with_card_data(DECK)) == KNOWN
    assert scryfall.requests[1] == scryfall.requests[0]


def test_a_damaged_or_unwritable_cache_does_no_harm(tmp_path):
    with_card_data(DECK)
    for path in tmp_path.rglob("*.json"):
        path.write_text('{"name": ')
    assert facts(with_card_data(DECK)) == KNOWN
    assert facts(with_card_data(DECK, cache_dir=path)) == KNOWN


def test_nobody_is_asked_without_need(scryfall):
    assert facts(with_card_data(DECK, offline=True)) == ONLY_BASICS
    with_card_data(parse("9 Forest"))
    with_card_data(parse("4 Ash", game="pokemon"))
    with_card_data(parse("Count,Name,Cost,Land,Colors made\n4,Ash,R,no,\n4,Glade,,yes,R"))
    assert scryfall.requests == []


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((500, {}, b""), "error 500"),
        ((200, {}, b"<html>Sign in to the hotel</html>"), "did not answer with card data"),
        ((200, {}, b'{"data": 3}'), "did not answer with card data"),
    ],
)
def test_trouble_is_a_warning_and_is_not_cached(scryfall, answer, cause):
    scryfall.script = [answer]
    deck = with_card_data(DECK)
    assert facts(deck) == ONLY_BASICS
    assert warned(deck, cause)
    assert facts(with_card_data(DECK)) == KNOWN


def test_no_network():
    with FakeScryfall() as gone:
        pass
    deck = with_card_data(DECK, scryfall_url=gone.url)
    assert facts(deck) == ONLY_BASICS
    assert warned(deck, "could not be reached")


@pytest.fixture
def secure():
    """A server over TLS, and the authority that signed its certificate."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with FakeScryfall(CARDS, tls) as server:
        yield server, authority


def test_a_certificate_failure_is_named(secure):
    server, _ = secure
    deck = with_card_data(DECK, scryfall_url=server.url)
    assert facts(deck) == ONLY_BASICS and server.requests == []
    assert warned(deck, "certificate that this computer does not trust", "proxy")
    assert not warned(deck, "again later")


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a test stand in for the system's certificates")
def test_the_systems_certificates_are_used_when_python_has_none(secure, monkeypatch, tmp_path):
    server, authority = secure
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(tmp_path / "system.pem")])
    assert facts(with_card_data(DECK, scryfall_url=server.url)) == KNOWN


BOTH = faces("split", spell("Tie", "{1}"), spell("Free", "{1}"))
TIE, FREE = spell("Tie", "{2}"), spell("Free", "{3}")


@pytest.mark.parametrize(
    ("name", "cards", "cost", "warning"),
    [
        ("Tie // Free", [BOTH, TIE], "{1}", None),
        ("Tie/Free", [BOTH, TIE], "{1}", None),
        ("Tie // Free", [BOTH, faces("split", spell("Tie", "{4}"), spell("Dye", "{4}"))], "{1}", None),
        ("Tie // Free", [BOTH, spell("Tie", "", "Token Creature", layout="token")], "{1}", None),
        ("Tie // Free", [BOTH, TIE, FREE], None, "No card data"),
        ("Tie // Free", [{**TIE, "layout": "meld"}, FREE], "{2}", None),
        ("Tie // Tie", [BOTH, TIE], "{2}", None),
        ("Tie // my best card", [BOTH, TIE], "{2}", "Tie // my best card as Tie"),
    ],
)
def test_a_front_face_that_is_another_cards_name(scryfall, name, cards, cost, warning):
    scryfall.cards, listed = cards, parse(f"1 {name}")
    for offline in (False, True):
        deck = with_card_data(listed, offline=offline)
        assert deck.cards[0].cost == cost
        assert warned(deck, warning) if warning else deck.warnings == listed.warnings


def test_back_faces_are_asked_for_only_when_needed(scryfall):
    scryfall.cards = [*CARDS, BOTH, TIE]
    list(found(Scryfall(), ["Tie // Free", "Smush // Pass"]))
    assert scryfall.requests == [["Smush", "Tie"], ["Free"]]


def test_batches(scryfall):
    scryfall.cards = numbered(160)
    names = [card["name"] for card in scryfall.cards]
    assert [card.name for _, card in found(Scryfall(), names)] == names
    assert [len(request) for request in scryfall.requests] == [75, 75, 10]


def test_a_429_is_waited_out(scryfall):
    scryfall.script, pauses, shown = [BUSY], [], []
    cards = dict(found(Scryfall(sleep=pauses.append), ["Smush"], shown.append))
    assert (cards["Smush"].name, pauses) == ("Smush // Pass", [pytest.approx(30, abs=1)])
    assert "waiting 30 seconds" in shown[-1]


def test_a_second_429_ends_the_asking_but_keeps_what_came(scryfall):
    scryfall.cards, scryfall.script, cards = numbered(300), [None, BUSY, BUSY], []
    with pytest.raises(Unavailable, match="refusing"):
        cards.extend(found(Scryfall(sleep=print), [card["name"] for card in scryfall.cards]))
    assert (len(cards), len(scryfall.requests)) == (75, 3)


def test_a_time_out(scryfall):
    scryfall.script = ["hang"]
    with pytest.raises(Unavailable, match="in time"):
        list(Scryfall(timeout=0.1).find(["Smush"], ["Smush // Pass"], print))
