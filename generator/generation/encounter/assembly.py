"""Generates an encounter, and re-rolls its parts."""

from copy import replace

from generator.content.schema.situation import ENTITY_KINDS, ENTRANCES_KEY, FEATURE_COUNT, Situation
from generator.content.situations import assign_rooms
from generator.generation.encounter import planning
from generator.generation.encounter.planning import EncounterRequest
from generator.generation.encounter.subjects import generate_subject, list_entry_keys
from generator.generation.encounter.treasure import generate_treasure
from generator.generation.encounter.writing import OWNER_SLOT, Components, write_fields
from generator.generation.party import bind_party
from generator.generation.people import generate_character, list_name_keys
from generator.generation.sites.assembly import generate_site
from generator.generation.spans import remove_markup
from generator.generation.usage import UsageTracker
from generator.generation.world import apply_world, select_tone
from generator.model.book import Character
from generator.model.encounter import Encounter
from generator.systems.terms import LEVELS
from generator.text.markup import strip_markup
lazy from generator.content.schema.site import SiteKind
lazy from generator.generation.context import GenerationContext
lazy from generator.model.book import Book
lazy from generator.model.encounter import Subject
lazy from generator.model.entities import Stalker
lazy from generator.model.site import Site


def generate_encounter(
    context: GenerationContext,
    book: Book | None = None,
    request: EncounterRequest = EncounterRequest(),  # noqa: B008  It is immutable.
) -> Encounter:
    """`context` has its world's facts. The result has marked text."""
    planning.check_request(context, request)
    options = context.options
    if not options.party_level and options.levels == (LEVELS[0], LEVELS[-1]):
        context = replace(context, options=replace(options, party_level=1))
    if request.situation_id and not options.tone:
        situation_tone = context.library.get_entry("situations", request.situation_id, Situation).tone
        context = replace(context, tone=situation_tone or context.tone)
    target = planning.select_target(context, book, request)
    situation = planning.select_situation(
        context, request, target and target.constraints, has_book=book is not None
    )
    subject = generate_subject(context, situation, book, target)
    owner = (
        Character(id=OWNER_SLOT, name=book.last_owner.name, pronoun=book.last_owner.pronoun) if book else None
    )
    return _assemble_encounter(context, situation, request, subject, owner, book)


def generate_stalker_arrival(
    context: GenerationContext,
    stalker: Stalker,
    quarry: str,
    party_size: int,
) -> Encounter:
    """Return the encounter in which `stalker` arrives for the character named `quarry`, with plain text."""
    request = EncounterRequest(party_size=party_size, stalker=stalker, quarry=quarry)
    return remove_markup(generate_encounter(context, None, request), stalker.game_terms)


def reroll_encounter(context: GenerationContext, encounter: Encounter, part: str) -> Encounter:
    """Return `encounter` with `part` replaced. A field that does not depend on `part` keeps any manual edit."""
    path = "site/layout" if part == "map" else part
    rerolls = encounter.rerolls | {path: encounter.rerolls.get(path, 0) + 1}
    context = replace(context, seed=encounter.seed, tone=encounter.tone, rerolls=rerolls)
    context = apply_world(context, encounter.location, encounter.subjects, encounter.tags)
    context.usage.entries.update(encounter.used_entries)
    for person in encounter.cast:
        context.usage.names.update(list_name_keys(person.name))
    if part == "situation":
        return _reroll_situation(context, encounter)
    context = bind_party(context, encounter.party_size)
    situation = context.library.get_entry("situations", encounter.situation_id, Situation)
    old_components = Components(encounter.subject, encounter.cast, encounter.site, encounter.treasure)
    new_components = _replace_component(context, situation, old_components, part)
    old_fields = write_fields(context, situation, old_components)
    changed_fields = {
        name: value
        for name, value in write_fields(context, situation, new_components).items()
        if value != old_fields[name]
    }
    return replace(encounter, rerolls=rerolls, **changed_fields)


