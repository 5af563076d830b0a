"""Marks that add light, fire, water, weather or soil to a figure."""

import math
import random
from collections.abc import Iterator

from generator.rendering.art.plates.figure import Figure
from generator.rendering.art.plates.geometry import (
    Box,
    Node,
    Region,
    Stroke,
    Transform,
    build_arc,
    build_circle,
    build_spline,
    build_star,
    get_rotation,
)


def add_rays(figure: Figure, _rng: random.Random) -> Figure:
    body_box, ray_nodes = figure.body, []
    for index in range(36):
        direction = get_rotation(index * 10)
        start_offset = (
            complex(direction.real * max(body_box.width, 0.45), direction.imag * max(body_box.height, 0.45))
            * 0.5
        )
        base_point, tip_point = (
            body_box.centre + start_offset * 1.04,
            body_box.centre + start_offset + direction * (0.13 if index % 2 else 0.23),
        )
        side_offset = direction * 0.009j
        ray_nodes.append(
            Stroke([base_point, tip_point])
            if index % 2
            else Region([[base_point + side_offset, tip_point, base_point - side_offset]], 9, has_edge=False)
        )
    return figure.add_halo().add_nodes(back=ray_nodes)


def _iter_flame(base_point: complex, height: float, rng: random.Random) -> Iterator[Node]:
    bend_direction = rng.choice((-1, 1))
    outline_points = [
        *build_spline(0.1 - 1j, -0.12 - 0.8j, 0.02 - 0.6j, -0.36 - 0.35j, -0.26, 0.04j),
        *build_spline(0.04j, 0.3, 0.34 - 0.3j, 0.27 - 0.6j),
        *build_spline(0.27 - 0.6j, 0.2 - 0.42j, 0.16 - 0.45j),
        *build_spline(0.16 - 0.45j, 0.25 - 0.7j, 0.04 - 0.82j, 0.1 - 1j),
    ]
    for scale, tone in ((1, 3.5), (0.55, 0)):
        yield Region(
            [Transform(height * scale, base_point, bend_direction < 0).map_points(outline_points)], tone, 90
        )


def add_flames(figure: Figure, rng: random.Random) -> Figure:
    body_box = figure.body
    background_nodes = [
        node
        for x, y, height in ((0.1, 0.5, 0.5), (0.9, 0.5, 0.5), (0.3, 0.22, 0.5), (0.68, 0.2, 0.56))
        for node in _iter_flame(body_box.get_point(x, y), height * body_box.size, rng)
    ]
    foreground_nodes = [
        node
        for x in (0.05, 0.95, 0.5)
        for node in _iter_flame(body_box.get_point(x, 1), rng.uniform(0.24, 0.34) * body_box.size, rng)
    ]
    return figure.add_nodes(back=background_nodes, front=foreground_nodes)


def _build_drop(tip_point: complex, drop_length: float) -> Region:
    return Region(
        [
            [
                tip_point,
                *build_arc(
                    tip_point + 0.7j * drop_length, 0.3 * drop_length, 0.3 * drop_length, -25, 205, 20
                ),
            ]
        ],
        5,
        90,
        8,
    )


def add_drips(figure: Figure, _rng: random.Random) -> Figure:
    body_box = figure.body
    drop_regions = [
        _build_drop(body_box.get_point(x, 1) + y * 1j, 0.12)
        for x, y in ((0.25, -0.04), (0.5, 0.07), (0.76, 0))
    ]
    puddle_region = Region([build_arc(body_box.get_point(0.5, 1) + 0.25j, 0.3, 0.035)], 5, 0)
    return figure.add_nodes(front=[puddle_region, *drop_regions])


def add_smoke(figure: Figure, rng: random.Random) -> Figure:
    smoke_nodes: list[Node] = []
    for index in range(6, -1, -1):
        centre, radius = (
            figure.outlet
            + complex(0.012 * index**2 + 0.04 * math.sin(index * 1.5), -0.02 - 0.16 * index**0.5),
            0.03 + 0.016 * index,
        )
        lobe_polygons = [
            build_circle(
                centre + get_rotation(72 * lobe_index + rng.uniform(0, 40)) * radius * 0.7,
                radius * rng.uniform(0.55, 0.8),
            )
            for lobe_index in range(5)
        ]
        smoke_nodes.append(Region([build_circle(centre, radius * 0.7), *lobe_polygons], 1.5, 15, 9))
    return figure.add_nodes(back=smoke_nodes)


