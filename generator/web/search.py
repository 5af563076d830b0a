"""Full-text search of a record's sheets."""

import re
from collections.abc import Iterable, Iterator

from generator.views.document import Document, Paragraph, Table
from generator.views.handout import Handout, NoteView, Volume, convert_to_document

_CONTEXT_LENGTH = 36


def iter_document_texts(document: Document) -> Iterator[str]:
    for section in document.sections:
        yield from (section.title, section.subtitle)
        for block in section.blocks:
            if isinstance(block, Paragraph):
                yield f"{block.label}: {block.text}".removeprefix(": ")
            elif isinstance(block, Table):
                yield from map(" · ".join, block.rows)


def iter_handout_texts(handout: Handout) -> Iterator[str]:
    yield from iter_document_texts(convert_to_document(handout))
    yield from (page.summary for page in handout.spell_pages)
    for catalogue in handout.catalogues:
        yield from (catalogue.title, catalogue.preamble, catalogue.signed, catalogue.footer)
        yield from (f"{entry.name}. {entry.byline} {entry.description}" for entry in catalogue.entries)


def iter_sheet_texts(handout: Handout, sheet_name: str, index: int) -> Iterator[str]:
    """Yield the text of one sheet of `handout`. `index` counts the earlier sheets that have `sheet_name`."""
    pages = [
        page._replace(leaves=())
        for page in handout.spell_pages
        if sheet_name == (f"spell-{page.number}" if page.number else "loose")
    ]
    all_props = (*(leaf for page in handout.spell_pages for leaf in page.leaves), *handout.props)
    props = [prop for prop in all_props if prop.kind == sheet_name]
    yield from iter_handout_texts(
        handout._replace(
            volume=None,
            spell_pages=tuple(pages[index : index + 1]),
            props=tuple(props[index : index + 1]),
            catalogues=handout.catalogues[index : index + 1] if sheet_name == "list" else (),
            characters=handout.characters if sheet_name == "characters" else (),
            maps=(),
        )
    )
    if handout.volume and index == 0:
        yield from _list_front_matter_texts(handout.volume, sheet_name)


def _list_front_matter_texts(volume: Volume, sheet_name: str) -> list[str]:
    def format_notes(notes: Iterable[NoteView]) -> list[str]:
        return [f"{note.text} {note.signed}" for note in notes]

    patron_texts = [f"{patron.name}. {patron.repute}" for patron in volume.patrons]
    return {
        "cover": [volume.title, volume.compiler, volume.date],
        "bookplate": [volume.compiler, volume.warning, *format_notes(volume.inscriptions)],
        "contents": [volume.preface, volume.byline],
        "patrons": [*patron_texts, *format_notes(volume.endnotes)],
    }.get(sheet_name, [])


def find_excerpts(texts: Iterable[str], query: str) -> list[str]:
    """Return each match of `query` with its context. Case and the form of apostrophes are ignored."""
    words = [re.sub("['’]", "['’]", re.escape(word)) for word in query.split()]
    if not words:
        return []
    pattern, excerpts = re.compile(r"\s+".join(words), re.IGNORECASE), []
    for text in texts:
        for match in pattern.finditer(text):
            start, end = max(0, match.start() - _CONTEXT_LENGTH), match.end() + _CONTEXT_LENGTH
            excerpts.append("…" * (start > 0) + text[start:end] + "…" * (end < len(text)))
    return excerpts
