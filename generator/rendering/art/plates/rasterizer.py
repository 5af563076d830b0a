"""Rasterizes a scene graph to a bilevel image, by thresholding a tone buffer against a screen buffer."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from generator.rendering.art.plates import media
from generator.rendering.art.plates.geometry import (
    Appearance,
    Group,
    Label,
    Node,
    Polyline,
    Region,
    Stroke,
    Transform,
    compute_bounds,
    measure_length,
    subdivide_polyline,
)
from generator.rendering.art.plates.media import BLANK_THRESHOLD, MediumSettings
from generator.rendering.assets import FONT_DIRECTORY

type PixelBox = tuple[int, int, int, int]
# The tone buffer, the screen buffer, and the drawing context of the tone buffer.
type _Buffers = tuple[Image.Image, Image.Image, ImageDraw.ImageDraw]

_INK, _SHADOW_OPACITY = 255, 76
# The tone buffer's value for each tone from 0 to 9.
_TONE_LEVELS = (0, 14, 38, 60, 82, 104, 130, 160, 200, 255)
_HALO_WIDTH, _DASH_LENGTH, _REFERENCE_OBJECT_SIZE = 1.3, 0.8, 42
# Shading is computed at a resolution where its blur radius is about this many pixels.
_SHADING_RADIUS = 4
# A region that is narrower than this, in millimetres, has a flat tone.
_MIN_SHADED_SIZE = 1.7


class _State(NamedTuple):
    """What a node inherits from the groups that contain it. `transform` maps to pixels."""

    transform: Transform
    appearance: Appearance = "normal"
    line_scale: float = 1


def compute_pixel_size(width: float, height: float, settings: MediumSettings) -> tuple[int, int]:
    """Return the size in pixels of a plate of `width` by `height` mm."""
    return max(1, round(width * settings.pixels_per_mm)), max(1, round(height * settings.pixels_per_mm))


def rasterize_nodes(
    nodes: Sequence[Node], width: float, height: float, settings: MediumSettings, *, low_ink: bool
) -> Image.Image:
    """Return a mode "L" mask of `width` by `height` mm: 255 for ink, and 0 for paper."""
    rasterizer = _Rasterizer(width, height, settings, low_ink)
    rasterizer.draw_nodes(nodes, _State(Transform(settings.pixels_per_mm)))
    return rasterizer.apply_threshold()


@cache
def _load_label_font(font_size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        FONT_DIRECTORY / "OldStandard-Italic.ttf", font_size, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=1024)
def _build_shading_table(tone_level: int, roundness: int) -> list[int]:
    """Map a slope, from 0 (facing the light) through 128 (level) to 255, to a tone around `tone_level`."""
    shading_strength = 0.45 + roundness / 12
    shaded_tones = [
        max(0, round(tone_level * (1 - shading_strength * 1.25 * (128 - slope) / 128) - (128 - slope) * 0.1))
        for slope in range(128)
    ]
    return shaded_tones + [
        min(
            250, round(tone_level + (235 - tone_level * 0.8) * shading_strength * (slope / 128) ** 1.3 * 0.82)
        )
        for slope in range(128)
    ]


@lru_cache(maxsize=256)
def _build_scaling_table(scale_factor: float, offset: float = 0) -> list[int]:
    return [max(0, round(tone_level * scale_factor + offset)) % 256 for tone_level in range(256)]


def _convert_points(points: Iterable[complex], origin: complex = 0) -> list[tuple[float, float]]:
    x, y = origin.real, origin.imag
    return [(point.real - x, point.imag - y) for point in points]


class _Rasterizer:
    def __init__(self, width: float, height: float, settings: MediumSettings, low_ink: bool) -> None:
        self._settings, self._low_ink, self._resolution = settings, low_ink, settings.pixels_per_mm
        self._size = compute_pixel_size(width, height, settings)
        self._tones, self._screen, self._draw = self._create_buffers()
        self._spare_buffers: list[_Buffers] = []

    def _create_buffers(self) -> _Buffers:
        tone_image = Image.new("L", self._size)
        return tone_image, Image.new("L", self._size, BLANK_THRESHOLD), ImageDraw.Draw(tone_image)

    def apply_threshold(self) -> Image.Image:
        if self._settings.has_speckles and not self._low_ink:
            self._draw_speckles()
        # The result is divided by `scale` and clipped, so any positive difference becomes 255.
        return ImageChops.subtract(self._tones, self._screen, scale=1 / 256)

    def draw_nodes(self, nodes: Iterable[Node], drawing_state: _State) -> None:
        for node in nodes:
            match node:
                case Region():
                    self._draw_region(node, drawing_state)
                case Stroke():
                    self._draw_stroke(node, drawing_state)
                case Label():
                    self._draw_label(node, drawing_state)
                case Group():
                    self._draw_group(node, drawing_state)

    def _draw_group(self, group: Group, drawing_state: _State) -> None:
        transform, line_scale = (
            drawing_state.transform.compose_transform(group.transform),
            drawing_state.line_scale,
        )
        if group.is_object:
            object_size = 100 * abs(transform.scale) / self._resolution
            line_scale = min(1.5, max(0.62, math.sqrt(object_size / _REFERENCE_OBJECT_SIZE)))
        drawing_state = _State(
            transform,
            drawing_state.appearance if group.appearance == "normal" else group.appearance,
            line_scale,
        )
        if group.has_halo:
            self._draw_halo(group.children, transform)
        if not group.clip:
            self.draw_nodes(group.children, drawing_state)
            return
        polygons, hole_polygons = self._map_region(group.clip, transform)
        if not (pixel_box := self._compute_pixel_box(polygons)):
            return
        # The children may extend beyond the clip region, so they are drawn on spare buffers.
        saved_buffers = self._tones, self._screen, self._draw
        spare_buffers = self._spare_buffers.pop() if self._spare_buffers else self._create_buffers()
        self._tones, self._screen, self._draw = spare_buffers
        for source_image, target_image in zip(saved_buffers[:2], spare_buffers[:2], strict=True):
            target_image.paste(source_image.crop(pixel_box), pixel_box)
        self.draw_nodes(group.children, drawing_state)
        mask = self._build_mask(polygons, hole_polygons, pixel_box)
        for source_image, target_image in zip(spare_buffers[:2], saved_buffers[:2], strict=True):
            target_image.paste(source_image.crop(pixel_box), pixel_box, mask)
        self._tones, self._screen, self._draw = saved_buffers
        self._spare_buffers.append(spare_buffers)

    def _draw_halo(self, nodes: Iterable[Node], transform: Transform) -> None:
        width = round(_HALO_WIDTH * self._resolution)
        for node in nodes:
            if isinstance(node, Group) and not node.clip:
                self._draw_halo(node.children, transform.compose_transform(node.transform))
            elif isinstance(node, Region) and node.has_edge:
                for polygon in node.polygons:
                    self._draw.line(_convert_points(transform.map_points([*polygon, polygon[0]])), 0, width)
            elif isinstance(node, Stroke):
                self._draw.line(_convert_points(transform.map_points(node.points)), 0, width * 2 // 3)

    def _map_polyline(self, points: Polyline, transform: Transform, jitter_phase: float = 0) -> Polyline:
        """Map `points` to pixels, displaced by a smooth field so that adjacent outlines stay adjacent."""
        points = transform.map_points(points)
        if not (jitter_amplitude := self._settings.jitter * self._resolution):
            return points
        jitter_frequency = 0.85 / self._resolution
        return [
            point
            + jitter_amplitude
            * complex(
                math.sin((point.imag + 0.37 * point.real) * jitter_frequency + jitter_phase),
                math.sin((point.real * 0.83 - 0.5 * point.imag) * jitter_frequency + 2 * jitter_phase),
            )
            for point in subdivide_polyline(points, 2 * self._resolution)
        ]

    def _map_region(
        self, region: Region, transform: Transform, jitter_phase: float = 0
    ) -> tuple[list[Polyline], list[Polyline]]:
        polygons, hole_polygons = (
            [self._map_polyline([*points, points[0]], transform, jitter_phase) for points in polylines]
            for polylines in (region.polygons, region.holes)
        )
        return polygons, hole_polygons

    def _compute_pixel_box(self, polygons: Sequence[Polyline]) -> PixelBox | None:
        bounds = compute_bounds(chain.from_iterable(polygons))
        left, top = max(0, int(bounds.left)), max(0, int(bounds.top))
        right, bottom = min(self._size[0], int(bounds.right) + 2), min(self._size[1], int(bounds.bottom) + 2)
        return (left, top, right, bottom) if left < right and top < bottom else None

    @staticmethod
    def _build_mask(
        polygons: Sequence[Polyline], hole_polygons: Sequence[Polyline], pixel_box: PixelBox
    ) -> Image.Image:
        mask = Image.new("1", (pixel_box[2] - pixel_box[0], pixel_box[3] - pixel_box[1]))
        image_draw = ImageDraw.Draw(mask)
        for polylines, fill_value in ((polygons, 255), (hole_polygons, 0)):
            for points in polylines:
                image_draw.polygon(_convert_points(points, complex(*pixel_box[:2])), fill_value)
        return mask

    def _get_tone_level(self, region: Region, appearance: Appearance) -> int:
        tone = {"normal": region.tone, "ghost": min(region.tone * 0.35, 2.5), "dark": max(region.tone, 8)}[
            appearance
        ]
        index = min(int(tone), 8)
        tone_level = _TONE_LEVELS[index] + (_TONE_LEVELS[index + 1] - _TONE_LEVELS[index]) * (tone - index)
        tone_level *= self._settings.contrast * (self._settings.backdrop_tone if region.is_backdrop else 1)
        return min(_INK, round(tone_level * (0.45 if self._low_ink and tone < 9 else 1)))

    def _draw_region(self, region: Region, drawing_state: _State) -> None:
        if region.is_backdrop and self._low_ink:
            return
        polygons, hole_polygons = self._map_region(region, drawing_state.transform)
        if not (pixel_box := self._compute_pixel_box(polygons)):
            return
        mask, tone_level = (
            self._build_mask(polygons, hole_polygons, pixel_box),
            self._get_tone_level(region, drawing_state.appearance),
        )
        is_ghost = drawing_state.appearance == "ghost"
        if region.has_edge:
            self._draw_edges([*polygons, *hole_polygons], mask, pixel_box, drawing_state)
        if tone_level == _INK:
            self._tones.paste(_INK, pixel_box, mask)
            return
        tone_image: Image.Image | int = tone_level
        relief_image = None
        if (region.fade or (region.roundness and not is_ghost)) and min(
            mask.size
        ) > _MIN_SHADED_SIZE * self._resolution:
            tone_image, relief_image = self._shade_region(
                region, mask, tone_level, sum(map(measure_length, polygons))
            )
        self._tones.paste(tone_image, pixel_box, mask)
        rotation = math.degrees(
            math.atan2(drawing_state.transform.scale.imag, drawing_state.transform.scale.real)
        )
        angle = (-region.angle if drawing_state.transform.is_mirrored else region.angle) - rotation
        self._screen.paste(
            self._build_screen(pixel_box, round(angle / 15) * 15 % 180, relief_image), pixel_box, mask
        )
        if region.has_edge and self._settings.pass_count > 1 and not is_ghost and len(polygons) == 1:
            self._draw.line(
                _convert_points(self._map_region(region, drawing_state.transform, 2)[0][0]),
                _INK,
                self._get_line_width(drawing_state),
            )

    def _get_line_width(self, drawing_state: _State, width_factor: float = 1) -> int:
        return max(
            1, round(self._settings.line_width * self._resolution * drawing_state.line_scale * width_factor)
        )

    def _draw_edges(
        self,
        outline_polylines: Sequence[Polyline],
        mask: Image.Image,
        pixel_box: PixelBox,
        drawing_state: _State,
    ) -> None:
        """Draw the cast shadow and the edge. The fill then covers the inner half of the edge."""
        width = self._get_line_width(drawing_state, 2) | 1
        if drawing_state.appearance == "ghost":
            for points in outline_polylines:
                self._draw_dashes(points, width)
            return
        if not self._low_ink and min(mask.size) > 2 * _MIN_SHADED_SIZE * self._resolution:
            shadow_offset = min(0.9 * self._resolution * drawing_state.line_scale, min(mask.size) / 6)
            (shadow_mask := Image.new("L", mask.size)).paste(_SHADOW_OPACITY, None, mask)
            self._tones.paste(
                _INK,
                (pixel_box[0] + round(shadow_offset * 0.7), pixel_box[1] + round(shadow_offset)),
                shadow_mask,
            )
        for points in outline_polylines:
            self._draw.line(_convert_points(points), _INK, width)
        if shadow_width := round(self._settings.shadow_width * self._resolution * drawing_state.line_scale):
            offset = shadow_width + width // 3
            self._tones.paste(_INK, (pixel_box[0] + offset, pixel_box[1] + offset), mask)

    def _shade_region(
        self, region: Region, mask: Image.Image, tone_level: int, perimeter: float
    ) -> tuple[Image.Image, Image.Image | None]:
        """Return the tones of a region lit from the upper left, and its relief, which bends the hatching."""
        mask = mask.convert("L")
        coverage_fraction = (
            mask.reduce(max(1, min(mask.size) // 8)).resize((1, 1), Image.Resampling.BOX).tobytes()[0] / 255
        )
        region_thickness = min(
            2.4 * coverage_fraction * mask.width * mask.height / max(perimeter, 1), min(mask.size) * 0.6
        )
        radius = max(1, region_thickness * (0.3 if region.fade else 0.08 + region.roundness * 0.058))
        reduction_factor = max(1, round(radius / _SHADING_RADIUS), max(mask.size) // 120)
        radius /= reduction_factor
        light_offset = max(1, round(radius * 0.6))
        reduced_mask, padding = mask.reduce(reduction_factor), light_offset + 2 + int(radius)
        height_map = reduced_mask.crop(
            (-padding, -padding, reduced_mask.width + padding, reduced_mask.height + padding)
        )
        height_map = height_map.filter(ImageFilter.GaussianBlur(radius))
        source_box = (
            padding,
            padding,
            padding + mask.width / reduction_factor,
            padding + mask.height / reduction_factor,
        )
        if region.fade:
            tone_image = height_map.point(_build_scaling_table(tone_level / 127, -tone_level))
            return tone_image.resize(mask.size, Image.Resampling.BILINEAR, source_box), None
        vertical_shift = max(1, round(light_offset * 0.7))
        slope_image = ImageChops.subtract(
            ImageChops.offset(height_map, light_offset, vertical_shift),
            ImageChops.offset(height_map, -light_offset, -vertical_shift),
            1.15,
            128,
        )
        tone_image = slope_image.point(_build_shading_table(tone_level, round(region.roundness)))
        if self._low_ink:
            tone_image = tone_image.point(_build_scaling_table(0.6))
        tone_image = tone_image.resize(mask.size, Image.Resampling.BILINEAR, source_box)
        line_count = radius * reduction_factor * 1.3 / (self._settings.pitch * self._resolution)
        if self._settings.screen != "ruled" or line_count < 1.2:
            return tone_image, None
        relief_image = height_map.resize(mask.size, Image.Resampling.BILINEAR, source_box)
        return tone_image, relief_image.point(_build_scaling_table(round(min(line_count, 9), 1)))

    def _build_screen(self, pixel_box: PixelBox, angle: int, relief_image: Image.Image | None) -> Image.Image:
        settings, image_size = self._settings, (pixel_box[2] - pixel_box[0], pixel_box[3] - pixel_box[1])
        if settings.screen != "ruled":
            return media.repeat_tile(
                ImageChops.offset(media.build_screen_tile(settings), -pixel_box[0], -pixel_box[1]), image_size
            )
        line_spacing = settings.pitch * self._resolution
        if relief_image is None:
            return media.repeat_tile(
                media.build_ruled_tile(angle, line_spacing, settings.has_cross_hatching), image_size
            )
        phase_image = media.repeat_tile(media.build_phase_tile(angle, line_spacing), image_size)
        screen_image = ImageChops.add_modulo(phase_image, relief_image).point(media.TRIANGLE_WAVE)
        if not settings.has_cross_hatching:
            return screen_image
        return ImageChops.darker(
            screen_image, media.repeat_tile(media.build_cross_hatch_tile(angle, line_spacing), image_size)
        )

    def _draw_stroke(self, stroke: Stroke, drawing_state: _State) -> None:
        points, width = (
            self._map_polyline(stroke.points, drawing_state.transform),
            self._get_line_width(drawing_state, stroke.weight),
        )
        if stroke.is_dashed or (drawing_state.appearance == "ghost" and not stroke.is_light):
            self._draw_dashes(points, width)
            return
        tone_level = 0 if stroke.is_light else _INK
        # An open stroke swells towards its middle, like the cut of a burin.
        if width > 2 and len(points) > 5 and points[0] != points[-1]:
            self._draw.line(_convert_points(points), tone_level, width * 2 // 3)
            points = points[len(points) // 6 : len(points) - len(points) // 6]
        self._draw.line(_convert_points(points), tone_level, width, "curve" if width > 7 else None)

    def _draw_dashes(self, points: Polyline, width: int) -> None:
        dash_length, cumulative_length = _DASH_LENGTH * self._resolution, 0.0
        for segment in pairwise(subdivide_polyline(points, dash_length / 2.5)):
            if cumulative_length / dash_length % 1.7 < 1:
                self._draw.line(_convert_points(segment), _INK, width)
            cumulative_length += abs(segment[1] - segment[0])

    def _draw_label(self, label: Label, drawing_state: _State) -> None:
        centre, font_size = (
            drawing_state.transform.map_points([label.centre])[0],
            label.size * abs(drawing_state.transform.scale),
        )
        font = _load_label_font(max(6, round(font_size)))
        self._draw.circle((centre.real, centre.imag), font_size * 0.48, 0)
        self._draw.fontmode = "1"
        self._draw.text(
            (centre.real, centre.imag), label.text, _INK, font, "mm", stroke_width=round(font_size / 70)
        )

    def _draw_speckles(self) -> None:
        """Add stray toner, and streaks where the toner is missing."""
        rng, (width, height) = random.Random(0), self._size
        for _ in range(width * height // 2500):
            centre = rng.uniform(0, width), rng.uniform(0, height)
            self._draw.circle(centre, 0.5 + 2.2 * rng.random() ** 4, rng.choice((0, 0, _INK)))
        for _ in range(3):
            x = rng.uniform(0, width)
            self._draw.line([(x, 0), (x + 2, height)], 0, rng.randint(1, 2))
