"""Estimates the size of text in Homebrewery's default theme, on Letter paper. Lengths are in CSS pixels."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

PAGE_WIDTH, PAGE_HEIGHT, COLUMN_WIDTH = 672, 938, 319

# Upper bounds, in ems, for the theme's serif font. Its other fonts are narrower.
_CHARACTER_WIDTHS = {
    character: width
    for characters, width in (
        (" .,:;'’‘-!|", 0.26),
        ("ijl", 0.28),
        ("ft()[]", 0.32),
        ("IJr“”/", 0.41),
        ("csvyz", 0.48),
        ("aegx", 0.52),
        ("bdhknopqu", 0.56),
        ("0123456789+−–?£$×·", 0.58),
        ("ABCEFLPSTVXYZ", 0.7),
        ("DGHKNOQRUw", 0.78),
        ("mM", 0.89),
    )
    for character in characters
}
_DEFAULT_LETTER_WIDTH, _DEFAULT_SYMBOL_WIDTH, _FIRST_SYMBOL = 0.8, 1.1, "\u2000"


class TextStyle(NamedTuple):
    font_size: float
    line_height: float


BODY_STYLE = TextStyle(12.85, 16.07)
BOX_STYLE = TextStyle(11.6, 18.04)
TABLE_STYLE = TextStyle(11.6, 16)
TITLE_STYLE = TextStyle(33.7, 33.7)
SECTION_HEADING_STYLE = TextStyle(28.4, 28.1)
SUBHEADING_STYLE = TextStyle(21.8, 21.7)


@lru_cache(maxsize=20_000)
def measure_word(word: str) -> float:
    """Return the width of `word`, in ems."""
    return sum(
        _CHARACTER_WIDTHS.get(character)
        or (_DEFAULT_LETTER_WIDTH if character < _FIRST_SYMBOL else _DEFAULT_SYMBOL_WIDTH)
        for character in word
    )


def count_lines(text: str, style: TextStyle, width: float, indent: float = 0) -> int:
    """Return the number of lines that `text` fills. Each of its line breaks is followed by `indent`."""
    line_width, space_width = width / style.font_size, measure_word(" ")
    line_count = 0
    for line in text.split("\n"):
        line_count += 1
        x_position = indent / style.font_size - space_width
        for word_width in map(measure_word, line.split()):
            if x_position + space_width + word_width <= line_width:
                x_position += space_width + word_width
            else:
                line_count += ceil(word_width / line_width)
                x_position = word_width % line_width
    return line_count
