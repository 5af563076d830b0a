"""Generates a site from a site kind."""

from collections.abc import Collection, Mapping, Sequence
from copy import replace
from random import Random

from generator.content.schema.entry import CURRENT_YEAR
from generator.content.schema.site import EntranceSpec, FeatureSpec, RoomSpec, SiteKind, SymbolEntry
from generator.content.site_structure import SPIRAL_STAIRS, VERTICAL_KINDS
from generator.content.sites import get_site_kind, get_symbols
from generator.errors import GrimoireError, format_suggestion
from generator.generation.context import GenerationContext
from generator.generation.sites.draft import LayoutError, RoomDraft, convert_point
from generator.generation.sites.furniture import RoomFurnisher, add_stairs
from generator.generation.sites.grid import assign_cells
from generator.generation.sites.labels import list_label_positions
from generator.generation.sites.openings import OpeningPlanner
from generator.generation.sites.outlines import shape_outlines
from generator.generation.text_generator import TextGenerator
from generator.model.polygons import compute_midpoint, remove_collinear_points
from generator.model.record import build_generated_record
from generator.model.site import Connection, ConnectionKind, Entrance, Feature, Opening, Room, Site, Symbol

MAX_LAYOUT_ATTEMPTS = 40
_ROCK_LAYOUTS = ("vault", "cave")


def generate_site(
    context: GenerationContext,
    kind_id: str | None = None,
    *,
    required_rooms: Collection[str] = (),
    locked_rooms: Collection[str] = (),
    locks_entrances: bool = False,
    feature_count: int = 3,
    path: str = "site",
    year: int | None = CURRENT_YEAR,
) -> Site:
    """Return a site of the kind `kind_id`, or of any eligible kind. Its game terms are marked.

    `required_rooms` holds the ids of optional rooms to include. The parts `PATH/layout`, `PATH/descriptions` and
    `PATH/features` have separate seeds. Every feature's symbol is drawn, so the map does not reveal the selection.
    """
    library = context.library
    if kind_id is None:
        kinds = library.list_entries("sites", SiteKind)
        kind_id = (
            context.create_generator(f"{path}/kind", year).select_entry(kinds, description="site kind").id
        )
    kind = _lock_doors(get_site_kind(library, kind_id), locked_rooms, locks_entrances=locks_entrances)
    symbols = get_symbols(library)
    layout_generator = context.create_generator(f"{path}/layout", year)
    specs = _select_rooms(layout_generator, kind, required_rooms)
    room_ids = {spec.id for spec in specs}
    entrances = [entrance for entrance in kind.entrances if entrance.room in room_ids]
    features = [
        feature
        for feature in kind.features
        if feature.room in room_ids and feature.matches_facts(layout_generator.facts._replace(tone=None))
    ]
    for _ in range(MAX_LAYOUT_ATTEMPTS):
        try:
            drafts, openings = _lay_out_rooms(layout_generator.rng, kind, specs, entrances, symbols)
            for draft in drafts:
                _furnish_room(layout_generator.rng, draft, features, symbols)
                draft.label_positions = list_label_positions(
                    draft, _list_door_annotations(draft, drafts, openings)
                )
            break
        except LayoutError as error:
            failure_message = str(error)
    else:
        raise GrimoireError(
            f"{library.get_index('sites')[kind_id][1]}: no valid layout in {MAX_LAYOUT_ATTEMPTS} attempts: "
            f"{failure_message}. Change the plans or the room sizes."
        )
    generator = context.create_generator(f"{path}/descriptions", year)
    connections = tuple(
        Connection(kind=connection_kind, room_ids=(spec.id, target_id))
        for spec in specs
        for target_id, connection_kind in spec.exits.items()
        if target_id in room_ids
    )
    symbol_ids = sorted({furniture.symbol for draft in drafts for furniture in draft.furniture})
    return build_generated_record(
        Site,
        library.get_index("sites")[kind_id][1],
        kind=kind.id,
        name=generator.expand_rule(kind.name),
        layout=kind.layout,
        levels=tuple(
            replace(level, underground=True) if kind.layout in _ROCK_LAYOUTS else level
            for level in kind.levels
        ),
        rooms=tuple(
            _build_room(generator, draft, number, connections) for number, draft in enumerate(drafts, 1)
        ),
        connections=connections,
        entrances=tuple(
            Entrance(name=generator.expand_rule(entrance.name), kind=entrance.kind, room_id=entrance.room)
            for entrance in entrances
        ),
        features=_select_features(
            context.create_generator(f"{path}/features", year), features, feature_count
        ),
        openings=tuple(openings),
        symbols={
            symbol_id: Symbol(**{name: getattr(symbols[symbol_id], name) for name in Symbol.model_fields})
            for symbol_id in symbol_ids
        },
    )


