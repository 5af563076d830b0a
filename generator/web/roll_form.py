"""The roll form: its description, from the option definitions, and the parsing of its values."""

from collections.abc import Iterator
from copy import replace
from typing import Any

from generator import api
from generator.content.pack import BUILT_IN
from generator.errors import GrimoireError
from generator.model.generator_options import CAMPAIGN, COUNT, PACKS
from generator.model.option_definition import OptionDefinition
from generator.services.arguments import check_range, parse_choice
from generator.services.content_listing import ContentEntry
from generator.services.generator_catalog import list_generator_options, list_generators
from generator.services.option_parsing import OptionValues, convert_to_list
from generator.systems.registry import SYSTEMS
from generator.text.english import capitalize_first
from generator.web import uploads
from generator.web.repository import BookRepository

# Each entity is saved as a separate record.
MAX_FORM_COUNT = 20
_OPTIONAL_PACKS = tuple(name for name in BUILT_IN if name != "core")
_CHOICE_LABELS: dict[str, str] = {system.id: system.name for system in SYSTEMS.values()}


def describe_roll_form(repository: BookRepository) -> dict[str, object]:
    """Return each generator's fields, and the choices of each content collection that a field names."""
    definitions_by_generator = {name: list(_iter_form_options(name)) for name in list_generators()}
    collections = {
        definition.collection
        for definitions in definitions_by_generator.values()
        for definition in definitions
    }
    return {
        "generators": [
            {
                "name": name,
                "label": label,
                "fields": list(map(_describe_field, definitions_by_generator[name])),
            }
            for name, label in list_generators().items()
        ],
        "collections": {
            collection: _list_choices(collection, repository.sources.get("packs"))
            for collection in collections - {""}
        },
    }


def parse_roll_values(
    repository: BookRepository, generator_name: str, form_values: OptionValues
) -> OptionValues:
    """Convert the form's strings to API arguments, with the server's own content files added."""
    definitions = {definition.name: definition for definition in _iter_form_options(generator_name)}
    arguments: OptionValues = {}
    for name, form_value in form_values.items():
        if not (definition := definitions.get(name)):
            raise GrimoireError(
                f"The {generator_name} form has no field {name!r}. Its fields are {', '.join(definitions)}."
            )
        if isinstance(form_value, list) and not definition.is_repeatable:
            raise GrimoireError(
                f"The {definition.label} field must be a single value, not the list {form_value!r:.40}."
            )
        parsed_values = [
            _parse_item(repository, definition, str(raw_value)) for raw_value in convert_to_list(form_value)
        ]
        arguments[name] = parsed_values if definition.is_repeatable else parsed_values[0]
    packs = [*convert_to_list(repository.sources.get(PACKS.name)), *arguments.get(PACKS.name, ())]
    return repository.sources | arguments | {PACKS.name: list(dict.fromkeys(packs))}


def map_field_labels(generator_name: str) -> dict[str, str]:
    return {definition.flag: definition.label for definition in list_generator_options(generator_name)}


def _iter_form_options(generator_name: str) -> Iterator[OptionDefinition]:
    """Yield the generator's options. A request gives a file or a campaign by its id, and never by its path."""
    for definition in list_generator_options(generator_name):
        if definition is PACKS:
            yield replace(definition, help="Add a built-in pack.", choices=_OPTIONAL_PACKS)
        elif definition is COUNT:
            yield replace(definition, bounds=(1, MAX_FORM_COUNT))
        elif definition is CAMPAIGN:
            yield replace(definition, is_primary=True)
        else:
            yield definition


def _describe_field(definition: OptionDefinition) -> dict[str, object]:
    attribute_names = (
        "name", "label", "help", "value_type", "default", "collection", "bounds", "systems",
        "is_repeatable", "is_fixed_by_source", "is_primary",
    )  # fmt: skip
    choices = [
        {"id": choice, "label": _CHOICE_LABELS.get(choice, capitalize_first(choice))}
        for choice in definition.choices
    ]
    return {"choices": choices, **{name: getattr(definition, name) for name in attribute_names}}


def _list_choices(collection: str, packs: Any) -> list[dict[str, str]]:
    """Premises are grouped by setting and tone. The themes follow the subjects, because they also serve as such."""
    choices = [
        _describe_choice(entry, ", ".join(filter(None, (entry.setting, entry.tone))))
        for entry in api.list_content(collection, packs=packs)
    ]
    themes = api.list_content("themes", packs=packs) if collection == "subjects" else []
    return choices + [_describe_choice(entry, "narrower themes") for entry in themes]


def _describe_choice(entry: ContentEntry, group_label: str) -> dict[str, str]:
    return {"id": entry.id, "label": entry.name, "summary": entry.summary, "group": group_label}


def _parse_item(repository: BookRepository, definition: OptionDefinition, text: str) -> object:
    field_name = f"The {definition.label} field"
    if definition.choices:
        return parse_choice(definition.flag, text, definition.choices)
    if definition.value_type == "book":
        return repository.find_file(text)
    if definition.name == CAMPAIGN.name:
        return str(repository.campaigns.find_directory(text))
    if definition.value_type == "path":
        return str(uploads.find_upload(repository.output_directory, text))
    if definition.value_type != "integer":
        return text
    try:
        number = int(text)
    except ValueError:
        raise GrimoireError(f"{field_name} must be an integer, not {text!r:.40}.") from None
    return check_range(field_name, number, *definition.bounds) if definition.bounds else number
