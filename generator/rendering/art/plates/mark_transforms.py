"""Marks that change or copy the figure itself."""

import random

from generator.rendering.art.plates.figure import Figure, merge_figures
from generator.rendering.art.plates.geometry import (
    Box,
    Group,
    Region,
    Stroke,
    build_star,
    get_rotation,
    iter_polygons,
)


def darken_figure(figure: Figure) -> Figure:
    return figure._replace(node=Group([figure.node], appearance="dark"))


def fade_figure(figure: Figure) -> Figure:
    return figure._replace(node=Group([figure.node], appearance="ghost"))


def fragment_figure(figure: Figure, rng: random.Random) -> Figure:
    bounding_box, is_tall = figure.bounds.add_margin(0.03), figure.body.height > 1.4 * figure.body.width

    def get_point(lateral_offset: float, axial_offset: float) -> complex:
        return (
            bounding_box.get_point(axial_offset, lateral_offset)
            if is_tall
            else bounding_box.get_point(lateral_offset, axial_offset)
        )

    crack_points = [get_point(0.5 + (-1) ** index * rng.uniform(0.03, 0.08), index / 7) for index in range(8)]
    crack_edge = Group(
        [Stroke([*crack_points, *reversed(crack_points)], 3.5)],
        clip=Region(list(iter_polygons([figure.node]))),
    )
    half_figures = []
    for side_index in (0, 1):
        clip_region = Region([[get_point(side_index, 0), *crack_points, get_point(side_index, 1)]])
        rotation, pivot_point = get_rotation((side_index - 0.5) * 20), get_point(0.5, 0 if is_tall else 1)
        gap_offset = (side_index - 0.5) * 0.07 * (1j if is_tall else 1)
        half_figure = figure._replace(node=Group([figure.node, crack_edge], clip=clip_region))
        half_figures.append(
            half_figure.apply_transform(rotation, pivot_point - rotation * pivot_point + gap_offset)
        )
    fragment_regions = [
        Region(
            [build_star(get_point(rng.uniform(0.44, 0.56), axial_offset), 0.022, 2, rng.uniform(0.4, 1))], 3
        )
        for axial_offset in ((1.0, 0.9, 1.15) if is_tall else (0.0, 0.1, -0.06))
    ]
    return merge_figures(*half_figures, primary=figure).add_nodes(front=fragment_regions)


def repeat_figure(figure: Figure, _rng: random.Random) -> Figure:
    width, height = max(figure.body.width, 0.3), max(figure.body.height, 0.4)
    figure_copies = [
        figure.apply_transform(scale, complex(x * width, y * height)).add_halo()
        for x, y, scale in (
            (-0.3, -0.27, 0.46),
            (0.32, -0.3, 0.46),
            (-0.58, 0.08, 0.58),
            (0.58, 0.06, 0.58),
            (0, 0.2, 0.72),
        )
    ]
    return merge_figures(*figure_copies, primary=figure_copies[-1])


def reflect_figure(figure: Figure, _rng: random.Random) -> Figure:
    axis_x = figure.bounds.right + 0.08
    reflected_figure = fade_figure(figure).apply_transform(1, 2 * axis_x, is_mirrored=True)
    mirror_region = Region(
        [Box(axis_x - 0.012, figure.body.top - 0.05, axis_x + 0.012, figure.body.bottom + 0.05).corners],
        5,
        90,
    )
    return merge_figures(figure, reflected_figure, primary=figure).add_nodes(front=[mirror_region])


def add_shadow(figure: Figure, _rng: random.Random) -> Figure:
    base_point = figure.body.get_point(0.5, 1)
    rotation = 1.08 * get_rotation(32)
    shadow_figure = darken_figure(figure).apply_transform(
        rotation, base_point - rotation * base_point + figure.body.width * 0.3
    )
    shadow_figure = shadow_figure.apply_transform(
        1, 1j * min(0, base_point.imag - shadow_figure.bounds.bottom)
    )
    return merge_figures(shadow_figure, figure.add_halo(), primary=figure)
