"""Assembles the module's directory, and the JSON files for Import Data, which need no access to the server."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from generator import __version__
from generator.errors import log_notice
from generator.exporters.foundry.documents import DocumentData, Module
from generator.exporters.foundry.journal import build_image_journal, build_text_journal
from generator.exporters.foundry.leveldb import build_database_files
from generator.exporters.foundry.markup import format_link
from generator.exporters.foundry.scene import build_scene
from generator.exporters.foundry.tables import build_spell_table, iter_die_tables
from generator.exporters.images import render_page_images
from generator.exporters.source import ExportSource
from generator.rendering.pdf_writer import NoPangoError
from generator.text.digests import compute_digest
from generator.text.english import make_slug, strip_control_characters


class PackType(NamedTuple):
    """Each element of a field in `embedded_fields` is stored under a separate key."""

    document_type: str
    label: str
    embedded_fields: tuple[str, ...]


# A pack has the name of its documents' collection, which is also the prefix of its keys.
_PACK_TYPES = {
    "journal": PackType("JournalEntry", "journals", ("pages",)),
    "tables": PackType("RollTable", "roll tables", ("results",)),
    "scenes": PackType("Scene", "scenes", ("walls", "tiles")),
}


def export_module(source: ExportSource) -> dict[str, bytes]:
    module = Module(_compute_module_id(source))
    packs = {name: documents for name, documents in _build_packs(source, module).items() if documents}
    module_files = {"module.json": _serialize_json(_build_manifest(source, module, list(packs)))}
    for pack_name, documents in packs.items():
        database_files = build_database_files(_build_pack_entries(pack_name, documents))
        module_files |= {f"packs/{pack_name}/{name}": content for name, content in database_files.items()}
    return _build_import_files(source) | {
        f"{module.id}/{path}": content for path, content in (module_files | module.image_files).items()
    }


def _compute_module_id(source: ExportSource) -> str:
    """Players can read the id, which must be ASCII. The digest separates records that share a public title."""
    document = source.documents[0]
    ascii_words = re.findall("[a-z0-9]+", make_slug(source.public_title)[:32])
    return "-".join(["grimoire", *ascii_words, compute_digest(document.title)[:6], *["gm"] * document.for_gm])


def _build_packs(source: ExportSource, module: Module) -> dict[str, list[DocumentData]]:
    main_document = source.documents[0]
    journals = [build_text_journal(document, module, source.medium) for document in source.documents]
    if image_urls := [module.add_image(image, ".jpg") for image in _render_handout_pages(source)]:
        title = f"{source.public_title}: page pictures"
        journals.append(build_image_journal(title, image_urls, for_gm=main_document.for_gm))
    spell_table = build_spell_table(main_document, source.public_title, module)
    packs = {
        "journal": journals,
        "tables": [*([spell_table] if spell_table else []), *iter_die_tables(main_document)],
        "scenes": [
            build_scene(section.site_map, source.public_title, module)
            for section in main_document.sections
            if section.site_map
        ],
    }
    _append_pack_links(journals[0], packs, module)
    return packs


def _render_handout_pages(source: ExportSource) -> list[bytes]:
    try:
        return render_page_images(source.build_handout_job, "JPEG") if source.build_handout_job else []
    except NoPangoError as error:
        log_notice(f"The module has no page pictures. {error}")
        return []


def _append_pack_links(journal: DocumentData, packs: dict[str, list[DocumentData]], module: Module) -> None:
    """End the first page of `journal` with a link to each other document in `packs`."""
    link_items = [
        "<li>"
        + format_link(
            module.format_uuid(pack_name, _PACK_TYPES[pack_name].document_type, document["_id"]),
            re.sub(r"[{}\[\]@]", "", document["name"]),  # A label cannot escape these.
        )
        + "</li>"
        for pack_name, documents in packs.items()
        for document in documents
        if document is not journal
    ]
    if link_items:
        journal["pages"][0]["text"]["content"] += f"<h2>In this module</h2><ul>{''.join(link_items)}</ul>"


def _build_manifest(source: ExportSource, module: Module, pack_names: Sequence[str]) -> DocumentData:
    for_gm = source.documents[0].for_gm
    # A title cannot be escaped, as its readers may treat it as either text or HTML.
    title = re.sub("[<>]", "", strip_control_characters(source.public_title)) + " (GM)" * for_gm
    player_access = "NONE" if for_gm else "OBSERVER"
    return {
        "id": module.id,
        "title": title,
        "description": "Exported from Token Grimoire.",
        "version": __version__,
        "authors": [{"name": "Token Grimoire"}],
        "compatibility": {"minimum": "13"},
        "packs": [
            {
                "name": pack_name,
                "label": f"{title}: {_PACK_TYPES[pack_name].label}",
                "path": f"packs/{pack_name}",
                "type": _PACK_TYPES[pack_name].document_type,
                "ownership": {"PLAYER": player_access, "TRUSTED": player_access, "ASSISTANT": "OWNER"},
            }
            for pack_name in pack_names
        ],
        "packFolders": [{"name": title, "sorting": "m", "packs": pack_names}],
    }


def _build_pack_entries(pack_name: str, documents: Sequence[DocumentData]) -> dict[str, bytes]:
    entries: dict[str, DocumentData] = {}
    for document in documents:
        parent = entries[f"!{pack_name}!{document['_id']}"] = dict(document)
        for field_name in _PACK_TYPES[pack_name].embedded_fields:
            parent[field_name] = [child["_id"] for child in document[field_name]]
            for child in document[field_name]:
                entries[f"!{pack_name}.{field_name}!{document['_id']}.{child['_id']}"] = child
    return {key: json.dumps(entry, ensure_ascii=False).encode() for key, entry in entries.items()}


def _build_import_files(source: ExportSource) -> dict[str, bytes]:
    files = {}
    for document in source.documents:
        journal = build_text_journal(document, None, source.medium)
        files[f"{document.file_stem}.journal.json"] = _serialize_json(journal)
        if spell_table := build_spell_table(document, source.public_title, None):
            files[f"{document.file_stem}.table.json"] = _serialize_json(spell_table)
    return files


def _serialize_json(document: DocumentData) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=2).encode()
