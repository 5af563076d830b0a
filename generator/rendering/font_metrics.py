"""Estimates of text size, made before layout so that each page is laid out only once."""

from functools import cache, lru_cache
from math import ceil
from pathlib import Path

from PIL import ImageFont
lazy from fontTools.ttLib import TTFont

from generator.errors import GrimoireError
from generator.rendering.assets import FONT_DIRECTORY

_PIXELS_PER_EM, _MAX_CACHED_WORDS, _MAX_CACHED_TEXTS = 200, 50_000, 256
_FIRST_NON_LATIN_CHARACTER, _FIRST_CJK_CHARACTER = "\u0370", "\u2e80"
# The instance of a variable font that CSS selects for body text, whatever the font's default instance is.
_CSS_AXIS_VALUES = {"wght": 400, "wdth": 100, "opsz": 10}


class FontMetrics:
    """Advance widths of the font file in `path`. Kerning is ignored, so estimates are slightly too wide."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._widths: dict[str, float] = {}
        # Fitting a page measures each of its texts at many font sizes.
        self._get_word_widths = lru_cache(_MAX_CACHED_TEXTS)(self._measure_words)
        try:
            self._font = ImageFont.truetype(path, _PIXELS_PER_EM, layout_engine=ImageFont.Layout.BASIC)
        except OSError:
            raise GrimoireError(f"{path}: invalid font file format; expected TrueType or OpenType.") from None
        if self._has_variation_axes():
            with TTFont(path, fontNumber=0) as font:
                axis_values = [
                    _CSS_AXIS_VALUES.get(variation_axis.axisTag, variation_axis.defaultValue)
                    for variation_axis in font["fvar"].axes
                ]
            self._font.set_variation_by_axes(axis_values)

    def measure_word(self, word: str) -> float:
        """Return the width of `word`, in ems."""
        if (width := self._widths.get(word)) is None:
            if len(self._widths) > _MAX_CACHED_WORDS:
                self._widths.clear()
            width = self._measure_character(word) if len(word) == 1 else sum(map(self.measure_word, word))
            self._widths[word] = width
        return width

    def count_lines(self, text: str, font_size: float, width: float, indent: float = 0) -> int:
        """Return the number of lines that `text` fills, with its line breaks. Lengths are in millimetres."""
        line_width, space_width = width / font_size, self.measure_word(" ")
        line_count, x_position = 0, indent / font_size - space_width
        for word_widths in self._get_word_widths(text):
            line_count += 1
            for word_width in word_widths:
                if x_position + space_width + word_width <= line_width:
                    x_position += space_width + word_width
                else:
                    line_count += ceil(word_width / line_width) - (x_position <= 0)
                    x_position = word_width % line_width
            x_position = -space_width
        return line_count

    def fit_font_size(
        self, text: str, width: float, max_size: float, min_size: float, max_lines: int = 1
    ) -> float:
        """Return the largest font size at which `text` fills at most `max_lines` lines and no word is split."""
        font_size, max_word_width = max_size, max(map(self.measure_word, text.split()), default=0)
        while font_size > min_size and (
            self.count_lines(text, font_size, width) > max_lines or max_word_width * font_size > width
        ):
            font_size *= 0.96
        return font_size

    def _measure_words(self, text: str) -> list[list[float]]:
        """Return the widths of the words on each line of `text`, in ems."""
        return [list(map(self.measure_word, line.split())) for line in text.split("\n")]

    def _measure_character(self, character: str) -> float:
        """Return a width in ems. Non-Latin letters have a minimum, since a fallback font may draw them."""
        if character >= _FIRST_CJK_CHARACTER:
            return 1.25
        min_width = 0.6 if character >= _FIRST_NON_LATIN_CHARACTER and character.isalpha() else 0
        return max(self._font.getlength(character) / _PIXELS_PER_EM, min_width)

    def _has_variation_axes(self) -> bool:
        try:
            return bool(self._font.get_variation_axes())
        except OSError:
            return False


@cache
def load_font_metrics(path: Path) -> FontMetrics:
    return FontMetrics(path)


def load_bundled_font(font_name: str) -> FontMetrics:
    return load_font_metrics(FONT_DIRECTORY / f"{font_name}.ttf")
