"""Paper and leather textures, as small JPEGs. Stains stay near the edges, clear of the rules text."""

import io
import random
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from generator.model.appearance import Wear
from generator.rendering.art.canvas import iter_directions
from generator.rendering.art.plates.geometry import compute_bounds
from generator.rendering.measurements import PageFrame

PIXELS_PER_MM = 6
_CROP_MARGIN = 320
_JPEG_QUALITY = 66
_SHADOW_OFFSET, _SHADOW_RADIUS = 4 + 6j, 6
# With the grain of the roughest paper, the sum stays under 256, so it needs no slow saturating addition.
_MAX_EDGE_LEVEL = 156


@cache
def _generate_grain(width: int, height: int, roughness: int) -> Image.Image:
    """Return the noise image from which every page is cropped. Level 0 is clean and 255 is darkest."""
    rng, image_size = random.Random(roughness), (width + _CROP_MARGIN, height + _CROP_MARGIN)

    def generate_noise(cell_size: int, intensity: float) -> Image.Image:
        grid_size = (image_size[0] // cell_size + 1, image_size[1] // cell_size + 1)
        return Image.frombytes("L", grid_size, rng.randbytes(grid_size[0] * grid_size[1])).point(
            lambda pixel_value: int(pixel_value * intensity * roughness / 2550)
        )

    # The mottling changes by at most one level in a pixel of this size.
    reduced_size = image_size[0] // 4, image_size[1] // 4
    mottling_image = ImageChops.add_modulo(
        generate_noise(180, 13).resize(reduced_size, Image.Resampling.BICUBIC),
        generate_noise(34, 6).resize(reduced_size, Image.Resampling.BICUBIC),
    )
    return ImageChops.add_modulo(
        mottling_image.resize(image_size, Image.Resampling.NEAREST),
        generate_noise(1, 7).resize(image_size, Image.Resampling.NEAREST),
    )


@cache
def _generate_edge_shading(width: int, height: int, intensity: int, bound_left: bool) -> Image.Image:
    """Return a gradient that darkens every edge, and the bound edge most."""
    if not bound_left:
        return _generate_edge_shading(width, height, intensity, True).transpose(
            Image.Transpose.FLIP_LEFT_RIGHT
        )
    column_count, row_count = 40, 56
    pixel_values = bytes(
        min(
            _MAX_EDGE_LEVEL,
            int(intensity * (0.55 ** min(x, y, column_count - 1 - x, row_count - 1 - y) + 0.5 * 0.6**x)),
        )
        for y in range(row_count)
        for x in range(column_count)
    )
    return Image.frombytes("L", (column_count, row_count), pixel_values).resize(
        (width, height), Image.Resampling.BICUBIC
    )


@cache
def _build_palette(paper_colour: str, stain_colour: str) -> list[int]:
    colour_stops = (ImageColor.getrgb(paper_colour), ImageColor.getrgb(stain_colour), (18, 12, 8))
    return [
        round(
            colour_stops[shade_level // 128][channel_index]
            + (
                colour_stops[shade_level // 128 + 1][channel_index]
                - colour_stops[shade_level // 128][channel_index]
            )
            * (shade_level % 128)
            / 128
        )
        for shade_level in range(256)
        for channel_index in range(3)
    ]


def render_paper(
    rng: random.Random,
    frame: PageFrame,
    colours: tuple[str, str],
    roughness: int,
    wear: Sequence[Wear | str] = (),
    outline_points: Sequence[complex] = (),
) -> bytes:
    """Return a JPEG of the size of `frame`. With an `outline_points`, the area outside it is white."""
    image_size = round(frame.width * PIXELS_PER_MM), round(frame.height * PIXELS_PER_MM)
    left, top = rng.randrange(_CROP_MARGIN), rng.randrange(_CROP_MARGIN)
    shading_image = _generate_grain(*image_size, roughness).crop(
        (left, top, left + image_size[0], top + image_size[1])
    )
    shading_image = ImageChops.add_modulo(
        shading_image, _generate_edge_shading(*image_size, roughness * 4, frame.bound_left)
    )
    stain_image = Image.new("L", image_size)
    for stain_kind in wear:
        _draw_stain(ImageDraw.Draw(stain_image), rng, image_size, stain_kind, frame.bound_left)
    if stain_box := stain_image.getbbox():
        shading_image.paste(
            ImageChops.add(shading_image.crop(stain_box), stain_image.crop(stain_box)), stain_box
        )
    shading_image.putpalette(_build_palette(*colours))
    if outline_points:
        image = _crop_to_outline(shading_image, [point * PIXELS_PER_MM for point in outline_points])
    else:
        image = shading_image.convert("RGB")
    image.save(buffer := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY)
    return buffer.getvalue()


def _crop_to_outline(paper_image: Image.Image, outline_points: Sequence[complex]) -> Image.Image:
    """Return an RGB image of the paper inside `outline_points`, with a shadow, on white."""
    bounds = compute_bounds(outline_points).add_margin(abs(_SHADOW_OFFSET) + _SHADOW_RADIUS + 1)
    left, top, right, bottom = map(round, (bounds.left, bounds.top, bounds.right, bounds.bottom))
    box_size = right - left, bottom - top

    def draw_outline(image: Image.Image, offset: complex, grey_level: int) -> Image.Image:
        points = [point + offset - complex(left, top) for point in outline_points]
        ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in points], grey_level)
        return image

    shadow_image = draw_outline(Image.new("L", box_size, 255), _SHADOW_OFFSET, 175)
    image = Image.new("RGB", paper_image.size, "white")
    image.paste(shadow_image.filter(ImageFilter.BoxBlur(_SHADOW_RADIUS)), (left, top))
    # The mask needs no anti-aliasing, because a vector line is drawn over the outline.
    mask = draw_outline(Image.new("1", box_size), 0, 255)
    image.paste(paper_image.crop((left, top, right, bottom)), (left, top), mask)
    return image


def _generate_irregular_outline(rng: random.Random, centre: complex, radius: float) -> list[complex]:
    harmonics = [
        (frequency, rng.uniform(0.25, 0.5) / frequency, complex(1, 0) * 1j ** rng.uniform(0, 4))
        for frequency in (2, 3, 5, 9, 17)
    ]
    return [
        centre
        + direction
        * radius
        * (
            1
            + sum(
                intensity * (direction**frequency * phase).real for frequency, intensity, phase in harmonics
            )
        )
        for direction in iter_directions(72)
    ]


def _draw_stain(
    image_draw: ImageDraw.ImageDraw,
    rng: random.Random,
    image_size: tuple[int, int],
    stain_kind: str,
    bound_left: bool,
) -> None:
    width, height = image_size
    binding_edge_x, pixels_per_mm = (width if bound_left else 0), PIXELS_PER_MM
    corner = complex(binding_edge_x, rng.choice((0, height)))

    def draw_patch(
        points: list[complex],
        centre: complex,
        scale: float,
        fill_level: int,
        outline_level: int | None = None,
    ) -> None:
        scaled_points = [centre + (point - centre) * scale for point in points]
        image_draw.polygon(
            [(point.real, point.imag) for point in scaled_points],
            fill=fill_level,
            outline=outline_level,
            width=2,
        )

    def draw_spot(centre: complex, radius_mm: float, fill_level: int) -> None:
        radius = radius_mm * pixels_per_mm
        image_draw.ellipse(
            (centre.real - radius, centre.imag - radius, centre.real + radius, centre.imag + radius),
            fill=fill_level,
        )

    if stain_kind == "water":
        tide_line = _generate_irregular_outline(rng, corner, rng.uniform(20, 33) * pixels_per_mm)
        for scale, fill_level, outline_level in (
            (1, 24, 95),
            (0.96, 17, None),
            (0.9, 11, None),
            (0.68, 15, 48),
        ):
            draw_patch(tide_line, corner, scale, fill_level, outline_level)
    elif stain_kind == "burn":
        burn_outline = _generate_irregular_outline(rng, corner, rng.uniform(6, 9) * pixels_per_mm)
        for step_index in range(12):
            draw_patch(
                burn_outline,
                corner,
                2.1 - step_index * 0.1,
                int(6 * 1.41**step_index) if step_index < 11 else 250,
            )
    elif stain_kind == "ring":
        centre, radius = (
            complex(rng.uniform(0.1, 0.9) * width, height + rng.uniform(9, 15) * pixels_per_mm),
            30 * pixels_per_mm,
        )
        for _ in range(5):
            x, y, start_angle = (
                centre.real + rng.uniform(-1, 1),
                centre.imag + rng.uniform(-1, 1),
                rng.uniform(0, 360),
            )
            image_draw.arc(
                (x - radius, y - radius, x + radius, y + radius),
                start_angle,
                start_angle + rng.uniform(90, 260),
                rng.randint(28, 52),
                rng.randint(4, 10),
            )
    elif stain_kind == "mould":
        for _ in range(110):
            draw_spot(
                corner + complex(rng.gauss(0, 9 * pixels_per_mm), rng.gauss(0, 13 * pixels_per_mm)),
                rng.uniform(0.13, 1),
                rng.randint(18, 70),
            )
    elif stain_kind == "wax":
        for _ in range(3):
            centre = complex(
                abs(binding_edge_x - rng.uniform(2, 9) * pixels_per_mm),
                abs(corner.imag - rng.uniform(3, 14) * pixels_per_mm),
            )
            draw_patch(
                _generate_irregular_outline(rng, centre, rng.uniform(1.2, 3.2) * pixels_per_mm),
                centre,
                1,
                30,
                110,
            )
    elif stain_kind == "toner":
        for _ in range(3):
            x = rng.uniform(0, width)
            image_draw.line((x, 0, x + rng.uniform(-2, 2), height), rng.randint(15, 40))
        image_draw.polygon(
            [
                (binding_edge_x, 0),
                (abs(binding_edge_x - rng.uniform(0, 2.5) * pixels_per_mm), 0),
                (abs(binding_edge_x - rng.uniform(0, 2.5) * pixels_per_mm), height),
                (binding_edge_x, height),
            ],
            fill=235,
        )
        for _ in range(90):
            y = rng.choice((0, height)) + rng.gauss(0, 4 * pixels_per_mm)
            draw_spot(complex(rng.uniform(0, width), y), rng.uniform(0.03, 0.23), rng.randint(60, 220))
    elif stain_kind == "foxing":
        for _ in range(rng.randint(6, 22)):
            draw_spot(
                complex(rng.betavariate(0.4, 0.4) * width, rng.random() * height),
                rng.uniform(0.17, 0.8),
                rng.randint(14, 46),
            )
    elif stain_kind == "crease":
        for y in (height * rng.uniform(0.32, 0.35), height * rng.uniform(0.65, 0.68)):
            image_draw.line((0, y, width, y + rng.uniform(-8, 8)), 42, 2)
