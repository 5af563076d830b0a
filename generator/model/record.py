"""The base class of all records, and the formatting of their validation errors."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from generator.errors import GrimoireError, format_suggestion


class Record(BaseModel):
    # Deferred, so that a command pays only for the validators that it uses. Namespace checks slow every import.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, protected_namespaces=())

    if TYPE_CHECKING:  # pydantic implements `copy.replace` support but hides it from type checkers.

        def __replace__(self, **changes: Any) -> Self: ...


MAX_TERM_COUNT = 5_000
MAX_TEXT_LENGTH, MAX_LIST_LENGTH = 10_000, 100
# Listing an error allocates its input and message, so a larger number of them is only counted.
_MAX_LISTED_ERRORS = 1_000
LIST_LIMIT = Field(max_length=MAX_LIST_LENGTH)
# The type of a `game_terms` field, which has the entries of a term index: see `generation/term_index.py`.
TermEntries = Annotated[
    tuple[str, ...], Field(max_length=MAX_TERM_COUNT, exclude_if=lambda entries: not entries)
]


def validate_record[R: BaseModel](record_type: type[R], record_data: Any) -> R:
    """Validate `record_data` as `record_type`, ignoring case and surrounding whitespace in Literal values."""
    try:
        return record_type.model_validate(record_data)
    except ValidationError as error:
        if error.error_count() > _MAX_LISTED_ERRORS:
            raise
        for error_detail in error.errors():
            if error_detail["type"] == "literal_error" and isinstance(error_detail["input"], str):
                container: Any = record_data
                for path_segment in error_detail["loc"][:-1]:
                    container = (
                        container.get(path_segment, container)
                        if isinstance(container, dict)
                        else container[path_segment]
                    )
                if isinstance(container, dict | list):
                    container[error_detail["loc"][-1]] = error_detail["input"].strip().lower()  # type: ignore[index]
    return record_type.model_validate(record_data)


def format_validation_errors(
    error: ValidationError, record_type: type[BaseModel], record_data: Any
) -> Iterator[str]:
    """Yield one line for each entry of `error`: its key path, its message and any suggested correction."""
    if error.error_count() > _MAX_LISTED_ERRORS:
        yield f"has {error.error_count():,} invalid or missing values. Compare it with the schema in docs/schemas."
        return
    error_details = error.errors(include_url=False)
    # pydantic also reports a list with invalid entries as too short, so errors at ancestor paths are omitted.
    ancestor_paths = {
        error_detail["loc"][:-depth]
        for error_detail in error_details
        for depth in range(1, len(error_detail["loc"]))
    }
    for error_detail in (
        error_detail for error_detail in error_details if error_detail["loc"] not in ancestor_paths
    ):
        location, message = error_detail["loc"], error_detail["msg"].removeprefix("Value error, ")
        if error_detail["type"] == "extra_forbidden":
            suggestion = format_suggestion(
                str(location[-1]).lower(), _list_schema_keys(record_type), "Remove it."
            )
            message = f"unknown key. {suggestion}"
        elif error_detail["type"] == "missing":
            message = "is missing. Add it."
        elif error_detail["type"] in ("too_long", "too_short", "tuple_type"):
            message = (
                message.replace("Tuple", "List").replace("tuple", "list").replace(" after validation", "")
            )
        elif error_detail["type"] == "union_tag_not_found":
            message = f"the key {error_detail['ctx']['discriminator']} is missing. Add it."
        elif isinstance(error_detail["input"], str | int | float):
            message += f", not {repr(error_detail['input'])[:40]}"
        yield f"{_format_location(location, record_data) or 'top level'}: {message}"


@contextmanager
def convert_validation_error(
    source: object, record_type: type[BaseModel], record_data: Any
) -> Iterator[None]:
    """Raise the first entry of a ValidationError as a GrimoireError that starts with `source`."""
    try:
        yield
    except ValidationError as error:
        message = next(format_validation_errors(error, record_type, record_data))
        raise GrimoireError(f"{source}: {message}") from None


def build_generated_record[R: BaseModel](record_type: type[R], source: object, /, **record_fields: Any) -> R:
    """Build a record from generated fields, which a pack can make invalid. Errors name `source`."""
    with convert_validation_error(source, record_type, record_fields):
        return record_type.model_validate(record_fields)


@cache
def _list_schema_keys(record_type: type[BaseModel]) -> set[str]:
    schema = record_type.model_json_schema()
    return {
        key
        for subschema in (schema, *schema.get("$defs", {}).values())
        for key in subschema.get("properties", {})
    }


def _format_location(path: tuple[int | str, ...], json_value: Any) -> str:
    """Format `path` as a dotted key path, with list entries identified by id or by one-based index."""
    formatted_segments = []
    for index, path_segment in enumerate(path):
        if isinstance(path_segment, int) and isinstance(json_value, list) and path_segment < len(json_value):
            json_value = json_value[path_segment]
            formatted_segments.append(
                str(
                    json_value.get("id", path_segment + 1)
                    if isinstance(json_value, dict)
                    else path_segment + 1
                )
            )
        elif isinstance(json_value, dict) and (path_segment in json_value or index == len(path) - 1):
            json_value = json_value.get(path_segment)
            formatted_segments.append(str(path_segment))
    return ".".join(formatted_segments)


def iter_strings(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the key path and value of each string in a record or its JSON form."""
    if isinstance(node, str):
        yield path, node
        return
    children: Iterable[tuple[Any, Any]] = ()
    if isinstance(node, dict):
        children = node.items()
    elif isinstance(node, (list, tuple)):
        children = zip(map(str, count(1)), node, strict=False)
    elif isinstance(node, BaseModel):
        children = vars(node).items()
    for key, child_node in children:
        # Leaves are handled here, which saves creating a generator for each.
        if isinstance(child_node, str):
            yield (*path, key), child_node
        elif child_node is not None and not isinstance(child_node, int):
            yield from iter_strings(child_node, (*path, key))
