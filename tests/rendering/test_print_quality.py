"""Tags, alternative text, bleed and viewer preferences."""

import io

import pdfs
import pytest
from pypdf import PdfReader
from sweeps import mark_sweep_cases

from generator import api
from generator.rendering.booklet import impose_booklet
from generator.rendering.rasterization import rasterize_page

POINTS_PER_MM = 72 / 25.4


@pytest.fixture(scope="module")
def short_book():
    return api.book("print quality", spells=2)


def read_pdf(book, filename, **layout_fields):
    return PdfReader(io.BytesIO(pdfs.render_pdf(book, filename, **layout_fields)))


def iter_figures(element):
    element = element.get_object()
    if isinstance(element, dict):
        if element.get("/S") == "/Figure":
            yield element
        for child in element.get("/K", ()):
            yield from iter_figures(child)


@pytest.mark.parametrize("filename", mark_sweep_cases(["handout.pdf", "key.pdf"]))
@pytest.mark.usefixtures("stub_art")
def test_every_figure_has_alternative_text(short_book, filename):
    figures = list(iter_figures(read_pdf(short_book, filename).root_object["/StructTreeRoot"]))
    assert figures
    assert all(figure.get("/Alt") for figure in figures)


@pytest.mark.parametrize(
    ("filename", "paper", "expected_width"),
    mark_sweep_cases(
        [("handout.pdf", "a5", 148), ("handout.pdf", "a4", 210), ("cards.pdf", "a5", 63)], slice(1, None)
    ),
)
@pytest.mark.usefixtures("stub_art")
def test_bleed_extends_three_millimetres_past_the_trim(short_book, filename, paper, expected_width):
    page = read_pdf(short_book, filename, paper=paper, bleed=True).pages[0]
    assert page.trimbox.width / POINTS_PER_MM == pytest.approx(expected_width, abs=0.1)
    assert page.mediabox.width / POINTS_PER_MM == pytest.approx(expected_width + 6, abs=0.1)


def test_cover_colour_fills_the_bleed(short_book):
    image = rasterize_page(pdfs.render_pdf(short_book, "handout.pdf", style="codex", bleed=True), 0, 300)
    assert image.convert("L").getpixel((1, image.height // 2)) < 130


@pytest.mark.usefixtures("stub_art")
def test_cards_and_booklets_request_duplex_at_actual_size(short_book):
    booklet = PdfReader(io.BytesIO(impose_booklet(pdfs.render_pdf(short_book, "booklet.pdf"), "a5")))
    preferences = [
        reader.root_object["/ViewerPreferences"] for reader in (booklet, read_pdf(short_book, "cards.pdf"))
    ]
    assert [entry["/Duplex"] for entry in preferences] == ["/DuplexFlipShortEdge", "/DuplexFlipLongEdge"]
    assert [entry["/PrintScaling"] for entry in preferences] == ["/None", "/None"]
