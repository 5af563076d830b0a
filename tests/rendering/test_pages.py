"""Measurements of rendered pages.

With `-m sweep`, GRIMOIRE_SWEEP sets the number of seeds for each style and paper.
"""

import os
import re
import shutil
import subprocess
from itertools import accumulate, pairwise

import pdfs
import pypdfium2
import pytest
from PIL import ImageChops, ImageFilter, ImageStat
from sample_books import list_default_books
from sample_views import (
    build_bound_handout,
    build_notes,
    build_spell,
    build_unbound_handout,
    find_markers,
    generate_text,
    render_handout,
    render_job,
)
from sweeps import mark_sweep_cases
from visible_text import extract_visible_texts, list_missing_texts

from generator import api
from generator.model.appearance import Layout
from generator.model.style_registry import list_styles
from generator.rendering.context import RenderContext
from generator.rendering.measurements import PAPER_SIZES
from generator.rendering.pages.cards import build_cards_job
from generator.rendering.pages.document import build_document_job
from generator.rendering.pages.front_matter import plan_endnotes
from generator.rendering.pages.handout import build_handout_job
from generator.rendering.pages.spell_fitting import create_spell_fitter
from generator.services import render_jobs
from generator.views.handout import convert_to_document
from generator.views.player import build_book_handout

STYLES = list(list_styles())
PAPERS = list(PAPER_SIZES)
SWEEP_SEED_COUNT = int(os.environ.get("GRIMOIRE_SWEEP", "0"))
# Without GRIMOIRE_SWEEP, each style and each paper is tested once.
STYLE_PAPER_SEEDS = [
    (style, paper, seed) for style in STYLES for paper in PAPERS for seed in range(SWEEP_SEED_COUNT)
] or [(style, PAPERS[index % len(PAPERS)], 0) for index, style in enumerate(STYLES)]
FRONT_MATTER_PAGE_COUNT = 3
POINTS_PER_MM = 72 / 25.4


@pytest.mark.parametrize(
    "css",
    [
        ".rules { height: 30mm; overflow: hidden }",
        ".effect { margin-left: 150mm; width: 80mm }",
        "aside { height: 12mm; overflow: hidden }",
    ],
)
@pytest.mark.usefixtures("stub_art")
def test_visibility_check_detects_clipped_text(tmp_path, css):
    (tmp_path / "style.toml").write_text('extends = "codex"')
    (tmp_path / "style.css").write_text(css)
    spell = build_spell(notes=build_notes(3, 15))
    (page_text,) = extract_visible_texts(render_handout(build_unbound_handout(spell), style=str(tmp_path)))
    assert list_missing_texts(page_text, spell) != []


@pytest.mark.parametrize(("number", "padding"), [(1, 15), (2, 25), (3, 60), (4, 25), (5, 40)])
@pytest.mark.usefixtures("stub_art")
def test_notes_stay_visible_if_a_page_exceeds_its_estimate(tmp_path, number, padding):
    (tmp_path / "style.toml").write_text('extends = "dossier"')
    (tmp_path / "style.css").write_text(f"header {{ padding-bottom: {padding}mm }}")
    spell = build_spell(number=number, notes=build_notes(6, 12))
    pdf = render_handout(build_unbound_handout(spell), style=str(tmp_path))
    page_texts = extract_visible_texts(pdf)
    assert len(page_texts) == 2
    assert list_missing_texts(" ".join(page_texts), spell) == []


