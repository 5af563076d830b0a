"""Matches a situation to a subject, a site kind and its rooms."""

from typing import Any

from generator.content.schema import tables
from generator.content.schema.site import RoomSpec, SiteKind
from generator.content.schema.situation import Situation
from generator.systems.terms import SituationKind

# The table whose ids a situation's `suits` holds, by its kind.
SUBJECT_TABLES: dict[SituationKind, tables.Table[Any]] = {
    "rival": tables.RIVALS,
    "stalker": tables.STALKER_IDEAS,
    "familiar": tables.FAMILIARS,
    "crowd": tables.CAUSES,
}


def list_slot_rooms(slot: str, kind: SiteKind) -> list[RoomSpec]:
    """Return the room whose id is `slot`, or else the rooms that have that role, with permanent ones first."""
    named_rooms = [room for room in kind.rooms if room.id == slot.replace("_", "-")]
    role_rooms = [room for room in kind.rooms if slot in room.roles]
    return named_rooms or sorted(role_rooms, key=lambda room: (room.is_hidden, room.optional))


def assign_rooms(situation: Situation, kind: SiteKind) -> dict[str, str]:
    """Map each room slot that `kind` can fill to a room id. Two slots share a room only if no other is free."""
    candidates = {slot: rooms for slot in situation.rooms if (rooms := list_slot_rooms(slot, kind))}
    room_ids: dict[str, str] = {}
    for slot in sorted(candidates, key=lambda slot: len(candidates[slot])):
        room_ids[slot] = min(candidates[slot], key=lambda room: room.id in room_ids.values()).id
    return room_ids


def suits_site_kind(situation: Situation, kind: SiteKind) -> bool:
    is_listed = not situation.sites or kind.id in situation.sites
    return is_listed and all(list_slot_rooms(slot, kind) for slot in situation.rooms)
