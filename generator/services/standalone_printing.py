"""Printing of standalone spells and entities, and of the rules sheets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from generator.errors import GrimoireError
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.model.options import Options
from generator.rendering.pages.document import build_document_job
from generator.services.arguments import parse_choice, validate_arguments
from generator.services.layout_options import parse_layout
from generator.services.option_parsing import OptionValues
from generator.services.printing import write_standalone_files
from generator.services.render_jobs import PrintOptions
from generator.services.standalone_jobs import build_standalone_gm_job, build_standalone_player_job
from generator.systems.terms import Setting, System
from generator.views.document import Document
from generator.views.rules_sheet import build_rules_document
lazy from generator.generation.ruleset_conversion import convert_record
lazy from generator.rendering.job import RenderJob

MAX_ENTITIES_PER_PDF = 200


@validate_arguments
def print_entities(
    things: Sequence[Any],
    file: str | Path,
    *,
    seed: str | int = "",
    setting: str = "modern",
    source: Book | None = None,
    force: bool = False,
    **printing: Unpack[PrintOptions],
) -> list[Path]:
    """Write the players' pages to `file`, and the GM's pages to the same name with the suffix -key."""
    check_entity_count(len(things))
    file, layout = _parse_pdf_path(file), _parse_standalone_layout(printing)
    is_modern = parse_choice("setting", setting, Setting) == "modern"
    things = [convert_record(entity, layout.ruleset) for entity in things]
    source = source and convert_record(source, layout.ruleset)

    def create_job(audience: str) -> RenderJob:
        if audience == "gm":
            return build_standalone_gm_job(things, str(seed), source, layout)
        return build_standalone_player_job(things, source, layout, is_modern=is_modern)

    paths = {"player": file, "gm": file.with_stem(f"{file.stem}-key")}
    return write_standalone_files(paths, create_job, layout, overwrite=force)


def get_entity_setting(option_values: OptionValues) -> Setting:
    """Return the setting of the entities that the parsed options `option_values` generate."""
    if source := option_values.get("source"):
        options: Options = source.options
    else:
        options = Options(
            **{name: option_values[name] for name in ("system", "setting") if name in option_values}
        )
    return options.effective_setting


def check_entity_count(count: int) -> None:
    if not 1 <= count <= MAX_ENTITIES_PER_PDF:
        raise GrimoireError(f"count must be from 1 to {MAX_ENTITIES_PER_PDF} for a PDF, not {count:,}")


@validate_arguments
def print_rules(
    file: str | Path, system: str | None = None, *, force: bool = False, **printing: Unpack[PrintOptions]
) -> list[Path]:
    """Write the rules sheet of `system`, or of both systems if it is None."""
    document = build_rules_document(parse_choice("system", system, System), parse_layout(printing).ruleset)
    return print_document(document, file, printing, force=force)


def print_document(
    document: Document, file: str | Path, printing: PrintOptions, *, force: bool
) -> list[Path]:
    layout = _parse_standalone_layout(printing)
    job = build_document_job(document, layout)
    return write_standalone_files({"document": _parse_pdf_path(file)}, lambda _: job, layout, overwrite=force)


def _parse_standalone_layout(print_options: PrintOptions) -> Layout:
    for name in ("booklet", "worksheet"):
        if print_options.get(name):
            raise GrimoireError(f"{name}=True applies only to a book or a one-shot.")
    return parse_layout(print_options)


def _parse_pdf_path(file: str | Path) -> Path:
    if Path(file).is_dir() or not Path(file).name:
        raise GrimoireError(f"{file}: is a directory. Pass the path of the PDF file to write.")
    return Path(file) if Path(file).suffix.lower() == ".pdf" else Path(f"{file}.pdf")
