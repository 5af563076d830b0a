"""A re-roll of a one-shot changes one part, updates the text that mentions it, and keeps manual edits."""

import shutil
from copy import replace
from pathlib import Path

import pytest
from sample_books import list_texts
from sample_oneshots import SCENE_PACK, generate_site_oneshot

from generator import api
from generator.services.render_jobs import list_output_filenames

FORMAT_1_DIRECTORY = Path(__file__).parents[1] / "samples/format-1/oneshot"


@pytest.fixture(scope="module")
def oneshot():
    return generate_site_oneshot("parts", source=api.book("parts", spells=3))


def list_changed_fields(old_oneshot, new_oneshot):
    return [
        name
        for name, value in old_oneshot
        if name not in ("history", "book", "game_terms") and value != getattr(new_oneshot, name)
    ]


def join_texts(oneshot):
    return " ".join(list_texts(replace(oneshot, book=None)))


@pytest.mark.parametrize(("part", "field"), [("map", "site"), ("characters", "characters")])
def test_reroll_changes_only_its_part(oneshot, part, field):
    new_oneshot = api.reroll(oneshot, part)
    assert list_changed_fields(oneshot, new_oneshot) == [field]
    assert new_oneshot.book.spells == oneshot.book.spells


def test_cast_reroll_replaces_every_mention(oneshot):
    text = join_texts(api.reroll(oneshot, "cast"))
    assert [person.name for person in oneshot.cast if person.name.split()[-1] in text] == []


def test_plot_reroll_replaces_margin_clues_and_hides_clues(oneshot):
    new_oneshot = api.reroll(replace(oneshot, revealed=("letter",)), "plot")
    note_ids = [note.id for spell in new_oneshot.book.spells for note in spell.marginalia]
    assert new_oneshot.plot_id != oneshot.plot_id
    assert note_ids.count("clue-1") == 1
    assert new_oneshot.revealed == ()


def test_rival_name_reroll_updates_the_plot(oneshot):
    new_oneshot = api.reroll(oneshot, "rival", "name")
    assert new_oneshot.rival.name.split()[-1] in new_oneshot.secret.truth
    assert oneshot.rival.name not in join_texts(new_oneshot)


def test_stalker_reroll_changes_its_idea_and_keeps_the_errand(oneshot):
    stalker = api.reroll(oneshot, "stalker").stalker
    assert stalker.idea_id != oneshot.stalker.idea_id
    assert stalker.errand == oneshot.stalker.errand


def test_removing_the_best_spell_supplies_another():
    oneshot = generate_site_oneshot("removal")
    (spell_id,) = [route.best_spell.spell_id for route in oneshot.routes if route.best_spell]
    new_oneshot = api.remove_spell(oneshot, oneshot.book.get_page_number(spell_id))
    assert [route.best_spell.spell_id != spell_id for route in new_oneshot.routes if route.best_spell] == [
        True
    ]


def test_manual_edits_survive_two_rerolls(oneshot):
    added_route = replace(oneshot.routes[0], name="Dig")
    site = replace(
        oneshot.site, rooms=(replace(oneshot.site.rooms[0], description="Mud."), *oneshot.site.rooms[1:])
    )
    edited_oneshot = replace(oneshot, hook="My hook.", routes=(*oneshot.routes, added_route), site=site)
    edited_oneshot = api.edit(edited_oneshot, "stalker", "errand", "My errand.")
    new_oneshot = api.reroll(api.reroll(edited_oneshot, "map"), "cast")
    assert (new_oneshot.hook, new_oneshot.stalker.errand) == ("My hook.", "My errand.")
    assert new_oneshot.routes[-1] == added_route
    assert new_oneshot.site.rooms[0].description == "Mud."


def test_plot_of_scenes_rerolls_its_cast():
    oneshot = api.oneshot("scenes", packs=[SCENE_PACK])
    new_oneshot = api.reroll(oneshot, "cast", packs=[SCENE_PACK])
    assert new_oneshot.cast[0].name in new_oneshot.scenes[0].who
    assert new_oneshot.cast[0].name != oneshot.cast[0].name


def test_format_1_oneshot_rerolls_only_its_plot(grimoire_in_process, tmp_path, stub_renderer):
    shutil.copytree(FORMAT_1_DIRECTORY, tmp_path / "game")
    oneshot = api.load(tmp_path / "game")
    assert "--part plot first" in grimoire_in_process.expect_error("reroll", "game", "--spell", 1)
    grimoire_in_process("reroll", "game", "--part", "plot")
    assert api.load(tmp_path / "game").plot_id != oneshot.plot_id


def test_command_replaces_the_files_of_a_plot_and_undoes_it(
    grimoire_in_process, oneshot, tmp_path, stub_renderer
):
    def list_filenames():
        return {path.name for path in (tmp_path / "game").glob("[!.]*") if path.suffix != ".json"}

    api.save(oneshot, tmp_path / "game")
    grimoire_in_process("reroll", "game", "--part", "plot")
    assert list_filenames() == set(list_output_filenames(api.load(tmp_path / "game"), oneshot.layout))
    grimoire_in_process("undo", "game")
    assert list_filenames() == set(list_output_filenames(oneshot, oneshot.layout))
    assert api.load(tmp_path / "game") == oneshot


def test_undo_keeps_clues_revealed_after_the_change(oneshot, tmp_path):
    (file,) = api.save(oneshot, tmp_path / "game", pdf=False)
    api.change(file, lambda record: api.reroll(record, "map"))
    api.reveal_clues(file, "letter")
    assert api.undo(file).book == replace(oneshot, revealed=("letter",))


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ((), "pass --part (map, cast"),
        (("--part", "mop"), "unknown --part 'mop'"),
        (("--stalker", "--part", "errand"), "the plot sets it"),
    ],
)
def test_invalid_target_is_rejected(grimoire_in_process, oneshot, tmp_path, arguments, expected_message):
    api.save(oneshot, tmp_path / "game", pdf=False)
    assert expected_message in grimoire_in_process.expect_error("reroll", "game", *arguments)
