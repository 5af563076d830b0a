"""The GM's key explains every spell."""

import re

import pdfs
import pytest
from sample_books import build_documents, list_default_books, list_varied_books
from sweeps import mark_sweep_cases

from generator import api
from generator.model.record import iter_strings
from generator.views.document import Paragraph, Table
from generator.views.key import build_key_document

MAX_KEY_WORD_COUNT, WORD_COUNT_MARGIN = 5_500, 200
# GM-only fields that are not rulings: identifiers, generator state, and other wordings of a printed field.
NON_RULING_PATHS = re.compile(
    r"history\..*|options\..*|layout\..*|cast\..*|.*\.(evidence|history|plate|correction|line_signs)\..*|plate\..*"
    r"|(.*[._])?(id|pronoun|seal|kind|system|origin|subjects?|tags|activity|body|unreliability|rank|lead_in)"
    r"|tone|style|cover|wear|secret\.(retreat|key_spells\.summary)|stalker\.summary|rival\.sending"
    r"|.*\.handout\.(heading|signed)|scroll\.handout\.lines|familiar\.spell\..*"
    r"|(spells|scroll\.spell)\.(area|save|summary|failure_penalty\.damage|secret\.(hint|crosstalk|signs))"
    r"|scroll\.spell\.(costs|rulings)"  # A Plebeian scroll casts only one of these.
)
# A Plebeian patron's tables are not used by that system's rules.
TOKEN_ONLY_PATHS = re.compile(r"patrons\.secret\.(signs|boons|banes)")


def get_labelled_texts(section):
    return {block.label: block.text for block in section.blocks if isinstance(block, Paragraph)}


def iter_printed_texts(document):
    for section in document.sections:
        yield from (section.title, section.subtitle)
        for block in section.blocks:
            if isinstance(block, Paragraph):
                yield from (block.label, block.text)
            elif isinstance(block, Table):
                yield from (cell for row in (block.header, *block.rows) for cell in row)


def iter_spell_sections(book):
    sections = {section.anchor: section for section in build_documents(book)[1].sections}
    return (
        (spell, get_labelled_texts(sections[f"spell-{number}"]))
        for number, spell in enumerate(book.spells, 1)
    )


def test_each_spell_has_a_verdict_a_chain_of_evidence_and_a_first_casting():
    for book in list_default_books(10):
        for spell, texts in iter_spell_sections(book):
            expected_meaning = {"congested": "busy", "discontinued": "dead", "fleeting": "dead"}.get(
                spell.secret.status, "miscast"
            )
            assert spell.secret.cause in texts[spell.secret.status.capitalize()]
            trial_meaning = expected_meaning
            if spell.secret.subplot and spell.secret.subplot.is_change:
                trial_meaning = "busy" if spell.secret.history[-2].state == "crowded" else "miscast"
                assert "; but “" in texts["Evidence"]
            assert spell.secret.line_signs[trial_meaning] in texts["Evidence"]
            assert spell.secret.line_signs[expected_meaning] in texts["Cast once"]


def test_each_congested_spell_states_its_remedy():
    for book in list_default_books(10):
        for spell, texts in iter_spell_sections(book):
            assert ("To clear the line" in texts) == (spell.secret.status == "congested")


@pytest.mark.parametrize("paper", mark_sweep_cases(["a4", "letter"]))
@pytest.mark.parametrize("system", mark_sweep_cases(["token", "plebeian"], slice(1, None)))
def test_summary_is_one_sheet_and_no_panel_is_split(system, paper):
    book = api.book("panels", system=system)
    pages = pdfs.extract_page_texts(pdfs.render_pdf(book, "key.pdf", paper=paper))
    summary, *panels = build_documents(book)[1].sections

    def list_pages(section):
        last_block = section.blocks[-1]
        last_text = last_block.text if isinstance(last_block, Paragraph) else last_block.rows[-1][-1]
        texts = (section.title, last_text[-25:].partition(" ")[2])
        return [
            index for index, page in enumerate(pages) if all(pdfs.contains_text(page, text) for text in texts)
        ]

    assert 0 in list_pages(summary)
    assert [panel.title for panel in panels if not list_pages(panel)] == []


@pytest.mark.parametrize("book_count", [10, pytest.param(100, marks=pytest.mark.sweep)])
def test_default_key_is_short(book_count):
    word_counts = sorted(
        len(re.findall(r"\S*\w\S*", " ".join(iter_printed_texts(build_documents(book)[1]))))
        for book in list_default_books(book_count)
    )
    print(f"Words in a key: median {word_counts[book_count // 2]}, maximum {word_counts[-1]}")
    assert word_counts[-1] <= MAX_KEY_WORD_COUNT - WORD_COUNT_MARGIN


def list_unprinted_fields(book, documents):
    """Return the path, without list indexes, of each ruling of `book` that is in none of `documents`."""
    printed_text = pdfs.normalize_text(
        " ".join(text for document in documents for text in iter_printed_texts(document))
    ).lower()
    field_paths = set()
    for path, text in iter_strings(book):
        field_path = ".".join(step for step in path if isinstance(step, str) and not step.isdigit())
        # A fact's label is printed separately from its text.
        expected_text = text.partition(": ")[2] or text if field_path.endswith(".facts") else text
        is_unused = book.options.system == "plebeian" and TOKEN_ONLY_PATHS.fullmatch(field_path)
        if not is_unused and pdfs.normalize_text(expected_text).lower() not in printed_text:
            field_paths.add(field_path)
    return sorted(path for path in field_paths if not NON_RULING_PATHS.fullmatch(path))


def test_every_ruling_is_in_the_printed_key_or_the_handout():
    for book in (*list_default_books(10), *list_varied_books()[:8]):
        field_paths = list_unprinted_fields(book, build_documents(book))
        # The Evidence paragraph of a Token spell replaces the explanations of its notes.
        is_summarized = book.options.system == "token"
        assert [path for path in field_paths if not (is_summarized and ".clues." in path)] == [], book.seed


def test_exported_key_explains_every_note(book):
    handout, _ = build_documents(book)
    assert list_unprinted_fields(book, [handout, build_key_document(book, is_compact=False)]) == []


def test_ruling_check_detects_a_missing_panel(book):
    handout, key = build_documents(book)
    sections = tuple(section for section in key.sections if section.anchor != "stalker")
    assert "stalker.riddance" in list_unprinted_fields(book, [handout, key._replace(sections=sections)])


def test_exported_key_has_every_spell_in_full(book):
    text = " ".join(iter_printed_texts(build_key_document(book, is_compact=False)))
    assert [spell.name for spell in book.spells if spell.effect not in text or spell.rite not in text] == []


def test_first_page_has_the_content_notes_and_every_cause(book):
    first_page = pdfs.extract_page_texts(pdfs.render_pdf(book, "key.pdf"))[0]
    assert first_page.index("Content notes") < first_page.index(book.secret.about[:20])
    assert [
        spell.name for spell in book.spells if not pdfs.contains_text(first_page, spell.secret.summary)
    ] == []
