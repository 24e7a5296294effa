"""Sentences that a sheet puts together from its own figures."""

import re

from xlhyper.xlsx.syntax import quoted


def sentence(words: str) -> str:
    """Formula text for words that have formulas between ‹ and ›. So `By turn ‹turn›` gives `"By turn "&(turn)`."""
    pieces = re.split("[‹›]", words)
    return "&".join(f"({piece})" if index % 2 else quoted(piece) for index, piece in enumerate(pieces) if piece)


def percent(chance: str) -> str:
    """A chance as a percentage, to go in a `sentence`. TEXT() would need a different format in each language."""
    nearly = f'IF(AND({chance}>0.9995,{chance}<1-1E-12),"over "&FIXED(99.9,1),FIXED(100*{chance},1))'
    return f'‹IF(AND({chance}>1E-300,{chance}<0.0005),"under "&FIXED(0.1,1),{nearly})›%'


def points(chance: str) -> str:
    """Formula text for a chance in points, or a blank if there is none."""
    return f'IF(ISNUMBER({chance}),100*{chance},"")'


def counted(number: str, noun: str) -> str:
    """A number and its noun, to go in a `sentence`: 1 land, 2 lands."""
    return f'‹{number}› {noun}‹IF({number}=1,"","s")›'


GOING = '‹IF(going="average","averaged over play and draw","on the "&LOWER(going))›'
DECK = f"‹deck_size› cards, {counted('lands', 'land')}, ‹PROPER(game)›, {GOING}"
