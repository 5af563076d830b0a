"""Adds a plate or a GM's picture to a render job, as an image asset with alternative text."""

import base64
import io
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup
from PIL import Image, ImageColor

from generator.model.medium import Medium
from generator.model.picture import Picture
from generator.model.plate import Plate
from generator.rendering.art.plates.media import MEDIA
from generator.rendering.art.plates.rasterizer import compute_pixel_size
from generator.rendering.art.plates.renderer import describe_plate, list_component_ids, rasterize_plate
from generator.rendering.assets import AssetCollection
from generator.rendering.stencil_image import format_stencil_suffix


class ImageAsset(NamedTuple):
    """`width` and `height` are in millimetres. In a template, it renders as an `img` element."""

    url: str
    alt_text: str
    width: float
    height: float

    def __html__(self) -> Markup:
        template = Markup(
            '<img src="{}" alt="{}" class="illustration" style="width:{:.2f}mm;height:{:.2f}mm">'
        )
        return template.format(*self)


def add_illustration(
    assets: AssetCollection,
    illustration: Plate | Picture,
    width: float,
    height: float,
    medium: Medium,
    *,
    ink: str = "#000000",
    low_ink: bool = False,
    component_texts: Sequence[str] = (),
) -> ImageAsset:
    """Return an image of `width` by `height` mm, which is rendered when the images of `assets` are read.

    A plate is `ink` on a transparent background. A still life or a plan includes what `component_texts` name.
    """
    if isinstance(illustration, Picture):
        image_url = assets.add_file(".jpg", base64.b64decode(illustration.data))
        return ImageAsset(image_url, illustration.description or "A picture of the spell.", width, height)
    component_ids = list_component_ids(illustration, component_texts)

    def render_png() -> bytes:
        mask = rasterize_plate(
            illustration, width, height, medium, component_ids=component_ids, low_ink=low_ink
        )
        return _encode_stencil(mask, ink)

    suffix = format_stencil_suffix(*compute_pixel_size(width, height, MEDIA[medium]))
    return ImageAsset(
        assets.add_deferred_file(suffix, render_png), describe_plate(illustration), width, height
    )


def _encode_stencil(mask: Image.Image, ink_colour: str) -> bytes:
    """Return `mask` as a 1-bit palette PNG, which keeps the lowest bit of each pixel."""
    mask.putpalette([255, 255, 255, *ImageColor.getrgb(ink_colour)])
    mask.save(png_buffer := io.BytesIO(), "PNG", bits=1, transparency=0, compress_level=2)
    return png_buffer.getvalue()
