"""Cards of games other than Magic: which are the same card, and which are not shuffled in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, takewhile

from xlhyper.cards.game_tables import table_of
from xlhyper.cards.names import listed, loose_key, name_key, without_remark
from xlhyper.lists.card_kinds import name_and_code, with_its_code
from xlhyper.lists.headings import SET_ASIDE, group_key, without_sizes
from xlhyper.lists.inferred.sizes import OTHER_SIZES
from xlhyper.lists.listing import Entry, Listing, blocks_of, size, unique_tags
from xlhyper.lists.model import Columns
from xlhyper.lists.text.card_lines import CARD_CODE, PITCH
from xlhyper.odds.games import RULES

RUNE = re.compile(r"(?i)^(?:Fury|Calm|Mind|Body|Chaos|Order) Rune\b")
_ASIDE_BY_NAME = {"riftbound": RUNE, "onepiece": re.compile(r"(?i)^DON!!")}
_SINGLES_ASIDE = {"onepiece": 1, "starwars": 2}  # a leader; a leader and a base
_SUBTITLE = re.compile(r", | [-–|] ")
_CHAMPION = {"champion", "chosenchampion"}

_POKEMON_SET = r"[A-Z][A-Z0-9]{1,4}(?:-[A-Z]+)?|\d\d[A-Z]{1,2}"  # PAL, PR-SV or 30C
_POKEMON_PRINTING = re.compile(rf"(?: (?:{_POKEMON_SET})|(?<= Energy)(?: \w*Energy)?) [A-Z]{{0,4}}\d+[a-z]?(?: PH)?$")
_CODE_IN_BRACKETS = re.compile(rf" \((?:{CARD_CODE.pattern}|\d+-\d+[a-z]?)\)$")  # (LOB-EN001), or Lorcana's (1-42)
# Such as "(Enchanted)" or "(Alternate Art)". Other words in brackets may be part of the name.
_ARTWORK = re.compile(
    r"(?i) \((?:enchanted|epic|iconic|promo|foil|etched|holo|reverse|parallel|manga|hyperspace|showcase|prestige|"
    r"secret|rainbow|gold|signature|overnumbered|common|uncommon|legendary|variant|reprint|[\w.]+[ -](?:art|artwork)|"
    r"(?:[\w']+ ){0,3}(?:rare|foil|holo|promo))(?: \w+)?\)"
)
_BASIC = {"basic", "basicpokemon", "pokemonbasic"}


def copies_of(cards: Iterable[Entry]) -> Counter[tuple[str, str]]:
    """The number of copies by zone and name, since a list may give each copy a line."""
    copies: Counter[tuple[str, str]] = Counter()
    for card in cards:
        copies[_key(card)] += card.count
    return copies


def _key(card: Entry) -> tuple[str, str]:
    return card.zone, name_key(card.name)


def outside_magic(card: Entry, game: str) -> Entry:
    """The card as one of a game other than Magic: with no cost or mana, and with its plain name."""
    card = replace(card, cost=None, cost_is_typed=False, mana="", columns=Columns(card.columns.labels, is_land=False))
    card = replace(card, name=_ARTWORK.sub("", card.name))
    if game not in ("onepiece", "starwars", "other"):  # in these, cards of one name differ by their codes
        card = replace(card, name=_CODE_IN_BRACKETS.sub("", card.name))
    if game == "yugioh":
        return replace(card, name=yugioh_name(card.name))
    return _as_pokemon(card) if game == "pokemon" else card


def yugioh_name(written: str) -> str:
    """The name for a passcode. Another artwork keeps its own passcode too, so that a goal can still ask for that."""
    card = table_of("yugioh").with_passcode(written) if written.isdigit() else None
    if not card:
        return written
    passcode = str(int(written))
    return card.name if passcode == card.codes[0] else with_its_code(card.name, passcode)


def pokemon_name(written: str) -> str:
    """The name without its printing, unless only that tells whether it is Basic."""
    if name_and_code(written)[1]:
        return written
    printing = _POKEMON_PRINTING.search(written)
    name = without_remark(_POKEMON_PRINTING.sub("", written))
    code = re.sub(r"(?<= )0+(?=\d)| PH$", "", printing[0].strip()) if printing else ""
    table = table_of("pokemon")
    card = table.printing(name, code)
    is_told_by_name = not card or {other.labels for other in table.named(name)} == {card.labels}
    return name if is_told_by_name else with_its_code(name, code)


def mark_the_uninkable(listing: Listing) -> None:
    """Label as Uninkable each card with no yes in an Inkable column. Such a column labels only those that say yes."""

    def says_yes(card: Entry) -> bool:
        return "inkable" in map(loose_key, card.columns.labels)

    if any(map(says_yes, listing.cards)):
        for place, card in enumerate(listing.cards):
            if not says_yes(card):
                columns = card.columns._replace(labels=(*card.columns.labels, "Uninkable"))
                listing.cards[place] = replace(card, columns=columns)


def _as_pokemon(card: Entry) -> Entry:
    """The card under one name for all its printings, with the tag `basic` if it is called Basic and is no Energy."""
    name, marked = re.subn(r"(?i) \(basic\)", "", card.name)
    is_energy = any("energ" in loose_key(text) for text in (name, *card.groups))
    is_energy |= card.count > 4 and not card.tags_are_typed
    tags = [tag for tag in card.tags if group_key(tag) not in _BASIC]
    if (marked or card.groups & _BASIC) and not is_energy:
        tags.append("basic")
    return replace(card, name=pokemon_name(name), tags=unique_tags(tags))


def set_aside(listing: Listing, game: str) -> None:
    """Move leaders, bases, heroes, runes and equipment to the extra zone."""
    groups = SET_ASIDE.get(game, set()) - _CHAMPION
    by_name = _ASIDE_BY_NAME.get(game)
    # Equipment that has a pitch is played from the deck.
    marked = [
        card
        for card in listing.cards
        if card.zone in ("main", "sideboard")
        and ((card.groups & groups and not PITCH.search(card.name)) or (by_name and by_name.search(card.name)))
    ]
    listing.move(marked, "extra")
    if game == "other":
        marked += _take_small_decks(listing)
    champions = [card for card in listing.cards if card.groups & _CHAMPION and card.zone in ("main", "sideboard")]
    if game == "riftbound" and len(champions) == 1:
        marked += _take_one_each(listing, champions)
    if marked:
        listing.warnings.append(f"Kept out of the library, since they are never drawn: {_names(marked)}.")
    if unmarked := _unmarked(listing, game):
        if game == "riftbound":
            _take_one_each(listing, unmarked)
        else:
            listing.move(unmarked, "extra")
        listing.warnings.append(
            f"Kept out of the library, by their place in the list: {_names(unmarked)}. "
            'If that is wrong, put the cards that are never drawn last, under the line "Extra".'
        )


def _take_small_decks(listing: Listing) -> list[Entry]:
    """Take out the cards under words like "// Egg Deck". Above the first card, those may be the list's title."""
    taken = []
    total = size(listing.cards, "main")
    for index, cards in enumerate(blocks_of(listing.cards)):
        block = cards[0].block
        count = size(cards, "main")
        label = group_key(without_sizes(block.heading))
        is_a_deck = block.kind == "unknown" and label.endswith("deck") and 4 * count < total
        hints = (total not in OTHER_SIZES, total - count in OTHER_SIZES)
        sizes_agree = all(hints) if index == 0 else any(hints)
        if is_a_deck and sizes_agree:
            taken += cards
    listing.move(taken, "extra")
    return taken


