"""Validation of a plot that has a site: its references, its required parts and the length of each page."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from generator.content.schema.plot import CORE_HOURS, Plot
from generator.content.sites import get_site_kind
from generator.errors import format_suggestion
from generator.model.record import iter_strings
from generator.model.site import MIN_MARKERS
from generator.systems.characters import Archetype
from generator.systems.terms import SETTINGS
lazy from generator.content.library import Library
lazy from generator.content.schema.site import SiteKind

MIN_CLUES, MIN_SOURCES, MIN_EVENTS, MIN_ROUTES, MAX_CAST, MAX_FEATURES = 3, 2, 5, 3, 5, 3
# The limits at which each of the packet's first four pages fits A4 and Letter.
MAX_PAGE_WORDS = (460, 380, 640, 320)
_TEXT_KEYS = frozenset({
    "name", "text", "role", "want", "voice", "knows", "time", "seen", "find", "obstacle", "price", "early",
    "when",
})  # fmt: skip


def find_situation_errors(plot: Plot, library: Library) -> Iterator[str]:
    assert plot.site
    if plot.site not in (kind_ids := library.get_index("sites")):
        yield f"site: unknown site kind '{plot.site}'. {format_suggestion(plot.site, kind_ids)}"
        return
    kind = get_site_kind(library, plot.site)
    for setting in SETTINGS:
        if plot.matches_setting(setting) and not kind.matches_setting(setting):
            yield f"site: '{kind.id}' is not eligible in the {setting} setting. Set the plot's `only` key."
    yield from _find_reference_errors(plot, kind)
    yield from _find_missing_parts(plot, kind)
    for number, (word_count, limit) in enumerate(zip(count_page_words(plot), MAX_PAGE_WORDS, strict=True), 1):
        if word_count > limit:
            yield f"page {number} of the packet has {word_count} words. Expected at most {limit}."


def count_page_words(plot: Plot) -> tuple[int, ...]:
    """Return the word count of each of the first four pages. Of alternative turns and endings, the longest counts."""
    longest_endings = [
        max((ending for ending in plot.endings if ending.outcome == outcome), key=_count_words)
        for outcome in {ending.outcome for ending in plot.endings}
    ]
    longest_turn = max(plot.turns, key=_count_words, default="")
    pages = (
        (plot.truth, plot.hook, plot.errand, plot.cast, plot.timeline),
        (plot.rooms, longest_turn),
        (plot.routes, plot.conclusions, plot.clues, plot.finale, plot.fallback, *longest_endings),
        tuple(plot.magic.values()),
    )
    return tuple(sum(map(_count_words, page_entries)) for page_entries in pages)


def _count_words(entry: object) -> int:
    return sum(len(text.split()) for path, text in iter_strings(entry) if not path or path[-1] in _TEXT_KEYS)


def _find_unknown_ids(key: str, used_ids: Iterable[str | None], known_ids: Collection[str]) -> Iterator[str]:
    for used_id in used_ids:
        if used_id not in known_ids:
            yield f"{key}: unknown id '{used_id or ''}'. {format_suggestion(used_id or '', known_ids)}"


def _find_reference_errors(plot: Plot, kind: SiteKind) -> Iterator[str]:
    room_ids, cast_ids = [room.id for room in plot.rooms], [role.id for role in plot.cast]
    prop_ids = ["margin-1", "margin-2", *(prop.kind for prop in plot.props)]
    yield from _find_unknown_ids("rooms", room_ids, [room.id for room in kind.rooms])
    yield from _find_unknown_ids("features", plot.features, [feature.id for feature in kind.features])
    for event in plot.timeline:
        yield from _find_unknown_ids("timeline.where", event.where, [*cast_ids, "rival", "stalker"])
        yield from _find_unknown_ids("timeline.where", event.where.values(), room_ids)
    source_ids = [*room_ids, *cast_ids, "rival", "familiar", "book"]
    yield from _find_unknown_ids("clues.source", (clue.source for clue in plot.clues), source_ids)
    conclusion_ids = [conclusion.id for conclusion in plot.conclusions]
    yield from _find_unknown_ids("clues.reveals", (clue.reveals for clue in plot.clues), conclusion_ids)
    yield from _find_unknown_ids("clues.prop", (clue.prop for clue in plot.clues if clue.prop), prop_ids)
    slot_names = [*room_ids, *cast_ids, *plot.places[0].words, *Plot.SLOTS["*"].split()]
    for slot in sorted({slot for slot in slot_names if slot_names.count(slot) > 1}):
        yield f"'{slot}' is the name of more than one room, role, word or built-in slot. Rename one."
    for prop_id in prop_ids:
        if not any(clue.prop == prop_id and clue.hours == CORE_HOURS for clue in plot.clues):
            yield f"props: '{prop_id}' is unreferenced. Reference it in a clue with hours = {CORE_HOURS}."


def _find_missing_parts(plot: Plot, kind: SiteKind) -> Iterator[str]:
    events = [event for event in plot.timeline if event.hours == CORE_HOURS]
    routes = [route for route in plot.routes if route.hours == CORE_HOURS]
    for key, entry_count, minimum in (
        ("timeline", len(events), MIN_EVENTS),
        ("routes", len(routes), MIN_ROUTES),
    ):
        if entry_count < minimum:
            yield f"{key}: has {entry_count} entries with hours = {CORE_HOURS}. Expected at least {minimum}."
    for key, entry_count, maximum in (
        ("cast", len(plot.cast), MAX_CAST),
        ("features", len(plot.features), MAX_FEATURES),
    ):
        if entry_count > maximum:
            yield f"{key}: has {entry_count} entries. Expected at most {maximum}."
    if not plot.route_spells:
        yield "spells: expected at least one with a `route`."
    yield from _find_unknown_ids(
        "spells.route", (spell.route for spell in plot.route_spells), [route.name for route in routes]
    )
    if sorted(character.archetype for character in plot.characters) != sorted(get_args(Archetype)):
        yield f"characters: expected one of each archetype: {', '.join(get_args(Archetype))}."
    for room in kind.rooms:
        if not room.optional and all(entry.id != room.id for entry in plot.rooms):
            yield f"rooms: '{room.id}' is on every map of '{kind.id}', and has no entry. Add one."
    for person_id in (*(role.id for role in plot.cast), "rival", "stalker"):
        if not any(person_id in event.where for event in events):
            yield f"timeline: '{person_id}' is in no room at any time. Add it to an entry's `where`."
    first_room_ids = list(events[0].where.values())
    for room_id in sorted(
        {room_id for room_id in first_room_ids if first_room_ids.count(room_id) > MIN_MARKERS}
    ):
        yield f"timeline: the first entry has more than {MIN_MARKERS} people in '{room_id}'. Move one."
    for conclusion in plot.conclusions:
        sources = [
            clue.source for clue in plot.clues if clue.reveals == conclusion.id and clue.hours == CORE_HOURS
        ]
        if len(sources) < MIN_CLUES or len(set(sources)) < MIN_SOURCES:
            yield f"conclusions.{conclusion.id}: requires {MIN_CLUES} clues, from at least {MIN_SOURCES} sources."
    core_text = " ".join(text for _, text in iter_strings((plot.rooms, events, routes, plot.finale)))
    for slot in ("stalker", "familiar", "scroll", "focus"):
        if f"#{slot}" not in core_text:
            yield f"#{slot}# is unused. Use it in a room, the timeline, a route or the finale."
