"""What is printed on a Magic card, taken from Scryfall's object for it."""

import re
from dataclasses import dataclass

from xlhyper.cards.names import loose_key
from xlhyper.notation.loose_mana import tidy_cost
from xlhyper.odds.mana.costs import parse_cost

BASIC_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
BASIC_COLORS = {**BASIC_TYPES, "Wastes": "C"}  # Wastes is basic, but has no land type
CARD_TYPES = ("Land", "Creature", "Planeswalker", "Battle", "Instant", "Sorcery", "Artifact", "Enchantment", "Kindred")

# These share their names with real cards, and never go in a library.
_NOT_CARDS = ("token", "double_faced_token", "emblem", "art_series", "planar", "scheme", "vanguard")


@dataclass(frozen=True)
class Side:
    """One side or half of a card."""

    name: str
    cost: str
    type_line: str
    text: str = ""

    @property
    def types(self) -> set[str]:
        """The side's supertypes, types and subtypes."""
        return set(self.type_line.split())


@dataclass(frozen=True)
class Printed:
    """A card, apart from any deck."""

    name: str
    faces: tuple[Side, ...]
    layout: str = "normal"
    identity: str = ""
    produced: str = ""
    other_names: tuple[str, ...] = ()
    lacks_a_face: bool = False

    @property
    def card_types(self) -> tuple[str, ...]:
        """The card types of its front, in the order of CARD_TYPES. Decklists file it under the first."""
        types = self.faces[0].type_line.replace("Tribal", "Kindred").split()
        return tuple(kind for kind in CARD_TYPES if kind in types)

    @property
    def land_faces(self) -> tuple[Side, ...]:
        """The faces that can be played from the hand as a land."""
        playable = self.faces if self.layout == "modal_dfc" else self.faces[:1]
        return tuple(face for face in playable if "Land" in face.types)

    @property
    def printed_cost(self) -> str:
        """The front's cost. For a split card it is the cheaper half, and for a land, its spell's."""
        if self.layout == "split":
            return min((face.cost for face in self.faces), key=lambda half: parse_cost(tidy_cost(half) or "").value)
        faces = self.faces if self.land_faces else self.faces[:1]
        return next((face.cost for face in faces if face.cost), "")

    @property
    def cost(self) -> str | None:
        """`printed_cost` as the formulas take it."""
        return tidy_cost(self.printed_cost)


def read_printed(card: object) -> Printed | None:
    """The card in a Scryfall object, or None if it cannot be in a deck. Old and trimmed objects lack fields."""
    if not isinstance(card, dict) or not _text(card, "name") or card.get("layout") in _NOT_CARDS:
        return None
    parts = [part for part in _items(card, "card_faces") if isinstance(part, dict)] or [card]
    faces = tuple(
        Side(*(_text(part, key) for key in ("name", "mana_cost", "type_line", "oracle_text"))) for part in parts
    )
    if faces[0].type_line in ("", "Card") or "Token" in faces[0].types:
        return None
    others = (_text(part, key) for part in (card, parts[0]) for key in ("flavor_name", "printed_name"))
    return Printed(
        _text(card, "name"),
        faces,
        _layout(_text(card, "layout"), faces),
        "".join(map(str, _items(card, "color_identity"))),
        "".join(map(str, _items(card, "produced_mana"))),
        tuple(filter(None, others)),
        bool(card.get("faces_incomplete")),
    )


def _layout(stated: str, faces: tuple[Side, ...]) -> str:
    """The card's layout, which must tell with no rules text which faces can be played from the hand."""
    if stated == "split" and faces[-1].text.startswith("Aftermath"):
        return "aftermath"
    if stated or len(faces) == 1:
        return stated or "normal"
    # Old data may lack the layout, but a card that transforms says so.
    return "transform" if any(re.search("transform|flip", face.text, re.I) for face in faces) else "modal_dfc"


def _text(card: dict[str, object], key: str) -> str:
    value = card.get(key)
    return value if isinstance(value, str) else ""


def _items(card: dict[str, object], key: str) -> list[object]:
    value = card.get(key)
    return value if isinstance(value, list) else []


def _basics() -> dict[str, Printed]:
    basics = {}
    for kind, color in BASIC_COLORS.items():
        for name, types in ((kind, "Basic Land"), (f"Snow-Covered {kind}", "Basic Snow Land")):
            face = Side(name, "", f"{types} — {kind}", f"{{T}}: Add {{{color}}}.")
            card = Printed(name, (face,), identity=color.strip("C"))
            plural = loose_key(name).removesuffix("s") + "s"
            basics[loose_key(name)] = basics[plural] = card
    return basics


_BASICS = _basics()


def basic_land(name: str) -> Printed | None:
    """The basic land of that name, which is known with no card data. People type "8 Islands"."""
    return _BASICS.get(loose_key(name))
