"""The players' map as files for a virtual tabletop."""

from generator.services.standalone_records import StandaloneRecord, StoredRecord
lazy from generator.rendering.maps.png import render_map_png
lazy from generator.rendering.maps.universal_vtt import render_dd2vtt
lazy from generator.services.standalone_jobs import list_player_maps
lazy from generator.views.site_map import FloorPlan, build_player_map

MAP_FILE_LABELS = {"map.png": "Players’ map, gridded PNG", "map.dd2vtt": "Players’ map, Universal VTT"}


def find_player_map(record: StoredRecord) -> FloorPlan | None:
    if isinstance(record, StandaloneRecord):
        return next(iter(list_player_maps([record.entity])), None)
    return build_player_map(record.site) if record.kind == "oneshot" and record.site else None


def list_map_filenames(record: StoredRecord) -> list[str]:
    return list(MAP_FILE_LABELS) if find_player_map(record) else []


def render_map_file(filename: str, record: StoredRecord) -> bytes | None:
    """Return None unless `filename` is one of `list_map_filenames(record)`."""
    if filename not in MAP_FILE_LABELS or not (plan := find_player_map(record)):
        return None
    return render_map_png(plan) if filename == "map.png" else render_dd2vtt(plan)