def _lock_doors(kind: SiteKind, room_ids: Collection[str], *, locks_entrances: bool) -> SiteKind:
    """Return `kind` with a locked door for each door or arch of `room_ids`, and of its entrances if requested."""

    def lock_door(door_kind: ConnectionKind, is_locked: bool) -> ConnectionKind:
        return "locked" if is_locked and door_kind in ("door", "arch") else door_kind

    rooms = tuple(
        replace(
            room,
            exits={
                key: lock_door(door, room.id in room_ids or key in room_ids)
                for key, door in room.exits.items()
            },
        )
        for room in kind.rooms
    )
    entrances = tuple(
        replace(entrance, kind=lock_door(entrance.kind, locks_entrances or entrance.room in room_ids))
        for entrance in kind.entrances
    )
    return replace(kind, rooms=rooms, entrances=entrances)


def _select_rooms(generator: TextGenerator, kind: SiteKind, required_ids: Collection[str]) -> list[RoomSpec]:
    """Return the rooms of one site, with hidden rooms last."""
    known_ids = [spec.id for spec in kind.rooms]
    for room_id in required_ids:
        if room_id not in known_ids:
            raise GrimoireError(
                f"site '{kind.id}' has no room '{room_id}'. {format_suggestion(room_id, known_ids)}"
            )
    specs = [
        spec
        for spec in kind.rooms
        if not spec.optional
        or (generator.rng.random() < 0.5 and spec.matches_facts(generator.facts))
        or spec.id in required_ids
    ]
    return sorted(specs, key=lambda spec: spec.is_hidden)


def _lay_out_rooms(
    rng: Random,
    kind: SiteKind,
    specs: Sequence[RoomSpec],
    entrances: Sequence[EntranceSpec],
    symbols: Mapping[str, SymbolEntry],
) -> tuple[list[RoomDraft], list[Opening]]:
    """Return the rooms with their outlines and stairs, and the openings in their walls."""
    rooms_by_id = assign_cells(rng, kind, rng.choice(kind.plans), specs)
    rooms = list(rooms_by_id.values())
    shape_outlines(rng, kind.layout, rooms)
    planners = [
        OpeningPlanner(rng, [room for room in rooms if room.level == level])
        for level in range(len(kind.levels))
    ]
    stairways: list[tuple[ConnectionKind, list[RoomDraft]]] = []
    for entrance in entrances:
        room = rooms_by_id[entrance.room]
        if entrance.kind in VERTICAL_KINDS:
            stairways.append((entrance.kind, [room]))
        else:
            planners[room.level].add_entrance(room, entrance)
    for room in rooms:
        for target_id, connection_kind in room.spec.exits.items():
            if (target := rooms_by_id.get(target_id)) is None:
                continue
            if target.level == room.level and connection_kind not in VERTICAL_KINDS:
                planners[room.level].connect_rooms(room, target, connection_kind)
            elif target.level != room.level and connection_kind in (*VERTICAL_KINDS, "secret"):
                stairways.append((connection_kind, [room, target]))
            else:
                raise LayoutError(
                    f"the levels of '{room.spec.id}' and '{target_id}' do not allow '{connection_kind}'"
                )
    for connection_kind, connected_rooms in stairways:
        symbol_ids: list[str] = ["hatch" if connection_kind == "secret" else connection_kind]
        if connection_kind == "stairs" and kind.layout == "tower":
            symbol_ids.insert(0, SPIRAL_STAIRS)
        stair_symbols = [symbols[symbol_id] for symbol_id in symbol_ids]
        add_stairs(rng, connected_rooms, stair_symbols, is_secret=connection_kind == "secret")
    for room in rooms:
        is_underground = kind.layout in _ROCK_LAYOUTS or kind.levels[room.level].underground
        if room.spec.windows and not (room.spec.outdoor or room.spec.is_hidden or is_underground):
            planners[room.level].add_windows(room)
    return rooms, [opening for planner in planners for opening in planner.openings]


