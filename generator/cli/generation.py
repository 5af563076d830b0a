"""Commands that generate books, one-shots and standalone entities."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Option

from generator import api
from generator.cli import batches, options, terminal
from generator.cli.generator_flags import FlagParser
from generator.cli.option_groups import GroupedCommand, OptionValues
from generator.cli.options import Force, Json
from generator.errors import GrimoireError
from generator.services.generator_catalog import list_generator_options, list_inapplicable_options
from generator.text.seeding import generate_seed
from generator.views.entity_registry import SavedEntityKind, load_entity_kind
lazy from generator.campaign.records import get_record_kind, is_supported_record
lazy from generator.generation.ruleset_conversion import convert_record
lazy from generator.model.book import Book
lazy from generator.services.arguments import check_range
lazy from generator.services.campaign import MAX_PREPARED_COUNT
lazy from generator.services.context_factory import SourceOptions
lazy from generator.services.option_parsing import parse_generator_options
lazy from generator.services.persistence import write_record
lazy from generator.services.render_jobs import PrintOptions
lazy from generator.services.rulesets import parse_ruleset
lazy from generator.services.saved_entities import build_record
lazy from generator.services.sources import load_source_option, map_source_paths
lazy from generator.services.standalone_printing import check_entity_count, get_entity_setting
lazy from generator.storage.serialization import get_book
lazy from generator.systems.terms import RulesetId
lazy from generator.views.gm_entities import build_standalone_document

_SLOW_RENDER_SPELL_COUNT = 25
_RECORD_SUMMARIES = {
    "book": "Roll a grimoire: book.json, handout.pdf and key.pdf.",
    "oneshot": "Roll a one-shot: a grimoire, a mapped site and a plot.",
}


def create_generator_command(name: str) -> GroupedCommand:
    """Return the command for the book, the one-shot or a registered entity kind."""
    if name not in _RECORD_SUMMARIES:
        return _create_entity_command(name)
    return GroupedCommand(
        partial(_generate_record, name),
        {"arguments": (_create_flag_parser(name),), "printing": options.PRINTING_PARSERS},
        _RECORD_SUMMARIES[name],
    )


def _create_entity_command(kind_name: str) -> GroupedCommand:
    kind = load_entity_kind(kind_name)
    groups: dict[str, tuple[Callable[..., OptionValues], ...]] = {
        "arguments": (_create_flag_parser(kind_name),),
        "destination": (_parse_pdf_file,),
        "printing": (options.parse_appearance, options.parse_cards),
    }
    if isinstance(kind, SavedEntityKind):
        groups["destination"] = (_parse_directory, *[_parse_pdf_file] * (not kind.is_saved_by_default))
        groups["printing"] = (options.parse_appearance,)
    return GroupedCommand(partial(_generate_entities, kind_name), groups, kind.summary)


def _parse_pdf_file(
    pdf: Annotated[
        Path | None,
        Option(
            metavar="NAME.pdf", help="Write the players' pages to NAME.pdf, and the GM's to NAME-key.pdf."
        ),
    ] = None,
) -> OptionValues:
    return {"pdf": pdf}


def _parse_directory(
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Save it here, with its PDFs."),
    ] = None,
    no_pdf: Annotated[bool, Option("--no-pdf", help="Save the JSON only.")] = False,
) -> OptionValues:
    return {"out": out, "no_pdf": no_pdf}


def _create_flag_parser(generator_name: str) -> FlagParser:
    return FlagParser(
        partial(list_generator_options, generator_name),
        lambda: [definition for definition, _ in list_inapplicable_options(generator_name).values()],
    )


def _generate_record(
    generator_name: str,
    arguments: OptionValues,
    printing: OptionValues,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where to save it. By default, a new directory under output/."),
    ] = None,
    no_pdf: Annotated[bool, Option("--no-pdf", help="Save the JSON only.")] = False,
    force: Force = False,
) -> None:
    arguments = load_source_option(arguments)
    printing["ruleset"] = _resolve_ruleset(arguments, printing)
    record = getattr(api, generator_name)(**arguments)
    if (spell_count := len(get_book(record).spells)) >= _SLOW_RENDER_SPELL_COUNT and not no_pdf:
        terminal.print_status(f"Typesetting {spell_count} spells…")
    source_paths = map_source_paths(cast(SourceOptions, arguments))
    paths = write_record(record, out, cast(PrintOptions, printing), source_paths, pdf=not no_pdf, force=force)
    _record_in_campaign(arguments, [record])
    with terminal.ignore_output_errors():
        terminal.print_line(record.title, bold=True)
        terminal.print_line(f"Seed: {record.seed}")
    terminal.print_paths(paths)


def _generate_entities(
    kind_name: str,
    arguments: OptionValues,
    json: Json = False,
    *,
    destination: OptionValues,
    printing: OptionValues,
    force: Force = False,
) -> None:
    arguments = load_source_option({"seed": generate_seed(), **arguments})
    option_values = parse_generator_options(kind_name, arguments)
    seed, source, count = option_values["seed"], option_values.get("source"), arguments.pop("count", 1)
    generate_batch: batches.BatchGenerator = partial(api.generate_entities, kind_name, **arguments)
    progress = terminal.create_progress_reporter(count)
    if has_campaign := "campaign" in arguments:
        check_range("--count with --campaign", count, 1, MAX_PREPARED_COUNT)
    pdf, out = destination.get("pdf"), destination.get("out")
    if out and (pdf or count > 1):
        conflicting_option = "--pdf" if pdf else f"--count {count}"
        raise GrimoireError(f"--out saves one {kind_name}, so it conflicts with {conflicting_option}")
    kind = load_entity_kind(kind_name)
    printing["ruleset"] = ruleset_id = _resolve_ruleset(arguments, printing)
    if out or (isinstance(kind, SavedEntityKind) and kind.is_saved_by_default and not json):
        check_entity_count(count)
        entities, source_paths = generate_batch(count), map_source_paths(cast(SourceOptions, arguments))
        paths = [
            path
            for entity in entities
            for path in write_record(
                build_record(entity, source),
                out,
                cast(PrintOptions, printing),
                source_paths,
                pdf=not destination["no_pdf"],
                force=force,
            )
        ]
        _record_in_campaign(arguments, entities)
        _report_saved_entities(entities, paths, seed, source, ruleset_id, as_json=json)
    elif pdf:
        check_entity_count(count)
        entities = generate_batch(count)
        # The PDFs are written before any output, so that a closed pipe cannot prevent them.
        setting = get_entity_setting(option_values)
        paths = api.print_loose(
            entities, pdf, seed=seed, setting=setting, source=source, force=force, **printing
        )
        _record_in_campaign(arguments, entities)
        _report_entity_pdfs(entities, paths, seed, ruleset_id, as_json=json)
    elif any(option_value is not None for name, option_value in printing.items() if name != "ruleset"):
        required_flag = "--pdf FILE" if "pdf" in destination else "--out DIR"
        raise GrimoireError(f"--cards, --style and the other printing options require {required_flag}")
    elif json:
        if has_campaign or ruleset_id:
            entities = _record_in_campaign(arguments, generate_batch(count, progress=progress))
            batches.print_json_array([_serialize_entities(entities, ruleset_id)])
        else:
            batches.print_json_array(batches.generate_json_chunks(generate_batch, count, progress))
        terminal.print_status(f"Seed: {seed}")
    else:
        entities = _record_in_campaign(arguments, generate_batch(count, progress=progress))
        _print_entities(entities, source, ruleset_id)
        terminal.print_line(f"Seed: {seed}")


def _resolve_ruleset(arguments: OptionValues, printing: OptionValues) -> RulesetId | None:
    """Return the ruleset in `printing`, or else that of the campaign in `arguments`."""
    campaign_ruleset = (
        api.get_campaign_status(arguments["campaign"]).ruleset if "campaign" in arguments else None
    )
    return parse_ruleset(printing["ruleset"], campaign_ruleset)


def _convert_records(records: list[Any], ruleset_id: RulesetId | None) -> list[Any]:
    return [convert_record(record, ruleset_id) for record in records] if ruleset_id else records


def _serialize_entities(entities: list[Any], ruleset_id: RulesetId | None) -> str:
    return batches.serialize_records(_convert_records(entities, ruleset_id))


def _print_entities(entities: list[Any], source: Book | None, ruleset_id: RulesetId | None) -> None:
    source = source and convert_record(source, ruleset_id)
    terminal.print_sections(
        build_standalone_document(_convert_records(entities, ruleset_id), "", source).sections
    )


def _record_in_campaign(arguments: OptionValues, records: list[Any]) -> list[Any]:
    """Add `records` to the campaign in `arguments`, if there is one, and return them."""
    if "campaign" in arguments and is_supported_record(records[0]):
        summary = api.prepare_records(arguments["campaign"], records).entry.summary
        action = {"familiar": "give", "focus": "give", "stalker": "send"}.get(
            get_record_kind(records[0]), "add"
        )
        terminal.print_status(f"{summary} To put it in play, run `grimoire campaign {action}`.")
    return records


def _report_saved_entities(
    entities: list[Any],
    paths: list[Path],
    seed: str,
    source: Book | None,
    ruleset_id: RulesetId | None,
    *,
    as_json: bool,
) -> None:
    if as_json:
        terminal.print_status("\n  ".join([f"Seed: {seed}", *map(str, paths)]))
        batches.print_json_array([_serialize_entities(entities, ruleset_id)])
        return
    with terminal.ignore_output_errors():
        _print_entities(entities, source, ruleset_id)
        terminal.print_line(f"Seed: {seed}")
    terminal.print_paths(paths)


def _report_entity_pdfs(
    entities: list[Any], paths: list[Path], seed: str, ruleset_id: RulesetId | None, *, as_json: bool
) -> None:
    player_path, gm_path = paths
    summary = f"Seed: {seed}\n  {player_path}  (for the players)\n  {gm_path}  (for the GM only)"
    if as_json:
        terminal.print_status(summary)
        batches.print_json_array([_serialize_entities(entities, ruleset_id)])
    else:
        with terminal.ignore_output_errors():
            terminal.print_line(summary)
