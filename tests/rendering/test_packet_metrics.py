"""The estimate of a packet's page agrees with the PDF, whatever the widths of the characters."""

from itertools import count

import pdfs
import pytest

from generator.model.appearance import Layout
from generator.rendering.job import render_jobs_to_pdf
from generator.rendering.pages.document import build_document_job
from generator.rendering.pages.packet_metrics import can_fit_page
from generator.views.document import Document, Paragraph, Section


def build_page_sections(word, paragraph_count):
    paragraphs = (Paragraph(" ".join([word] * 50), "Label", "item"),) * paragraph_count
    return (Section("Magic", paragraphs, new_page=True, is_primary=True),)


@pytest.mark.parametrize("word", ["illi", "MMMM"])
def test_estimated_capacity_is_within_two_paragraphs_of_the_page(word):
    capacity = next(number for number in count() if not can_fit_page(build_page_sections(word, number + 1)))
    jobs = (
        build_document_job(
            Document("Packet", (Section("Title", ()), *build_page_sections(word, paragraph_count))),
            Layout(paper="letter"),
        )
        for paragraph_count in (capacity, capacity + 2)
    )
    assert [len(pdfs.extract_page_texts(result.pdf)) for result in render_jobs_to_pdf(jobs)] == [2, 3]
