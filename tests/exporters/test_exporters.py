import html
import io
import json
import re

import pdfs
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from generator import api
from generator.exporters.registry import (
    list_exporters,
    load_exporter,
    register_exporter,
    unregister_exporter,
)
from generator.exporters.source import ExportSource
from generator.services.export import build_export_files
from generator.views.document import Document, Paragraph, Section, Table

MARKUP_TEXT = (
    "<script>alert(1)</script> #x# [Toll] {{ x }} [/b] ../up **b** [[r]] $ink url(asset:paper-0.jpg) a|b"
)
MULTILINE_TEXT = "Pick one:\n- Rain falls.\n1950. Snow falls.\n\n---\nIt ends at noon."
TEXT_FORMATS = ["markdown", "homebrewery", "foundry"]
TEXT_SUFFIXES = (".md", ".html", ".journal.json")
pytestmark = pytest.mark.usefixtures("stub_art", "stub_export_images")


def extract_visible_text(markup):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", markup, flags=re.S))


def convert_to_html(export_format, files):
    """Return the HTML that the target program would show for the export's `files`."""
    texts = [content.decode() for name, content in files.items() if name.endswith(TEXT_SUFFIXES)]
    if export_format == "html":
        return "".join(texts)
    if export_format == "foundry":
        return "".join(
            html.escape(page["name"]) + page["text"]["content"]
            for text in texts
            for page in json.loads(text).get("pages", [])
        )
    bodies = [re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.S) for text in texts]
    return MarkdownIt().enable("table").render("\n".join(bodies))


def export_blocks(export_format, *blocks, title="Trial"):
    export_source = ExportSource(
        [Document("Trial", (Section(title, blocks),))], build_job=None, public_title="Trial"
    )
    return load_exporter(export_format)(export_source)


@pytest.fixture(scope="module")
def small_book():
    return api.book("exports", spells=2)


@pytest.fixture(scope="module")
def markup_book(small_book):
    """A book with `MARKUP_TEXT` in its title and in several fields of its first spell."""
    book = small_book
    for target, field in ((1, "name"), (1, "limit"), (1, "marginalia.1.text"), ("book", "title")):
        book = api.edit(book, target, field, MARKUP_TEXT)
    return book


@pytest.mark.parametrize("audience", ["player", "gm"])
@pytest.mark.parametrize("export_format", [*TEXT_FORMATS, "html"])
def test_user_text_is_escaped(markup_book, export_format, audience):
    files = build_export_files(markup_book, export_format, audience)
    markup = convert_to_html(export_format, files)
    assert "<script" not in markup
    assert extract_visible_text(markup).count(MARKUP_TEXT) >= 2
    assert [name for name in files if ".." in name] == []


@pytest.mark.parametrize(
    ("export_format", "syntax"),
    [("markdown", "[[r"), ("homebrewery", "{{ x"), ("homebrewery", "[[r"), ("foundry", "[[r")],
)
def test_target_program_syntax_is_escaped(export_format, syntax):
    files = export_blocks(export_format, Paragraph(MARKUP_TEXT))
    assert syntax.encode() not in b"".join(files.values())


@pytest.mark.parametrize("filename", ["handout.pdf", "key.pdf"])
def test_user_text_is_rendered_verbatim_in_pdfs(markup_book, filename):
    assert pdfs.contains_text(pdfs.extract_text(pdfs.render_pdf(markup_book, filename)), MARKUP_TEXT)


def test_user_text_is_printed_verbatim_in_terminal(grimoire, markup_book, tmp_path):
    api.save(markup_book, tmp_path / "book", pdf=False)
    assert MARKUP_TEXT in grimoire("cast", "book", 1)
    edit_arguments = "edit", "book", "--spell", 1, "--field", "name", "--text", "\x1b[2Jgone"
    assert "\x1b" not in grimoire(*edit_arguments, env={"FORCE_COLOR": "1"})


