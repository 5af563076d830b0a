"""Page measurements, shared by the layout estimate and the stylesheets.

Lengths are in millimetres on an A5 page. A `_LEADING` or `_SCALE` is a multiple of the font size.
A stylesheet refers to a number by its name here, as in `padding: 0 ${VERSE_INDENT}mm`.
"""

from typing import NamedTuple

from generator.model.appearance import CardSize, Paper

PAPER_SIZES: dict[Paper, tuple[float, float]] = {
    "a5": (148, 210),
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "half-letter": (139.7, 215.9),
}
# Keys, cards and booklets use the full sheet of the paper's family; a booklet's pages use the half sheet.
FULL_SHEET: dict[Paper, Paper] = {"a5": "a4", "a4": "a4", "letter": "letter", "half-letter": "letter"}
HALF_SHEET: dict[Paper, Paper] = {
    "a5": "a5",
    "a4": "a5",
    "letter": "half-letter",
    "half-letter": "half-letter",
}
CARD_SIZES: dict[CardSize, tuple[float, float]] = {"poker": (63, 88), "tarot": (70, 120)}

# On the printed sheet, whatever the paper.
BLEED = 3

TOP_MARGIN, BOTTOM_MARGIN, INNER_MARGIN, OUTER_MARGIN = 12.5, 13, 14, 9.5
# The estimate leaves this much of the content area empty, to absorb its own error.
HEIGHT_TOLERANCE = 2
FOLIO_OFFSET = 12.4

TITLE_LEADING, BYLINE_LEADING, STATS_SCALE = 1.15, 1.3, 0.88
NOTES_COLUMN_WIDTH, COLUMN_GAP = 35, 4
TEXT_COLUMN_OFFSET = NOTES_COLUMN_WIDTH + COLUMN_GAP
VERSE_INDENT, SUMMARY_SCALE, SUMMARY_GAP, FOOTER_COLUMN_GAP = 4, 1.06, 2, 4
REPLY_INDENT, REPLY_LINE_HEIGHT = 3, 3.5
NOTE_LINE_HEIGHT, SLIP_PADDING, SLIP_BORDER, WIDE_NOTE_INDENT = 4.05, 1.5, 0.1, 8

COVER_TITLE_LEADING = 1.3
HEADING_LINE_HEIGHT, HEADING_GAP = 11, 3
BOOKPLATE_WIDTH, BOOKPLATE_NAME_SCALE = 72, 1.3
CONTENTS_NUMBER_WIDTH, CONTENTS_RANK_WIDTH = 9, 18
PATRON_SEAL_SIZE, PATRON_GAP, PATRON_NAME_SCALE = 27, 4, 1.15
PATRON_TEXT_OFFSET = PATRON_SEAL_SIZE + PATRON_GAP

CATALOGUE_PLATE_GAP, CATALOGUE_PRICE_WIDTH, CATALOGUE_PADDING = 3, 21, 1.2

PROP_LEADING, RECEIPT_PRICE_PERCENT = 1.4, 28
CARD_PADDING, CARD_LEADING, CARD_PARAGRAPH_GAP = 4, 1.17, 0.9
MAP_NODE_HEIGHT = 8

# On the GM's full sheets. A `_POINTS` is a font size.
DOCUMENT_TOP_MARGIN, DOCUMENT_MARGIN, DOCUMENT_HEADING_BORDER = 13, 15, 0.4
PACKET_TEXT_POINTS, PACKET_LEADING, PACKET_PARAGRAPH_GAP, PACKET_ITEM_INDENT = 9, 1.16, 1, 3
PACKET_HEADING_POINTS, PACKET_HEADING_MARGIN, PACKET_HEADING_PADDING = 11.5, 2.2, 0.8

CSS_VARIABLES = {
    name: str(value) for name, value in globals().items() if name.isupper() and isinstance(value, int | float)
}


class PageFrame(NamedTuple):
    """A page's size, and whether its left edge is the bound one."""

    width: float
    height: float
    bound_left: bool
