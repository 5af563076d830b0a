"""A long handout is rendered in chunks. The merged PDF must equal the PDF of a single layout."""

import pdfs
import pytest
from sample_views import build_bound_handout, build_spell, render_job

from generator.model.appearance import Layout
from generator.rendering import html_preparation
from generator.rendering.html_preparation import split_html
from generator.rendering.pages.handout import build_handout_job


def enable_splitting(monkeypatch):
    monkeypatch.setattr(html_preparation, "MIN_SPLIT_PAGE_COUNT", 4)
    monkeypatch.setattr(html_preparation, "MAX_CHUNK_PAGE_COUNT", 2)


def add_css(job, css):
    return job._replace(html=job.html.replace("</style>", f"{css}</style>"))


@pytest.fixture(scope="module")
def job():
    return build_handout_job(build_bound_handout(build_spell(1), build_spell(2)), Layout())


@pytest.fixture(scope="module")
def whole_and_merged_pdfs(job):
    whole_pdf = render_job(job)
    with pytest.MonkeyPatch.context() as monkeypatch:
        enable_splitting(monkeypatch)
        return whole_pdf, render_job(job)


def list_pixels(pdf):
    return [image.tobytes() for image in pdfs.rasterize_grayscale(pdf)]


def list_page_labels(pdf):
    return pdfs.open_pdf(pdf).page_labels


def list_bookmarks(pdf):
    reader = pdfs.open_pdf(pdf)
    return [(bookmark.title, reader.get_destination_page_number(bookmark)) for bookmark in reader.outline]


def list_link_targets(pdf):
    reader = pdfs.open_pdf(pdf)
    return [
        reader.get_destination_page_number(reader.named_destinations[annotation.get_object()["/Dest"]])
        for page in reader.pages
        for annotation in page.get("/Annots", [])
    ]


def list_structure_elements(pdf):
    """Return the tag, page index and parent's tag of each element, in reading order."""
    reader = pdfs.open_pdf(pdf)

    def iter_elements(parent):
        for child in (reference.get_object() for reference in parent["/K"]):
            if isinstance(child, dict) and "/S" in child:
                yield child["/S"], reader.get_page_number(child["/Pg"]), child["/P"]["/S"]
                yield from iter_elements(child)

    return list(iter_elements(reader.root_object["/StructTreeRoot"]["/K"][0].get_object()))


def list_parent_tree_entries(pdf):
    """Return the tag and page index of the element that each page and each link refers to first."""
    reader = pdfs.open_pdf(pdf)
    entries = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    parents_by_key = dict(zip(entries[::2], entries[1::2], strict=True))
    elements = [parents_by_key[page["/StructParents"]][0].get_object() for page in reader.pages] + [
        parents_by_key[annotation.get_object()["/StructParent"]].get_object()
        for page in reader.pages
        for annotation in page.get("/Annots", [])
    ]
    return [(element["/S"], reader.get_page_number(element["/Pg"])) for element in elements]


def list_document_properties(pdf):
    reader = pdfs.open_pdf(pdf)
    return [reader.metadata.title, reader.root_object["/Lang"], sorted(reader.root_object)]


@pytest.mark.parametrize(
    "list_values",
    [
        list_pixels,
        pdfs.extract_page_texts,
        list_page_labels,
        list_bookmarks,
        list_link_targets,
        list_structure_elements,
        list_parent_tree_entries,
        list_document_properties,
    ],
)
def test_merged_pdf_equals_whole_pdf(whole_and_merged_pdfs, list_values):
    expected_values, values = map(list_values, whole_and_merged_pdfs)
    assert expected_values
    assert values == expected_values


def test_font_subsets_of_different_chunks_have_different_names(whole_and_merged_pdfs):
    whole_names, merged_names = map(pdfs.list_font_names, whole_and_merged_pdfs)
    assert len(merged_names) > len(whole_names)


@pytest.mark.usefixtures("stub_art")
def test_overflow_at_the_end_of_a_chunk_keeps_later_pages_on_their_sides(job, monkeypatch):
    enable_splitting(monkeypatch)
    page_texts = pdfs.extract_page_texts(render_job(add_css(job, ".warning { break-before: page }")))
    assert page_texts[3] == ""


def test_handout_with_a_page_counter_is_not_split(job, monkeypatch):
    enable_splitting(monkeypatch)
    assert len(split_html(add_css(job, ".folio::after { content: counter(page) }").html)) == 1


@pytest.mark.parametrize(
    ("sheet_count", "expected_counts"), [(31, [31]), (33, [18, 15]), (101, [22, 22, 22, 22, 13])]
)
def test_chunks_have_even_sheet_counts(sheet_count, expected_counts):
    chunks = split_html("<style></style>" + '<section class="sheet leaf"></section>' * sheet_count)
    assert [chunk.count("<section") for chunk in chunks] == expected_counts
