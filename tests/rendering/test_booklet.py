import pdfs
import pypdfium2
import pytest
from sample_views import build_bound_handout, build_spell, generate_text, render_handout, render_job
from sweeps import mark_sweep_cases

from generator.model.appearance import Layout
from generator.rendering.booklet import MAX_ENDPAPER_COUNT, impose_booklet
from generator.rendering.measurements import HALF_SHEET
from generator.rendering.pages.handout import build_handout_job

pytestmark = pytest.mark.usefixtures("stub_art")
POINTS_PER_MM = 72 / 25.4


def read_folded_pages(booklet):
    """Return each half-page's text in reading order: inward through the folded sheets, then outward."""
    sheet_sides = []
    with pypdfium2.PdfDocument(booklet) as document:
        for page in document:
            (width, height), text_page = page.get_size(), page.get_textpage()
            sheet_sides.append(
                [text_page.get_text_bounded(left, 0, left + width / 2, height) for left in (0, width / 2)]
            )
    inward_pages = [side[1 - index % 2] for index, side in enumerate(sheet_sides)]
    outward_pages = [side[index % 2] for index, side in enumerate(sheet_sides)]
    return inward_pages + outward_pages[::-1]


def list_left_margins(pdf):
    """Return each page's distance in millimetres from its left edge to its text, or None if it has no text."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [
            min((box[0] / POINTS_PER_MM for _, _, box in pdfs.iter_characters(page)), default=None)
            for page in document
        ]


@pytest.mark.parametrize(
    ("spell_count", "paper", "expected_sheet_size", "expected_page_count"),
    mark_sweep_cases(
        [
            (1, "a5", (297, 210), 8),
            (2, "letter", (279, 216), 8),
            (4, "half-letter", (279, 216), 8),
            (5, "a4", (297, 210), 12),
        ],
        slice(1, 2),
    ),
)
def test_booklet_imposition_preserves_page_order(
    spell_count, paper, expected_sheet_size, expected_page_count
):
    spells = [build_spell(number, "Nothing happens.") for number in range(1, spell_count + 1)]
    layout = Layout(paper=HALF_SHEET[paper], low_ink=True)
    job = build_handout_job(build_bound_handout(*spells), layout, endpaper_count=MAX_ENDPAPER_COUNT)
    booklet = impose_booklet(render_job(job), paper)
    reader, page_texts = pdfs.open_pdf(booklet), read_folded_pages(booklet)
    expected_texts = [
        "A Trial Binding",
        "Ex Libris",
        "Contents",
        *(spell.name for spell in spells),
        "Of the Patrons",
    ]
    assert (
        tuple(round(float(length) / POINTS_PER_MM) for length in reader.pages[0].mediabox[2:])
        == expected_sheet_size
    )
    assert len(page_texts) == expected_page_count
    for page_text, expected_text in zip(page_texts, expected_texts, strict=False):
        assert pdfs.contains_text(page_text, expected_text)
    assert "".join(page_texts[len(expected_texts) :]).strip() == ""
    assert reader.viewer_preferences["/Duplex"] == "/DuplexFlipShortEdge"


def test_margins_alternate_through_and_after_a_two_page_spell():
    # The dossier's text starts at the left margin on both sides.
    handout = build_bound_handout(build_spell(1, generate_text(600)), build_spell(2), build_spell(3))
    margins = list_left_margins(render_handout(handout, style="dossier"))
    assert margins[3:-1] == pytest.approx([9.5, 14, 9.5, 14], abs=0.5)


def test_margins_match_page_parity_after_preface_overflow():
    handout = build_bound_handout(build_spell(1), build_spell(2), preface=generate_text(700))
    pdf = render_handout(handout, style="dossier")
    reader, margins = pdfs.open_pdf(pdf), list_left_margins(pdf)
    for number in (1, 2):
        page_index = reader.get_destination_page_number(reader.named_destinations[f"spell-{number}"])
        assert margins[page_index] == pytest.approx(9.5 if page_index % 2 else 14, abs=0.5)
