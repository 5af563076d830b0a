"""Generation of encounters, from the packs and from a book, and re-rolls of their parts."""

import re
from copy import replace
from itertools import product
from typing import get_args

import pytest

from generator import api
from generator.content.library import get_core_library
from generator.content.schema import tables
from generator.content.schema.entry import Facts
from generator.content.schema.site import SiteKind
from generator.content.schema.situation import Situation
from generator.generation.encounter.assembly import generate_stalker_arrival
from generator.generation.sites.assembly import generate_site
from generator.generation.world import initialize_world
from generator.model.record import iter_strings
from generator.services.context_factory import create_context
from generator.systems.terms import SETTINGS, SituationKind
from generator.views.encounter import build_encounter_sections, build_encounter_sheet

ROOM_MENTION = re.compile(r"([\w’' -]+)\N{NO-BREAK SPACE}\((\d+)\)")
SITUATIONS = get_core_library().list_entries("situations", Situation)


def generate_encounter(seed="test", **options):
    return api.encounters(1, seed, **options)[0]


def get_page_text(encounter):
    return "\n".join(text for _, text in iter_strings(build_encounter_sections(encounter)))


def list_page_errors(encounter):
    """Return unexpanded slots, mentions of rooms that are not on the map, and people without a marker."""
    text, room_names = (
        get_page_text(encounter),
        {room.number: room.name.lower() for room in encounter.site.rooms},
    )
    marked_letters = {marker.text for marker in build_encounter_sheet(encounter).gm_map.markers}
    return [
        *re.findall(r"#\w+[\w.]*#|\{[^}]*\}|[\ue010-\ue012]", text),
        *(
            phrase
            for phrase, number in ROOM_MENTION.findall(text)
            if not phrase.lower().endswith(room_names[int(number)])
        ),
        *(person.name for person in encounter.people if person.letter not in marked_letters),
    ]


@pytest.fixture(scope="module")
def source_book():
    return api.book("encounters", spells=6, working=2)


@pytest.fixture(scope="module")
def encounter():
    return generate_encounter(situation="the-guarantor")


@pytest.mark.parametrize("kind", get_args(SituationKind))
def test_each_kind_has_a_complete_page(kind):
    encounter = generate_encounter(kind=kind)
    assert encounter.kind == kind
    assert list_page_errors(encounter) == []
    assert len(encounter.site.features) == 3
    assert len(encounter.clock) == 4


@pytest.mark.sweep
def test_every_situation_has_a_complete_page_in_each_system_and_setting():
    for situation, system, setting in product(SITUATIONS, ("token", "plebeian"), SETTINGS):
        if situation.matches_setting(setting) and (system == "token" or not situation.needs_availability):
            encounter = generate_encounter(situation=situation.id, system=system, setting=setting)
            assert (situation.id, list_page_errors(encounter)) == (situation.id, [])


@pytest.mark.sweep
def test_every_site_has_an_encounter_in_each_tone_and_system():
    for site, (system, tone) in product(api.list_content("sites"), (("token", "wry"), ("plebeian", "dread"))):
        encounter = generate_encounter(
            site=site.id, setting=site.setting or "fantasy", system=system, tone=tone
        )
        assert encounter.site.kind == site.id
        assert list_page_errors(encounter) == []


def test_equal_seeds_give_equal_encounters(encounter):
    assert generate_encounter(situation="the-guarantor") == encounter


def test_batch_repeats_no_situation():
    assert len({encounter.situation_id for encounter in api.encounters(6, "batch")}) == 6


def test_opponents_follow_the_party():
    small_party, large_party = (
        generate_encounter(situation="left-as-it-was", party_size=size, party_level=level).people[-1]
        for size, level in ((2, 1), (7, 6))
    )
    assert (small_party.name, small_party.stats[:4]) == ("Two porters", "HD 1")
    assert (large_party.name, large_party.stats[:4]) == ("Seven porters", "HD 4")


def test_plebeian_page_has_no_token_terms():
    text = get_page_text(generate_encounter(situation="only-once-more", system="plebeian"))
    assert re.findall(r"\b(?:Taint|HP|HD|DC)\b", text) == []
    assert "lost to Toll" in text


