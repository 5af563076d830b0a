"""Estimates the height of a paragraph on the GM's pages."""

from generator.rendering.font_metrics import load_bundled_font
from generator.views.document import Paragraph

FONT_NAMES = {
    "sans": "SourceSans",
    "bold": "SourceSans-Bold",
    "italic": "SourceSans-Italic",
    "serif": "EBGaramond",
}
MILLIMETRES_PER_POINT = 25.4 / 72


def measure_paragraph(paragraph: Paragraph, font_size: float, leading: float, width: float) -> float:
    """Return the height without margins. `font_size` is in points, and other lengths are in millimetres."""
    font_height = font_size * MILLIMETRES_PER_POINT
    regular_font, bold_font = load_bundled_font(FONT_NAMES["sans"]), load_bundled_font(FONT_NAMES["bold"])
    label = f"{paragraph.label}." * bool(paragraph.label)
    extra_width = (bold_font.measure_word(label) - regular_font.measure_word(label)) * font_height
    # The two characters have similar widths.
    text = f"{label} {paragraph.text}".replace("\N{NO-BREAK SPACE}", "i")
    return regular_font.count_lines(text, font_height, width, extra_width) * font_height * leading
