"""Reading whether a card may start the game outside the library, as a commander or a companion."""

import re

from xlhyper.cards.printed import Side

_SAYS_SO = re.compile(r"can be your commander|isn't on the battlefield, it's a [^.]*creature")
_PARTNER = re.compile(r"^(?:Partner\b|Friends forever|Choose a Background|Doctor's companion)", re.M)


def can_command(front: Side) -> bool:
    """Whether it may be a deck's only commander."""
    has_the_type = bool(front.types & {"Creature", "Vehicle", "Spacecraft"})
    return "Legendary" in front.types and (has_the_type or bool(_SAYS_SO.search(front.text)))


def has_partner(front: Side) -> bool:
    """Whether it may be one of two commanders. A Background and a Doctor are chosen by the other's text."""
    is_chosen = "Background" in front.types or front.type_line.endswith("Time Lord Doctor")
    return is_chosen or bool(_PARTNER.search(front.text))


def is_companion(front: Side) -> bool:
    return bool(re.search("^Companion —", front.text, re.M))
