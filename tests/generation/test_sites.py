"""Site generation, checked against the saved geometry."""

from copy import replace
from itertools import combinations, pairwise

import pytest
from sample_sites import KIND_IDS, generate_sample_site

from generator.content.library import get_core_library
from generator.errors import GrimoireError
from generator.generation.context import GenerationContext
from generator.generation.sites.assembly import generate_site
from generator.model.graphs import find_reachable_nodes
from generator.model.options import Options
from generator.model.polygons import (
    compute_bounds,
    compute_distance,
    compute_midpoint,
    compute_normal,
    iter_edges,
    list_scanline_intervals,
)
from generator.model.site import ESSENTIAL_ROLES, LABEL_RADIUS, MIN_MARKERS, WALL_RADIUS, Site

STAIR_SYMBOLS = ("stairs", "spiral-stairs", "hatch", "ramp")


def get_outline(room):
    return [complex(*point) for point in room.outline]


def contains_point(room, point):
    return any(
        left < point.real < right for left, right in list_scanline_intervals(get_outline(room), point.imag)
    )


def list_drawn_links(site):
    """Return the pairs of room ids that an opening, or a staircase at one position on two levels, joins."""
    links = []
    for opening in site.openings:
        segment, room = (complex(*opening.start), complex(*opening.end)), site.get_room(opening.room_id)
        # A door in a curved wall is separated from its yard by up to a square of open ground.
        for distance, outdoor_only in (
            ((0.1, False), (0.8, True), (1.2, True)) if not opening.is_entrance else ()
        ):
            point = compute_midpoint(segment) - compute_normal(segment) * distance
            links += [
                {room.id, other.id}
                for other in site.rooms
                if other.level == room.level
                and other.outdoor >= outdoor_only
                and contains_point(other, point)
                and (opening.kind != "window" or is_window_exit(site, room, other))
            ]
    stair_centres = {
        room.id: {furniture.centre for furniture in room.furniture if furniture.symbol in STAIR_SYMBOLS}
        for room in site.rooms
    }
    return links + [
        {room.id, other.id}
        for room, other in combinations(site.rooms, 2)
        if room.level != other.level and stair_centres[room.id] & stair_centres[other.id]
    ]


def is_window_exit(site, room, other):
    return any(
        link.kind == "window" and set(link.room_ids) == {room.id, other.id} for link in site.connections
    )


def assert_rooms_are_reachable(site):
    links = list_drawn_links(site)
    for room in site.rooms:
        for exit_id in room.exits:
            assert {room.id, exit_id} in links
    reachable_ids = find_reachable_nodes(
        site.entrances[0].room_id, lambda room_id: site.get_room(room_id).exits
    )
    assert reachable_ids == {room.id for room in site.rooms}


def assert_entrances_are_drawn(site):
    assert len(site.entrances) >= 2
    for entrance in site.entrances:
        room = site.get_room(entrance.room_id)
        symbol_ids = {furniture.symbol for furniture in room.furniture if furniture.is_entrance}
        opening_kinds = {
            opening.kind
            for opening in site.openings
            if opening.is_entrance and opening.room_id == entrance.room_id
        }
        assert entrance.kind in opening_kinds | {
            symbol_id.removeprefix("spiral-") for symbol_id in symbol_ids
        }


def assert_rooms_are_disjoint(site):
    for level in range(len(site.levels)):
        outlines = [get_outline(room) for room in site.rooms if room.level == level]
        for row in range(
            int(compute_bounds([0j, *(point for outline in outlines for point in outline)])[1].imag)
        ):
            intervals = sorted(
                interval for outline in outlines for interval in list_scanline_intervals(outline, row + 0.503)
            )
            for (_, right), (left, _) in pairwise(intervals):
                assert right <= left + 0.02


def assert_labels_are_clear(site):
    for room in site.rooms:
        positions = [complex(*position) for position in (room.label_position, *room.marker_positions)]
        assert len(positions) > MIN_MARKERS
        assert (
            min(abs(first - second) for first, second in combinations(positions, 2))
            >= 2 * LABEL_RADIUS - 0.02
        )
        edges = list(iter_edges(get_outline(room)))
        for position in positions:
            assert contains_point(room, position)
            assert (
                min(compute_distance(position, edge) for edge in edges) >= LABEL_RADIUS + WALL_RADIUS - 0.02
            )


def assert_valid_site(site):
    assert_rooms_are_reachable(site)
    assert_entrances_are_drawn(site)
    assert_rooms_are_disjoint(site)
    assert_labels_are_clear(site)
    for role in ESSENTIAL_ROLES:
        assert not next(room for room in site.rooms if role in room.roles).is_hidden
    for feature in site.features:
        assert feature.symbol in {furniture.symbol for furniture in site.get_room(feature.room_id).furniture}


@pytest.mark.parametrize("kind_id", KIND_IDS)
def test_site_is_valid(kind_id):
    assert_valid_site(generate_sample_site(kind_id))


@pytest.mark.sweep
@pytest.mark.parametrize("kind_id", KIND_IDS)
def test_sites_are_valid_over_1000_seeds(kind_id):
    for seed in range(1000 // len(KIND_IDS) + 1):
        assert_valid_site(generate_sample_site(kind_id, f"{kind_id}/{seed}"))


def test_seed_determines_site():
    assert generate_sample_site("mine", 1) == generate_sample_site("mine", 1)
    assert len({generate_sample_site("flat", seed).openings for seed in range(6)}) == 6


def test_site_survives_json_round_trip():
    site = generate_sample_site("tower")
    assert Site.model_validate_json(site.model_dump_json()) == site


def test_required_room_is_present_and_hidden_room_is_numbered_last():
    for seed in range(6):
        assert generate_sample_site("crypt", seed, required_rooms=["reliquary"]).rooms[-1].id == "reliquary"


def test_unknown_required_room_is_rejected():
    with pytest.raises(GrimoireError, match="has no room 'attic'"):
        generate_sample_site("crypt", required_rooms=["attic"])


def test_rerolling_features_keeps_geometry():
    context = GenerationContext(get_core_library(), Options(), "features")
    sites = [generate_site(replace(context, rerolls={"site/features": count}), "shop") for count in range(4)]
    assert len({site.features for site in sites}) > 1
    assert len({tuple(room.furniture for room in site.rooms) for site in sites}) == 1


def test_default_kind_matches_setting():
    library = get_core_library()
    for seed in range(8):
        site = generate_site(GenerationContext(library, Options(setting="fantasy"), str(seed)))
        assert site.kind not in ("flat", "care-home", "car-park", "train")


def test_furniture_does_not_cover_a_doorway():
    for seed in range(5):
        site = generate_sample_site("care-home", seed)
        for opening in (opening for opening in site.openings if opening.kind in ("door", "locked")):
            segment = complex(*opening.start), complex(*opening.end)
            for furniture in site.get_room(opening.room_id).furniture:
                offset = (
                    compute_midpoint(segment) + compute_normal(segment) / 2 - complex(*furniture.centre)
                ) / 1j**furniture.quarter_turns
                width, depth = site.symbols[furniture.symbol].size
                assert max(abs(offset.real) - width / 2, abs(offset.imag) - depth / 2) >= 0