def _take_one_each(listing: Listing, cards: list[Entry]) -> list[Entry]:
    """Take one copy of each out of the library. So the chosen champion starts in play, and its other copies do not."""
    for card in cards:
        index = next(index for index, other in enumerate(listing.cards) if other is card)
        rest = [replace(card, count=card.count - 1)] if card.count > 1 else []
        listing.cards[index : index + 1] = [replace(card, count=1, zone="extra"), *rest]
    return cards


def _unmarked(listing: Listing, game: str) -> list[Entry]:
    """The single cards that no heading marks, where the list's order gives them away."""
    main = [card for card in listing.cards if card.zone == "main"]
    if game == "other" and not size(listing.cards, "extra"):
        gear = list(takewhile(lambda card: card.count <= 2 and not PITCH.search(card.name), main))
        rest = main[len(gear) :]
        return gear if rest and all(PITCH.search(card.name) for card in rest) else []
    libraries = RULES[game].libraries
    copies = copies_of(main)
    if not main or size(main, "main") in libraries:
        return []
    has_counts = size(main, "main") > len(main)  # then a leader may share its name with another line
    singles = [card for card in main if (card.count if has_counts else copies[_key(card)]) == 1]
    if game == "riftbound":
        choices = _legend_and_the_rest(main, singles, [card for card in listing.cards if card.zone == "extra"])
    else:
        choices = _likely_singles(main, singles, _SINGLES_ASIDE.get(game, 0))
    for chosen in choices:
        left = (size(block, "main") - sum(card.block is block[0].block for card in chosen) for block in blocks_of(main))
        if any(total in libraries for total in accumulate(left)):
            return chosen
    return []


def _likely_singles(main: list[Entry], singles: list[Entry], count: int) -> Iterator[list[Entry]]:
    """Each likely choice of `count` single cards: those set apart, the first, the last, or the only ones."""
    apart = [card for block in blocks_of(main) if len(block) == size(block, "main") <= 3 for card in block]
    for cards in (apart[:count], main[:count], main[-count:], singles):
        if len(cards) == count and all(card in singles for card in cards):
            yield cards


def _legend_and_the_rest(main: list[Entry], singles: list[Entry], marked: list[Entry]) -> Iterator[list[Entry]]:
    """Each likely choice of Riftbound's legend, champion and three battlefields, but for those that are `marked`."""

    def hero(card: Entry) -> str:
        return loose_key(_SUBTITLE.split(card.name)[0])

    groups = {group for card in marked for group in card.groups}
    # A legend and its champion share a name, as "Jinx, Loose Cannon" and "Jinx, Rebel" do.
    paired = [card for card in singles if any(hero(card) == hero(other) for other in main if other is not card)]
    marked_legends = [card for card in marked if "legend" in card.groups]
    legend = (marked_legends or paired or singles or main)[0]

    champions: list[Entry] = []
    if not groups & _CHAMPION:
        namesakes = [card for card in main if hero(card) == hero(legend) and card is not legend]
        below_the_legend = [card for card in main[1:2] if card in singles and legend is main[0]]
        champions = namesakes[:1] or below_the_legend
    heroes = [legend, *champions] if legend in singles else champions
    if "battlefield" in groups:
        yield heroes
        return

    # The battlefields are three single cards with no subtitle, most likely in a row.
    plain = [card for card in singles if card not in (legend, *champions) and not _SUBTITLE.search(card.name)]
    runs = [main[at : at + 3] for at in range(len(main) - 2) if all(card in plain for card in main[at : at + 3])]
    well_placed = [cards for cards in (*blocks_of(main), main[2:5]) if cards in runs]
    for battlefields in (*well_placed, *runs[-1:], plain):
        if len(battlefields) == 3:
            yield heroes + battlefields


def _names(cards: list[Entry]) -> str:
    return listed(card.name for card in cards)
