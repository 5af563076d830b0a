"""Map views, and their SVG, PNG and Universal VTT output."""

import io
import json
from base64 import b64decode
from copy import replace
from xml.etree import ElementTree

import pytest
from PIL import Image
from sample_sites import generate_sample_site

from generator.errors import GrimoireError
from generator.model.polygons import compute_distance, compute_midpoint
from generator.rendering.maps.display_list import WHITE, build_display_list
from generator.rendering.maps.png import render_map_png
from generator.rendering.maps.svg import render_map_svg
from generator.rendering.maps.universal_vtt import render_dd2vtt
from generator.rendering.maps.walls import list_walls
from generator.views.site_map import build_gm_map, build_player_map

HIDDEN_ROOMS = [("flat", "void"), ("crypt", "reliquary"), ("mine", "hollow"), ("car-park", "sump")]


def remove_secrets(site):
    """Return `site` without hidden rooms, secret doors, locks or any GM text."""
    rooms = tuple(
        replace(
            room, name="x", description="x", number=99, exits=(), label_position=(0, 0), marker_positions=()
        )
        for room in site.rooms
        if not room.is_hidden
    )
    openings = tuple(
        replace(opening, kind="door") if opening.kind == "locked" else opening
        for opening in site.openings
        if opening.kind != "secret"
    )
    return replace(
        site, name="x", kind="x", rooms=rooms, openings=openings, features=(), connections=(), entrances=()
    )


def convert_vtt_point(point):
    return complex(point["x"], point["y"])


@pytest.mark.parametrize(("kind_id", "room_id"), HIDDEN_ROOMS)
def test_player_outputs_do_not_depend_on_secrets(kind_id, room_id):
    site = generate_sample_site(kind_id, required_rooms=[room_id])
    plan, public_plan = build_player_map(site), build_player_map(remove_secrets(site))
    assert plan == public_plan
    assert render_dd2vtt(plan, 10) == render_dd2vtt(public_plan, 10)
    assert build_gm_map(site).plan.floors != plan.floors


def test_player_map_omits_secret_hatch():
    site = generate_sample_site("flat")
    room = site.rooms[0]
    secret_room = replace(room, furniture=(*room.furniture, replace(room.furniture[0], is_secret=True)))
    secret_site = replace(site, rooms=(secret_room, *site.rooms[1:]))
    assert build_player_map(secret_site) == build_player_map(site)
    assert len(build_gm_map(secret_site).secret_hatches) == 1


@pytest.mark.parametrize(("kind_id", "room_id"), HIDDEN_ROOMS)
def test_secret_door_is_drawn_as_wall(kind_id, room_id):
    gm_map = build_gm_map(generate_sample_site(kind_id, required_rooms=[room_id]))
    midpoint = compute_midpoint(gm_map.secret_doors[0])
    assert min(compute_distance(midpoint, wall) for wall in list_walls(gm_map.plan)) < 0.03


def test_markers_have_distinct_positions():
    gm_map = build_gm_map(generate_sample_site("flat"), {"A": "hall", "B": "hall", "C": "lounge"})
    labels = (*gm_map.markers, *gm_map.room_numbers)
    assert [marker.text for marker in gm_map.markers] == ["A", "B", "C"]
    assert len({label.centre for label in labels}) == len(labels)


@pytest.mark.parametrize(
    ("markers", "message"),
    [
        (dict.fromkeys("ABCDEFGHI", "hall"), "has 9 markers"),
        ({"A": "moat"}, "no room 'moat'"),
        ({"AB": "hall"}, "2 characters"),
    ],
)
def test_invalid_markers_are_rejected(markers, message):
    with pytest.raises(GrimoireError, match=message):
        build_gm_map(generate_sample_site("flat"), markers)


def test_svg_has_few_elements_and_escaped_alternative_text():
    name = '<script>"&'
    root = ElementTree.fromstring(
        render_map_svg(build_gm_map(replace(generate_sample_site("mine"), name=name)))
    )
    assert name in root.get("aria-label")
    assert len(list(root.iter())) < 30


def test_png_resolution_is_limited():
    with pytest.raises(GrimoireError, match="pixels_per_square is 5000"):
        render_map_png(build_player_map(generate_sample_site("flat")), 5000)


@pytest.mark.parametrize("kind_id", ["shop", "tower", "mine"])
def test_vtt_walls_match_image_and_leave_portals_open(kind_id):
    plan = build_player_map(generate_sample_site(kind_id))
    document = json.loads(render_dd2vtt(plan, 40))
    image = Image.open(io.BytesIO(b64decode(document["image"])))
    map_size = document["resolution"]["map_size"]
    assert image.size == (map_size["x"] * 40, map_size["y"] * 40)
    walls = [tuple(map(convert_vtt_point, wall)) for wall in document["line_of_sight"]]
    pixels = [compute_midpoint(wall) * 40 for wall in walls]
    assert sum(image.getpixel((pixel.real, pixel.imag)) < 128 for pixel in pixels) > 0.9 * len(walls)
    closed_portal_count = sum(portal["closed"] for portal in document["portals"])
    assert closed_portal_count == sum(opening.kind == "door" for opening in plan.openings)
    for portal in document["portals"]:
        assert min(compute_distance(convert_vtt_point(portal["position"]), wall) for wall in walls) > 0.2


@pytest.mark.parametrize("kind_id", ["crypt", "mine", "flat"])
def test_every_entrance_has_one_arrow(kind_id):
    site = generate_sample_site(kind_id)
    shapes = build_display_list(build_player_map(site)).shapes
    (arrow_halo,) = (shape for shape in shapes if shape.stroke == WHITE)
    assert len(arrow_halo.polylines) == len(site.entrances)
