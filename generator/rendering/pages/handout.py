"""Builds the render job of the players' pages."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from generator.model.appearance import Layout, Prop
from generator.rendering.assets import read_stylesheet
from generator.rendering.context import RenderContext
from generator.rendering.job import RenderJob
from generator.rendering.measurements import BLEED, FOLIO_OFFSET
from generator.rendering.pages import front_matter
from generator.rendering.pages.catalogue import layout_catalogue, plan_catalogue
from generator.rendering.pages.page import Page
from generator.rendering.pages.props import layout_prop
from generator.rendering.pages.spell_fitting import create_spell_fitter
from generator.rendering.pages.spell_page import layout_spell_pages
from generator.rendering.pages.stub import layout_stub
from generator.views.handout import CatalogueView, Handout, SpellPageView
lazy from generator.rendering.pages.party import layout_characters, layout_map

# A page that overflows the estimate is followed by a blank one if necessary, so later pages keep their sides.
_PAGE_SIDE_RULES = ".recto { break-before: right }\n.verso { break-before: left }"
_CORRECTION_SCALE = 1.05


class Sheet(NamedTuple):
    """One item of a handout, such as the cover or a spell. `layout_pages` takes its first page's index."""

    name: str
    layout_pages: Callable[[int], list[Page]]
    count_pages: Callable[[], int] = lambda: 1


def build_handout_job(
    handout: Handout, layout: Layout, *, sheet_index: int | None = None, endpaper_count: int = 0
) -> RenderJob:
    """With a `sheet_index`, the job has only that sheet, laid out as in the whole handout."""
    context = RenderContext(handout, layout)
    sheets, pages = list(_iter_sheets(context, handout, endpaper_count)), []
    if sheet_index is not None:
        pages = sheets[sheet_index].layout_pages(sum(sheet.count_pages() for sheet in sheets[:sheet_index]))
    else:
        for sheet in sheets:
            pages += sheet.layout_pages(len(pages))
    is_whole_book = context.is_bound and sheet_index is None
    # Backgrounds are rules, not style attributes, so that a custom style's CSS can override them.
    css_rules = [
        read_stylesheet("handout.css"),
        _PAGE_SIDE_RULES if is_whole_book else "",
        *(f".page{index} {{ background-image: {page.background} }}" for index, page in enumerate(pages)),
        *(
            f".hand{index} {{ font-family: {context.assets.add_font(hand_style.font.path)}; "
            f"color: {hand_style.ink} }}\n"
            f".by{index} {{ text-decoration-color: {hand_style.ink} }}\n"
            f".by{index}::after {{ color: {hand_style.ink} }}\n"
            f"ins.hand{index} {{ font-size: {hand_style.font_size * _CORRECTION_SCALE:.2f}mm }}"
            for index, hand_style in enumerate(context.hands)
        ),
        read_stylesheet("bleed.css") if layout.bleed else "",
        context.style.css,
    ]
    css_variables = {
        "page_width": f"{context.page_width:.3f}mm",
        "page_height": f"{context.page_height:.3f}mm",
        "sheet_height": f"{context.page_height - 0.05:.3f}mm",
        "folio_top": f"{context.page_height - FOLIO_OFFSET:.3f}mm",
        "bleed": f"{BLEED / context.zoom:.3f}mm",
        "body_size": f"{context.settings.body_size}mm",
        "leading": str(context.settings.leading),
        "inset": f"{context.settings.inset}mm",
    }
    template_variables = {
        "pages": pages,
        "volume": handout.volume,
        "is_thread": context.style.is_thread,
        "has_links": is_whole_book,
        "headings": context.style.headings,
    }
    job = context.create_job(
        "handout.html", template_variables, "\n".join(css_rules), css_variables, context.zoom
    )
    return job._replace(page_labels=tuple(map(_get_page_label, pages))) if is_whole_book else job


def _get_page_label(page: Page) -> str:
    """Return what a PDF viewer shows as the page number."""
    return page.number or str(
        page.content.get("name", "Scroll" if page.kind == "leaf" else page.kind.capitalize())
    )


def list_sheet_names(handout: Handout, layout: Layout) -> list[str]:
    """Return the name of each sheet: "cover", "spell-3" and so on."""
    return [sheet.name for sheet in _iter_sheets(RenderContext(handout, layout), handout, 0)]


def _iter_sheets(context: RenderContext, handout: Handout, endpaper_count: int) -> Iterator[Sheet]:
    volume, numbered_spells = handout.volume, [spell for spell in handout.spell_pages if spell.number]
    if volume:
        yield Sheet("cover", partial(front_matter.layout_cover, context, volume))
        yield Sheet("bookplate", partial(front_matter.layout_bookplate, context, volume))
        for plan in front_matter.plan_contents(context, volume, numbered_spells):
            yield Sheet("contents", partial(front_matter.layout_contents, context, volume, plan))
    for spell in numbered_spells:
        yield _create_spell_sheet(context, spell)
        for leaf in spell.leaves:
            yield Sheet(leaf.kind, partial(_layout_leaf_pages, context, leaf, handout.modern))
    if volume:
        yield Sheet(
            "patrons",
            partial(front_matter.layout_patrons, context, volume),
            lambda: len(front_matter.plan_endnotes(context, volume)),
        )
    yield from (_create_spell_sheet(context, spell) for spell in handout.spell_pages if not spell.number)
    yield from (_create_catalogue_sheet(context, catalogue) for catalogue in handout.catalogues)
    yield from (Sheet("map", partial(layout_map, context, plan)) for plan in handout.maps)
    if handout.characters:
        yield Sheet("characters", partial(layout_characters, context, handout.characters))
    for prop in handout.props:
        yield Sheet(prop.kind, partial(_layout_prop_pages, context, prop, handout.modern))
    if volume:
        yield from [
            Sheet("endpaper", partial(front_matter.layout_endpaper, context, volume))
        ] * endpaper_count


def _create_spell_sheet(context: RenderContext, spell: SpellPageView) -> Sheet:
    def layout_pages(page_index: int) -> list[Page]:
        return layout_spell_pages(context, spell, page_index if context.is_bound else 0)

    sheet_name = f"spell-{spell.number}" if spell.number else "loose"
    return Sheet(sheet_name, layout_pages, lambda: create_spell_fitter(context, spell).count_pages())


def _layout_leaf_pages(context: RenderContext, leaf: Prop, modern: bool, page_index: int) -> list[Page]:
    if leaf.kind == "stub":
        return [layout_stub(context, leaf, page_index)]
    return [layout_prop(context, leaf, modern=modern, frame=context.get_frame(page_index))]


def _create_catalogue_sheet(context: RenderContext, catalogue: CatalogueView) -> Sheet:
    return Sheet(
        "list",
        partial(layout_catalogue, context, catalogue),
        lambda: len(plan_catalogue(context, catalogue)[1]),
    )


def _layout_prop_pages(context: RenderContext, prop: Prop, modern: bool, _page_index: int) -> list[Page]:
    return [layout_prop(context, prop, modern=modern)]