@pytest.mark.parametrize(("style", "paper", "seed"), mark_sweep_cases(STYLE_PAPER_SEEDS))
def test_generated_spell_text_is_complete_and_unclipped(style, paper, seed):
    system = "plebeian" if (seed + STYLES.index(style)) % 3 == 0 else "token"
    book = api.book(f"{style} {paper} {seed}", spells=4, system=system)
    handout = render_jobs.build_player_view(book, Layout())
    pdf = render_handout(handout, style=style, paper=paper)
    page_texts = extract_visible_texts(pdf)
    assert pdfs.find_layout_errors(pdf) == []
    context = RenderContext(handout, Layout(style=style, paper=paper))
    # A short book has the most notes on each page, so a spell may be planned on two.
    page_counts = [
        create_spell_fitter(context, spell).count_pages() + len(spell.leaves) for spell in handout.spell_pages
    ]
    other_page_count = (
        FRONT_MATTER_PAGE_COUNT + len(handout.props) + len(plan_endnotes(context, handout.volume))
    )
    assert len(page_texts) == sum(page_counts) + other_page_count
    page_size = [float(length) / POINTS_PER_MM for length in pdfs.open_pdf(pdf).pages[0].mediabox[2:]]
    assert page_size == pytest.approx(PAPER_SIZES[paper], abs=0.1)
    page_ranges = pairwise(accumulate(page_counts, initial=FRONT_MATTER_PAGE_COUNT))
    for spell, (start_page, end_page) in zip(handout.spell_pages[:4], page_ranges, strict=False):
        assert list_missing_texts(" ".join(page_texts[start_page:end_page]), spell) == []


@pytest.mark.parametrize("style", STYLES)
def test_spells_of_default_books_fit_one_page_each(style):
    for handout in map(build_book_handout, list_default_books(10)):
        context = RenderContext(handout, Layout(style=style))
        assert {create_spell_fitter(context, spell).count_pages() for spell in handout.spell_pages} == {1}


@pytest.mark.sweep
@pytest.mark.parametrize("style", STYLES)
def test_default_handout_meets_file_size_and_low_ink_coverage_limits(style):
    handout = build_book_handout(list_default_books(10)[STYLES.index(style)])
    byte_count = len(render_handout(handout, style=style))
    images = pdfs.rasterize_grayscale(render_handout(handout, style=style, low_ink=True))
    ink_coverage = sum(1 - ImageStat.Stat(image).mean[0] / 255 for image in images) / len(images)
    print(f"{style}: {byte_count / 1e6:.2f} MB, low ink {ink_coverage:.1%}")
    assert byte_count < 3_000_000
    assert ink_coverage < 0.08


@pytest.mark.usefixtures("stub_art")
def test_oneshot_packet_and_clues_have_no_layout_errors():
    oneshot = api.oneshot("layout")
    clues = [clue.handout for clue in render_jobs.build_clue_views(oneshot, Layout())]
    props = tuple(prop for clue in clues for prop in clue.props)
    clue_pdf = render_handout(clues[0]._replace(spell_pages=(), props=props))
    assert pdfs.find_layout_errors(clue_pdf) == []
    assert len(pdfs.open_pdf(clue_pdf).pages) == len(props)
    assert pdfs.find_layout_errors(pdfs.render_pdf(oneshot, "packet.pdf", paper="letter")) == []


@pytest.mark.parametrize("style", mark_sweep_cases(STYLES))
def test_six_owners_and_seven_notes_fit_their_pages(style):
    spell = build_spell(notes=build_notes(7, 22))
    handout = build_bound_handout(
        spell, inscriptions=build_notes(6, 20), endnotes=build_notes(6, 25, tallies=False)
    )
    pdf = render_handout(handout, style=style, paper="letter")
    page_texts = extract_visible_texts(pdf)
    assert len(page_texts) == FRONT_MATTER_PAGE_COUNT + 2
    assert pdfs.find_layout_errors(pdf) == []
    assert list_missing_texts(page_texts[FRONT_MATTER_PAGE_COUNT], spell) == []
    assert pdfs.contains_text(page_texts[1], handout.volume.inscriptions[-1].text)
    assert pdfs.contains_text(page_texts[-1], handout.volume.endnotes[-1].text)


@pytest.mark.parametrize("title", ["First", "Second", "Third"])
def test_six_owners_have_distinct_fonts_and_inks(title):
    handwriting_styles = RenderContext(
        build_bound_handout(title=title, inscriptions=build_notes(6, 5)), Layout()
    ).hands
    assert len({handwriting_style.font.path for handwriting_style in handwriting_styles}) == 6
    assert len({handwriting_style.ink for handwriting_style in handwriting_styles}) == 6


