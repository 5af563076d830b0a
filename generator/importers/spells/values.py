"""Converts a cell or a JSON value to plain text."""

import re
import unicodedata

from generator.importers.columns import convert_html_to_text
from generator.text.english import sanitize_text

_BOOLEANS = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "0"), False
)
# The keys under which an object holds its display text.
_TEXT_KEYS = ("raw", "name", "thing", "text")
_SAVE_OUTCOMES = {"half": " (half)"}


def parse_boolean(json_value: object) -> bool | None:
    """Return None if `json_value` is not a spelling of true or false."""
    return _BOOLEANS.get(str(json_value).strip().lower())


def format_value(field: str, json_value: object, separator: str) -> str:
    """Return the text of `json_value`, joining a list with `separator`. Raise ValueError for an unknown object."""
    match json_value:
        case None | False:
            return ""
        case str():
            return _normalize_text(json_value)
        case True:
            return "yes"
        case int() | float():
            return str(json_value)
        case list():
            return separator.join(
                filter(None, (format_value(field, child, separator) for child in json_value))
            )
        case {"type": str(shape), "size": int(size) | str(size)}:
            return _normalize_text(f"{size}-foot {shape}")
        case {"dc_type": ability, **details}:
            return format_value(field, ability, separator) + _SAVE_OUTCOMES.get(
                str(details.get("dc_success")), ""
            )
        case dict() if text_key := next((key for key in _TEXT_KEYS if key in json_value), None):
            suffix = " (consumed)" if json_value.get("consumed") else ""
            return format_value(field, json_value[text_key], separator) + suffix
    raise ValueError(f"the {field} must be text or a list of texts, not {json_value!r:.40}")


def _normalize_text(text: str) -> str:
    """Normalise line endings and whitespace. Only text that consists of `<p>` elements is read as HTML."""
    text = text.strip()
    if text.startswith("<p>") and text.endswith(("</p>", "</ul>", "</table>")):
        text = convert_html_to_text(text)
    lines = (" ".join(sanitize_text(line).split()) for line in text.splitlines())
    return unicodedata.normalize("NFC", re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip()))