def test_location_is_printed():
    assert "Dayton, Ohio" in get_page_text(generate_encounter(location="Dayton, Ohio"))


def test_subject_selects_a_situation():
    situation_id = generate_encounter(subjects="love").situation_id
    assert "love" in next(situation.subjects for situation in SITUATIONS if situation.id == situation_id)


def test_batch_from_a_book_covers_its_failing_spells_and_entities(source_book):
    encounters = api.encounters(7, "batch", source=source_book)
    failing_spells = [
        spell for spell in source_book.spells if spell.secret.status in ("congested", "discontinued")
    ]
    texts = {
        encounter.subject.constraints.spell_id or encounter.kind: get_page_text(encounter)
        for encounter in encounters
    }
    expected_texts = {spell.id: spell.secret.remedy or spell.secret.lead for spell in failing_spells} | {
        "rival": source_book.rival.scheme,
        "stalker": source_book.stalker.errand,
        "familiar": source_book.familiar.voice,
    }
    assert [key for key, expected_text in expected_texts.items() if expected_text not in texts[key]] == []
    assert {encounter.location for encounter in encounters} == {source_book.location}


def test_spell_option_selects_a_page(source_book):
    for number, spell in enumerate(source_book.spells, 1):
        subject = generate_encounter(source=source_book, spell=number).subject
        assert subject.summary.name == f"{spell.name} (page {number})"


def test_stalker_arrival_uses_the_given_stalker():
    (stalker,) = api.stalkers(1, "given", toll=12)
    encounter = generate_stalker_arrival(
        initialize_world(create_context("arrival", system="plebeian")), stalker, "Ann", 4
    )
    assert stalker.stats in [person.stats for person in encounter.people]
    assert stalker.errand in get_page_text(encounter)
    assert list_page_errors(encounter) == []


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"site": "flatt"}, "unknown --site 'flatt'"),
        ({"site": "flat", "setting": "fantasy"}, "--site flat does not exist in setting fantasy"),
        ({"situation": "none"}, "unknown --situation 'none'"),
        ({"situation": "grave-goods", "site": "flat"}, "with id 'grave-goods' for site 'flat'"),
        ({"kind": "crowd", "system": "plebeian"}, "--kind crowd does not apply to --system plebeian"),
        ({"spell": 1}, "--spell 1 requires --from"),
        ({"party_size": 0}, "--party-size must be"),
    ],
)
def test_invalid_option_is_named(options, expected_message):
    with pytest.raises(api.GrimoireError, match=expected_message):
        generate_encounter(**options)


def test_spell_beyond_the_book_is_rejected(source_book):
    with pytest.raises(api.GrimoireError, match="--spell must be from 1 to 6, not 7"):
        generate_encounter(source=source_book, spell=7)


def get_components(encounter):
    return {
        "subject": encounter.subject,
        "site": encounter.site.kind,
        "map": [room.outline for room in encounter.site.rooms],
        "people": encounter.cast,
        "treasure": encounter.treasure.item,
    }


@pytest.mark.parametrize("part", ["subject", "site", "map", "people", "treasure"])
def test_reroll_changes_only_its_part(encounter, part):
    rerolled_encounter = api.reroll_entity(encounter, part)
    old_components, new_components = get_components(encounter), get_components(rerolled_encounter)
    changed_parts = {name for name in old_components if old_components[name] != new_components[name]}
    assert changed_parts == ({"site", "map"} if part == "site" else {part})
    assert list_page_errors(rerolled_encounter) == []


def test_reroll_of_people_leaves_no_old_name(encounter):
    text = get_page_text(api.reroll_entity(encounter, "people"))
    assert [person.name for person in encounter.cast if person.id != "owner" and person.name in text] == []


def test_reroll_keeps_an_edit_to_an_independent_field(encounter):
    assert api.reroll_entity(replace(encounter, hook="My hook."), "map").hook == "My hook."


def test_reroll_of_the_situation_keeps_the_rival_of_a_book(source_book):
    encounter = generate_encounter(source=source_book, kind="rival", tone="dread")
    rerolled_encounter = api.reroll_entity(encounter, "situation")
    assert rerolled_encounter.situation_id != encounter.situation_id
    assert rerolled_encounter.subject == encounter.subject


