"""Rivals, familiars, stalkers, scrolls and foci."""

import json
import re

import pdfs
import pytest
from sample_books import list_default_books, list_texts
from sweeps import mark_sweep_cases

from generator import api
from generator.content.library import get_core_library
from generator.content.schema import tables
from generator.generation.entities.stalker import list_sign_times
from generator.model.entities import KnownSpell
from generator.text import proofread
from generator.views.gm_entities import build_entity_sections

GENERATORS = {
    "familiar": api.familiars,
    "rival": api.rivals,
    "stalker": api.stalkers,
    "scroll": api.scrolls,
    "focus": api.foci,
}
SYSTEMS = ("token", "plebeian")


def list_book_references(entity):
    field_values = [item for _, value in entity for item in (value if isinstance(value, tuple) else [value])]
    return [value for value in field_values if isinstance(value, KnownSpell) and value.spell_id]


@pytest.mark.parametrize("count", [10, pytest.param(300, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("kind", GENERATORS)
def test_standalone_entities_are_well_formed_and_distinct(kind, system, count):
    entities = [
        entity
        for setting in ("modern", "fantasy")
        for entity in GENERATORS[kind](count, "a", system=system, setting=setting)
    ]
    texts = {text for entity in entities for text in list_texts(entity)}
    assert {text: errors for text in texts if (errors := proofread.find_text_errors(text))} == {}
    # A familiar written whole has few variants in Plebeian, so a few of several hundred may coincide.
    assert len({entity.model_dump_json() for entity in entities}) >= 0.97 * 2 * count
    assert [entity.name for entity in entities if list_book_references(entity)] == []


@pytest.mark.parametrize("kind", ["rival", "stalker", "focus"])
def test_entities_from_a_book_refer_to_its_spells(kind, book):
    for entity in GENERATORS[kind](10, "linked", source=book):
        references = list_book_references(entity)
        assert references != []
        assert [known_spell.name for known_spell in references] == [
            book.get_spell(known_spell.spell_id).name for known_spell in references
        ]


@pytest.mark.parametrize(
    ("rank", "hit_dice", "max_level", "mastered_count"),
    [("dabbler", 1, 2, 1), ("adept", 3, 4, 2), ("master", 5, 6, 4)],
)
def test_rival_stats_match_rank(rank, hit_dice, max_level, mastered_count):
    for rival in api.rivals(12, "rank", rank=rank):
        assert rival.stats.startswith(f"HD {hit_dice},")
        assert max(known_spell.level for known_spell in (*rival.spells, rival.seeks)) <= max_level
    assert {len(rival.spells) for rival in api.rivals(6, "rank", rank=rank, system="plebeian")} == {
        mastered_count
    }


def test_rival_seeks_the_spell_that_its_scheme_uses():
    concepts = {concept.id: concept for concept in get_core_library().get_table(tables.RIVALS)}
    for rival in api.rivals(20, "scheme"):
        assert rival.seeks.effect_id in concepts[rival.concept_id].effects


def test_rival_casts_the_scheme_spell_at_its_highest_level():
    for rival in api.rivals(20, "scheme", rank="master"):
        theme_id, _, effect_id = rival.seeks.effect_id.partition("/")
        effects = {effect.id: effect for effect in get_core_library().get_theme(theme_id).effects}
        assert rival.seeks.level == effects[effect_id].levels[1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_rival_has_the_focus_and_sign_of_its_concept(system):
    concepts = {concept.id: concept for concept in get_core_library().get_table(tables.RIVALS)}
    for rival in api.rivals(10, "focus", system=system):
        concept = concepts[rival.concept_id]
        assert rival.aid.startswith(concept.focus.replace("'", "’"))
        assert concept.sign.replace("'", "’").partition("#")[0] in rival.shows


def test_rival_page_states_the_result_of_each_answer_to_the_letter(book):
    for rival in (book.rival, *api.rivals(1, "answer")):
        labels = {block.label for block in build_entity_sections(rival, None)[0].blocks}
        assert {"Given the book", "Refused"} <= labels


def test_rival_never_seeks_a_spell_that_it_has_memorised():
    for book in list_default_books(30):
        assert book.rival.seeks.spell_id not in [known_spell.spell_id for known_spell in book.rival.spells]


def test_familiar_grants_a_spell_of_its_own_themes():
    concepts = {concept.id: concept for concept in get_core_library().get_table(tables.FAMILIARS)}
    for familiar in (*api.familiars(20, "suits"), *(book.familiar for book in list_default_books(30))):
        assert familiar.grants.effect_id.partition("/")[0] in concepts[familiar.concept_id].themes


def test_level_option_constrains_familiar():
    assert {familiar.spell.level for familiar in api.familiars(12, "level", level="5-6")} <= {5, 6}


@pytest.mark.parametrize("count", [12, pytest.param(200, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("kind", ["rival", "familiar", "stalker"])
def test_entity_opens_with_a_block_of_at_most_120_words(kind, count):
    for entity in GENERATORS[kind](count, "block"):
        stats, summary, *_ = build_entity_sections(entity, None)[0].blocks
        assert summary.role == "verdict"
        assert len(f"{stats.text} {summary.text}".split()) <= 120, summary.text


def test_token_stalker_stats_are_derived_from_spell():
    for stalker in api.stalkers(20, "stats"):
        hit_dice = 2 + stalker.over.level
        assert stalker.stats.startswith(
            f"HD {hit_dice}, {stalker.hits} HP, Defence 13, attack +{hit_dice}, 1d8"
        )


def test_toll_sets_the_hits_of_a_plebeian_stalker(grimoire_in_process):
    (stalker,) = grimoire_in_process.run_json("stalker", "--toll", 15, "--arrives", 0)
    assert (stalker["hits"], stalker["arrives"], stalker["system"]) == (15, 0, "plebeian")


@pytest.mark.parametrize("days", [0, 1, 2, 3, 4, 5, 29, 365])
def test_signs_are_chronological_and_precede_the_arrival(days):
    hours = [
        int(time_text.split()[0]) * (24 if "day" in time_text else 1) for time_text in list_sign_times(days)
    ]
    assert (days * 24 or 6) > hours[0] > hours[1] > hours[2] > 0


@pytest.mark.parametrize("system", ["token", pytest.param("plebeian", marks=pytest.mark.sweep)])
@pytest.mark.parametrize("kind", mark_sweep_cases(["spell", *GENERATORS], slice(None, None, 3)))
@pytest.mark.usefixtures("stub_art")
def test_secrets_are_printed_only_on_the_gm_page(grimoire_in_process, tmp_path, kind, system):
    (entity,) = grimoire_in_process.run_json(kind, "--system", system, "--seed", "s33d", "--pdf", "page.pdf")
    handout, key = pdfs.extract_text(tmp_path / "page.pdf"), pdfs.extract_text(tmp_path / "page-key.pdf")
    secret = (
        entity.get("tactics")
        or entity.get("riddance")
        or entity["secret"].get("truth")
        or entity["secret"]["agenda"]
    )
    for text in (secret[:40], "s33d"):
        assert pdfs.contains_text(key, text)
        assert not pdfs.contains_text(handout, text)
    assert pdfs.find_layout_errors(tmp_path / "page.pdf") == []
    assert pdfs.find_layout_errors(tmp_path / "page-key.pdf") == []


def test_stalker_from_a_book_is_sent_by_its_rival(grimoire_in_process, book_directory, book):
    assert grimoire_in_process.run_json("stalker", "--from", book_directory)[0]["sender"].startswith(
        book.rival.name
    )


def test_source_book_determines_system(grimoire_in_process, book_directory):
    assert "system is token" in grimoire_in_process.expect_error(
        "rival", "--from", book_directory, "--system", "plebeian"
    )


@pytest.mark.sweep
def test_large_batch_equals_the_api_result(grimoire):
    process_result = grimoire.run_process("spell", "--count", 1_001, "--seed", "many", "--json")
    assert json.loads(process_result.stdout) == [
        spell.model_dump(mode="json") for spell in api.spells(1_001, "many")
    ]
    assert "1,001 of 1,001" in process_result.stderr


def test_batch_of_60_spells_repeats_no_effect():
    assert len({spell.effect_id for spell in api.spells(60, "batch")}) == 60


@pytest.mark.parametrize(
    ("label", "expected_pattern"),
    [
        ("Made by #maker#. Owned by #owner#.", ""),
        ("Owned by #owner#.", r"[^.]+ made it\."),
        ("Made by #maker# for #patron#.", r"[^.]+ patron of its magic\."),
    ],
)
def test_scroll_glosses_only_the_names_that_its_label_does_not_introduce(tmp_path, label, expected_pattern):
    (tmp_path / "tables").mkdir()
    (tmp_path / "pack.toml").write_text('name = "Histories"')
    (tmp_path / "tables/histories.toml").write_text(
        f'replace = true\nentries = [{{ label = "{label}", truth = "#maker# wants it back." }}]'
    )
    (scroll,) = api.scrolls(seed=1, packs=[tmp_path])
    assert re.fullmatch(expected_pattern, scroll.secret.clue)