def _furnish_room(
    rng: Random, room: RoomDraft, features: Sequence[FeatureSpec], symbols: Mapping[str, SymbolEntry]
) -> None:
    """Add the room's furniture in order. The symbols of its features are mandatory, and unlisted ones go first."""
    furnisher = RoomFurnisher(rng, room)
    required_ids = dict.fromkeys(feature.symbol for feature in features if feature.room == room.spec.id)
    listed_ids = {spec.symbol for spec in room.spec.furniture} | {stairs.symbol for stairs in room.furniture}
    requests = [
        (symbol_id, symbols[symbol_id].placement, 1)
        for symbol_id in required_ids
        if symbol_id not in listed_ids
    ]
    requests += [
        (spec.symbol, spec.placement or symbols[spec.symbol].placement, rng.randint(*sorted(spec.count)))
        for spec in room.spec.furniture
    ]
    for symbol_id, placement, count in requests:
        furnisher.add_furniture(symbols[symbol_id], placement, count)
        is_missing = symbol_id in required_ids and all(
            furniture.symbol != symbol_id for furniture in room.furniture
        )
        if is_missing and not furnisher.add_furniture(symbols[symbol_id], "scatter", 1):
            raise LayoutError(f"room '{room.spec.id}' has no space for the feature symbol '{symbol_id}'")


def _list_door_annotations(
    room: RoomDraft, rooms: Sequence[RoomDraft], openings: Sequence[Opening]
) -> list[complex]:
    """Return the midpoints of the locked and secret doors on the level of `room`."""
    room_ids = {other.spec.id for other in rooms if other.level == room.level}
    return [
        compute_midpoint((complex(*opening.start), complex(*opening.end)))
        for opening in openings
        if opening.kind in ("locked", "secret") and opening.room_id in room_ids
    ]


def _build_room(
    generator: TextGenerator, draft: RoomDraft, number: int, connections: Sequence[Connection]
) -> Room:
    spec = draft.spec
    label_position, *marker_positions = map(convert_point, draft.label_positions)
    return Room(
        id=spec.id,
        number=number,
        name=generator.expand_rule(spec.name),
        description=generator.write_line(spec.descriptions),
        roles=spec.roles,
        exits=tuple(
            room_id
            for connection in connections
            if spec.id in connection.room_ids
            for room_id in connection.room_ids
            if room_id != spec.id
        ),
        level=draft.level,
        outdoor=spec.outdoor,
        outline=tuple(map(convert_point, remove_collinear_points(draft.outline))),
        label_position=label_position,
        marker_positions=tuple(marker_positions),
        furniture=tuple(draft.furniture),
    )


def _select_features(
    generator: TextGenerator, specs: Sequence[FeatureSpec], count: int
) -> tuple[Feature, ...]:
    """Return up to `count` distinct features, preferably in different rooms."""
    remaining_specs = [spec for spec in specs if spec.matches_facts(generator.facts)]
    features: list[Feature] = []
    while remaining_specs and len(features) < count:
        spec = generator.select_entry(
            remaining_specs, None, lambda spec: all(feature.room_id != spec.room for feature in features)
        )
        remaining_specs.remove(spec)
        name, text = generator.expand_rule(spec.name), generator.write_rule(spec.text)
        features.append(Feature(id=spec.id, name=name, room_id=spec.room, symbol=spec.symbol, text=text))
    return tuple(features)
