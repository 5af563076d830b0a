"""The GM's page for an encounter."""

from generator.systems.registry import get_system
from generator.text.english import capitalize_first
from generator.views.document import Paragraph, Section, build_labelled_paragraphs
from generator.views.map_sheet import MapSheet
from generator.views.site_map import DOOR_RULINGS, build_gm_map, describe_entrances
lazy from generator.model.encounter import Encounter, Participant, Summary
lazy from generator.model.site import Site
lazy from generator.systems.terms import SituationKind

_KIND_LABELS: dict[SituationKind, str] = {
    "rival": "A rival in mid-rite",
    "stalker": "A stalker’s arrival",
    "crowd": "A congested spell",
    "familiar": "A familiar collecting",
    "sale": "A sale",
    "taint": "A caster lost to {}",
    "revival": "A withdrawn spell",
}


def describe_encounter(encounter: Encounter) -> str:
    kind_label = _KIND_LABELS[encounter.kind].format(get_system(encounter.system).burden_name)
    return f"{kind_label} · {encounter.site.name}, {encounter.location}"


def build_encounter_sections(encounter: Encounter) -> list[Section]:
    """Return the page's text in reading order. Each section's `anchor` identifies it for the page layout."""
    site, treasure, subject = (
        encounter.site,
        encounter.treasure,
        encounter.subject and encounter.subject.summary,
    )
    subtitle = (
        f"{describe_encounter(encounter)} · Party of {encounter.party_size}, level {encounter.party_level}"
    )
    item_paragraphs = (
        [Paragraph(treasure.item.subtitle, treasure.item.name), *_build_detail_paragraphs(treasure.item)]
        if treasure.item
        else []
    )
    clock_paragraphs = (Paragraph(step.text, step.when, "item") for step in encounter.clock)
    feature_paragraphs = (
        Paragraph(feature.text, f"{feature.name} ({site.get_room(feature.room_id).number})")
        for feature in site.features
    )
    people_paragraphs = (
        paragraph for person in encounter.people for paragraph in _build_person_paragraphs(person, site)
    )
    ending_paragraphs = build_labelled_paragraphs(
        ("If they succeed", encounter.success), ("Lead", encounter.lead)
    )
    return [
        Section(
            encounter.name,
            (Paragraph(encounter.hook, "Hook"), Paragraph(encounter.arrival, "On arrival", "aloud")),
            subtitle,
        ),
        Section("What is going on", (Paragraph(encounter.truth),), anchor="truth"),
        Section("Who is here", tuple(people_paragraphs), anchor="people"),
        Section("The clock, if nobody acts", tuple(clock_paragraphs), anchor="clock"),
        Section("Rooms", _build_room_paragraphs(encounter), anchor="rooms"),
        Section("Things to use", tuple(feature_paragraphs), anchor="features"),
        *(
            [
                Section(
                    subject.name,
                    _build_detail_paragraphs(subject),
                    subject.subtitle,
                    "subject",
                    is_panel=True,
                )
            ]
            if subject
            else []
        ),
        Section("Without a fight", (Paragraph(encounter.resolution),), anchor="resolution"),
        Section("Treasure", (Paragraph(treasure.text), *item_paragraphs), anchor="treasure"),
        Section("Afterwards", tuple(ending_paragraphs), anchor="ending"),
    ]


def build_encounter_sheet(encounter: Encounter) -> MapSheet:
    site = encounter.site
    markers = {
        person.letter: room.id
        for room in site.rooms
        for person in [person for person in encounter.people if person.room_id == room.id][
            : len(room.marker_positions)
        ]
    }
    header, *sections = build_encounter_sections(encounter)
    return MapSheet(
        header, build_gm_map(site, markers), tuple(sections), describe_encounter(encounter), encounter.hook
    )


def _build_person_paragraphs(person: Participant, site: Site) -> tuple[Paragraph, Paragraph]:
    room = site.get_room(person.room_id)
    introduction = f"{f'{person.role}, ' * bool(person.role)}in\N{NO-BREAK SPACE}{room.number}."
    return (
        Paragraph(
            f"{introduction} Goal: {person.wants}. {person.does}", f"{person.name},", marker=person.letter
        ),
        Paragraph(person.stats, role="stats"),
    )


def _build_room_paragraphs(encounter: Encounter) -> tuple[Paragraph, ...]:
    site = encounter.site
    empty_rooms = ", ".join(
        f"{room.name.lower()}\N{NO-BREAK SPACE}({room.number})" for room in site.rooms if not room.description
    )
    door_kinds = {link.kind for link in site.connections} | {entrance.kind for entrance in site.entrances}
    door_rulings = [ruling for kind, ruling in DOOR_RULINGS.items() if kind in door_kinds]
    return (
        *(
            Paragraph(room.description, room.name, marker=str(room.number))
            for room in site.rooms
            if room.description
        ),
        *build_labelled_paragraphs(("Deserted", empty_rooms and f"{capitalize_first(empty_rooms)}.")),
        Paragraph(" ".join([describe_entrances(site), *door_rulings]), "Ways in"),
    )


def _build_detail_paragraphs(summary: Summary) -> tuple[Paragraph, ...]:
    return tuple(Paragraph(detail.text, detail.label) for detail in summary.details)
