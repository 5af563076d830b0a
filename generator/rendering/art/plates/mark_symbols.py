"""Marks that add a conventional symbol or an enclosure to a figure."""

import math
import random

from generator.rendering.art.plates.figure import Figure
from generator.rendering.art.plates.geometry import (
    Group,
    Label,
    Region,
    Stroke,
    build_arc,
    build_arrow,
    build_circle,
    build_spline,
    build_star,
    build_tube,
)


def add_sound(figure: Figure, _rng: random.Random) -> Figure:
    body_box = figure.body
    arc_strokes = [
        Stroke(
            build_arc(
                body_box.get_point(side_index, 0.4) + (0.5 - side_index) * 0.2,
                radius,
                radius,
                180 * (1 - side_index) - 42,
                180 * (1 - side_index) + 42,
            ),
            2.2,
        )
        for side_index in (0, 1)
        for radius in (0.17, 0.25, 0.33)
    ]
    return figure.add_nodes(front=arc_strokes)


def add_motion(figure: Figure, rng: random.Random) -> Figure:
    start_points = [figure.body.get_point(0.15, 0.2 + index * 0.1) for index in range(7)]
    motion_line_regions = [
        Region(
            [[start_point - 0.009j, start_point - rng.uniform(0.35, 0.6), start_point + 0.009j]],
            9,
            has_edge=False,
        )
        for start_point in start_points
    ]
    return figure.add_halo().add_nodes(back=motion_line_regions)


def add_vertical_arrows(figure: Figure, start_fraction: float, end_fraction: float) -> Figure:
    bounding_box = figure.bounds.add_margin(0.1)
    return figure.add_nodes(
        front=[
            build_arrow(
                [bounding_box.get_point(x, start_fraction), bounding_box.get_point(x, end_fraction)], 0.03
            )
            for x in (0, 1)
        ]
    )


def add_spin(figure: Figure, _rng: random.Random) -> Figure:
    bounding_box = figure.body.add_margin(0.12)
    arc_polylines = (
        build_arc(
            bounding_box.centre,
            max(bounding_box.width / 2, 0.35),
            max(bounding_box.height / 2, 0.35),
            start_angle,
            start_angle + 115,
        )
        for start_angle in (130, 310)
    )
    return figure.add_nodes(front=[build_arrow(arc_points, 0.028) for arc_points in arc_polylines])


def add_cross(figure: Figure, _rng: random.Random) -> Figure:
    centre, radius = figure.body.centre, figure.body.size * 0.42
    bar_polygons = [
        polygon
        for corner in (1 + 1j, 1 - 1j)
        for polygon in build_tube([centre - corner * radius, centre + corner * radius], 0.04, 0.025)
    ]
    return figure.add_nodes(front=[Group([Region(bar_polygons, 9)], has_halo=True)])


def add_ring(figure: Figure, _rng: random.Random) -> Figure:
    body_box = figure.body
    radius = max(body_box.size * 0.58, math.hypot(body_box.width, body_box.height) * 0.47)
    ring_region = Region(
        [build_circle(body_box.centre, radius + 0.07, 5)], holes=[build_circle(body_box.centre, radius, 5)]
    )
    stud_regions = [
        Region([build_star(point, 0.024, 2, 1)], 9, has_edge=False)
        for point in build_circle(body_box.centre, radius + 0.035, 15)
    ]
    return figure.add_nodes(back=[ring_region, *stud_regions])


def add_ropes(figure: Figure, _rng: random.Random) -> Figure:
    body_box = figure.body if figure.body.width > 0.2 else figure.body.add_margin(0.04)
    rope_regions = [
        Region(
            build_tube(
                build_spline(
                    body_box.get_point(0.02, y),
                    body_box.get_point(0.5, y + 0.13),
                    body_box.get_point(0.98, y + slope),
                ),
                0.045,
                0.045,
            ),
            3.5,
            60,
        )
        for y, slope in ((0.36, 0.06), (0.52, -0.05), (0.58, 0.08))
    ]
    knot_point = body_box.get_point(0.8, 0.66)
    rope_end_regions = [
        Region(
            build_tube(
                build_spline(knot_point, knot_point + x + 0.1j, knot_point + x * 1.2 + 0.25j), 0.04, 0.035
            ),
            3.5,
            20,
        )
        for x in (-0.05, 0.12)
    ]
    return figure.add_nodes(
        front=[*rope_regions, *rope_end_regions, Region([build_circle(knot_point, 0.045)], 3, 120, 8)]
    )


def add_cage(figure: Figure, _rng: random.Random) -> Figure:
    bounding_box = figure.body.add_margin(0.07)
    bar_regions = [
        Region([bounding_box.get_part(x - 0.008, 0, x + 0.008, 1).corners], 7, 90)
        for x in (0.02, 0.21, 0.4, 0.6, 0.79, 0.98)
    ]
    rail_regions = [
        Region([bounding_box.get_part(-0.03, y - 0.025, 1.03, y + 0.025).corners], 5, 0) for y in (0, 1)
    ]
    return figure.add_nodes(front=[*bar_regions, *rail_regions])


def add_sleep_letters(figure: Figure, _rng: random.Random) -> Figure:
    corner = figure.body.get_point(0.85, 0.1)
    return figure.add_nodes(
        front=[
            Label("Z", corner + offset, font_size)
            for offset, font_size in ((0.04, 0.14), (0.17 - 0.09j, 0.19), (0.35 - 0.18j, 0.25))
        ]
    )


def add_question_marks(figure: Figure, _rng: random.Random) -> Figure:
    body_box = figure.body
    return figure.add_nodes(
        back=[
            Label("?", body_box.get_point(1, 0.12) + 0.1, 0.42),
            Label("?", body_box.get_point(0, 0.12) - 0.08, 0.28),
        ]
    )


def add_speech_balloon(figure: Figure, _rng: random.Random) -> Figure:
    centre = figure.body.get_point(1, 0.08) + 0.27
    balloon_region = Region([[*build_arc(centre, 0.27, 0.18, 135, 470), centre - 0.3 + 0.3j]])
    line_strokes = [
        Stroke(
            [
                centre + complex(half_length * (index / 7 - 1), y + 0.012 * (-1) ** index)
                for index in range(15)
            ]
        )
        for y, half_length in ((-0.08, 0.14), (0, 0.19), (0.08, 0.13))
    ]
    return figure.add_nodes(front=[balloon_region, *line_strokes])


def add_thought_balloon(figure: Figure, _rng: random.Random) -> Figure:
    bounding_box = figure.bounds.add_margin(0.13)
    x_radius, y_radius = max(bounding_box.width * 0.54, 0.45), max(bounding_box.height * 0.54, 0.4)
    lobe_polygons = [
        build_circle(point, 0.16)
        for point in build_arc(bounding_box.centre, x_radius - 0.06, y_radius - 0.06, step=26)
    ]
    corner = bounding_box.centre + complex(-x_radius, y_radius)
    bubble_regions = [
        Region([build_circle(corner + offset, radius)])
        for offset, radius in ((0.02 - 0.04j, 0.06), (-0.1 + 0.06j, 0.035))
    ]
    return figure.add_nodes(
        back=[Region([build_arc(bounding_box.centre, x_radius, y_radius), *lobe_polygons]), *bubble_regions]
    )
