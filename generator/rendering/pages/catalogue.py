"""Lays out a catalogue: a heading, a preamble and illustrated, priced entries, over as many pages as needed."""

from math import ceil
from typing import NamedTuple

from generator.rendering import measurements
from generator.rendering.context import RenderContext
from generator.rendering.pages.front_matter import create_page
from generator.rendering.pages.page import Page
from generator.views.handout import CatalogueEntry, CatalogueView

_MAX_TITLE_SIZE, _MIN_TITLE_SIZE, _MAX_TITLE_LINES = 8.5, 3, 2
# Space for the padding that a style adds to the title, and for the gaps below the title and the preamble.
_TITLE_INSET, _HEADER_GAPS = 8, 13
_PLATE_SIZES = (34, 31, 28, 26, 24, 22, 20, 18)
_FOOTER_HEIGHT, _MAX_EXTRA_HEIGHT = 10, 12


class CataloguePlan(NamedTuple):
    """The entries on one page, each with its height, and the height that they leave."""

    entries: list[tuple[CatalogueEntry, float]]
    free_height: float


def plan_catalogue(context: RenderContext, catalogue: CatalogueView) -> tuple[float, list[CataloguePlan]]:
    """Return the largest plate size that needs no extra page, and the most even division between pages."""
    entry_count = len(catalogue.entries)
    page_count = len(_fill_pages(context, catalogue, _PLATE_SIZES[-1], entry_count))
    candidates = (
        (plate_size, _fill_pages(context, catalogue, plate_size, max_entry_count))
        for plate_size in _PLATE_SIZES
        for max_entry_count in range(ceil(entry_count / page_count), entry_count + 1)
    )
    return next((plate_size, plans) for plate_size, plans in candidates if len(plans) <= page_count)


def layout_catalogue(context: RenderContext, catalogue: CatalogueView, first_page_index: int) -> list[Page]:
    (plate_size, plans), pages = plan_catalogue(context, catalogue), []
    for index, plan in enumerate(plans):
        extra_height = min(_MAX_EXTRA_HEIGHT, max(0, plan.free_height) / max(1, len(plan.entries)))
        template_variables = {
            "catalogue": catalogue,
            "is_first": index == 0,
            "is_last": index == len(plans) - 1,
            "title_size": _fit_title_size(context, catalogue),
            "plate_size": plate_size,
            "extra_padding": extra_height / 2,
            "entries": [
                (entry, context.add_illustration(entry.plate, plate_size, plate_size) if entry.plate else "")
                for entry, _ in plan.entries
            ],
        }
        pages.append(create_page(context, "catalogue", first_page_index + index, template_variables))
    return pages


def _fill_pages(
    context: RenderContext, catalogue: CatalogueView, plate_size: float, max_entry_count: int
) -> list[CataloguePlan]:
    page_height = context.content_height - _FOOTER_HEIGHT
    plans = [CataloguePlan([], page_height - _measure_header(context, catalogue))]
    for entry in catalogue.entries:
        height = _measure_entry(context, entry, plate_size)
        if height > plans[-1].free_height or len(plans[-1].entries) == max_entry_count:
            plans.append(CataloguePlan([], page_height))
        plans[-1] = CataloguePlan([*plans[-1].entries, (entry, height)], plans[-1].free_height - height)
    return plans


def _fit_title_size(context: RenderContext, catalogue: CatalogueView) -> float:
    width = context.content_width - _TITLE_INSET
    return context.display_font.fit_font_size(
        catalogue.title, width, _MAX_TITLE_SIZE, _MIN_TITLE_SIZE, _MAX_TITLE_LINES
    )


def _measure_header(context: RenderContext, catalogue: CatalogueView) -> float:
    font_size, width = context.settings.body_size, context.content_width
    title_size = _fit_title_size(context, catalogue)
    title_line_count = context.display_font.count_lines(catalogue.title, title_size, width - _TITLE_INSET)
    line_count = context.body_font.count_lines(catalogue.preamble, font_size, width)
    line_count += context.italic_font.count_lines(catalogue.signed, font_size, width)
    title_height = title_line_count * title_size * measurements.TITLE_LEADING
    return title_height + line_count * font_size * context.settings.leading + _HEADER_GAPS


def _measure_entry(context: RenderContext, entry: CatalogueEntry, plate_size: float) -> float:
    font_size, width = (
        context.settings.body_size,
        context.content_width - plate_size - measurements.CATALOGUE_PLATE_GAP,
    )
    name_width = width - measurements.CATALOGUE_PRICE_WIDTH
    line_count = context.label_font.count_lines(f"{entry.number}. {entry.name}", font_size, name_width)
    line_count += context.italic_font.count_lines(entry.byline, font_size, width)
    line_count += context.body_font.count_lines(entry.description, font_size, width)
    text_height = line_count * font_size * context.settings.leading
    return max(text_height, plate_size) + 2 * measurements.CATALOGUE_PADDING + 0.2
