"""Lays out a one-shot's pages for the party: the players' map and the ready characters."""

from generator.rendering.context import RenderContext
from generator.rendering.pages.front_matter import create_page
from generator.rendering.pages.map_sheet import add_map
from generator.rendering.pages.page import Page
from generator.views.document import Section
from generator.views.site_map import FloorPlan


def layout_map(context: RenderContext, plan: FloorPlan, page_index: int) -> list[Page]:
    """The map is turned on its side if that makes it larger."""
    width, height = context.content_width, context.content_height
    upright_size = min(width / plan.width, height / plan.height)
    square_size = max(upright_size, min(height / plan.width, width / plan.height))
    template_variables = {
        "url": add_map(context.assets, plan),
        "alternative_text": plan.alternative_text,
        "width": plan.width * square_size,
        "height": plan.height * square_size,
        "box_width": width,
        "box_height": height - 1,
        "rotation": -90 * (square_size > upright_size),
    }
    return [create_page(context, "map", page_index, template_variables)]


def layout_characters(context: RenderContext, characters: tuple[Section, ...], page_index: int) -> list[Page]:
    return [create_page(context, "characters", page_index, {"characters": characters})]
