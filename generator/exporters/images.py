"""Renders the plates, maps and typeset pages of an export as image files."""

from base64 import b64decode
from typing import NamedTuple

from generator.exporters.source import ExportSource, JobBuilder
from generator.model.medium import Medium
from generator.model.picture import Picture
from generator.model.plate import Plate
from generator.views.document import Section
from generator.views.site_map import get_plan
lazy from generator.rendering.art.plates.renderer import describe_plate, rasterize_plate
lazy from generator.rendering.job import render_jobs_to_pdf
lazy from generator.rendering.maps.png import encode_png, render_map_png
lazy from generator.rendering.rasterization import encode_image, rasterize_pages

PAGE_WIDTH_PIXELS, PLATE_DISPLAY_WIDTH = 1240, 420
_PLATE_WIDTH_MM, _PLATE_HEIGHT_MM = 80, 56
_PLATE_MAX_PIXELS = 700


class ImageFile(NamedTuple):
    """`kind` is "plate" or "map". `description` is the alternative text."""

    kind: str
    suffix: str
    content: bytes
    description: str


def render_section_image(section: Section, medium: Medium) -> ImageFile | None:
    """Return the map of `section`, or else its illustration, or None if it has neither."""
    if site_map := section.site_map:
        return ImageFile("map", ".png", render_map_png(site_map), get_plan(site_map).alternative_text)
    match illustration := section.illustration:
        case Picture():
            description = illustration.description or "A picture of the spell."
            return ImageFile("plate", ".jpg", b64decode(illustration.data), description)
        case Plate():
            return ImageFile(
                "plate", ".png", _render_plate(illustration, medium), describe_plate(illustration)
            )
    return None


def render_map_files(source: ExportSource) -> dict[str, bytes]:
    """Return the main document's map, if it has one, as a PNG by filename."""
    return {
        f"{source.file_stem}-map.png": render_map_png(section.site_map)
        for section in source.documents[0].sections
        if section.site_map
    }


def render_page_images(build_job: JobBuilder, image_format: str) -> list[bytes]:
    (render_result,) = render_jobs_to_pdf([build_job()])
    return [
        encode_image(image, image_format) for image in rasterize_pages(render_result.pdf, PAGE_WIDTH_PIXELS)
    ]


def _render_plate(plate: Plate, medium: Medium) -> bytes:
    """The background is opaque, so that the plate is legible in a dark theme."""
    image = rasterize_plate(plate, _PLATE_WIDTH_MM, _PLATE_HEIGHT_MM, medium).point(range(255, -1, -1))
    image.thumbnail((_PLATE_MAX_PIXELS, _PLATE_MAX_PIXELS))
    return encode_png(image)