@pytest.mark.parametrize("export_format", TEXT_FORMATS)
@pytest.mark.parametrize(
    "block",
    [
        *(Paragraph(MULTILINE_TEXT, role=role) for role in ("effect", "verse", "aloud", "item")),
        Paragraph(MULTILINE_TEXT, "Limit"),
        Table(("Effect",), ((MULTILINE_TEXT,),), (100,)),
    ],
)
def test_line_breaks_are_preserved(export_format, block):
    markup = convert_to_html(export_format, export_blocks(export_format, block))
    # A browser ignores newlines in HTML, so only these tags break a line.
    text = extract_visible_text(re.sub(r"<br ?/?>|</p>", "\n", markup.replace("\n", "")))
    assert re.sub("\n+", "\n", MULTILINE_TEXT) in re.sub("\n+", "\n", text)


def test_html_preserves_line_breaks(small_book):
    (file_content,) = build_export_files(
        api.edit(small_book, 1, "limit", "Once.\nOnly once."), "html"
    ).values()
    assert re.search(r"Once\.\nOnly once\.", file_content.decode())
    assert re.search(r"^p, [^{]*\{ white-space: pre-line", file_content.decode(), re.M)


def test_html_embeds_every_asset(small_book):
    (file_content,) = build_export_files(small_book, "html").values()
    assert b"asset:" not in file_content
    assert b"data:font/" in file_content


def test_obsidian_notes_are_linked_and_have_front_matter(small_book, tmp_path):
    paths = api.export(small_book, "Markdown", tmp_path)
    index_path, *note_paths = [path for path in paths if path.suffix == ".md"]
    lines = note_paths[1].read_text("utf-8").split("---\n")[1].splitlines()
    front_matter = {key: json.loads(value) for key, value in (line.split(": ", 1) for line in lines)}
    assert [path for path in note_paths if path.name not in index_path.read_text("utf-8")] == []
    assert front_matter == {
        "aliases": [f"1. {small_book.spells[0].name}"],
        "tags": ["grimoire", "grimoire/spell"],
        "book": f"[[{index_path.stem}]]",
    }


def test_obsidian_numbered_heading_has_no_backslash():
    index_note, section_note = export_blocks("markdown", title="3. The Weir").values()
    assert b"\n# 3. The Weir\n" in section_note
    assert b"- [3. The Weir](" in index_note


@pytest.mark.parametrize(
    "text",
    ["+2 to hit: it costs $40 & a pint, or $5", "Room #3, 50% {full}", "x = 2 | y < 3 > 1", "file_name"],
)
def test_obsidian_does_not_escape_punctuation_that_is_not_syntax(text):
    _, note = export_blocks("markdown", Paragraph(text)).values()
    assert f"\n{text}\n" in note.decode()


@pytest.mark.parametrize(
    "text", ["#tag", "$x$", "==lit==", "%%hidden%%", "~~gone~~", "a ^id", "a:: b", "> [!note]"]
)
def test_obsidian_escapes_its_extended_syntax(text):
    files = export_blocks("markdown", Paragraph(text))
    assert f"\n{text}\n" not in b"".join(files.values()).decode()
    assert text in extract_visible_text(convert_to_html("markdown", files))


def test_obsidian_front_matter_has_no_html_tag():
    assert b"<script" not in b"".join(export_blocks("markdown", title=MARKUP_TEXT).values())


@pytest.mark.parametrize("audience", ["player", "gm"])
def test_obsidian_embeds_each_plate_and_links_only_to_its_files(small_book, audience):
    files = {
        path.partition("/")[2]: content.decode()
        for path, content in build_export_files(small_book, "markdown", audience).items()
    }
    markup = convert_to_html("markdown", {path: text.encode() for path, text in files.items()})
    image_paths = re.findall(r'<img src="([^"]+)"', markup)
    scroll_count = int(small_book.scroll is not None)
    assert len(image_paths) == 1 + len(small_book.spells) + scroll_count
    assert {*image_paths, *re.findall(r'<a href="([^"]+)"', markup)} <= files.keys()


