"""The state that all pages of one players' document share: geometry, style, fonts, colours and assets."""

import random
from collections.abc import Mapping, Sequence
from functools import partial

from markupsafe import Markup

from generator.model.appearance import Layout
from generator.model.medium import Medium
from generator.model.picture import Picture
from generator.model.plate import Plate
from generator.rendering import measurements
from generator.rendering.art.canvas import Canvas
from generator.rendering.art.emblems import draw_emblem
from generator.rendering.art.paper import render_paper
from generator.rendering.assets import AssetCollection, read_stylesheet
from generator.rendering.font_metrics import load_font_metrics
from generator.rendering.hands import Hand, select_handwriting_styles
from generator.rendering.illustrations import ImageAsset, add_illustration
from generator.rendering.job import RenderJob, create_job
from generator.rendering.measurements import PAPER_SIZES, PageFrame
from generator.rendering.styles.loader import load_builtin_style, load_style, resolve_style_file
from generator.text.seeding import create_rng
from generator.views.document import Emblem
from generator.views.handout import Handout

_MIN_FLOURISH_LENGTH = 8
_OPTIONAL_STAINS = ("water", "ring", "mould", "wax", "", "", "", "")


class RenderContext:
    def __init__(self, handout: Handout, layout: Layout) -> None:
        self.title, self.low_ink = handout.title, layout.low_ink
        self.is_bound = handout.volume is not None
        self.wear = handout.volume.wear if handout.volume else ()
        self.style = load_style(layout.style) if layout.style else load_builtin_style(handout.style)
        self.settings = settings = self.style.settings
        self.assets = AssetCollection(self.style.assets)
        paper_width, paper_height = PAPER_SIZES[layout.paper]
        self.zoom = min(paper_width / PAPER_SIZES["a5"][0], paper_height / PAPER_SIZES["a5"][1])
        self.page_width, self.page_height = paper_width / self.zoom, paper_height / self.zoom
        self.content_width = self.page_width - measurements.INNER_MARGIN - measurements.OUTER_MARGIN
        self.content_height = (
            self.page_height
            - measurements.TOP_MARGIN
            - measurements.BOTTOM_MARGIN
            - measurements.HEIGHT_TOLERANCE
        )
        self.body_font, self.italic_font, self.label_font, self.display_font = (
            load_font_metrics(resolve_style_file(self.style.directory, filename))
            for filename in (settings.body, settings.italic, settings.label, settings.display)
        )
        self.hands = select_handwriting_styles(self.create_rng("hands"), _count_handwriting_styles(handout))
        if self.style.is_thread:
            self.hands = [
                Hand(self.body_font, settings.body_size * 0.94, handwriting_style.ink)
                for handwriting_style in self.hands
            ]
        self.colours = {
            "ink": settings.ink,
            "accent": settings.accent,
            "second": "#2b4577",
            "gilt": "#b08a32",
            "tooling": "#d2b062",
            "faint": "#8d8574",
            "shadow": "#2a2018",
            "ruling": "#d3deec",
            "margin-ruling": "#e0989c",
            "steel": "#6f747b",
            "hole": "#ffffff" if self.low_ink else "#3a352e",
            **{f"hand{index}": handwriting_style.ink for index, handwriting_style in enumerate(self.hands)},
        }

    def create_rng(self, *seed_parts: object) -> random.Random:
        """Return a generator seeded from public text only: the title and `seed_parts`."""
        return create_rng("art", self.title, *seed_parts)

    def get_frame(self, page_index: int) -> PageFrame:
        """Return the frame of a page. The cover has `page_index` 0."""
        return PageFrame(self.page_width, self.page_height, bound_left=page_index % 2 == 0)

    def add_page_background(
        self, rng: random.Random, frame: PageFrame, *, has_all_stains: bool = False
    ) -> str:
        """Return the CSS image of one page's paper, with some of the wear in the book's description."""
        stain_kinds: list[str] = [
            stain_kind for stain_kind in self.wear if has_all_stains or rng.random() < 0.6
        ]
        if len(stain_kinds) < 2:
            stain_kinds.append(rng.choice(_OPTIONAL_STAINS))
        colours = self.settings.paper, self.settings.grime
        return self.add_texture(
            rng, frame, colours, self.settings.roughness, [*stain_kinds, self.style.paper_stain]
        )

    def add_texture(
        self,
        rng: random.Random,
        frame: PageFrame,
        colours: tuple[str, str],
        roughness: int,
        stain_kinds: Sequence[str],
        outline: Sequence[complex] = (),
    ) -> str:
        """Return the CSS image of a texture, or "none" in low-ink mode. `colours` are the paper's and the stains'."""
        texture_rng = random.Random(rng.getrandbits(64))
        if self.low_ink:
            return "none"
        return self.assets.add_image(
            partial(render_paper, texture_rng, frame, colours, roughness, stain_kinds, outline)
        )

    def add_illustration(
        self,
        illustration: Plate | Picture,
        width: float,
        height: float,
        *,
        component_texts: Sequence[str] = (),
        ink: str | None = None,
        medium: Medium | None = None,
    ) -> ImageAsset:
        """Return an image of `width` by `height` mm. `ink` and `medium` default to the style's."""
        return add_illustration(
            self.assets,
            illustration,
            width,
            height,
            medium or self.settings.medium,
            ink=ink or self.settings.ink,
            low_ink=self.low_ink,
            component_texts=component_texts,
        )

    def render_seal(
        self,
        emblem: Emblem,
        width: float,
        diameter: float,
        *,
        flourishes: bool = False,
        colour_overrides: dict[str, str] | None = None,
    ) -> Markup:
        """Return an SVG of `width` by `diameter` mm, with `emblem` at its centre."""
        canvas = Canvas(create_rng("seal", emblem.patron, emblem.name))
        centre, flourish_length = complex(width / 2, diameter / 2), (width - diameter) / 2 - 2.5
        draw_emblem(canvas.apply_transform(centre, diameter * 0.49), emblem)
        if flourishes and self.style.draw_flourish and flourish_length >= _MIN_FLOURISH_LENGTH:
            for direction in (1, -1):
                flourish_origin = centre + direction * (diameter / 2 + 1.5)
                self.style.draw_flourish(canvas.apply_transform(flourish_origin, direction), flourish_length)
        return canvas.render_svg(
            width,
            diameter,
            self.colours | (colour_overrides or {}),
            alternative_text=f"Seal of {emblem.patron or emblem.name}",
        )

    def render_border(self, canvas: Canvas, colour_overrides: dict[str, str] | None = None) -> Markup:
        """Return `canvas` as an SVG that covers the page, less 1 mm so that it cannot cause a page break."""
        colours = self.colours | (colour_overrides or {})
        return canvas.render_svg(self.page_width, self.page_height - 1, colours, "border")

    def create_job(
        self,
        template_name: str,
        template_variables: Mapping[str, object],
        css: str,
        css_variables: dict[str, str],
        zoom: float = 1,
    ) -> RenderJob:
        """Create a job, adding the style's fonts and colours to `css_variables`."""
        fonts_by_role = {
            "body": self.body_font,
            "italic": self.italic_font,
            "label": self.label_font,
            "display": self.display_font,
        }
        style_variables = {
            **{font_role: self.assets.add_font(font.path) for font_role, font in fonts_by_role.items()},
            "ink": self.settings.ink,
            "accent": self.settings.accent,
            "paper": "#ffffff" if self.low_ink else self.settings.paper,
        }
        if self.low_ink:
            css += f"\n{read_stylesheet('low-ink.css')}"
        template_variables = {"title": self.title, **template_variables}
        return create_job(
            template_name, template_variables, css, style_variables | css_variables, self.assets, zoom
        )


def _count_handwriting_styles(handout: Handout) -> int:
    notes = [note for spell in handout.spell_pages for note in spell.notes]
    if handout.volume:
        notes += [*handout.volume.inscriptions, *handout.volume.endnotes]
    owner_indexes = [note.owner_index for note in notes]
    owner_indexes += [spell.correction.owner_index for spell in handout.spell_pages if spell.correction]
    return max(owner_indexes, default=-1) + 1
