"""A GM's page with a map on it."""

from typing import NamedTuple
lazy from collections.abc import Sequence

from generator.views.document import Section, Table
lazy from generator.views.site_map import GmMap

MAP_LEGEND = "Arrow: way in · Dot: locked door · S: secret door · Dark grey: hidden"
_DIE_SIZES = (4, 6, 8, 10, 12, 20, 100)


class MapSheet(NamedTuple):
    """`header` spans the page. `category` and `summary` describe the sheet in a die table."""

    header: Section
    gm_map: GmMap
    sections: tuple[Section, ...]
    category: str
    summary: str


def build_die_table(sheets: Sequence[MapSheet]) -> Section:
    """Return a table of `sheets` for the smallest die that has enough faces. Spare faces are rolled again."""
    count = len(sheets)
    die_size = next((size for size in _DIE_SIZES if size % count == 0 and size <= max(20, count)), None)
    die_size = die_size or next((size for size in _DIE_SIZES if size > count), count)
    face_count = die_size // count

    def format_faces(first_face: int, last_face: int) -> str:
        return str(first_face) if first_face == last_face else f"{first_face}–{last_face}"

    rows = [
        (
            format_faces(index * face_count + 1, (index + 1) * face_count),
            sheet.header.title,
            sheet.category,
            sheet.summary,
        )
        for index, sheet in enumerate(sheets)
    ]
    if count * face_count < die_size:
        rows.append((format_faces(count * face_count + 1, die_size), "Roll again", "", ""))
    links = (*(f"sheet-{number}" for number in range(1, count + 1)), "")
    table = Table(
        (f"d{die_size}", "Encounter", "What and where", "Hook"), tuple(rows), (8, 22, 27, 43), links
    )
    return Section(f"d{die_size} encounters", (table,))
