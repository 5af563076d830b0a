"""Builds a scene from a map. Its background is a floor plan, which has no field for a secret."""

from collections.abc import Iterator
from itertools import pairwise

from generator.exporters.foundry.documents import NO_ACCESS, DocumentData, Module, build_common_fields
from generator.model.polygons import Segment
from generator.text.digests import compute_digest
from generator.views.site_map import get_plan
lazy from generator.rendering.maps.png import DEFAULT_PIXELS_PER_SQUARE, render_map_png
lazy from generator.rendering.maps.walls import list_walls
lazy from generator.views.site_map import FloorPlan, GmMap

_SQUARE_GRID, _FEET_PER_SQUARE, _THUMBNAIL_PIXELS_PER_SQUARE = 1, 5, 12
_UNRESTRICTED, _RESTRICTED = 0, 20
_NO_DOOR, _DOOR, _SECRET_DOOR = 0, 1, 2
_CLOSED, _LOCKED = 0, 2
_WALL_DEFAULTS = {
    **dict.fromkeys(("move", "sight", "light", "sound"), _RESTRICTED),
    "door": _NO_DOOR,
    "ds": _CLOSED,
}


def build_scene(site_map: GmMap | FloorPlan, name: str, module: Module) -> DocumentData:
    """A GM's scene adds the hidden rooms, locks and secret doors, and the keyed map as a hidden tile."""
    plan, scene_id = get_plan(site_map), compute_digest(module.id, "scene")
    size = {
        "width": plan.width * DEFAULT_PIXELS_PER_SQUARE,
        "height": plan.height * DEFAULT_PIXELS_PER_SQUARE,
    }
    tiles = []
    if isinstance(site_map, GmMap):
        texture = {"src": module.add_image(render_map_png(site_map), ".png")}
        tile_fields = {"x": 0, "y": 0, **size, "texture": texture, "hidden": True, "locked": True}
        tiles.append({"_id": compute_digest(scene_id, "tile"), **tile_fields})
    return build_common_fields(scene_id, name, NO_ACCESS) | {
        **size,
        "padding": 0,
        "background": {"src": module.add_image(render_map_png(plan), ".png")},
        "thumb": module.add_image(render_map_png(plan, _THUMBNAIL_PIXELS_PER_SQUARE), ".png"),
        "grid": {
            "type": _SQUARE_GRID,
            "size": DEFAULT_PIXELS_PER_SQUARE,
            "distance": _FEET_PER_SQUARE,
            "units": "ft",
        },
        # Walls limit what a token sees, and it needs no light source.
        "tokenVision": True,
        "environment": {"globalLight": {"enabled": True}},
        "tiles": tiles,
        "walls": [
            {
                "_id": compute_digest(scene_id, index),
                "c": _convert_to_pixels(segment),
                **_WALL_DEFAULTS,
                **fields,
            }
            for index, (segment, fields) in enumerate(_iter_walls(site_map))
        ],
    }


def _iter_walls(site_map: GmMap | FloorPlan) -> Iterator[tuple[Segment, dict[str, int]]]:
    """Yield each wall's segment, and its fields that differ from `_WALL_DEFAULTS`."""
    plan = get_plan(site_map)
    secret_doors, locked_doors = (
        (site_map.secret_doors, site_map.locked_doors) if isinstance(site_map, GmMap) else ((), ())
    )
    yield from ((segment, {}) for segment in list_walls(plan, secret_doors))
    yield from ((segment, {"door": _SECRET_DOOR}) for segment in secret_doors)
    # Levels are drawn side by side, each above its caption. A wall between them blocks the line of sight.
    for left, right in pairwise(plan.captions):
        x = (left.centre.real + left.max_width / 2 + right.centre.real - right.max_width / 2) / 2
        yield (complex(x, 0), complex(x, plan.height)), {}
    for kind, segment, _ in plan.openings:
        if kind == "door":
            yield segment, {"door": _DOOR, "ds": _LOCKED if segment in locked_doors else _CLOSED}
        elif kind == "window":
            yield segment, {"sight": _UNRESTRICTED, "light": _UNRESTRICTED}


def _convert_to_pixels(segment: Segment) -> list[int]:
    return [
        round(coordinate * DEFAULT_PIXELS_PER_SQUARE)
        for point in segment
        for coordinate in (point.real, point.imag)
    ]
