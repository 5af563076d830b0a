import html
import re
from statistics import mean

import pytest

from generator.exporters.homebrewery.brew import export_brew, paginate_document
from generator.exporters.homebrewery.metrics import BODY_STYLE, COLUMN_WIDTH, PAGE_HEIGHT, count_lines
from generator.exporters.homebrewery.pagination import estimate_height
from generator.exporters.source import ExportSource
from generator.model.appearance import Layout
from generator.services.export_sources import build_export_source
from generator.views.document import Document, Paragraph, Section, Table

SENTENCE = "The lock-keeper counts the barges twice, and writes down the larger number. "
OVERSIZED_BLOCKS = {
    "paragraph": Paragraph(SENTENCE * 200),
    "box": Paragraph(SENTENCE * 200, role="aloud"),
    "lines": Paragraph("lock-keeper\n" * 200, role="item"),
    "word": Paragraph("m" * 9_000),
    "cell": Table(("Who", "What"), (("Ann", SENTENCE * 200),), (20, 80)),
    "rows": Table(("Who", "What"), (("Ann", SENTENCE),) * 200, (20, 80)),
}


def build_document(*blocks):
    return Document("Trial", (Section("Trial", blocks),))


def format_pages(document):
    (content,) = export_brew(ExportSource([document], None, "Trial")).values()
    return html.unescape(content.decode()).split("\n\\page\n")


@pytest.mark.parametrize("for_gm", [False, True])
def test_pages_are_full_and_do_not_overflow(book, for_gm):
    (document,) = build_export_source(book, Layout(), for_gm=for_gm).documents
    pages = paginate_document(document)
    heights = [*map(estimate_height, pages)]
    assert max(heights) <= PAGE_HEIGHT
    assert mean(heights[:-1]) > 0.85 * PAGE_HEIGHT
    assert [page[-1].markdown for page in pages if page[-1].keeps_with_next] == []


def test_line_estimate_is_slightly_above_the_rendered_count():
    rendered_line_count = 18  # Measured in Homebrewery's renderer.
    assert (
        rendered_line_count <= count_lines(SENTENCE * 12, BODY_STYLE, COLUMN_WIDTH) <= rendered_line_count + 2
    )


@pytest.mark.parametrize("block", OVERSIZED_BLOCKS.values(), ids=OVERSIZED_BLOCKS)
def test_oversized_block_is_divided_between_pages(block):
    pages = paginate_document(build_document(block))
    assert len(pages) > 1
    assert max(map(estimate_height, pages)) <= PAGE_HEIGHT


@pytest.mark.parametrize("name", ["paragraph", "box", "lines", "cell", "rows"])
def test_divided_block_loses_no_text(name):
    assert "".join(format_pages(build_document(OVERSIZED_BLOCKS[name]))).count("lock-keeper") == 200


def test_table_header_is_repeated_once_on_each_page():
    pages = format_pages(build_document(OVERSIZED_BLOCKS["rows"]))
    assert [len(re.findall(r"\| Who \| What \|", page)) for page in pages] == [1] * len(pages)
