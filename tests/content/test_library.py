"""The size and validity of the built-in content."""

from collections import Counter

import pytest

from generator import api
from generator.content.library import get_core_library
from generator.content.schema import tables
from generator.content.schema.entry import Facts
from generator.content.schema.evidence import Voice
from generator.content.schema.premise import Premise

LIBRARY = get_core_library()
MODERN_DREAD = Facts("modern", "dread")


def count_eligible(entries, facts=MODERN_DREAD):
    return sum(entry.matches_facts(facts) for entry in entries)


@pytest.mark.parametrize("pack", [pytest.param("core", marks=pytest.mark.sweep), "classics"])
def test_built_in_pack_is_valid(pack):
    assert api.check_pack(pack) == []


def test_effect_counts():
    assert sum(len(theme.effects) for theme in LIBRARY.themes) >= 550
    assert (
        sum(count_eligible(theme.effects) for theme in LIBRARY.themes if theme.matches_facts(MODERN_DREAD))
        >= 400
    )


def test_premise_counts():
    premises = LIBRARY.list_entries("premises", Premise)
    counts = Counter((premise.tone, premise.only) for premise in premises)
    assert counts["dread", "modern"] >= 48
    assert sum(premise.tone == "dread" and premise.years[0] >= 2005 for premise in premises) >= 24
    assert counts["dread", "fantasy"] >= 24
    assert min(counts["wry", "modern"], counts["wry", "fantasy"]) >= 12


@pytest.mark.parametrize(
    ("tone", "setting"), [("dread", "modern"), ("dread", "fantasy"), ("wry", "modern"), ("wry", "fantasy")]
)
def test_every_subject_has_a_premise(tone, setting):
    premises = [
        premise
        for premise in LIBRARY.list_entries("premises", Premise)
        if premise.matches_facts(Facts(setting, tone))
    ]
    served_ids = {subject for premise in premises for subject in premise.subjects}
    assert [
        subject.id for subject in LIBRARY.get_table(tables.SUBJECTS) if subject.id not in served_ids
    ] == []


@pytest.mark.parametrize("origin_id", LIBRARY.get_index("origins"))
def test_origin_has_dread_content(origin_id):
    origin = LIBRARY.get_origin(origin_id)
    assert count_eligible(origin.agendas) >= 6
    assert len(origin.signs) >= 9
    assert f"origins/{origin_id}.dread.litany.txt" in LIBRARY.packs[0].paths


def test_voice_count():
    assert count_eligible(LIBRARY.list_entries("voices", Voice)) >= 40


def test_cause_counts():
    causes = LIBRARY.get_table(tables.CAUSES)
    assert len(causes) >= 200
    assert count_eligible(causes) >= 120
    assert count_eligible(cause for cause in causes if (cause.since or 0) >= 2005) >= 60


@pytest.mark.parametrize("table", [tables.RIVALS, tables.FAMILIARS], ids=lambda table: table.name)
def test_concept_count(table):
    assert len({concept.id for concept in LIBRARY.get_table(table)}) >= 60


def test_classics_are_absent_by_default():
    assert {spell.patron for spell in api.spells(100, "classics")}.isdisjoint(
        {"Hermes", "Surtur", "Thaumiel"}
    )


def test_classic_spells_preserve_stat_values():
    effect_ids = ["whisper-of-passage", "ember-of-wrath", "hollow-veil"]
    spells = {
        spell.name: spell
        for spell in api.spells(len(effect_ids), "classics", packs=["classics"], effects=effect_ids)
    }
    names = ("Hermes’ Whisper of Passage", "Surtur’s Ember of Wrath", "The Hollow Veil of Thaumiel")
    spell_stats = [(spells[name].level, spells[name].dc, spells[name].sure_taint) for name in names]
    assert spell_stats == [(2, 14, 0), (3, 16, 0), (6, 22, 1)]


def test_classic_foci_preserve_stat_values():
    foci = api.foci(100, "classics", system="plebeian", packs=["classics"])
    assert {focus.powers for focus in foci if focus.grade == "famous"} == {(2, 4), (5, 1), (1, 0)}


def test_classic_familiar_grants_its_named_spell():
    familiars = api.familiars(100, "classics", system="plebeian", packs=["classics"])
    assert "Tramara’s Transplendent Transformation" in {familiar.spell.name for familiar in familiars}
