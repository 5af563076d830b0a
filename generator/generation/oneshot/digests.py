"""Checksums of the text that a plot wrote, by which a re-roll finds and keeps the GM's manual edits."""

import zlib
from copy import replace
from typing import Any
lazy from collections.abc import Collection, Iterator

from pydantic import ValidationError

from generator.errors import GrimoireError
from generator.generation.spans import iter_fields
from generator.model.oneshot import MARGIN_CLUE_IDS, OneShot
from generator.model.record import format_validation_errors

_PLOT_KEYS = (
    "title", "structure", "hook", "secret", "cast", "conclusions", "scenes", "rooms", "timeline", "routes", "clues",
    "turn", "finale", "magic", "characters", "levers", "endings", "props",
)  # fmt: skip
# The plot's text within records that are otherwise generated elsewhere.
_NESTED_FIELDS: dict[str, Any] = {
    "site": {"name": True, "rooms": {"__all__": {"id", "name", "description"}}},
    "stalker": {"errand"},
}


def _iter_values(oneshot: OneShot) -> Iterator[tuple[str, object]]:
    """Yield the path and value of each scalar, and for each key in _PLOT_KEYS its list of nested paths."""
    plot_json = oneshot.model_dump(mode="json", include=dict.fromkeys(_PLOT_KEYS, True) | _NESTED_FIELDS)
    scalars = {path: container[key] for path, container, key in iter_fields(plot_json)}
    yield from scalars.items()
    for spell in oneshot.book.spells:
        for note in spell.marginalia:
            if note.id in MARGIN_CLUE_IDS:
                yield f"book/spells/{spell.id}/marginalia/{note.id}/text", note.text
    for key in _PLOT_KEYS:
        if key not in scalars:
            yield key, [path for path in scalars if path.startswith(f"{key}/")]


def _compute_digest(path: str, value: object) -> str:
    return f"{zlib.crc32(ascii((path, value)).encode()):08x}"


def record_digests(oneshot: OneShot) -> OneShot:
    digests = " ".join(_compute_digest(path, value) for path, value in _iter_values(oneshot))
    return replace(oneshot, history=replace(oneshot.history, digests=digests))


def list_edited_paths(oneshot: OneShot) -> list[str]:
    """Return the path of each edited value, and each key under which the GM has added or removed an item."""
    digests = set(oneshot.history.digests.split())
    return [path for path, value in _iter_values(oneshot) if _compute_digest(path, value) not in digests]


def copy_values(source: OneShot, destination: OneShot, paths: Collection[str]) -> OneShot:
    """Return `destination` with the values of `source` at those of `paths` that both have."""
    if not paths:
        return destination
    source_json, destination_json = source.model_dump(mode="json"), destination.model_dump(mode="json")
    values = {path: container[key] for path, container, key in iter_fields(source_json) if path in paths}
    for path, container, key in iter_fields(destination_json):
        container[key] = values.get(path, container[key])
    destination_json |= {key: source_json[key] for key in _PLOT_KEYS if key in paths}
    try:
        return OneShot.model_validate(destination_json)
    except ValidationError as error:
        message = next(format_validation_errors(error, OneShot, destination_json)).removeprefix("top level: ")
        raise GrimoireError(f"cannot keep the one-shot's manual edits: {message}") from None
