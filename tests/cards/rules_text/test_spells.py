"""Ramp and card draw, on invented cards in Scryfall's wording."""

import pytest

from tests.decks.helpers import land, looked_up, spell
from xlhyper.cards import caveats as why

QUAY = land("Quay", "This land enters tapped.", "Land — Island Mountain")
LANDS = "4 Forest\n4 Island\n4 Quay"
FIND = "Search your library for %s, then shuffle."
BASIC = FIND % "a basic land card, put it onto the battlefield tapped"
ANY = "Add one mana of any color."
EXTRA = "As an additional cost to cast this spell, %s.\n"
LOOK = "Look at the top three cards of your library. "

COUNTED = [
    ("{1}", "Artifact", "{T}: Add {C}{C}.", "rock 1: C+C", None),
    ("{2}", "Artifact", "This artifact enters tapped.\n{T}: Add {B}.", "rock 2: B tapped", None),
    ("{2}", "Artifact", "{1}, {T}: Add {W}{U}.", "rock 2: W+U paying 1", None),
    ("{2}", "Snow Artifact", "{T}: Add {C}.\n{T}: Add {W} or {U}. Ash deals 1 damage to you.", "rock 2: WUCS", None),
    ("{2}", "Artifact", "{T}: Add one mana of the chosen color.", "rock 2: any chosen", None),
    ("{G}", "Creature", f"Flying\n{{T}}: {ANY}", "creature G: any", None),
    ("{G}", "Creature", "Haste\n{T}: Add {G}.", "rock G: G", None),
    ("{2}", "Artifact", f"{{1}}, {{T}}: {ANY}", "rock 2: any paying 1", None),
    ("{2}", "Artifact", f"When Ash enters, draw a card.\n{{1}}, {{T}}: {ANY}", "rock 2: any paying 1 and draw 1", None),
    (
        "{1}",
        "Artifact",
        f"{{1}}, {{T}}, Sacrifice Ash: {ANY} Draw a card.",
        "rock 1: any paying 1 once",
        why.ALSO_DRAWS,
    ),
    ("{5}", "Artifact", "{T}: Add three mana of any one color.", "rock 5: any+any+any alike", None),
    (
        "{1}",
        "Artifact",
        f"{{T}}, Tap an untapped creature you control: {ANY}",
        "rock 1: any tapping creature",
        why.NO_TOKENS,
    ),
    ("{3}", "Enchantment", f'Lands you control have "{{T}}: {ANY}"', "help 3: lands make any", None),
    (
        "{1}",
        "Artifact",
        "Whenever a permanent you control enters tapped, untap it.",
        "help 1: lands untap",
        why.UNTAPS_ONCE,
    ),
    (
        "{3}",
        "Artifact",
        "{T}: Add {C}.\nAny time you could mulligan, you may exile your hand.",
        "rock 3: C",
        why.MULLIGANS,
    ),
    (
        "{1}{G}",
        "Sorcery",
        EXTRA % "reveal a Wolf card from your hand or pay {1}" + BASIC,
        "search 2G: UG from basic tapped",
        why.PAID_IN_FULL,
    ),
    (
        "{G}",
        "Sorcery",
        "If this spell was bargained, target land you control becomes a creature.\n" + BASIC,
        "search G: UG from basic tapped",
        None,
    ),
    (
        "{G}",
        "Sorcery",
        "Search your library for a basic land card. If this spell was kicked, instead search your library for a land "
        "card. Reveal that card, put it into your hand, then shuffle.",
        "search G: UG from basic to hand",
        why.FINDS_MORE,
    ),
    ("{G}", "Creature — Elf", "{T}: Add {G} for each Elf you control.", "creature G: G", why.GROWS),
    ("{G}", "Creature", "{T}: Untap target Forest.", "creature G: G with G", None),
    (
        "{G}",
        "Enchantment",
        "Enchant land\nWhenever enchanted land is tapped for mana, its controller adds an additional {G}.",
        "rock G: G tapped",
        why.FROM_NEXT_TURN,
    ),
    (
        "{0}",
        "Artifact",
        f"{{T}}: {ANY} Activate only if you control three or more artifacts.",
        "rock 0: any with 3 artifact",
        why.NO_TOKENS,
    ),
    ("{B}", "Instant", "Add {B}{B}{B}.", "once B: B+B+B", None),
    ("{R}", "Instant", "Add {R}{R}.\nDraw a card.", "once R: R+R", why.ALSO_DRAWS),
    ("{0}", "Artifact", f"{{T}}, Sacrifice this artifact: {ANY}", "once 0: any", None),
    ("{2}{R}", "Creature", "Exile this card from your hand: Add {R}.", "once 0: R", None),
    ("{1}", "Artifact", "Ash doesn't untap during your untap step.\n{T}: Add {C}{C}.", "treasure 1: C+C", None),
    ("{1}{G}", "Sorcery", BASIC, "search 1G: UG from basic tapped", None),
    (
        "{1}{G}",
        "Sorcery",
        FIND % "an Island card, put it onto the battlefield tapped",
        "search 1G: UR from U tapped",
        None,
    ),
    ("{G}", "Sorcery", FIND % "an Island card, put it onto the battlefield", "search G: UR from U", None),
    ("{G}", "Sorcery", FIND % "a Mountain card, put it onto the battlefield", "search G: UR from R", None),
    (
        "{2}{G}",
        "Sorcery",
        FIND % "up to two Forest cards, put one onto the battlefield tapped and one into your hand",
        "search 2G: G from G tapped and G from G to hand",
        None,
    ),
    (
        "{2}{G}",
        "Instant",
        EXTRA % "sacrifice a land" + FIND % "two Forest cards, put them onto the battlefield",
        "search 2G: G from G",
        why.MAKES_MORE,
    ),
    ("{4}", "Creature", f"When this creature enters, you may {BASIC.lower()}", "search 4: UG from basic tapped", None),
    (
        "{1}",
        "Artifact",
        f"{{2}}, {{T}}, Sacrifice this artifact: {BASIC}",
        "search 1 then 2: UG from basic tapped",
        None,
    ),
    ("{5}{G}", "Creature", "Forestcycling {1}", "search 1: G from G to hand", None),
    (
        "{G}",
        "Sorcery",
        FIND % "a basic land card or a Gate card, put it into your hand",
        "search G: UG from basic/gate to hand",
        None,
    ),
    ("{2}", "Artifact", "Red spells you cast cost {1} less to cast.", "discount 2: 1 for red", None),
    ("{G}", "Enchantment", "You may play an additional land on each of your turns.", "drop G: 1 each turn", None),
    ("{1}{R}", "Creature", "When this creature enters, create a Treasure token.", "treasure 1R: any", None),
    ("{U}", "Instant", "Look at target player's hand.\nDraw a card.", "draw U: 1", None),
    ("{U}", "Instant", "Scry 2, then draw a card.", "draw U: 1 of 3", None),
    ("{U}", "Sorcery", "Draw a card. Scry 2.", "draw U: 1", why.SEES_MORE),
    ("{U}", "Instant", "Draw three cards, then put two cards from your hand on top.", "draw U: 1 of 3", why.SEES_MORE),
    ("{U}", "Sorcery", LOOK + "Put one of them into your hand.", "draw U: 1 of 3", None),
    (
        "{G}",
        "Sorcery",
        LOOK + "You may put a land card from among them into your hand.",
        "draw G: 1 of 3 for land",
        None,
    ),
    ("{R}", "Sorcery", "Draw two cards, then discard two cards.", "draw R: 2 discard 2", None),
    ("{1}{W}", "Creature", "When this creature enters, draw a card.", "draw 1W: 1", None),
]
NOT_COUNTED = [
    ("{3}", "Artifact", "Sacrifice a creature: Add {C}{C}.", why.CONDITIONAL),
    ("{0}", "Artifact", f"{{T}}: {ANY} Activate only if you control three or more Wolves.", why.CONDITIONAL),
    ("{0}", "Artifact", "{T}: Add one mana of any color among creatures you control.", why.CONDITIONAL),
    ("{0}", "Artifact", f"If this artifact would enter, discard a land card instead.\n{{T}}: {ANY}", why.CONDITIONAL),
    ("", "Artifact", "Suspend 3—{0}\n{T}: Add {C}{C}.", why.CONDITIONAL),
    ("{G}", "Creature — Elf", "{T}: Add {G} for each Wolf you control.", why.CONDITIONAL),
    ("{G}", "Creature", "Whenever this creature attacks, add {G}.", why.CONDITIONAL),
    ("{B}", "Instant", EXTRA % "sacrifice a creature" + "Add {B}{B}{B}.", why.CONDITIONAL),
    ("{G}", "Creature", "{T}: Add {G}. Spend this mana only to cast kicked spells.", why.CONDITIONAL),
    ("{G}", "Creature", "Echo {G}\n{T}: Add {G}.", why.CONDITIONAL),
    ("{1}{G}", "Sorcery", FIND % "a snow land card, put it onto the battlefield", why.NOTHING_TO_FIND),
    ("{1}{G}", "Sorcery", FIND % "an artifact land card, put it onto the battlefield", why.NOTHING_TO_FIND),
    ("{1}{G}", "Sorcery", FIND % "a legendary land card, put it onto the battlefield", why.SEARCH),
    ("{1}{R}", "Sorcery", "Draw four cards, then discard three cards at random.", None),
    ("{2}", "Artifact", "{T}: Add one mana of any color in your commander's color identity.", why.NO_COLORS),
    ("{3}{W}", "Enchantment", "Whenever an opponent draws a card, you create a Treasure token.", why.TOKENS),
    ("{2}", "Artifact", "The second spell you cast each turn costs {1} less to cast.", why.DISCOUNT),
    (
        "{G}",
        "Enchantment",
        "Whenever you attack, put a land card from your hand onto the battlefield.",
        why.EXTRA_LANDS,
    ),
    ("{G}", "Enchantment", f'Enchanted land has "{{T}}: {ANY}"', why.CHANGES_LANDS),
    ("{3}", "Sorcery", "Untap all lands you control.", why.UNTAPS),
    ("{W}", "Creature", f"When Ash enters, if an opponent controls more lands than you, {BASIC.lower()}", why.SEARCH),
    ("{G}", "Creature", f"Whenever Ash attacks, {BASIC.lower()}", why.SEARCH),
    ("{G}", "Sorcery", FIND % "a Swamp card, put it onto the battlefield", why.NOTHING_TO_FIND),
    ("{W}", "Instant", "Exile target creature. Its controller may search their library for a basic land card.", None),
    ("{2}{U}", "Sorcery", "Draw two cards.", None),
    ("{X}{U}", "Sorcery", "Draw a card.", None),
    ("{1}{U}", "Instant", "Counter target spell.\nDraw a card.", None),
    ("{1}{R}", "Instant", EXTRA % "discard a card" + "Draw two cards.", None),
    ("{G}", "Instant", "Draw a card if an opponent has cast a spell this turn.", None),
    ("{U}", "Instant", "Draw a card at the beginning of the next turn's upkeep.", None),
    ("{G}", "Sorcery", LOOK + "You may put a creature card from among them into your hand.", None),
    (
        "{U}",
        "Creature",
        "When this creature dies, draw a card.\nCycling {1} ({1}, Discard this card: Draw a card.)",
        None,
    ),
]


def read(folder, cost, type_line, text):
    return looked_up(folder, f"4 Ash\n{LANDS}", [spell("Ash", cost, type_line, text), QUAY]).cards[0]


@pytest.mark.parametrize(("cost", "type_line", "text", "mana", "caveat"), COUNTED)
def test_what_is_counted(tmp_path, cost, type_line, text, mana, caveat):
    card = read(tmp_path, cost, type_line, text)
    assert (card.land, card.produces, card.mana, card.left_out) == (False, "", mana, False)
    assert card.caveats == ((caveat,) if caveat else ())


@pytest.mark.parametrize(("cost", "type_line", "text", "caveat"), NOT_COUNTED)
def test_what_is_not(tmp_path, cost, type_line, text, caveat):
    card = read(tmp_path, cost, type_line, text)
    assert (card.mana, card.caveat, card.left_out) == ("", caveat.phrase if caveat else "", bool(caveat))
