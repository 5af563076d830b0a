"""Creation of a GenerationContext from generator options."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, TypedDict

from pydantic import ValidationError

from generator.content.library import Library, load_library
from generator.content.pack import is_built_in_pack
from generator.errors import GrimoireError, format_suggestion
from generator.generation.book_context import list_seen_keys
from generator.generation.context import GenerationContext
from generator.model.book import Book
from generator.model.generator_options import BOOK_OPTIONS, CONTENT_FILE_OPTIONS
from generator.model.options import Options
from generator.services.option_parsing import OptionValues, parse_options
from generator.storage.serialization import SavedRecord, load_file
from generator.text.seeding import generate_seed
lazy from generator.content.schema.premise import Premise
lazy from generator.importers.registry import load_corpus_model, load_title_grammar
lazy from generator.services.campaign_world import apply_campaign_history

Seed = str | int | None


class SourceOptions(TypedDict, total=False):
    """The paths of user-supplied content files."""

    packs: Collection[str | Path] | str | Path | None
    names: str | Path | None
    corpus: str | Path | None


def create_context(seed: Seed, source: Book | None = None, **arguments: Any) -> GenerationContext:
    """Parse `arguments` as the options of a book, and return their context."""
    return build_context({**parse_options(BOOK_OPTIONS, {"seed": seed, **arguments}), "source": source})


def restore_context(seed: str, options: Options, sources: SourceOptions) -> GenerationContext:
    """Return the context of a saved entity. Only the paths in `sources` are opened."""
    source_values = parse_options(CONTENT_FILE_OPTIONS, dict(sources))
    fields = _inherit_options(options, source_values) | {"seed": seed, "avoid": ()}
    return build_context(fields | {"level": fields["levels"]})


def build_context(option_values: OptionValues) -> GenerationContext:
    """With a "source" in `option_values`, options default to that book's. Its recorded paths are never opened."""
    source: Book | None = option_values.get("source")
    fields = {
        definition.field: option_values[definition.name]
        for definition in BOOK_OPTIONS
        if definition.name in option_values and definition.field in Options.model_fields
    }
    fields["avoid"] = tuple(book for book in option_values.get("avoid", ()) if isinstance(book, str))
    if source:
        fields = _inherit_options(source.options, fields)
    library = load_library(fields.get("packs", ()))
    if premise_id := option_values.get("premise"):
        fields.setdefault("setting", _find_premise(library, premise_id).only)
    options = _build_options(fields)
    title_grammar = load_title_grammar(options.names) if options.names else None
    corpus_model = load_corpus_model(Path(options.corpus)) if options.corpus else None
    avoided_ids = {
        *(source.history.avoided if source else ()),
        *(entry_id for book in option_values.get("avoid", ()) for entry_id in _list_used_ids(book)),
    }
    seed = option_values["seed"] if "seed" in option_values else generate_seed()
    context = GenerationContext(library, options, seed, title_grammar, corpus_model, frozenset(avoided_ids))
    return apply_campaign_history(context, path) if (path := option_values.get("campaign")) else context


def _find_premise(library: Library, premise_id: str) -> Premise:
    if premise_id not in (premise_ids := library.get_index("premises")):
        suggestion = format_suggestion(premise_id, premise_ids, "If a pack defines it, pass --pack.")
        raise GrimoireError(f"unknown --premise '{premise_id}'. {suggestion} See 'grimoire list premises'.")
    return library.get_entry("premises", premise_id, Premise)


def _build_options(fields: OptionValues) -> Options:
    """Each of `fields` is already valid, so only a conflict between them raises an error."""
    try:
        return Options.model_validate(fields)
    except ValidationError as error:
        raise GrimoireError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _inherit_options(stored_options: Options, fields: OptionValues) -> OptionValues:
    """Return `fields`, with defaults from `stored_options` for everything except file paths and effects."""
    built_in_packs = [pack for pack in stored_options.packs if is_built_in_pack(pack)]
    packs = tuple(dict.fromkeys([*built_in_packs, *fields.get("packs", ())]))
    return (
        stored_options.model_dump()
        | {"names": None, "corpus": None, "import_file": None, "effects": ()}
        | fields
        | {"packs": packs}
    )


def _list_used_ids(record_or_path: str | SavedRecord) -> list[str]:
    return list_seen_keys(
        load_file(Path(record_or_path)) if isinstance(record_or_path, str) else record_or_path
    )
