import ctypes

import pdfs
import pypdfium2
import pytest
from sample_views import render_job
from sweeps import mark_sweep_cases

from generator import api
from generator.model.appearance import Layout
from generator.rendering.measurements import CARD_SIZES
from generator.rendering.pages.cards import build_cards_job
from generator.views.player import build_card_handout

POINTS_PER_MM, POINTS_PER_CSS_PIXEL = 72 / 25.4, 0.75


def list_card_boxes(page):
    """Return the (left, bottom, right, top) of each card's background image, in points."""
    images, page_height = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]), page.get_height()
    # Image bounds are in CSS pixels, measured from the top of the page.
    bounds = ([length * POINTS_PER_CSS_PIXEL for length in image.get_bounds()] for image in images)
    return [(left, page_height - bottom, right, page_height - top) for left, top, right, bottom in bounds]


def iter_font_sizes(page):
    text_page, matrix = page.get_textpage(), pypdfium2.raw.FS_MATRIX()
    for index, _, _ in pdfs.iter_characters(page):
        pypdfium2.raw.FPDFText_GetMatrix(text_page, index, ctypes.byref(matrix))
        yield pypdfium2.raw.FPDFText_GetFontSize(text_page, index) * abs(matrix.a)


def contains_box(outer_box, inner_box, padding):
    left, bottom, right, top = outer_box
    return min(inner_box[0] - left, inner_box[1] - bottom, right - inner_box[2], top - inner_box[3]) > padding


@pytest.mark.parametrize(
    ("style", "card_size", "paper", "system"),
    mark_sweep_cases(
        [
            ("codex", "poker", "a4", "token"),
            ("chapbook", "tarot", "letter", "token"),
            ("dossier", "poker", "letter", "plebeian"),
            ("zine", "tarot", "a4", "plebeian"),
        ]
    ),
)
def test_cards_contain_their_text_and_align_with_their_backs(style, card_size, paper, system):
    handout = build_card_handout(api.book(f"{style} cards", spells=5, system=system))
    pdf = render_job(build_cards_job(handout, Layout(style=style, paper=paper, cards=card_size)))
    assert pdfs.find_layout_errors(pdf) == []
    titles = []
    with pypdfium2.PdfDocument(pdf) as document:
        for front_index in range(0, len(document), 2):
            front_page, back_page = document[front_index], document[front_index + 1]
            page_width, boxes = front_page.get_width(), list_card_boxes(front_page)
            assert min(iter_font_sizes(front_page)) >= 7
            for (left, bottom, right, top), back_box in zip(boxes, list_card_boxes(back_page), strict=True):
                card_size_mm = (right - left) / POINTS_PER_MM, (top - bottom) / POINTS_PER_MM
                titles.append(pdfs.normalize_text(back_page.get_textpage().get_text_bounded(*back_box)))
                assert card_size_mm == pytest.approx(CARD_SIZES[card_size], abs=0.1)
                assert back_box == pytest.approx(
                    (page_width - right, bottom, page_width - left, top), abs=0.1
                )
                assert pdfs.contains_text(
                    front_page.get_textpage().get_text_bounded(left, bottom, right, top), titles[-1]
                )
            for _, _, character_box in pdfs.iter_characters(front_page):
                assert any(contains_box(box, character_box, 2 * POINTS_PER_MM) for box in boxes)
    assert {pdfs.normalize_text(spell.name) for spell in handout.spell_pages} <= set(titles)


def test_familiar_command_prints_cards(grimoire_in_process, tmp_path):
    (familiar,) = grimoire_in_process.run_json(
        "familiar", "--seed", "cards", "--pdf", "f.pdf", "--card-size", "tarot"
    )
    front_text, back_text = pdfs.extract_page_texts(tmp_path / "f.pdf")
    assert pdfs.contains_text(front_text, familiar["spell"]["limit"])
    assert pdfs.contains_text(back_text, familiar["name"])
