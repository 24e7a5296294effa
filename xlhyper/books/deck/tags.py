"""Tags: the chance of each tag, or card, by turn."""

from dataclasses import replace

from xlhyper.books.deck.rows import Rows, label_key
from xlhyper.books.kit import charts, inputs, phrases, style
from xlhyper.books.kit.book import Book
from xlhyper.books.kit.table import Table
from xlhyper.books.sheets import keep_rule, turns
from xlhyper.decks import Deck
from xlhyper.decks.lists.listing import unique_tags
from xlhyper.decks.lists.tables.columns import cell_text
from xlhyper.formulas.checks import LARGEST_DECK
from xlhyper.odds.games import MAGIC_GAMES

_SPARE_ROWS = 6
_CARDS_SHOWN = 20
_CHARTED = 4

_HITS = inputs.whole("tag_hits", "Cards wanted, at least", 1, 0, LARGEST_DECK, noun="Cards wanted")


def _tags(book: Book, deck: Deck) -> tuple[str, ...]:
    """Those that the user listed, then the deck's own. Where tags say little, the most played cards."""
    typed = book.values.get("tags")
    kept = [cell_text(row[0]) for row in typed if row[0] is not None] if isinstance(typed, list) else []
    by_copies = sorted((card for card in deck.library if not card.land), key=lambda card: -card.count)
    tags = unique_tags([*kept, *(tag for card in deck.library for tag in card.tags)])
    if kept or (tags and deck.is_magic):
        return tags
    return unique_tags([*tags, *(card.name for card in by_copies[:_CARDS_SHOWN])])


def add(book: Book, deck: Deck, rows: Rows) -> None:
    tags = _tags(book, deck)
    page = book.page(
        "Tags",
        "When will you see each kind of card?",
        (max([27, *(min(len(t), 50) + 2 for t in tags)]), 11.5, *[10] * 11),
    )
    page.heading("Your game")
    if deck.is_magic:
        asked = [inputs.GAME, inputs.GOING, _HITS]
        hand = str(deck.rules.hand_size)
        draws_at_once = keep_rule.by_game(
            {name: str(not game.drawless(True)).upper() for name, game in MAGIC_GAMES.items()}
        )
    else:
        size, draws = deck.rules.hand_size, "no" if deck.rules.drawless(True) else "yes"
        asked = [replace(turns.HAND_SIZE, default=size), replace(turns.FIRST_DRAW, default=draws), inputs.GOING, _HITS]
        hand, draws_at_once = "hand_size", 'first_turn_draw="yes"'
    inputs.ask(book, page, *asked)
    page.gate = book.gate("tags_ok", "deck_size", *(given.name for given in asked))
    page.subtitle(f"‹deck_size› cards, {phrases.GOING}, with no mulligan.")
    book.about["Tags"] = (
        "A tag counts the library's cards that have it, or that have it as their name, in any letter case. The chances "
        "are for one draw a turn, with no mulligan and no other way to see cards."
    )
    seen = turns.cards_seen(book, page.gate, hand, draws_at_once)

    page.skip_to(charts.BELOW_FIRST_CHART)
    page.heading("Each tag, turn by turn", "Type any tag or card name in a yellow cell.")
    table = Table(page, len(tags) + _SPARE_ROWS)
    names = table.column("Tag or card", [*tags, *[None] * _SPARE_ROWS], style.TEXT, role="input label")
    book.name("tags", names)
    pattern = f'"*|"&{label_key(names.row)}&"|*"'
    cards = table.column(
        "Cards", f'IF(TRIM({names.row})="","",SUMIF({rows.labels.all},{pattern},{rows.in_library.all}))'
    )
    chance = seen.while_cards_last(seen.chance(cards.row, "tag_hits", "going", looks=False), looks=False)
    chances = table.grid(turns.TURNS, f'IF({cards.row}="","",{chance})', head_format=turns.TURN_FORMAT, heat=True)
    words = (
        f"‹{names.at(0)}›: ‹tag_hits› or more in {phrases.percent(chances.at(0))} of opening hands, and "
        f"{phrases.percent(chances.at(0, 3))} by turn 3."
    )
    page.answer(
        f'IF(ISNUMBER({chances.at(0, 3)}),{phrases.sentence(words)},"The table below gives each tag\'s chances.")'
    )
    charts.chart(
        page,
        charts.first_screen(page),
        "lines",
        title="The first tags, by turn",
        x=("Turn (0 is the opening hand)", chances.head),
        y="Chance",
        series={names.rows(n): chances.rows(n) for n in range(max(1, min(_CHARTED, len(tags))))},
        y_range=(0, 1),
    )
