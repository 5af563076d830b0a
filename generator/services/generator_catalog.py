"""Every generator by name: the book, the one-shot and each registered entity kind."""

from generator.views.entity_registry import list_entity_kinds, load_entity_kind
lazy from generator.model import generator_options
lazy from generator.model.option_definition import OptionDefinition


def list_generators() -> dict[str, str]:
    """Return each generator's label by name."""
    return {"book": "Grimoire", "oneshot": "One-shot", **list_entity_kinds()}


def list_generator_options(generator_name: str) -> tuple[OptionDefinition, ...]:
    match generator_name:
        case "book":
            return generator_options.BOOK_OPTIONS
        case "oneshot":
            return generator_options.ONESHOT_OPTIONS
        case _:
            return generator_options.list_entity_options(load_entity_kind(generator_name).list_options())


def list_inapplicable_options(generator_name: str) -> dict[str, tuple[OptionDefinition, list[str]]]:
    """Map the name of each option that only other generators take to its definition and those generators."""
    applicable_names = {definition.name for definition in list_generator_options(generator_name)}
    inapplicable_options: dict[str, tuple[OptionDefinition, list[str]]] = {}
    for other_name in list_generators():
        for definition in list_generator_options(other_name):
            if definition.name not in applicable_names:
                inapplicable_options.setdefault(definition.name, (definition, []))[1].append(other_name)
    return inapplicable_options
