"""Writes a plan as Universal VTT (.dd2vtt), format 0.3. Coordinates are in squares."""

import json
from base64 import b64encode
from cmath import phase

from generator.model.polygons import compute_midpoint
from generator.rendering.maps.png import DEFAULT_PIXELS_PER_SQUARE, render_map_png
from generator.rendering.maps.walls import list_walls
from generator.views.site_map import FloorPlan


def render_dd2vtt(plan: FloorPlan, pixels_per_square: int = DEFAULT_PIXELS_PER_SQUARE) -> bytes:
    """A door is a closed portal. A window is a portal that is not closed, and so does not block sight."""
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": plan.width, "y": plan.height},
            "pixels_per_grid": pixels_per_square,
        },
        "line_of_sight": [[_format_point(point) for point in wall] for wall in list_walls(plan)],
        "objects_line_of_sight": [],
        "portals": [
            {
                "position": _format_point(compute_midpoint(segment)),
                "bounds": [_format_point(point) for point in segment],
                "rotation": round(phase(segment[1] - segment[0]), 6),
                "closed": kind == "door",
                "freestanding": False,
            }
            for kind, segment, _ in plan.openings
            if kind in ("door", "window")
        ],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [],
        "image": b64encode(render_map_png(plan, pixels_per_square)).decode("ascii"),
    }
    return json.dumps(document).encode()


def _format_point(point: complex) -> dict[str, float]:
    return {"x": round(point.real, 3), "y": round(point.imag, 3)}