def test_reroll_of_the_only_site_suggests_the_map():
    with pytest.raises(api.GrimoireError, match=r"except 'crypt'\. Re-roll --part map"):
        api.reroll_entity(generate_encounter(situation="grave-goods"), "site")


def write_situation_pack(directory, base_id, extra_keys):
    """Write a pack whose situation "custom" is the built-in `base_id` with the TOML lines `extra_keys`."""
    base_path = get_core_library().get_index("situations")[base_id][1]
    (directory / "situations").mkdir()
    (directory / "pack.toml").write_text('name = "Test"\nformat = 2\n', "utf-8")
    (directory / "situations/custom.toml").write_text(
        f"{extra_keys}\n{base_path.read_text('utf-8')}", "utf-8"
    )
    return directory


@pytest.mark.parametrize(
    ("base_id", "table"),
    [
        ("paid-by-the-hour", tables.RIVALS),
        ("the-spectators", tables.STALKER_IDEAS),
        ("the-guarantor", tables.FAMILIARS),
    ],
)
def test_suits_selects_the_entity(tmp_path, base_id, table):
    concept = next(
        entry
        for entry in get_core_library().get_table(table)
        if entry.matches_facts(Facts("modern", "dread", 2026))
    )
    pack = write_situation_pack(tmp_path, base_id, f'suits = ["{concept.id}"]')
    assert generate_encounter(situation="custom", packs=pack).subject.summary.content_id == concept.id


def test_suits_selects_the_cause(tmp_path):
    pack = write_situation_pack(tmp_path, "the-waiting-list", 'suits = ["starlings"]')
    encounter = generate_encounter(situation="custom", packs=pack)
    assert "falconer" in get_page_text(encounter)
    assert list_page_errors(encounter) == []


def test_situation_with_its_own_cause_prints_no_other(tmp_path):
    pack = write_situation_pack(tmp_path, "the-waiting-list", "has_own_cause = true")
    details = generate_encounter(situation="custom", packs=pack).subject.summary.details
    assert [detail.label for detail in details] == ["Effect", "Congested"]


@pytest.mark.parametrize(("system", "expected_id"), [("token", "keys/lockless"), ("plebeian", "keys")])
def test_effects_selects_the_spell(tmp_path, system, expected_id):
    pack = write_situation_pack(tmp_path, "only-once-more", 'effects = ["keys/lockless"]')
    encounter = generate_encounter(situation="custom", packs=pack, system=system)
    assert encounter.subject.summary.content_id == expected_id


def test_locked_room_and_entrances_have_no_unlocked_door():
    context = initialize_world(create_context("locks"))
    site = generate_site(context, "house", locked_rooms=["kitchen"], locks_entrances=True)
    kinds = {connection.kind for connection in site.connections if "kitchen" in connection.room_ids}
    assert "locked" in kinds
    assert {*kinds, *(entrance.kind for entrance in site.entrances)}.isdisjoint({"door", "arch"})


def test_portable_situation_uses_only_sites_that_host_it():
    site_ids = {generate_encounter(str(seed), situation="night-rehearsal").site.kind for seed in range(8)}
    kinds = get_core_library().list_entries("sites", SiteKind)
    assert site_ids <= {kind.id for kind in kinds if kind.hosts_portable}


def test_portable_situation_uses_any_requested_site():
    assert generate_encounter(situation="night-rehearsal", site="hospital").site.kind == "hospital"


def test_page_with_a_locked_door_has_a_ruling_for_it():
    assert "Forcing a lock" in get_page_text(generate_encounter(situation="change-of-address"))


def test_plebeian_familiar_has_a_rule_for_its_spell():
    assert "Cost 1: " in get_page_text(generate_encounter(kind="familiar", system="plebeian"))


def test_rival_summary_names_the_day_of_the_scheme():
    summary = generate_encounter(situation="four-seals", setting="fantasy").subject.summary
    assert re.fullmatch(r"The rival\. Tomorrow is the \w+ day\.", summary.subtitle)
