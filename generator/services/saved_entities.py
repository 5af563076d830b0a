"""Saving, loading, re-rolling and undoing the entities of a `SavedEntityKind`, such as hoards."""

from contextlib import AbstractContextManager
from copy import replace
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from generator.errors import GrimoireError, log_notice
from generator.generation.spans import list_terms, remove_markup
from generator.model.book import Book
from generator.model.record import Record
from generator.services.arguments import parse_choice, validate_arguments
from generator.services.book_transaction import BookTransaction, open_file
from generator.services.context_factory import SourceOptions, restore_context
from generator.services.persistence import write_record
from generator.services.render_jobs import PrintOptions
from generator.services.sources import resolve_sources
from generator.services.standalone_records import (
    StandaloneRecord,
    find_standalone_file,
    list_standalone_filenames,
    load_standalone,
    parse_standalone,
)
from generator.storage import undo_history
from generator.views.entity_registry import SavedEntityKind, find_entity_kind, list_saved_entity_kinds


class EntityChange(NamedTuple):
    """`changes` describes the change, and `files` lists the paths written."""

    entity: Any
    changes: list[str]
    files: list[Path]


def build_record(entity: Any, source: Book | None = None) -> StandaloneRecord:
    return StandaloneRecord(
        kind=_find_saved_kind(entity)[0],
        title=entity.name,
        seed=entity.seed.rpartition("/")[0],  # The suffix is the entity's index in its batch.
        setting=entity.options.effective_setting,
        entity=entity,
        source=source,
    )


@validate_arguments
def save_entity(
    entity: Record,
    out: str | Path | None = None,
    *,
    source: Book | None = None,
    pdf: bool = True,
    force: bool = False,
    **printing: Unpack[PrintOptions],
) -> list[Path]:
    """Write KIND.json, handout.pdf and key.pdf, and return their paths. `out` defaults to a new directory."""
    return write_record(build_record(entity, source), out, printing, {}, pdf=pdf, force=force)


@validate_arguments
def load_entity(path: str | Path) -> Any:
    """Load an entity from its JSON file or its directory."""
    return load_standalone(locate_entity_file(path)).entity


@validate_arguments
def reroll_entity(entity: Record, part: str, **sources: Unpack[SourceOptions]) -> Any:
    """Return `entity` with `part` generated again, and the other parts unchanged."""
    return _reroll_part(entity, part, sources, {})


@validate_arguments
def reroll_saved_entity(
    path: str | Path,
    part: str | None,
    *,
    expected: str | None = None,
    pdf: bool = True,
    style: str | Path | None = None,
    **sources: Unpack[SourceOptions],
) -> EntityChange:
    """Save the re-rolled entity, an undo step and the updated PDFs in one transaction.

    Raise ConflictError if `expected` is given and is not the file's current revision.
    """
    with _open_entity(path, expected) as transaction:
        record = transaction.record
        entity = _reroll_part(record.entity, part, sources, transaction.manifest.source_paths)
        revised_record = replace(record, entity=entity, title=entity.name)
        undo_history.push_step(transaction.files, transaction.path, record, revised_record)
        return _commit_record(transaction, revised_record, f"Re-rolled {part}", pdf=pdf, style=style)


@validate_arguments
def undo_entity_change(
    path: str | Path, *, expected: str | None = None, pdf: bool = True, style: str | Path | None = None
) -> EntityChange:
    """Reverse the last re-roll of a saved entity. The keywords are those of `reroll_saved_entity`."""
    with _open_entity(path, expected) as transaction:
        restored_record = undo_history.pop_unedited_step(
            transaction.files, transaction.path, transaction.record, parse_standalone
        )
        return _commit_record(transaction, restored_record, "Undid the last re-roll", pdf=pdf, style=style)


def locate_entity_file(path: str | Path) -> Path:
    if file := find_standalone_file(Path(path)):
        return file
    filenames = " or ".join(list_standalone_filenames())
    raise GrimoireError(f"{path}: expected {filenames}, or a directory that contains it.")


def _open_entity(
    path: str | Path, expected_revision: str | None
) -> AbstractContextManager[BookTransaction[StandaloneRecord]]:
    return open_file(locate_entity_file(path), load_standalone, expected_revision)


def _find_saved_kind(entity: Any) -> tuple[str, SavedEntityKind[Any]]:
    """Return the name and the kind of `entity`."""
    entity_kind, saved_kinds = find_entity_kind(entity), list_saved_entity_kinds()
    for kind_name, kind in saved_kinds.items():
        if kind is entity_kind:
            return kind_name, kind
    raise GrimoireError(
        f"'entity' must be of a saved kind ({', '.join(saved_kinds)}), not {type(entity).__name__}."
    )


def _reroll_part(
    entity: Any, part: str | None, explicit_sources: SourceOptions, source_paths: dict[str, str]
) -> Any:
    kind_name, kind = _find_saved_kind(entity)
    part_names = tuple(kind.list_parts(entity))
    if part is None:
        raise GrimoireError(
            f"--part is required for a saved {kind_name}. Allowed values: {', '.join(part_names)}."
        )
    sources, notices = resolve_sources(entity.options, explicit_sources, source_paths)
    for notice in notices:
        log_notice(notice)
    context = restore_context(entity.seed, entity.options, sources)
    revised_entity = kind.reroll_part(context, entity, parse_choice("--part", part, part_names))
    return remove_markup(revised_entity, list_terms(entity))


def _commit_record(
    transaction: BookTransaction[StandaloneRecord],
    record: StandaloneRecord,
    summary: str,
    *,
    pdf: bool,
    style: str | Path | None,
) -> EntityChange:
    transaction.save_record(record)
    pdf_paths = transaction.refresh_pdfs(record, {"style": style}) if pdf else []
    transaction.commit_changes()
    return EntityChange(record.entity, [summary], [transaction.path, *pdf_paths])
