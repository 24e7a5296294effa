"""Every spell of a real list, beside mtgoncurve's simulator: `npm install --no-save @mtgoncurve/landlord`."""

import json
import math
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import xlhyper
from benchmarks import decks
from benchmarks.decks import ROOT, SHARED
from benchmarks.measuring import Line, against, seconds_each, skipped

PACKAGE = ROOT / "node_modules/@mtgoncurve/landlord"
LIST = "decklists/article_uwr_flash.txt"
GAMES, GOAL = 100_000, 10
COMMANDER, COMMANDER_GAMES = "decklists/mtgo_commander_brago.txt", 38_416  # within 0.5 points, as ours are
WHAT = "Every spell of a real list, lands only"
NEEDS = f"Node.js, `@mtgoncurve/landlord` and {decks.OUTSIDE_DATA}"


def is_installed() -> bool:
    return bool(SHARED.is_dir() and PACKAGE.is_dir() and shutil.which("node"))


def measure() -> Iterator[Line]:
    if not is_installed():
        yield skipped(WHAT, NEEDS, f"{GOAL}×")
        return
    theirs, output = simulated(LIST, GAMES)
    # Its own reading of the cards, so that the question is the same.
    lands, spells = output["land_counts"], output["card_observations"]
    base = (output["deck_size"], [land["card_count"] for land in lands], [_made_by(land["card"]) for land in lands])
    costs = [_cost_of(spell["card"]) for spell in spells]
    asked = (costs, None, "play", "magic", "none")
    errors = [
        abs(spell["observations"]["mana"] / GAMES - chance)
        for spell, chance in zip(spells, xlhyper.mana_castable(*base, *asked), strict=True)
    ]
    assert max(errors) < 2.5 / math.sqrt(GAMES)  # five standard errors, at their widest
    line = against(WHAT, seconds_each(xlhyper.mana_castable, [(*base, *asked)]), "mtgoncurve", theirs, GOAL)
    yield line._replace(result=f"{line.result}. It is up to {100 * max(errors):.2f} points off")
    as_played = decks.real(LIST)[0].plainly_without(":")
    ours = seconds_each(xlhyper.mana_castable, [(*as_played, *asked)], 3)
    yield against("The same, with our check lands as played", ours, "mtgoncurve", theirs, GOAL)


def simulated(decklist: str, games: int) -> tuple[float, dict[str, Any]]:
    deck = xlhyper.read_deck(SHARED / decklist, cards=SHARED / "cards/all_cards.jsonl.gz", offline=True)
    question = {
        "code": "\n".join(f"{card.count} {card.printed.name}" for card in deck.played),
        "runs": games,
        "on_the_play": True,
        "mulligan_down_to": 7,
        "mulligan_on_lands": [],
        "acceptable_hand_list": [],
    }
    command = ["node", Path(__file__).with_suffix(".mjs"), PACKAGE, json.dumps(question), "5"]
    done = json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    return done["seconds"], done["output"]


def _made_by(land: dict[str, Any]) -> str:
    return "".join(color for color in "WUBRGC" if land["mana_cost"][color.lower()]) or "none"


def _cost_of(spell: dict[str, Any]) -> str:
    cost = spell["mana_cost"]
    return str(cost["c"]) + "".join(color * cost[color.lower()] for color in "WUBRG")