def _list_surrounding_points(figure: Figure, point_count: int, rng: random.Random) -> list[complex]:
    bounding_box = figure.body.add_margin(0.1)
    points = build_arc(
        bounding_box.centre,
        bounding_box.width / 2,
        bounding_box.height / 2,
        140,
        400,
        260 / (point_count - 1),
    )
    return [point + complex(rng.uniform(-0.04, 0.04), rng.uniform(-0.04, 0.04)) for point in points]


def add_sparks(figure: Figure, rng: random.Random) -> Figure:
    points = _list_surrounding_points(figure, 7, rng)
    return figure.add_nodes(
        front=[
            Region([build_star(point, rng.uniform(0.045, 0.1), 4, 0.24)], 9, has_edge=False)
            for point in points
        ]
    )


def add_frost(figure: Figure, rng: random.Random) -> Figure:
    nodes: list[Node] = []
    for centre in _list_surrounding_points(figure, 4, rng):
        for arm_vector in (get_rotation(30 + 60 * index) * 0.085 for index in range(6)):
            nodes += [
                Stroke([centre, centre + arm_vector], 1.3),
                Stroke(
                    [
                        centre + arm_vector * (0.85 + 0.28j),
                        centre + arm_vector * 0.55,
                        centre + arm_vector * (0.85 - 0.28j),
                    ]
                ),
            ]
    icicle_base_points = (figure.body.get_point(0.15 + 0.14 * index, 0.93) for index in range(6))
    icicle_regions = [
        Region(
            [
                [
                    icicle_base_point - 0.03,
                    icicle_base_point + 1j * rng.uniform(0.14, 0.27),
                    icicle_base_point + 0.03,
                ]
            ],
            0,
            90,
            5,
        )
        for icicle_base_point in icicle_base_points
    ]
    return figure.add_nodes(back=icicle_regions, front=nodes)


def add_water(figure: Figure, _rng: random.Random) -> Figure:
    body_box = figure.body
    water_box = Box(
        body_box.left - 0.28,
        body_box.centre.imag + 0.1 * body_box.height,
        body_box.right + 0.28,
        body_box.bottom + 0.03,
    )
    wave_nodes: list[Node] = []
    for row_index in range(3):
        row_box = water_box.get_part(
            0.05 * row_index, row_index * 0.33, 1 - 0.05 * row_index, row_index * 0.33 + 0.42
        )
        crest_points = [
            row_box.get_point(index / 48, 0) - 0.06j * (1 - abs(math.cos(index * math.pi / 8)))
            for index in range(49)
        ]
        outline_points = [*crest_points, row_box.get_point(0.86, 1), row_box.get_point(0.14, 1)]
        wave_nodes += [Region([outline_points], 6, 0, has_edge=False, fade=True), Stroke(crest_points, 2.2)]
    return figure.add_nodes(front=wave_nodes)


def add_soil(figure: Figure, rng: random.Random) -> Figure:
    bounding_box = figure.bounds.add_margin(0.12)
    bounding_box = bounding_box._replace(left=bounding_box.left - 0.2, right=bounding_box.right + 0.2)
    surface_points = [
        bounding_box.get_point(index / 12, 0) + 1j * rng.uniform(-0.012, 0.012) for index in range(13)
    ]
    layer_regions = [
        Region(
            [bounding_box.get_part(inset, top, 1 - inset, top + 0.34).corners], tone, angle, has_edge=False
        )
        for inset, top, tone, angle in ((0, 0, 6, 30), (0.03, 0.33, 4.5, 150), (0.08, 0.66, 3, 0))
    ]
    stone_regions = [
        Region([build_arc(bounding_box.get_point(x, y), rng.uniform(0.03, 0.05), 0.025, step=40)], 1, 45, 7)
        for x, y in ((0.1, 0.2), (0.13, 0.55), (0.88, 0.3), (0.84, 0.7))
    ]
    grass_strokes = [
        Stroke([point, point + complex(tip_x_offset, -rng.uniform(0.05, 0.1))], 1.3)
        for point in surface_points
        for tip_x_offset in (-0.03, 0, 0.035)
    ]
    return figure.add_halo().add_nodes(
        back=[*layer_regions, *stone_regions, Stroke(surface_points, 3), *grass_strokes]
    )


def add_rain(figure: Figure, rng: random.Random) -> Figure:
    bounding_box = figure.body.add_margin(0.16)
    start_points = [
        bounding_box.get_point((column_index + rng.random()) / 9, (row_index + rng.random()) / 6)
        for column_index in range(9)
        for row_index in range(5)
    ]
    return figure.add_halo().add_nodes(
        back=[Stroke([start_point, start_point - 0.035 + 0.11j], 1.4) for start_point in start_points]
    )
