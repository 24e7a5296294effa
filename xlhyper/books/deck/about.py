"""About: what the deck workbook's figures mean, and what it needs."""

from xlhyper.books.kit.book import Book
from xlhyper.books.sheets import about, starts
from xlhyper.decks.stored import FORMAT

_TOPICS = {
    "Edition": "With the xlhyper add-in, every figure follows your list. In a copy for friends, Land counts and "
    "the lower tables of Mulligans follow their inputs with nothing installed. Its other figures are frozen, and each "
    "gives way to a sentence once something that it depends on changes. On the xlhyper menu, Save a copy for friends "
    "makes such a copy, and Update this workbook makes it live again.",
    "The add-in": "Download it from xlhyper's own page. For Excel on Windows, run xlhyper-setup.exe. For LibreOffice "
    "Calc 25.2 or later, double-click xlhyper.oxt, and restart LibreOffice.",
    "On a Mac or the web": "Excel there needs deck-lite.xlsx and the free add-in xlwings Lite. Click xlwings Lite on "
    "the Home tab to start it. The first time, import xlhyper's .whl file under its Files, and restart it. There is "
    "no xlhyper menu, and no card is looked up.",
    "Your list": "Paste it as any site or client exports it. Put a commander under the line Commander. A tag may ride "
    "on its line, as in 4 Opt #cantrip. As it was read shows what xlhyper made of each line.",
    "New cards": "A Magic card that is newer than xlhyper is looked up at Scryfall. Only the names of real cards are "
    "sent, and never a remark or a slip. Set the switch on the Deck sheet to no, and nothing goes online.",
    "On time": "It is the chance that you can pay for the spell on its turn, if you play for it and mulligan for "
    "lands and cheap mana. That is a best case: nobody interferes, and the spell need not be drawn. Each spell is "
    "judged at the cost that this deck pays. One that is free, or never cast, stays out of the average.",
    "Margins": "Plain and tapped lands are counted exactly. Any other deck is played 38,416 times. A margin holds 19 "
    "times in 20, and perfect play would do better, for most decks by very little. The same list always gives "
    "the same figures.",
    "Sources needed": "These are by Frank Karsten's measure of 2022: the colors come on time in 89% of the games that "
    "have enough lands, plus one point for each mana. Each color is taken alone, and every land as untapped.",
    "The best mana base": "The measure is only about casting spells, and knows nothing of life, prices or flooding. "
    "So it never cuts a land that does something else, a nonbasic that you can search for, or a dual for one that "
    "costs life.",
    "Keep or mulligan": "The hand is played out 4,096 times: ramp first, then the dearest spell, then cantrips. A "
    "spell scores its mana, and more for coming early. Keep is 5 points or more above a mulligan, and Mulligan is 10 "
    "or more below. The score knows nothing of what a spell does, or of your opponent.",
    "Winning decks": "That range is Frank Karsten's fit of 2022 to winning decks, not the best count for yours.",
    "Questions": "A card answers to its name, tags and types, and in Magic to land, spell, ramp, draw, tapped, 2-drop, "
    "red source and the like. Forest takes in Stomping Ground, and basic Forest does not. CAST(…) asks that you also "
    "cast it. A dash marks a turn before a BY TURN. The best mulligans chase the goal alone, and are no advice.",
    "Other games": "Spells, Lands and Land counts are for Magic. A workbook made for another game hides them. "
    "Pokémon cards answer to basic, supporter, item and the like, Lorcana cards to inkable, uninkable and 2-drop, and "
    "Yu-Gi-Oh! cards to monster, spell and trap. A tag that you give wins. Cards that search or draw are left out.",
}


def add(book: Book) -> None:
    book.about = _TOPICS | book.about
    book.about["Mulligans"] = (
        "The tables by land count use London mulligans. They judge a hand by its lands alone, and follow the keep rule "
        f"on the {book.homes['keep']} sheet. {starts.ON_THE_BOTTOM}"
    )
    about.add(book).entry("Deck format", FORMAT)
