"""Builds roll tables. A drawn result goes to the public chat, so a spell's result never has its status."""

import re
from collections.abc import Iterator, Sequence

from generator.exporters.foundry.documents import (
    DocumentData,
    Module,
    build_common_fields,
    get_ownership_level,
)
from generator.exporters.foundry.journal import compute_journal_id, compute_page_id
from generator.exporters.foundry.markup import escape_text, format_rolls
from generator.exporters.links import get_spell_name, is_numbered_spell
from generator.text.digests import compute_digest
from generator.text.english import strip_control_characters
from generator.views.document import Document, Table

# The columns of a die table that are rolled on. The others are looked up by a caster's Taint.
_ROLLED_COLUMN = re.compile(r"Natural \d+")


def build_spell_table(document: Document, public_title: str, module: Module | None) -> DocumentData | None:
    """With a `module`, each result links to the spell's page. Return None if `document` has no spells."""
    results: list[DocumentData] = []
    for index, section in enumerate(document.sections):
        if is_numbered_spell(section):
            result = _build_text_result(get_spell_name(section), f"<em>{escape_text(section.subtitle)}</em>")
            if module:
                journal_uuid = module.format_uuid("journal", "JournalEntry", compute_journal_id(document))
                page_uuid = f"{journal_uuid}.JournalEntryPage.{compute_page_id(document, index)}"
                result |= {"type": "document", "documentUuid": page_uuid}
            results.append(result)
    return _build_table(document, f"{public_title}: a page at random", results) if results else None


def iter_die_tables(document: Document) -> Iterator[DocumentData]:
    """Yield a roll table for each rolled column of the tables in `document` that have a row for each face."""
    for section_index, section in enumerate(document.sections):
        for table in section.blocks:
            if not (isinstance(table, Table) and re.match(rf"d{len(table.rows)}\b", table.header[0])):
                continue
            for heading, *cells in zip(table.header, *table.rows, strict=True):
                if _ROLLED_COLUMN.fullmatch(heading) and all(cells):
                    results = [
                        _build_text_result(f"{heading} ({face})", format_rolls(cell))
                        for face, cell in enumerate(cells, 1)
                    ]
                    yield _build_table(document, f"{section.title}: {heading}", results, section_index)


def _build_text_result(name: str, description_html: str) -> DocumentData:
    return {
        "type": "text",
        "name": strip_control_characters(name),
        "description": f"<p>{description_html}</p>",
    }


def _build_table(
    document: Document, name: str, results: Sequence[DocumentData], section_index: int | None = None
) -> DocumentData:
    table_id = compute_digest(document.title, "table", name, section_index)
    return build_common_fields(table_id, name, get_ownership_level(for_gm=document.for_gm)) | {
        "formula": f"1d{len(results)}",
        "results": [
            {"_id": compute_digest(table_id, face), **result, "weight": 1, "range": [face, face]}
            for face, result in enumerate(results, 1)
        ],
    }
