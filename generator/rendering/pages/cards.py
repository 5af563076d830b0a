"""Builds the render job of cards: fronts and backs on alternate pages, aligned for duplex printing."""

from collections.abc import Iterator
from functools import partial
from itertools import batched
from typing import NamedTuple

from markupsafe import Markup

from generator.model.appearance import Layout
from generator.rendering.art.canvas import Canvas
from generator.rendering.assets import read_stylesheet
from generator.rendering.context import RenderContext
from generator.rendering.job import RenderJob
from generator.rendering.measurements import (
    BLEED,
    CARD_LEADING,
    CARD_PADDING,
    CARD_PARAGRAPH_GAP,
    CARD_SIZES,
    FULL_SHEET,
    PAPER_SIZES,
    TITLE_LEADING,
    PageFrame,
)
from generator.rendering.pages.paragraphs import count_paragraph_lines, paginate_paragraphs
from generator.views.document import Emblem, Paragraph
from generator.views.handout import PROP_TITLES, Handout, build_prop_paragraphs

# In millimetres. The smallest is 7.1 pt.
_FONT_SIZES = (3.2, 3.0, 2.85, 2.7, 2.6, 2.505)
_MAX_TITLE_SIZE, _MIN_PAGE_MARGIN = 4.2, 6


class Card(NamedTuple):
    """`part_label` is "1 of 2" or the like for text that needs several cards, and otherwise empty."""

    title: str
    title_size: float
    font_size: float
    paragraphs: list[Paragraph]
    part_label: str
    seal: Markup


def build_cards_job(handout: Handout, layout: Layout) -> RenderJob:
    context = RenderContext(handout, layout)
    card_width, card_height = CARD_SIZES[layout.cards or "poker"]
    # A print shop takes one card to a page.
    page_width, page_height = (
        (card_width, card_height) if layout.bleed else PAPER_SIZES[FULL_SHEET[layout.paper]]
    )
    column_edges, row_edges = (
        _compute_grid_lines(page_width, card_width),
        _compute_grid_lines(page_height, card_height),
    )
    # Flipping the sheet on its long edge mirrors the columns, so each back has its own left offset.
    card_positions = [
        (left, page_width - left - card_width, top) for top in row_edges[:-1] for left in column_edges[:-1]
    ]
    cards = (
        card
        for card_content in _iter_items(handout)
        for card in _layout_cards(context, *card_content, card_width, card_height)
    )
    template_variables = {
        "sheets": [
            list(zip(page_cards, card_positions, strict=False))
            for page_cards in batched(cards, len(card_positions), strict=False)
        ],
        "crop_marks": ""
        if layout.bleed
        else _draw_crop_marks(context, column_edges, row_edges).render_svg(
            page_width, page_height - 1, context.colours, alternative_text="Crop marks"
        ),
    }
    settings, frame = context.settings, PageFrame(card_width, card_height, bound_left=True)
    css_variables = {
        "page_width": f"{page_width}mm",
        "page_height": f"{page_height}mm",
        "card_width": f"{card_width}mm",
        "card_height": f"{card_height}mm",
        "card_background": context.add_texture(
            context.create_rng("cards"), frame, (settings.paper, settings.grime), settings.roughness // 2, ()
        ),
    }
    css = read_stylesheet("cards.css") + read_stylesheet("bleed.css") * layout.bleed
    job = context.create_job("cards.html", template_variables, css, css_variables | {"bleed": f"{BLEED}mm"})
    return job._replace(is_duplex=True)


def _compute_grid_lines(page_length: float, card_length: float) -> list[float]:
    """Return the offsets of the card edges along one axis, centred on the page."""
    card_count = max(1, int((page_length - 2 * _MIN_PAGE_MARGIN) // card_length))
    margin = (page_length - card_count * card_length) / 2
    return [margin + index * card_length for index in range(card_count + 1)]


def _draw_crop_marks(context: RenderContext, column_edges: list[float], row_edges: list[float]) -> Canvas:
    canvas = Canvas(context.create_rng(), stroke_width=0.15)
    for edge_index, direction in ((0, -1), (-1, 1)):
        top_or_bottom, left_or_right = row_edges[edge_index], column_edges[edge_index]
        for x in column_edges:
            canvas.draw_line(complex(x, top_or_bottom + direction), complex(x, top_or_bottom + 5 * direction))
        for y in row_edges:
            canvas.draw_line(complex(left_or_right + direction, y), complex(left_or_right + 5 * direction, y))
    return canvas


def _iter_items(handout: Handout) -> Iterator[tuple[str, list[Paragraph], Emblem]]:
    """Yield the title, paragraphs and emblem of each spell and prop."""
    for spell in handout.spell_pages:
        paragraphs = [Paragraph(spell.stats, role="stats")] if spell.stats else []
        if spell.toll_box_count:
            paragraphs.append(Paragraph("[  ] " * spell.toll_box_count, "Toll"))
        # The rules come first, so that a second card has only the rite.
        paragraphs += sorted(
            spell.passages, key=lambda paragraph: paragraph.key == "rite" or paragraph.role == "verse"
        )
        yield spell.name, paragraphs, spell.emblem
    for prop in handout.props:
        title = prop.signed if prop.kind == "terms" else prop.heading or PROP_TITLES[prop.kind]
        paragraphs = [paragraph for paragraph in build_prop_paragraphs(prop) if paragraph.text != title]
        yield title, paragraphs, Emblem("pagan-deity", "", title, "rival" if prop.kind == "letter" else "")


def _layout_cards(
    context: RenderContext,
    title: str,
    paragraphs: list[Paragraph],
    emblem: Emblem,
    card_width: float,
    card_height: float,
) -> Iterator[Card]:
    """Yield the fewest cards that hold `paragraphs`, at the largest font size that needs no more."""
    width, font = card_width - 2 * CARD_PADDING, context.display_font
    title_size = font.fit_font_size(title, width, _MAX_TITLE_SIZE, _FONT_SIZES[-1] + 0.1, 2)
    title_height = font.count_lines(title, title_size, width) * title_size * TITLE_LEADING
    height = card_height - 2 * CARD_PADDING - title_height - 6.5

    def measure_height(font_size: float, paragraph: Paragraph) -> float:
        line_count = count_paragraph_lines(context, paragraph, font_size, width)
        return line_count * font_size * CARD_LEADING + CARD_PARAGRAPH_GAP

    pages_by_font_size = {
        font_size: paginate_paragraphs(paragraphs, partial(measure_height, font_size), height, height)
        for font_size in _FONT_SIZES
    }
    font_size, card_pages = min(pages_by_font_size.items(), key=lambda size_and_pages: len(size_and_pages[1]))
    seal_svg = context.render_seal(emblem, width, card_width * 0.62)
    for card_number, card_paragraphs in enumerate(card_pages, 1):
        yield Card(
            title,
            title_size,
            font_size,
            card_paragraphs,
            f"{card_number} of {len(card_pages)}" if len(card_pages) > 1 else "",
            seal_svg,
        )
