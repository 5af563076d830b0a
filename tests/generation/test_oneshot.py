"""One-shots from a format-1 plot of scenes can be run at every length, in both systems and settings."""

import re
from copy import replace

import pdfs
import pytest
from sample_books import list_texts
from sample_oneshots import SCENE_PACK

from generator import api
from generator.services.render_jobs import build_gm_view
from generator.text import proofread


@pytest.fixture(scope="module")
def oneshots():
    return [
        api.oneshot(
            f"game {index}",
            packs=[SCENE_PACK],
            hours=2 + index % 4,
            system=("token", "plebeian")[index % 3 == 0],
            setting=("modern", "fantasy")[index // 2 % 2],
        )
        for index in range(4)
    ]


def test_scene_durations_match_session_duration(oneshots):
    for oneshot in oneshots:
        assert len(oneshot.scenes) == oneshot.hours + 2
        assert sum(scene.cuttable for scene in oneshot.scenes) == oneshot.hours - 2
        assert sum(scene.minutes for scene in oneshot.scenes) == 60 * oneshot.hours
        assert min(scene.minutes for scene in oneshot.scenes) >= 15


def test_clue_map_edges_start_at_the_scene_of_their_clue(oneshots):
    for oneshot in oneshots:
        scene_ids = [scene.id for scene in oneshot.scenes]
        clue_map = build_gm_view(oneshot).sections[1].blocks[0]
        assert [(name[:-1], source, target) for name, source, target in clue_map.edges] == [
            (str(scene_index + 1), scene_index, scene_ids.index(clue.leads_to))
            for scene_index, scene in enumerate(oneshot.scenes)
            for clue in scene.clues
            if clue.leads_to in scene_ids
        ]


def test_every_scene_is_reachable_without_cuttable_scenes(oneshots):
    for oneshot in oneshots:
        reached_ids = {oneshot.scenes[0].id}
        for scene in oneshot.scenes:
            assert scene.id in reached_ids
            reached_ids |= set() if scene.cuttable else {clue.leads_to for clue in scene.clues}


def test_every_conclusion_has_three_clues_in_two_scenes(oneshots):
    for oneshot in oneshots:
        core_scenes = [scene for scene in oneshot.scenes if not scene.cuttable]
        for conclusion in oneshot.conclusions:
            scene_ids = [
                scene.id for scene in core_scenes for clue in scene.clues if clue.reveals == conclusion.id
            ]
            assert len(scene_ids) >= 3
            assert len(set(scene_ids)) >= 2


def test_two_omens_precede_the_stalker(oneshots):
    for oneshot in oneshots:
        arrival_index = [scene.id for scene in oneshot.scenes].index(oneshot.arrival)
        assert sum(len(scene.omens) for scene in oneshot.scenes[:arrival_index]) == 2


def test_margin_clues_are_on_the_pages_named(oneshots):
    for oneshot in oneshots:
        handouts = " ".join(clue.handout or "" for scene in oneshot.scenes for clue in scene.clues)
        page_numbers = re.findall(r"margin of page (\d+)", handouts)
        assert page_numbers != []
        for page_number in page_numbers:
            assert any(
                note.id.startswith("clue") for note in oneshot.book.spells[int(page_number) - 1].marginalia
            )


def test_every_entity_appears_in_a_core_scene(oneshots):
    for oneshot in oneshots:
        text = " ".join(scene.happens for scene in oneshot.scenes if not scene.cuttable)
        names = (
            oneshot.rival.name,
            oneshot.stalker.name,
            oneshot.familiar.name,
            oneshot.scroll.spell.name,
            oneshot.focus.name,
        )
        assert [name for name in names if name.removeprefix("The ") not in text] == []


def test_text_is_well_formed(oneshots):
    texts = {text for oneshot in oneshots for text in list_texts(replace(oneshot, book=None))}
    assert {text: errors for text in texts if (errors := proofread.find_text_errors(text))} == {}


def test_scroll_is_the_helpful_spell_if_none_of_the_book_works():
    oneshot = api.oneshot("scroll", packs=[SCENE_PACK], source=api.book("dead", working=0))
    assert oneshot.scroll.spell.secret.status == "obscure"
    assert oneshot.levers[0].text.startswith(oneshot.scroll.spell.name)


@pytest.mark.sweep
def test_command_builds_a_packet_from_a_saved_book(grimoire_in_process, tmp_path, book_directory, book):
    original_bytes = (book_directory / "book.json").read_bytes()
    grimoire_in_process("oneshot", "--from", book_directory, "--seed", "tonight", "--out", "game")
    oneshot = api.load(tmp_path / "game")
    packet_pages = pdfs.extract_page_texts(tmp_path / "game/packet.pdf")
    assert (oneshot.book.title, oneshot.rival.name) == (book.title, book.rival.name)
    assert (book_directory / "book.json").read_bytes() == original_bytes
    for text in (oneshot.secret.truth, oneshot.hook):
        assert pdfs.contains_text(packet_pages[0], text)
    assert not pdfs.contains_text(
        pdfs.extract_text(tmp_path / "game/handouts.pdf"), oneshot.secret.truth[:60]
    )


def test_hours_out_of_range_are_rejected(grimoire_in_process):
    assert "hours must be from 2 to 5" in grimoire_in_process.expect_error("oneshot", "--hours", 6)


def test_naming_the_selected_plot_gives_the_same_oneshot():
    oneshot = api.oneshot("named")
    assert api.oneshot("named", plot=oneshot.plot_id) == oneshot


def test_plot_option_selects_the_plot():
    assert api.oneshot("named", plot="Siege").plot_id == "siege"


def test_unknown_plot_gets_a_suggestion():
    with pytest.raises(api.GrimoireError, match="Did you mean 'siege'"):
        api.oneshot("named", plot="seige")
