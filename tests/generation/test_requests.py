"""Generated books satisfy their options, or generation fails with an error that names the conflict."""

from itertools import product

import pytest
from sample_books import build_documents, list_paragraphs
from sweeps import mark_sweep_cases

from generator import api
from generator.content.library import get_core_library
from generator.content.schema import tables
from generator.content.schema.premise import Premise

SUBJECT_IDS = [subject.id for subject in get_core_library().get_table(tables.SUBJECTS)]
PREMISE_IDS = list(get_core_library().get_index("premises"))


def count_on_subject(book, subject):
    return sum(subject in spell.subjects for spell in book.spells)


@pytest.mark.parametrize("subject", mark_sweep_cases(SUBJECT_IDS, slice(None, None, 5)))
def test_two_thirds_of_spells_are_on_the_subject(subject):
    assert count_on_subject(api.book(subject, subjects=[subject]), subject) >= 6


@pytest.mark.sweep
@pytest.mark.parametrize("subject", SUBJECT_IDS)
def test_subject_applies_to_every_setting_system_tone_and_party_level(subject):
    for setting, system, tone, level in product(
        ("modern", "fantasy"), ("token", "plebeian"), ("dread", "wry"), (1, 4, 7)
    ):
        book = api.book(
            f"{subject} {level}",
            subjects=subject,
            setting=setting,
            system=system,
            tone=tone,
            party_level=level,
        )
        assert count_on_subject(book, subject) >= 6, book.options
        assert len({spell.effect_id for spell in book.spells}) == 9, book.options


def test_alias_selects_its_subject():
    assert api.book("alias", subjects=["The Dead"], spells=1).subjects == ("necromancy",)


def test_theme_id_selects_its_related_themes():
    theme_ids = {spell.theme_id for spell in api.book("theme", subjects=["keys"]).spells}
    assert "keys" in theme_ids
    assert len(theme_ids) > 5


@pytest.mark.parametrize(
    ("party_level", "rank", "max_level"), [(1, "dabbler", 2), (5, "adept", 4), (6, "master", 6)]
)
def test_party_level_limits_spell_levels_and_sets_the_rank(party_level, rank, max_level):
    for index in range(8):
        book = api.book(f"party {index}", party_level=party_level)
        assert [spell.level for spell in book.spells if spell.level > max_level] in ([], [max_level + 1])
        assert book.rival.rank == rank
        assert book.rival.seeks.level <= max_level


@pytest.mark.parametrize("premise_id", mark_sweep_cases(PREMISE_IDS, slice(None, None, 24)))
@pytest.mark.parametrize("system", ["token", "plebeian"])
def test_custom_owner_and_town_appear_in_every_story(premise_id, system):
    setting = get_core_library().get_entry("premises", premise_id, Premise).only
    book = api.book(
        "own",
        premise=premise_id,
        system=system,
        setting=setting,
        owners=["Zoltan Quarrie"],
        location="Xanadu",
        party_level=1,
    )
    handout, _ = build_documents(book)
    story = " ".join(paragraph.text for paragraph in list_paragraphs(handout))
    assert "Xanadu" in story
    assert "Zoltan" in story or "Quarrie" in story
    assert "Quarrie" in book.secret.story_truth or "Zoltan" in book.secret.story_truth
    assert book.secret.key_spells[0].spell_id == book.rival.seeks.spell_id


def test_owner_options_replace_the_last_owners():
    owners = api.book("owners", owners=["Sam Quill:she", "Father Brandt"], spells=1).owners
    assert [(owner.name, owner.pronoun) for owner in owners[-2:]] == [
        ("Father Brandt", "he"),
        ("Sam Quill", "she"),
    ]


@pytest.mark.parametrize("year", [1885, 1923, 1960, 1999, 2012, 2024])
def test_year_option_sets_the_compilation_year(year):
    book = api.book("year", year=year, spells=3)
    years = [book.compiler.year, *(owner.year for owner in book.owners)]
    assert years[0] == year
    assert years == sorted(years)


def test_found_text_is_stored_verbatim():
    assert api.book("found", found="In #a# {hp 3} [box]", spells=1).found == "In #a# {hp 3} [box]"


def test_location_sets_the_currency():
    assert api.book("money", location="Dayton, Ohio", spells=1).price.startswith("$")


@pytest.mark.parametrize(("system", "expected_id"), [("token", "keys/lockless"), ("plebeian", "keys")])
def test_requested_effect_is_in_the_book(system, expected_id):
    assert expected_id in {
        spell.effect_id for spell in api.book("effect", effects=["keys/lockless"], system=system).spells
    }


def test_key_spell_that_the_levels_exclude_is_torn_out():
    book = api.book("torn", premise="vacant-possession", level="5-6")
    assert book.secret.key_spells[0].spell_id is None
    assert "story-stub" in [note.id for note in book.endnotes]
    assert "the torn-out spell" in book.secret.story_truth


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"subjects": ["necromansy"]}, "Did you mean 'necromancy'"),
        ({"premise": "vacant-posession"}, "Did you mean 'vacant-possession'"),
        ({"effects": ["keys/locless"]}, "Did you mean 'keys/lockless'"),
        (
            {"premise": "vacant-possession", "tone": "wry"},
            "--premise vacant-possession conflicts with --tone wry",
        ),
        ({"premise": "vacant-possession", "year": 1900}, "conflicts with --year 1900"),
        ({"premise": "vacant-possession", "setting": "fantasy"}, "conflicts with --setting fantasy"),
        ({"level": "5-6", "party_level": 1}, "--level 5-6 conflicts with --party-level 1"),
        ({"effects": ["keys/general-release"], "party_level": 1}, "conflicts with --level or --party-level"),
        ({"year": 1500}, "--year 1500 is out of range"),
    ],
)
def test_unsatisfiable_request_error_includes_cause(options, expected):
    with pytest.raises(api.GrimoireError, match=expected):
        api.book("impossible", **options)


@pytest.mark.sweep
def test_every_origin_level_setting_and_tone_combination_generates_book(tmp_path):
    api.new_pack(tmp_path)
    origin_ids = [*get_core_library().get_index("origins"), "tidewrack"]
    for origin_id, level, setting, tone in product(
        origin_ids, ("0", "3", "6"), ("modern", "fantasy"), ("dread", "wry")
    ):
        packs = [tmp_path] * (origin_id == "tidewrack")
        book = api.book(
            origin_id + level,
            origins=[origin_id],
            level=level,
            setting=setting,
            tone=tone,
            packs=packs,
            spells=4,
        )
        assert {(spell.origin, spell.level) for spell in book.spells} == {(origin_id, int(level))}
