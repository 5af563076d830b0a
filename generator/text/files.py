"""Reads users' files as text, JSON or TOML, in any common encoding."""

import json
import unicodedata
from pathlib import Path
from typing import Any

lazy import chardet
lazy import rtoml

from generator.errors import GrimoireError

MEGABYTE = 1_000_000
MAX_NESTING = 40
# The parser allocates every value, so the characters that can precede one are counted first.
MAX_JSON_SEPARATORS = 2_000_000
# Validation allocates an error for each invalid value, and for each key that an object lacks.
MAX_VALUES, MAX_OBJECTS = 500_000, 50_000


def require_file(path: Path) -> None:
    if not path.is_file():
        raise GrimoireError(f"{path}: {'not a file' if path.exists() else 'no such file'}")


def read_text(path: Path, limit_mb: int) -> str:
    """Return the file's text in NFC, with `\\n` line endings and no byte-order mark."""
    require_file(path)
    if path.stat().st_size > limit_mb * MEGABYTE:
        raise GrimoireError(f"{path}: larger than the limit of {limit_mb} MB")
    content = path.read_bytes()
    encoding = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        max_bytes=limit_mb * MEGABYTE,
        prefer_superset=True,
    )["encoding"]
    try:
        text = content.decode(encoding) if encoding else None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise GrimoireError(f"{path}: not text in a recognised encoding. Save it as UTF-8 plain text.")
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def read_json(path: Path, limit_mb: int) -> Any:
    """Read a file that will be validated as a record."""
    return parse_json(read_text(path, limit_mb), path, is_record=True)


def parse_json(text: str, path: Path, first_line_number: int = 1, *, is_record: bool = False) -> Any:
    """Parse `text`, which starts on line `first_line_number` of `path`, to at most MAX_NESTING levels."""
    if not text or text.isspace():
        raise GrimoireError(f"{path}: not valid JSON (the file is empty)")
    if len(text) > MAX_JSON_SEPARATORS and sum(map(text.count, ",[{")) > MAX_JSON_SEPARATORS:
        raise GrimoireError(
            f"{path}: exceeds the limit of {MAX_JSON_SEPARATORS:,} commas and opening brackets"
        )
    try:
        json_value = json.loads(text, parse_float=_parse_decimal)
        json.dumps(
            json_value, ensure_ascii=False
        ).encode()  # Rejects lone surrogates, which cannot be written.
    except json.JSONDecodeError as error:
        line_number = first_line_number + error.lineno - 1
        raise GrimoireError(
            f"{path}, line {line_number}: not valid JSON ({error.msg.removesuffix(' at')})"
        ) from None
    except RecursionError:
        raise _create_nesting_error(path) from None
    except ValueError as error:
        raise GrimoireError(f"{path}: not valid JSON ({str(error)[:80]})") from None
    _check_structure(json_value, path, is_record=is_record)
    return json_value


def _create_nesting_error(path: Path) -> GrimoireError:
    return GrimoireError(f"{path}: nesting depth exceeds the limit of {MAX_NESTING}")


def _check_structure(root_node: Any, path: Path, *, is_record: bool) -> None:
    """Limit the nesting depth and, for a record, the numbers of values and objects."""
    level_nodes, value_count, object_count = [root_node], 0, 0
    for _ in range(MAX_NESTING):
        containers = [node for node in level_nodes if isinstance(node, (dict, list))]
        value_count += sum(map(len, containers))
        object_count += sum(isinstance(container, dict) for container in containers)
        if is_record and (value_count > MAX_VALUES or object_count > MAX_OBJECTS):
            raise GrimoireError(
                f"{path}: exceeds the limit of {MAX_VALUES:,} values or {MAX_OBJECTS:,} objects"
            )
        level_nodes = [
            child
            for container in containers
            for child in (container.values() if isinstance(container, dict) else container)
        ]
        if not level_nodes:
            return
    raise _create_nesting_error(path)


def _parse_decimal(literal: str) -> int | float:
    """Return an int for a whole number such as `3.0`, since JSON has only one number type."""
    number = float(literal)
    return int(number) if number.is_integer() else number


def read_toml(path: Path, limit_mb: int, *, trusted: bool = False) -> dict[str, Any]:
    """A `trusted` file is built in: it is read as UTF-8, with no size check."""
    try:
        toml_data = rtoml.loads(path.read_text("utf-8") if trusted else read_text(path, limit_mb))
    except rtoml.TomlParsingError as error:
        raise GrimoireError(f"{path}: not valid TOML: {' '.join(str(error).split())[:200]}") from None
    if not trusted:
        _check_structure(toml_data, path, is_record=True)
    return toml_data
