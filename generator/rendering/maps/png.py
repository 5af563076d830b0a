"""Rasterizes a map. The grid starts at the top left pixel, so a virtual tabletop's grid aligns with it."""

import io
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from generator.errors import GrimoireError
from generator.rendering.maps.display_list import MAP_FONT, WHITE, build_display_list
from generator.views.site_map import FloorPlan, GmMap

DEFAULT_PIXELS_PER_SQUARE, MIN_PIXELS_PER_SQUARE, MAX_PIXELS_PER_SQUARE = 70, 10, 140
# Pillow does not anti-alias shapes, so they are drawn at this resolution or more, and then reduced.
_MIN_DRAWING_RESOLUTION = 100


def render_map_png(site_map: FloorPlan | GmMap, pixels_per_square: int = DEFAULT_PIXELS_PER_SQUARE) -> bytes:
    return _render_cached_png(site_map, pixels_per_square)


# A map's PNG file and its Universal VTT file have the same image.
@lru_cache(maxsize=1)
def _render_cached_png(site_map: FloorPlan | GmMap, pixels_per_square: int) -> bytes:
    return encode_png(rasterize_map(site_map, pixels_per_square))


def encode_png(image: Image.Image) -> bytes:
    image.save(png_buffer := io.BytesIO(), "PNG", compress_level=3)
    return png_buffer.getvalue()


def rasterize_map(site_map: FloorPlan | GmMap, pixels_per_square: int) -> Image.Image:
    if not MIN_PIXELS_PER_SQUARE <= pixels_per_square <= MAX_PIXELS_PER_SQUARE:
        raise GrimoireError(
            f"pixels_per_square is {pixels_per_square}. Expected {MIN_PIXELS_PER_SQUARE} to {MAX_PIXELS_PER_SQUARE}."
        )
    plan, shapes, texts = build_display_list(site_map)
    reduction_factor = _MIN_DRAWING_RESOLUTION // pixels_per_square + 1
    scale = pixels_per_square * reduction_factor
    image = Image.new("L", (plan.width * scale, plan.height * scale), WHITE)
    image_draw = ImageDraw.Draw(image)
    for shape in shapes:
        polylines = [
            [(point.real * scale, point.imag * scale) for point in points] for points in shape.polylines
        ]
        for polyline in polylines if shape.fill is not None else ():
            image_draw.polygon(polyline, shape.fill)
        stroke_width = round(shape.stroke_width * scale)
        for polyline in polylines if shape.stroke is not None else ():
            image_draw.line(polyline, shape.stroke, stroke_width)
            for point in polyline if shape.stroke_width > 0.04 else ():
                image_draw.circle(point, (stroke_width - 1) / 2, shape.stroke)
    fonts = {size: ImageFont.truetype(MAP_FONT, size * scale) for size in {text.size for text in texts}}
    for text in texts:
        position = (text.centre.real * scale, text.baseline * scale)
        image_draw.text(position, " ".join(text.text.split()), text.fill, fonts[text.size], anchor="ms")
    return image.reduce(reduction_factor)
