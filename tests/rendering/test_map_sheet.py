"""The GM's page of an encounter, the die table and the players' maps."""

from copy import replace
from typing import get_args

import pdfs
import pypdfium2
import pytest

from generator import api
from generator.content.library import get_core_library
from generator.content.schema.situation import Situation
from generator.content.validation.situations import count_situation_words
from generator.rendering.measurements import PAPER_SIZES
from generator.rendering.pages.map_sheet import fit_sheet
from generator.systems.terms import SituationKind
from generator.views.encounter import build_encounter_sheet
from generator.views.map_sheet import build_die_table

POINTS_PER_PIXEL = 0.75


def pad_to_word_limit(encounter):
    """Return `encounter` with as many words as its situation may have."""
    situation = get_core_library().get_entry("situations", encounter.situation_id, Situation)
    word_count, max_words = count_situation_words(situation)
    padding = " and the guard waits" * ((max_words - word_count) // 8)
    return replace(encounter, truth=encounter.truth + padding, success=encounter.success + padding)


def list_font_sizes(pdf_path):
    with pypdfium2.PdfDocument(pdf_path) as document:
        return {
            round(pypdfium2.raw.FPDFText_GetFontSize(text_page, index) * POINTS_PER_PIXEL, 1)
            for text_page in (page.get_textpage() for page in document)
            for index in range(text_page.count_chars())
            if text_page.get_text_range(index, 1).isalnum()
        }


@pytest.mark.sweep
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_encounter_at_the_word_limit_is_one_page_at_9_points_or_more(tmp_path, paper):
    encounters = [
        pad_to_word_limit(api.encounters(1, paper, kind=kind)[0]) for kind in get_args(SituationKind)
    ]
    player_path, gm_path = api.print_loose(encounters, tmp_path / "night.pdf", paper=paper)
    table_text, *page_texts = pdfs.extract_page_texts(gm_path)
    assert len(page_texts) == len(encounters)
    for encounter, page_text in zip(encounters, page_texts, strict=True):
        assert pdfs.contains_text(table_text, encounter.name)
        assert pdfs.contains_text(page_text, encounter.lead)
    assert min(list_font_sizes(gm_path)) >= 9
    assert pdfs.extract_page_texts(player_path) == [""] * len(encounters)


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["token", "plebeian"])
def test_estimated_height_fits_letter_paper(system):
    for encounter in api.encounters(40, "fit", system=system):
        layout = fit_sheet(build_encounter_sheet(encounter), PAPER_SIZES["letter"])
        assert layout.overflow <= 0, encounter.situation_id


@pytest.mark.sweep
def test_edited_text_that_exceeds_the_page_continues_on_the_next(tmp_path):
    encounter = replace(api.encounters(1, "long")[0], truth="word " * 1_500 + "ending")
    text = pdfs.extract_text(api.print_loose([encounter], tmp_path / "long.pdf")[1])
    assert "ending" in text
    assert pdfs.contains_text(text, encounter.lead)


@pytest.mark.parametrize(
    ("count", "expected_die", "expected_faces"),
    [
        (2, "d4", ["1–2", "3–4"]),
        (5, "d10", ["1–2", "3–4", "5–6", "7–8", "9–10"]),
        (7, "d8", [*"12345678"]),
    ],
)
def test_die_table_gives_each_sheet_an_equal_chance(count, expected_die, expected_faces):
    sheet = build_encounter_sheet(api.encounters(1, "table", situation="grave-goods")[0])
    (table,) = build_die_table([sheet] * count).blocks
    assert table.header[0] == expected_die
    assert [row[0] for row in table.rows] == expected_faces
