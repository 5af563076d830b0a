"""A grid of maps as one PNG, for reviewing a site kind."""

from collections.abc import Sequence
from itertools import batched

from PIL import Image

from generator.rendering.maps.display_list import WHITE
from generator.rendering.maps.png import encode_png, rasterize_map
from generator.views.site_map import FloorPlan, GmMap

_COLUMN_COUNT, _PIXELS_PER_SQUARE, _PADDING = 2, 28, 12


def render_map_sheet(site_maps: Sequence[FloorPlan | GmMap]) -> bytes:
    images = [rasterize_map(site_map, _PIXELS_PER_SQUARE) for site_map in site_maps]
    rows = list(batched(images, _COLUMN_COUNT, strict=False))
    row_heights = [max(image.height for image in row) + _PADDING for row in rows]
    column_width = max(image.width for image in images) + _PADDING
    sheet_image = Image.new("L", (column_width * _COLUMN_COUNT, sum(row_heights)), WHITE)
    for row_index, row in enumerate(rows):
        for column_index, image in enumerate(row):
            sheet_image.paste(image, (column_index * column_width, sum(row_heights[:row_index])))
    return encode_png(sheet_image)