@pytest.mark.parametrize(
    ("style", "paper"), mark_sweep_cases(list(zip(STYLES, reversed(PAPERS), strict=False)))
)
def test_long_spell_paginates_without_text_loss_or_duplication(style, paper):
    spell = build_spell(effect=generate_text(900), notes=build_notes(14, 30), name="W" * 120)
    pdf = render_handout(build_unbound_handout(spell), style=style, paper=paper)
    text = " ".join(extract_visible_texts(pdf))
    assert pdfs.find_layout_errors(pdf) == []
    assert find_markers(text) == find_markers(generate_text(900))
    assert [note for note in spell.notes if not pdfs.contains_text(text, note.text)] == []


@pytest.mark.parametrize("output", mark_sweep_cases(["cards", "key"]))
@pytest.mark.usefixtures("stub_art")
def test_long_spell_is_complete_on_cards_and_in_the_key(output):
    handout = build_unbound_handout(build_spell(effect=generate_text(900), name="W" * 120))
    if output == "cards":
        pdf = render_job(build_cards_job(handout, Layout()))
    else:
        pdf = render_job(build_document_job(convert_to_document(handout), Layout()))
    assert pdfs.find_layout_errors(pdf) == []
    assert find_markers(" ".join(extract_visible_texts(pdf, scale=3))) == find_markers(generate_text(900))


@pytest.mark.usefixtures("stub_art")
def test_endnotes_continue_on_a_further_page():
    handout = build_bound_handout(endnotes=build_notes(10, 30, tallies=False))
    page_texts = extract_visible_texts(render_handout(handout))[FRONT_MATTER_PAGE_COUNT:]
    assert len(page_texts) == 2
    assert [
        note for note in handout.volume.endnotes if not pdfs.contains_text(" ".join(page_texts), note.text)
    ] == []


def test_long_cover_title_does_not_overflow():
    handout = build_bound_handout(title="The Very Long Title " * 6)
    pdf = render_job(build_handout_job(handout, Layout(style="zine"), sheet_index=0))
    assert pdfs.find_layout_errors(pdf) == []
    assert len(pdfs.open_pdf(pdf).pages) == 1


def test_single_sheet_matches_its_page_in_the_whole_handout():
    handout = build_bound_handout(build_spell(1, generate_text(500)), build_spell(2))
    sheet_pdf = render_job(build_handout_job(handout, Layout(), sheet_index=4))
    handout_pdf = render_handout(handout)
    assert pdfs.extract_text(sheet_pdf) in pdfs.extract_text(handout_pdf)
    (image,) = pdfs.rasterize_grayscale(sheet_pdf)
    expected_image = pdfs.rasterize_grayscale(handout_pdf)[-2]
    assert image.size == expected_image.size
    # Glyph positions differ by about 0.02 pt between documents, which changes their antialiasing.
    difference_image = ImageChops.difference(image, expected_image).filter(ImageFilter.BoxBlur(3))
    assert difference_image.getextrema()[1] <= 12


@pytest.mark.parametrize("filename", mark_sweep_cases(["handout.pdf", "key.pdf", "cards.pdf"]))
@pytest.mark.usefixtures("stub_art")
def test_pdf_preserves_line_breaks(filename):
    book = api.book("line breaks", spells=1)
    book = api.edit(book, 1, "effect", "Pick one:\n\n- Rain falls.\n- Snow falls.\nIt ends at noon.")
    book = api.edit(book, 1, "limit", "Once a day.\nNever indoors.")
    book = api.edit(book, 1, "secret.cause", f"{book.spells[0].effect}\n{book.spells[0].limit}")
    with pypdfium2.PdfDocument(pdfs.render_pdf(book, filename, style="dossier")) as document:
        text = "\n".join(page.get_textpage().get_text_range() for page in document)
    assert re.search(r"Pick one:\s*\n- Rain falls\.\s*\n- Snow falls\.\s*\nIt ends at noon\.", text)
    assert re.search(r"Once a day\.\s*\nNever indoors\.", text)


