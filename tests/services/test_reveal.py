"""A one-shot's clues are separate files, and reach player outputs only when revealed."""

import json
import shutil
from copy import replace
from pathlib import Path

import pdfs
import pytest

from generator import api
from generator.model.appearance import Layout
from generator.services import render_jobs
from generator.services.export import build_export_files

pytestmark = pytest.mark.usefixtures("stub_art")
CLUE_IDS = ["letter", "receipt", "clipping", "page", "note", "terms", "label", "scroll"]
LETTER_TEXT, TERMS_TEXT, SCROLL_NAME = "Lettertext", "Termstext", "Scrollname"


@pytest.fixture(scope="module")
def oneshot():
    """A one-shot whose letter, familiar's terms and scroll each contain a unique word."""
    record = api.oneshot("reveal", source=api.book("reveal", spells=2))
    props = {prop.kind: prop for prop in record.props}
    props["letter"] = replace(props["letter"], lines=(LETTER_TEXT,))
    return replace(
        record,
        props=tuple(props[kind] for kind in CLUE_IDS[:4]),
        familiar=replace(record.familiar, handout=replace(record.familiar.handout, lines=(TERMS_TEXT,))),
        scroll=replace(record.scroll, spell=replace(record.scroll.spell, name=SCROLL_NAME)),
    )


@pytest.fixture
def oneshot_directory(oneshot, tmp_path):
    return api.save(oneshot, tmp_path / "game", pdf=False)[0].parent


def find_clue_words(text):
    return {word for word in (LETTER_TEXT, TERMS_TEXT, SCROLL_NAME) if word in text}


def test_clues_are_separate_pdfs_and_reveal_reprints_player_pdfs(oneshot, tmp_path):
    api.save(oneshot, tmp_path, cards="poker")

    def read_clue_words(filename):
        return find_clue_words(pdfs.extract_text(tmp_path / filename))

    assert {path.stem for path in tmp_path.glob("clue-*.pdf")} == {f"clue-{name}" for name in CLUE_IDS}
    assert read_clue_words("clue-letter.pdf") == {LETTER_TEXT}
    assert read_clue_words("clue-scroll.pdf") == {SCROLL_NAME}
    assert read_clue_words("handouts.pdf") == set()
    assert read_clue_words("cards.pdf") == set()
    api.reveal_clues(tmp_path, "letter", "terms")
    assert read_clue_words("handouts.pdf") == {LETTER_TEXT, TERMS_TEXT}
    assert read_clue_words("cards.pdf") == {TERMS_TEXT}


@pytest.mark.usefixtures("stub_export_images")
@pytest.mark.parametrize("export_format", ["markdown", "homebrewery", "foundry", "html"])
@pytest.mark.parametrize(("revealed", "expected_words"), [((), set()), (("scroll",), {SCROLL_NAME})])
def test_player_export_contains_only_revealed_clues(oneshot, export_format, revealed, expected_words):
    files = build_export_files(replace(oneshot, revealed=revealed), export_format)
    assert find_clue_words(str(files)) == expected_words


@pytest.mark.usefixtures("stub_export_images")
def test_foundry_gm_pages_have_no_default_access(oneshot):
    files = build_export_files(oneshot, "foundry", "gm")
    journals = [json.loads(content) for name, content in files.items() if name.endswith(".journal.json")]
    _, clue_journal = journals
    assert len(clue_journal["pages"]) == len(CLUE_IDS)
    assert clue_journal["name"] == f"Clues: {oneshot.book.title}"
    assert {page["ownership"]["default"] for journal in journals for page in journal["pages"]} == {0}


def test_command_reveals_lists_and_hides(grimoire_in_process, oneshot_directory):
    output_lines = grimoire_in_process("reveal", oneshot_directory, "scroll", "Letter").splitlines()
    assert output_lines[0].split()[:3] == ["letter", "revealed", "clue-letter.pdf"]
    assert api.load(oneshot_directory).revealed == ("letter", "scroll")
    grimoire_in_process("reveal", oneshot_directory, "--all", "--hide")
    assert api.load(oneshot_directory).revealed == ()


def test_unknown_clue_id_leaves_state_unmodified(oneshot_directory):
    with pytest.raises(api.GrimoireError, match=r"Unknown clue 'leter'\. Allowed values: letter, receipt"):
        api.reveal_clues(oneshot_directory, "scroll", "leter")
    assert api.load(oneshot_directory).revealed == ()


def test_book_has_no_clues(book_directory):
    with pytest.raises(api.GrimoireError, match="only a one-shot has clues"):
        api.reveal_clues(book_directory, "letter")


def test_props_of_one_kind_get_distinct_filenames(oneshot):
    record = replace(oneshot, props=(replace(oneshot.props[0], kind="letter"),) * 2)
    assert [name for name in render_jobs.list_output_filenames(record, Layout()) if name.startswith("clue-")][
        :2
    ] == [
        "clue-letter.pdf",
        "clue-letter-2.pdf",
    ]


def test_format_1_oneshot_starts_with_every_clue_hidden(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/format-1/oneshot/oneshot.json", tmp_path)
    result = api.reveal_clues(tmp_path, "note")
    assert [clue.id for clue in result.clues if clue.revealed] == ["note"]
