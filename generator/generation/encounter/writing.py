"""Expands a situation's text for the subject, people, site and treasure that have been generated for it."""

from copy import replace
from string import ascii_uppercase
from typing import Any, NamedTuple
lazy from collections.abc import Mapping

from generator.content.schema.site import SiteKind
from generator.content.situations import assign_rooms
from generator.generation.people import mention_person
from generator.generation.sites.names import format_definite_name, format_room_reference
from generator.model.encounter import ClockStep, Participant
from generator.model.site import Feature
from generator.systems.ranks import get_party_tier
from generator.text.markup import Mention, capitalize_marked
lazy from generator.content.schema.situation import PersonSpec, Situation
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Character
lazy from generator.model.encounter import Subject, Treasure
lazy from generator.model.site import Room, Site

OWNER_SLOT = "owner"


class Components(NamedTuple):
    """The parts that can be re-rolled. Each has the name of its field in `Encounter`."""

    subject: Subject | None
    cast: tuple[Character, ...]
    site: Site
    treasure: Treasure


def write_fields(context: GenerationContext, situation: Situation, components: Components) -> dict[str, Any]:
    """Return the fields of `Encounter` that follow from the arguments, with marked text."""
    subject, cast, site, treasure = components
    room_ids = assign_rooms(situation, context.library.get_entry("sites", site.kind, SiteKind))
    rooms = {slot: site.get_room(room_ids.get(slot, slot)) for slot in situation.rooms}
    people = (*cast, subject.character) if subject and subject.character else cast
    generator = context.create_generator("text")
    generator.rules = situation.rules
    generator.slots |= {
        **(subject.slots if subject else {}),
        **{slot: format_room_reference(room.name, room.number) for slot, room in rooms.items()},
        **{
            person.id: mention_person(person, "name" if person.id == OWNER_SLOT else "surname")
            for person in people
        },
        "place": format_definite_name(site.name),
        "taint": context.system.burden_name,
        "treasure": treasure.name,
    }
    generator.slots |= {spec.id: generator.expand_rule(spec.name) for spec in situation.people if spec.name}
    prose_fields = ("hook", "arrival", "truth", "resolution", "lead", "success")
    return {
        "subject": subject,
        "cast": cast,
        "name": _write_sentence(generator, situation.title),
        **{field: _write_sentence(generator, getattr(situation, field)) for field in prose_fields},
        "people": tuple(
            _build_participant(
                generator, spec, letter, rooms[spec.room], subject if spec.id == situation.kind else None
            )
            for letter, spec in zip(ascii_uppercase, situation.people, strict=False)
        ),
        "clock": tuple(
            ClockStep(when=_write_sentence(generator, step.when), text=_write_sentence(generator, step.text))
            for step in situation.clock
        ),
        "treasure": replace(treasure, text=_write_sentence(generator, situation.treasure.text)),
        "site": _apply_situation(generator, situation, site, rooms),
    }


def _write_sentence(generator: TextGenerator, rule: str) -> str:
    return capitalize_marked(generator.expand_rule(rule))


def _build_participant(
    generator: TextGenerator, spec: PersonSpec, letter: str, room: Room, subject: Subject | None
) -> Participant:
    """`subject` is given if `spec` is the rival, stalker or familiar."""
    context, name = generator.context, generator.slots.get(spec.id, "")
    if subject:
        stats = subject.stats
    elif spec.stats == "mage":
        rank = get_party_tier(context.options.effective_party_level).rival_rank
        stats = generator.expand_rule(context.system.roll_rival_stats(generator.rng, rank))
    else:
        stats = generator.expand_rule(generator.slots[spec.stats])
    return Participant(
        letter=letter,
        name=capitalize_marked(name.get_form("name") if isinstance(name, Mention) else name),
        role=subject.role if subject else generator.expand_rule(spec.role or ""),
        room_id=room.id,
        stats=stats,
        wants=generator.expand_rule(spec.wants),
        does=_write_sentence(generator, spec.does),
    )


def _apply_situation(
    generator: TextGenerator, situation: Situation, site: Site, rooms: Mapping[str, Room]
) -> Site:
    """Return `site` with the situation's room descriptions and features. Those features have no symbol."""

    def describe_room(room: Room) -> Room:
        rules = [rule for slot, rule in situation.rooms.items() if rooms[slot].id == room.id]
        description = " ".join(_write_sentence(generator, rule) for rule in rules)
        # A site's text may describe its ordinary occupants, whom a portable situation does not account for.
        keeps_site_text = situation.sites or room.is_hidden
        return replace(room, description=description or (room.description if keeps_site_text else ""))

    situation_features = tuple(
        Feature(
            id=f"{situation.id}-{number}",
            name=_write_sentence(generator, spec.name),
            room_id=rooms[spec.room].id,
            symbol="",
            text=_write_sentence(generator, spec.text),
        )
        for number, spec in enumerate(situation.features, 1)
    )
    site_features = tuple(feature for feature in site.features if feature.symbol)
    return replace(
        site, rooms=tuple(map(describe_room, site.rooms)), features=situation_features + site_features
    )
