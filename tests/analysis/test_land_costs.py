"""Every land, ranked by what it costs beside the best basic."""

import pytest

import xlhyper as x

SPELLS = "12 Kird Ape\n12 Grizzly Bears\n12 Centaur Courser\n"


def costs(text):
    return x.list_report(text, "land costs")[1:]


def test_plain_lands_are_counted_exactly():
    def average(counts):
        return sum(x.mana_castable(60, counts, ["RG tapped", "RG", "C", "G", "R"], ["R", "1G", "2G"])) / 3

    now, basics = [4, 4, 2, 9, 5], {"Forest": 3, "Mountain": 4}
    names = ["Gruul Guildgate", "Taiga", "Mutavault", "Forest", "Mountain"]
    expected = []
    for out, name in enumerate(names):
        gains = {}
        for basic, into in basics.items():
            after = [count - (place == out) + (place == into) for place, count in enumerate(now)]
            gains[basic] = average(after) - average(now) if into != out else -1
        best = max(gains, key=gains.get)
        expected.append([name, best, now[out], gains[best], 0])
    rows = costs(SPELLS + "".join(f"{count} {name}\n" for count, name in zip(now, names, strict=True)))
    expected.sort(key=lambda row: -row[3])
    assert [row[:5] for row in rows] == [[*row[:3], pytest.approx(row[3]), 0] for row in expected]
    assert {row[0]: row[5] for row in rows}["Mutavault"] == "it does more than make mana"


def test_lands_that_share_a_batch_cost_what_their_own_what_ifs_gain():
    lands = "4 Wooded Foothills\n1 Stomping Ground\n1 Temple of the False God\n3 Rootbound Crag\n1 Gruul Turf\n"
    text = SPELLS.replace("12 Grizzly Bears", "8 Grizzly Bears\n4 Rampant Growth") + lands + "13 Forest\n1 Mountain"
    rows, now = costs(text), x.list_castable(text)
    assert len(rows) == 7 and rows[0][0] == "Temple of the False God"
    for land, basic, _, cost, margin, _ in rows:
        gain = x.list_castable(text, changes=f"-1 {land}, +1 {basic}") - now
        assert 0 < margin < 0.004 and cost == pytest.approx(gain, abs=1.5 * margin)


def test_a_decks_only_basic_has_none_to_stand_beside():
    assert [row[0] for row in costs("36 Grizzly Bears\n22 Forest\n2 Tranquil Thicket")] == ["Tranquil Thicket"]