def _reroll_situation(context: GenerationContext, encounter: Encounter) -> Encounter:
    """A subject that came from a book stays. Everything else follows the new situation."""
    request = EncounterRequest(
        encounter.requested_kind, encounter.requested_site, party_size=encounter.party_size
    )
    constraints = encounter.subject.constraints if encounter.subject else None
    situation = planning.select_situation(
        context, request, constraints, has_book=encounter.has_source, excluded_id=encounter.situation_id
    )
    subject = encounter.subject if constraints else generate_subject(context, situation, None, None)
    owner = next((person for person in encounter.cast if person.id == OWNER_SLOT), None)
    new_encounter = _assemble_encounter(context, situation, request, subject, owner, None)
    used_entries = (*encounter.used_entries, *new_encounter.used_entries)
    return replace(
        new_encounter, options=encounter.options, has_source=encounter.has_source, used_entries=used_entries
    )


def _replace_component(
    context: GenerationContext, situation: Situation, components: Components, part: str
) -> Components:
    match part:
        case "subject":
            if subject := components.subject:
                context.usage.entries.update(list_entry_keys(subject))
                context.usage.effects.add(subject.summary.content_id)
            return components._replace(subject=generate_subject(context, situation, None, None))
        case "people":
            owner = next((person for person in components.cast if person.id == OWNER_SLOT), None)
            return components._replace(cast=_generate_cast(context, situation, components.subject, owner))
        case "treasure":
            return components._replace(
                treasure=generate_treasure(context, situation.treasure.kind, None, components.treasure)
            )
        case "site":
            kind = planning.select_site_kind(context, situation, None, excluded_id=components.site.kind)
        case _:
            kind = planning.select_site_kind(context, situation, components.site.kind)
    return components._replace(site=_generate_site(context, situation, kind))


def _assemble_encounter(
    context: GenerationContext,
    situation: Situation,
    request: EncounterRequest,
    subject: Subject | None,
    owner: Character | None,
    book: Book | None,
) -> Encounter:
    context = bind_party(context, request.party_size)
    components = Components(
        subject,
        _generate_cast(context, situation, subject, owner),
        _generate_site(context, situation, planning.select_site_kind(context, situation, request.site_id)),
        generate_treasure(context, situation.treasure.kind, book),
    )
    return Encounter(
        kind=situation.kind,
        situation_id=situation.id,
        system=context.system.id,
        tone=context.tone or select_tone(context),
        location=strip_markup(context.slots["town"]),
        party_size=request.party_size,
        party_level=context.options.effective_party_level,
        seed=context.seed,
        options=context.options,
        subjects=context.subjects,
        tags=tuple(sorted(context.tags)),
        requested_kind=request.kind,
        requested_site=request.site_id,
        has_source=book is not None,
        rerolls=dict(context.rerolls),
        used_entries=(situation.key,),
        **write_fields(context, situation, components),
    )


def _generate_cast(
    context: GenerationContext, situation: Situation, subject: Subject | None, owner: Character | None
) -> tuple[Character, ...]:
    generator = context.create_generator("people")
    if subject and subject.character:
        context.usage.names.update(list_name_keys(subject.character.name))
    cast = [owner or generate_character(generator, OWNER_SLOT)]
    subject_slot = situation.kind if situation.kind in ENTITY_KINDS else None
    cast += (
        generate_character(generator, spec.id, spec.pronoun)
        for spec in situation.people
        if not spec.name and spec.id != subject_slot
    )
    return tuple(cast)


def _generate_site(context: GenerationContext, situation: Situation, kind: SiteKind) -> Site:
    room_ids = assign_rooms(situation, kind)
    return generate_site(
        replace(context, usage=UsageTracker()),
        kind.id,
        required_rooms=list(room_ids.values()),
        locked_rooms=[room_ids[key] for key in situation.locked if key in room_ids],
        locks_entrances=ENTRANCES_KEY in situation.locked,
        feature_count=FEATURE_COUNT - len(situation.features),
    )
