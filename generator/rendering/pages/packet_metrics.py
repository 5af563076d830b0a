"""Estimates whether a packet's primary sections fit one page. Lengths are in millimetres."""

from collections.abc import Sequence

from generator.rendering import measurements
from generator.rendering.pages.paragraph_metrics import MILLIMETRES_PER_POINT, measure_paragraph
from generator.views.document import Paragraph, Section

_HEADING_HEIGHT = (
    measurements.PACKET_HEADING_POINTS * MILLIMETRES_PER_POINT * measurements.PACKET_LEADING
    + measurements.PACKET_HEADING_MARGIN
    + measurements.PACKET_HEADING_PADDING
    + measurements.DOCUMENT_HEADING_BORDER
)


def can_fit_page(sections: Sequence[Section]) -> bool:
    """Test `sections` of "item" paragraphs on every paper, so that the packet's text is independent of the paper."""
    margins = measurements.DOCUMENT_TOP_MARGIN + measurements.DOCUMENT_MARGIN
    page_sizes = (measurements.PAPER_SIZES[paper] for paper in set(measurements.FULL_SHEET.values()))
    return all(
        _measure_sections(sections, width) <= height - margins - measurements.HEIGHT_TOLERANCE
        for width, height in page_sizes
    )


def _measure_sections(sections: Sequence[Section], page_width: float) -> float:
    text_width = page_width - 2 * measurements.DOCUMENT_MARGIN - measurements.PACKET_ITEM_INDENT
    return len(sections) * _HEADING_HEIGHT + sum(
        measure_paragraph(block, measurements.PACKET_TEXT_POINTS, measurements.PACKET_LEADING, text_width)
        + measurements.PACKET_PARAGRAPH_GAP
        for section in sections
        for block in section.blocks
        if isinstance(block, Paragraph)
    )