def test_obsidian_links_the_first_mention_of_a_spell():
    sections = (
        Section("Story", (Paragraph("Weirs aside, the Weir failed, and the Weir fell."),)),
        Section("1. Weir", (Paragraph("The Weir holds."),), anchor="spell-1"),
    )
    _, story_note, spell_note = load_exporter("markdown")(
        ExportSource([Document("Trial", sections, for_gm=False)], None, "Trial")
    ).values()
    assert b"Weirs aside, the [Weir](trial-01-1-weir.md) failed, and the Weir fell." in story_note
    assert b"The Weir holds." in spell_note


@pytest.fixture(scope="module")
def hoard():
    return api.hoard("exports", size="small")


@pytest.mark.parametrize("export_format", TEXT_FORMATS)
@pytest.mark.parametrize("audience", ["player", "gm"])
def test_saved_hoard_is_exported(grimoire_in_process, hoard, tmp_path, export_format, audience):
    api.save_entity(hoard, "hoard", pdf=False)
    grimoire_in_process("export", "hoard", "--to", export_format, "--for", audience, "--out", "export")
    files = {path.name: path.read_bytes() for path in (tmp_path / "export").rglob("*.*") if path.is_file()}
    text = extract_visible_text(convert_to_html(export_format, files))
    assert [lot.listing.name for lot in hoard.lots if lot.listing.name not in text] == []
    assert ("LOOK-ALIKE" in text) == (audience == "gm")


@pytest.mark.parametrize("export_format", TEXT_FORMATS)
@pytest.mark.parametrize("audience", ["player", "gm"])
def test_encounter_is_exported_with_its_map(tmp_path, export_format, audience):
    (encounter,) = api.encounters(1, "exports")
    paths = api.export(encounter, export_format, tmp_path, audience=audience)
    markup = convert_to_html(export_format, {path.name: path.read_bytes() for path in paths})
    assert ("Who is here" in markup) == (audience == "gm")
    assert ".png" in {path.suffix for path in paths}


def test_encounter_is_exported_in_the_ruleset(tmp_path):
    (encounter,) = api.encounters(1, "exports")
    (_, path) = api.export(encounter, "homebrewery", tmp_path, audience="gm", ruleset="5e")
    assert re.search(r"\bAC \d", path.read_text("utf-8"))


def test_homebrewery_cannot_convert_punctuation_in_a_command():
    command = """grimoire book --seed "it's..." --spells 3"""
    files = export_blocks("homebrewery", Paragraph(command))
    assert re.findall(rb"""--|["']|\.\.\.""", b"".join(files.values())) == []
    assert command in extract_visible_text(convert_to_html("homebrewery", files))


def test_png_has_one_image_for_each_page():
    small_book = api.book("exports", spells=1)
    images = [Image.open(io.BytesIO(content)) for content in build_export_files(small_book, "png").values()]
    assert [image.width for image in images] == [1240] * len(
        pdfs.open_pdf(pdfs.render_pdf(small_book, "handout.pdf")).pages
    )


def test_export_does_not_overwrite_files(small_book, tmp_path):
    api.export(small_book, "foundry", tmp_path)
    with pytest.raises(api.GrimoireError, match="already exists"):
        api.export(small_book, "foundry", tmp_path)


@pytest.fixture
def registered_exporter():
    register_exporter("title", "Title only", lambda source: {"title.txt": source.documents[0].title.encode()})
    yield "title"
    unregister_exporter("title")


def test_registered_exporter_is_listed_and_used(registered_exporter, small_book, tmp_path):
    (path,) = api.export(small_book, registered_exporter, tmp_path)
    assert list_exporters()[registered_exporter] == "Title only"
    assert path.read_text("utf-8") == small_book.title
