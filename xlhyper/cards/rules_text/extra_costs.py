"""Reading what a spell must pay on top of its mana cost, before it does anything."""

import re

from xlhyper.cards.facts import Company, Extra
from xlhyper.cards.printed import Side
from xlhyper.cards.rules_text.wording import GRAVEYARD_FILLERS, MANA, NUMBERS, kinds_named, plain_text

_MODES = {"Spree": rf"^\+ {MANA} — ", "Tiered": rf"^• [^—]*— {MANA} — "}
_ADDITIONAL = re.compile(r"^As an additional cost to cast (?:this spell|~), (?!you may)([^.\n]*)", re.M)
_OR_MANA = re.compile(rf"pay {MANA} or |,? or pay {MANA}")
_WATERBEND = re.compile(rf"waterbend {MANA}")
_IN_PLAY = re.compile(r"(?:sacrifice|tap|exile) an? (?:untapped )?([\w ,]+?)(?: you control)?")
_IN_HAND = re.compile(r"(?:behold|reveal) an? ([\w ]+?)(?: card from your hand)?")
_IN_THE_GRAVEYARD = re.compile(r"exile (\w+) cards from your graveyard")
# What a keyword comes to, as far as other cards go.
_SPELLED_OUT = {r"blight \d": "tap a creature", "forage": "exile three cards from your graveyard"}


def extras(face: Side) -> tuple[Extra, ...]:
    """The ways to pay a spell's extra cost.

    "Sacrifice a creature or pay {3}" gives two: a creature, and three mana.
    A cost that can always be paid with no mana, as by discarding a card, gives none.
    """
    text = plain_text(face)
    for keyword, mode in _MODES.items():
        if re.search(f"^{keyword}", text, re.M):
            return tuple(Extra("its cheapest mode", mana) for mana in dict.fromkeys(re.findall(mode, text, re.M)))
    additional = _ADDITIONAL.search(text)
    return _additional(additional[1]) if additional else ()


def _additional(words: str) -> tuple[Extra, ...]:
    if waterbend := _WATERBEND.fullmatch(words):
        return (Extra("waterbend", waterbend[1]),)
    with_cards = _with_cards(_OR_MANA.sub("", words))
    if not with_cards:
        return ()
    if or_mana := _OR_MANA.search(words):
        return with_cards, Extra("its additional cost, in mana", or_mana[1] or or_mana[2])
    # With no other way to pay, the deck must have one, though it may be a token that we cannot count.
    return () if with_cards.from_hand else (Extra("it needs another card in play"),)


def _with_cards(words: str) -> Extra | None:
    for keyword, meaning in _SPELLED_OUT.items():
        words = re.sub(keyword, meaning, words)
    in_play = _IN_PLAY.fullmatch(words)
    in_hand = _IN_HAND.fullmatch(words)
    buried = _IN_THE_GRAVEYARD.fullmatch(words)
    if buried and buried[1] in NUMBERS:
        return Extra("with cards in the graveyard", company=Company(GRAVEYARD_FILLERS, NUMBERS[buried[1]]))
    named = in_play or in_hand
    kinds = kinds_named(named[1]) if named else None
    if not (named and kinds) or frozenset({"land"}) in kinds:
        return None
    place = "in hand" if in_hand else "in play"
    return Extra(f"with your {named[1]} {place}", company=Company(kinds), from_hand=bool(in_hand))
