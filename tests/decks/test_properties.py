"""Whatever comes in, the readers give a sound deck or our own error."""

import io
import json
import re
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.decks.helpers import deck_from_rows, looked_up, parse, rows_of, spell, warned, workbook
from xlhyper.decks import DeckError, parse_deck, with_card_data
from xlhyper.lists.model import GAMES, ZONES
from xlhyper.notation.mana_words import read_source
from xlhyper.odds.mana.sources import Land

WORDS = (
    "4 1 0 60 99 4x x4 ² ٤ 1e9 Ash Forest Sideboard Commander Companion Deck Lands Pokémon Total SB: [Main] "
    '[metadata] Name= About Name Count Zone Cost Land yes #main !side # #tag // / | , ; " (ABC) [A:1] [ ] ( ) '
    '*CMDR* [Commander{top}] {noDeck} ^a^ : - {R} <Deck> </Deck> <Cards Quantity="1" Name="A" />'
)
pieces = st.sampled_from([*WORDS.split(), "\t", "\n", "\n\n"]) | st.text(max_size=3)
lines = st.builds(str.join, st.sampled_from([" ", " ", ",", ""]), st.lists(pieces, max_size=5))
starts = st.sampled_from(["", "4 Ash\n", "Count,Name,Zone,Cost,Land\n", "Name,Tags\n", "#main\n1\n", "4;Ash\n"])
texts = st.builds(lambda start, rest: start + "\n".join(rest), starts, st.lists(lines, max_size=8))
cells = pieces | st.none() | st.booleans() | st.floats() | st.integers() | st.dates()
HEADER = ["Count", "Name", "Cost", "Land", "Colors made", "Tags", "Note", "Zone"]
BOOK = workbook(Deck=[["Count", "Name"], [4, "Ash"], [20, "Forest"]])


def check(read):
    try:
        deck = read()
    except DeckError as error:
        assert len(str(error).splitlines()) == 1
        return
    assert deck.game in GAMES
    assert 0 < deck.main <= 1000
    assert len({(card.name, card.zone) for card in deck.cards}) == len(deck.cards)
    for card in deck.cards:
        assert card.name and card.count > 0 and card.zone in ZONES
        assert re.fullmatch("none|[WUBRGC]+S?" if card.land else "", card.produces)
        assert card.cost is None or re.fullmatch(r"(\{[0-9WUBRGCSXP/]+\})+", card.cost)


@given(st.binary(max_size=200))
def test_any_bytes(data):
    check(lambda: parse_deck(data, "test"))


@settings(max_examples=400)
@given(texts, st.none() | pieces, st.sampled_from([None, None, None, *GAMES]))
def test_anything_like_a_list(text, commander, game):
    check(lambda: parse(text, commander=commander, game=game))


@given(st.lists(st.tuples(st.integers(0, 9), *[cells] * 7) | st.lists(cells, max_size=9), max_size=5))
def test_any_cells(rows):
    check(lambda: with_card_data(deck_from_rows([HEADER, *rows], "test"), offline=True))


@settings(max_examples=60)
@given(st.data())
def test_a_damaged_workbook(data):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as source, zipfile.ZipFile(saved, "w") as target:
        victim = data.draw(st.sampled_from(source.namelist()))
        for name in source.namelist():
            content = source.read(name)
            if name == victim:
                at = data.draw(st.integers(0, len(content)))
                content = content[:at] + data.draw(st.binary(max_size=3)) + content[at + 2 :]
            target.writestr(name, content)
    check(lambda: parse_deck(saved.getvalue(), "test"))


FIELDS = ["layout", "mana_cost", "type_line", "oracle_text", "card_faces", "produced_mana", "color_identity"]
values = st.recursive(
    st.sampled_from([None, 3, "Land", "split", "{R}", "{T}: Add {G}.", "Ash"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=4),
    max_leaves=6,
)


@given(st.fixed_dictionaries({"name": st.just("Ash")}, optional=dict.fromkeys(FIELDS, values)))
def test_any_card_object(tmp_path, card):
    (tmp_path / "cards").write_text(json.dumps({"type_line": "Land", **card}))
    check(lambda: with_card_data(parse("4 Ash"), cards=tmp_path / "cards"))


PHRASES = (
    *(
        "{T}: ",
        "{1}, {T}: ",
        "{T}, Sacrifice Ash: ",
        "When Ash enters, ",
        "Add ",
        "{G}",
        "{C}{C}",
        " or ",
        ". ",
        "\n",
        '"',
    ),
    *(
        "{T}: Add {G}.",
        "two mana of any color",
        "one mana of the chosen color",
        " for each Elf you control",
        "Draw a card.",
    ),
    *("Ash enters tapped", " unless you control a Forest.", " Activate only if you control a Forest or an Island."),
    *("Search your library for a land card, put it onto the battlefield", "Forestcycling {1}", "sacrifice two lands"),
)


@settings(max_examples=150)
@given(st.sampled_from(["Land", "Snow Land — Forest", "Creature — Elf", "Sorcery"]), st.lists(st.sampled_from(PHRASES)))
def test_any_rules_text_gives_words_that_the_formulas_take(tmp_path, type_line, phrases):
    card = looked_up(tmp_path, "4 Ash\n4 Forest", [spell("Ash", "{G}", type_line, "".join(phrases))]).cards[0]
    assert card.land == isinstance(card.mana and read_source(card.mana), Land)


@given(st.lists(st.integers(1, 20) | st.sampled_from(["??", "two Ash", "4", "1.5 Ash"]), max_size=9))
def test_no_line_is_dropped_silently(entries):
    written = [f"{entry} Card {'ABCDEFGHI'[n]}" if isinstance(entry, int) else entry for n, entry in enumerate(entries)]
    deck = parse("\n".join(["9 Forest", *written]))
    assert [count for count, _, _ in rows_of(deck)[1:]] == [e for e in entries if isinstance(e, int)]
    for number, entry in enumerate(entries, 2):
        assert warned(deck, f"Line {number} was left out") == isinstance(entry, str)