@pytest.mark.usefixtures("stub_art")
def test_line_breaks_are_counted_when_fitting_a_page():
    pdf = render_handout(
        build_unbound_handout(build_spell(effect="\n".join(["Knock."] * 10), notes=build_notes(2, 9)))
    )
    assert len(pdfs.open_pdf(pdf).pages) == 1


@pytest.mark.parametrize("style", mark_sweep_cases(STYLES))
def test_low_ink_pages_meet_coverage_and_fill_thresholds(style):
    handout = build_bound_handout(build_spell(notes=build_notes(5, 15)), endnotes=build_notes(3, 20))
    images = pdfs.rasterize_grayscale(render_handout(handout, style=style, low_ink=True))
    ink_coverage = sum(1 - ImageStat.Stat(image).mean[0] / 255 for image in images) / len(images)
    assert 0.02 < ink_coverage < 0.08
    for image in images:
        content_image = image.crop(
            (image.width * 0.12, image.height * 0.06, image.width * 0.88, image.height * 0.93)
        )
        content_image, band_height = content_image.filter(ImageFilter.MinFilter(3)), content_image.height / 10
        image_strips = [
            content_image.crop((0, band_height * index, content_image.width, band_height * (index + 1)))
            for index in range(10)
        ]
        assert sum(image_strip.getextrema()[0] < 170 for image_strip in image_strips) >= 7


def test_default_handout_is_small_and_has_a_distinct_background_on_each_page(book):
    pdf = pdfs.render_pdf(book, "handout.pdf")
    pages = pdfs.open_pdf(pdf).pages
    resources = [resource.get_object() for resource in pages[0]["/Resources"]["/XObject"].values()]
    assert len(pdf) < 2_000_000
    assert len({resource.get_data() for resource in resources if "/ImageMask" not in resource}) == len(pages)


@pytest.fixture(scope="module")
def printed_book(tmp_path_factory):
    """A two-spell book, and the directory of all its PDFs."""
    book = api.book("metadata", spells=2)
    return book, api.save(book, tmp_path_factory.mktemp("printed") / "book", booklet=True, cards="poker")[
        0
    ].parent


def test_pdfs_have_a_title_a_language_and_bookmarks(printed_book):
    book, directory = printed_book
    for filename in ("handout.pdf", "key.pdf", "booklet.pdf", "cards.pdf"):
        reader = pdfs.open_pdf(directory / filename)
        bookmarks = " ".join(bookmark.title for bookmark in reader.outline)
        assert reader.metadata.title.startswith(book.title)
        assert reader.root_object["/Lang"] == "en-GB"
        assert [spell.name for spell in book.spells if spell.name not in bookmarks] == []


def test_contents_link_to_the_spell_pages(printed_book):
    book, directory = printed_book
    reader = pdfs.open_pdf(directory / "handout.pdf")
    expected_indexes = [3, 4 + len(build_book_handout(book).spell_pages[0].leaves)]
    destinations = [reader.named_destinations[f"spell-{number}"] for number in (1, 2)]
    assert [*map(reader.get_destination_page_number, destinations)] == expected_indexes
    assert [reader.page_labels[index] for index in expected_indexes] == ["1", "2"]
    for filename in ("handout.pdf", "key.pdf", "booklet.pdf"):
        assert sum(len(page.get("/Annots", [])) for page in pdfs.open_pdf(directory / filename).pages) >= 2


@pytest.mark.skipif(not shutil.which("qpdf") and not os.environ.get("CI"), reason="qpdf is not installed")
def test_pdfs_pass_qpdf_check(printed_book):
    paths = list(printed_book[1].glob("*.pdf"))
    assert [subprocess.run(["qpdf", "--check", path], capture_output=True).returncode for path in paths] == [
        0
    ] * 4


@pytest.mark.usefixtures("stub_art")
def test_greek_cyrillic_and_symbols_use_bundled_fonts():
    handout = build_unbound_handout(build_spell(name="Ωδή Слово − ½ × crème"))
    assert pdfs.find_layout_errors(render_handout(handout)) == []
    assert (
        pdfs.find_layout_errors(render_job(build_document_job(convert_to_document(handout), Layout()))) == []
    )
