"""Conversion between a book with marked text and a saved book with plain text, spans and field digests.

A field's path uses ids where a list's items have them, such as `spells/s3/marginalia/n2/text`.
"""

import json
import re
import zlib
from copy import replace
from functools import lru_cache
from typing import Any, NamedTuple
lazy from collections.abc import Collection, Iterable, Iterator, Mapping

from pydantic import BaseModel

from generator.generation.mentions import MentionResolver
from generator.generation.term_index import TermIndex, encode_entries
from generator.generation.tracked_values import collect_tracked_values
from generator.model.book import Book
from generator.model.record import iter_strings
from generator.text.english import capitalize_first
from generator.text.markup import MENTION_PATTERN, MENTION_START, mark_text, strip_markup, update_mentions

# Keys, at the top level and below it, whose values hold no generated text.
_SKIPPED_ROOT_KEYS = frozenset({"history", "options", "layout", "seed", "plate"})
_SKIPPED_KEYS = frozenset({"evidence", "line_signs", "tags", "plate", "picture"})
# Separators of a field's name and digest, for generated and for edited fields.
_GENERATED, _EDITED = "=", "!"
_ANCHOR_LENGTH = 8
_NUMERIC_TYPES = frozenset({int, float, bool})
_SPAN_PATTERN = re.compile(r"(\d{1,9}) (\d{1,9}) (\S+) (\S+) (.+)")


# A scalar in a book's dumped form: its path, and the container and the key that address it.
type Field = tuple[str, Any, str | int]


class MarkedBook(NamedTuple):
    """A book whose text is marked, and the paths of the fields that the GM has edited.

    `pending_paths` are those of `edited_paths` that have changed since the spans were recorded.
    """

    book: Book
    edited_paths: frozenset[str]
    pending_paths: frozenset[str]


def iter_fields(json_value: Any, prefix: str = "") -> Iterator[Field]:
    if isinstance(json_value, dict):
        skipped_keys = _SKIPPED_KEYS if prefix else _SKIPPED_ROOT_KEYS
        segment_key_pairs: list[tuple[str | int, object]] = [
            (key, key) for key in json_value if key not in skipped_keys
        ]
    else:
        item_ids = [element.get("id") if isinstance(element, dict) else None for element in json_value]
        segment_key_pairs = [
            (index, item_id if item_id and item_ids.count(item_id) == 1 else index)
            for index, item_id in enumerate(item_ids)
        ]
    for key, path_segment in segment_key_pairs:
        if isinstance(json_value[key], (dict, list)):
            yield from iter_fields(json_value[key], f"{prefix}{path_segment}/")
        else:
            yield f"{prefix}{path_segment}", json_value, key


def remove_markup[R: BaseModel](record: R, source_terms: Iterable[str] = ()) -> R:
    """Return `record` with plain text, and with its game terms indexed in `game_terms` if it has that field.

    `source_terms` are the index entries of the records from which `record` may have copied plain text.
    """
    marked_texts: list[str] = []
    plain_record: R = _strip_nested_markup(record, marked_texts)
    if "game_terms" not in vars(record):
        return plain_record
    entries = list(encode_entries(marked_texts))
    if inherited_entries := [*vars(record)["game_terms"], *source_terms]:
        entries += TermIndex(inherited_entries).select_entries(iter_texts(plain_record))
    return plain_record.model_copy(update={"game_terms": tuple(sorted(set(entries)))})


def _strip_nested_markup(container: Any, marked_texts: list[str]) -> Any:
    """Return a record, dict or sequence with plain text, and append each marked string to `marked_texts`.

    A `container` that has no markup is returned uncopied.
    """
    is_sequence, is_dict = isinstance(container, tuple | list), isinstance(container, dict)
    changes: dict[Any, Any] = {}
    children = enumerate(container) if is_sequence else (container if is_dict else vars(container)).items()
    for key, child in children:
        if not child or (child_type := type(child)) in _NUMERIC_TYPES:
            continue
        if issubclass(child_type, str):
            if MENTION_START in child:
                marked_texts.append(child)
                changes[key] = strip_markup(child)
        elif (plain_child := _strip_nested_markup(child, marked_texts)) is not child:
            changes[key] = plain_child
    if not changes:
        return container
    if is_sequence:
        return tuple(changes.get(index, child) for index, child in enumerate(container))
    return container | changes if is_dict else container.model_copy(update=changes)


def restore_term_markup[R: BaseModel](record: R, index: TermIndex) -> R:
    """Return the plain `record` with its terms marked, so that a record that copies its text keeps them."""
    record_json = record.model_dump(mode="json", exclude={"game_terms"})
    for _, container, key in iter_fields(record_json):
        if isinstance(container[key], str):
            container[key] = index.mark_terms(container[key])
    return type(record).model_validate(record_json)


def iter_texts(record: BaseModel) -> Iterator[str]:
    """Yield each string of `record`, except those of term indexes and histories."""
    return (text for path, text in iter_strings(record) if "history" not in path and "game_terms" not in path)


def list_terms(*records: BaseModel | None) -> list[str]:
    """Return the term index entries of `records`, and of the books and indexed records that are their fields."""
    entries: list[str] = []
    for record in records:
        if isinstance(record, Book):
            entries += encode_entries(iter_texts(embed_spans(record).book))
        elif record and hasattr(record, "game_terms"):
            entries += record.game_terms
            entries += list_terms(*(field for _, field in record if isinstance(field, BaseModel)))
    return entries


def extract_spans(
    book: Book,
    edited_paths: Collection[str] = (),
    extra_forms: Mapping[str, Mapping[str, str]] = frozendict(),
) -> Book:
    """Update every mention in the marked `book`, and return it with plain text and a new record of its spans.

    Every field except `edited_paths` is recorded as generated.
    """
    resolver, book_json = MentionResolver(book, extra_forms), book.model_dump(mode="json")
    references: dict[str, list[str]] = {}
    mentioned_values: dict[str, str] = {}
    digests: dict[str, list[str]] = {}
    for path, container, key in iter_fields(book_json):
        if isinstance(container[key], str) and MENTION_START in container[key]:
            marked_text = update_mentions(resolver.update_term_keys(container[key]), resolver.resolve_key)
            container[key], references[path] = _split_markup(marked_text, mentioned_values)
        group_path, name = _split_path(path)
        separator = _EDITED if path in edited_paths else _GENERATED
        digests.setdefault(group_path, []).append(f"{name}{separator}{_compute_digest(container[key])}")
    plain_book = Book.model_validate(book_json)
    history = replace(
        plain_book.history,
        references={path: tuple(spans) for path, spans in references.items()},
        mentioned=mentioned_values | collect_tracked_values(plain_book),
        digests={group_path: " ".join(group_digests) for group_path, group_digests in digests.items()},
    )
    return replace(plain_book, history=history)


def embed_spans(book: Book) -> MarkedBook:
    """Return a saved `book` with its spans as markup. In a pending field, only spans that survive are marked."""
    book_json, history = book.model_dump(mode="json"), book.history
    edited_paths, pending_paths = _compare_digests(book.model_dump_json())
    for path, container, key in iter_fields(book_json):
        if path in history.references and isinstance(container[key], str):
            container[key] = _join_markup(
                container[key], history.references[path], history.mentioned, is_edited=path in pending_paths
            )
    return MarkedBook(Book.model_validate(book_json), edited_paths, pending_paths)


def find_edited_paths(book: Book) -> frozenset[str]:
    return _compare_digests(book.model_dump_json())[0]


def find_pending_paths(book: Book) -> frozenset[str]:
    return _compare_digests(book.model_dump_json())[1]


def find_changed_values(book: Book) -> dict[str, str]:
    """Return the recorded text of each mention key and tracked value that has changed since it was recorded."""
    resolver, tracked_values = MentionResolver(book), collect_tracked_values(book)

    def get_current_value(key: str) -> str | None:
        current_value = tracked_values.get(key, resolver.resolve_key(key.removesuffix("^")))
        return current_value and capitalize_first(current_value) if key.endswith("^") else current_value

    return {
        key: text
        for key, text in book.history.mentioned.items()
        if get_current_value(key) not in (None, text)
    }


@lru_cache(maxsize=32_768)
def _split_path(path: str) -> tuple[str, str]:
    """Return the record under which a field's digest is stored, and the field's path within it."""
    *path_segments, name = path.split("/", 2 if path.startswith(("spells/", "owners/", "patrons/")) else 1)
    return "/".join(path_segments) or "book", name.replace(" ", "_")


def _compute_digest(value: object) -> str:
    return f"{zlib.crc32(ascii(value).encode()):08x}"


@lru_cache(maxsize=4)
def _compare_digests(serialized_book: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the edited paths and the pending paths. One change requests them several times for the same book."""
    book_json = json.loads(serialized_book)
    recorded_digests = {
        (group, recorded_digest)
        for group, group_digests in book_json["history"]["digests"].items()
        for recorded_digest in group_digests.split(" ")
    }
    edited_paths, pending_paths = [], []
    for path, container, key in iter_fields(book_json):
        (group, name), digest = _split_path(path), _compute_digest(container[key])
        if (group, f"{name}{_GENERATED}{digest}") not in recorded_digests:
            edited_paths.append(path)
            if (group, f"{name}{_EDITED}{digest}") not in recorded_digests:
                pending_paths.append(path)
    return frozenset(edited_paths), frozenset(pending_paths)


def _compute_anchors(text: str, start: int, end: int) -> tuple[str, str]:
    """Return checksums of the characters on each side of a span, or "-" where there are none."""
    preceding_text, following_text = (
        text[max(0, start - _ANCHOR_LENGTH) : start],
        text[end : end + _ANCHOR_LENGTH],
    )
    return _compute_digest(preceding_text)[:4] if preceding_text else "-", _compute_digest(following_text)[
        :4
    ] if following_text else "-"


def _split_markup(marked_text: str, mentioned_values: dict[str, str]) -> tuple[str, list[str]]:
    """Return the plain text and its encoded spans, and add each mention's text to `mentioned_values`."""
    segments = MENTION_PATTERN.split(marked_text)
    text, spans = segments[0], []
    for key, mention_text, following_text in zip(segments[1::3], segments[2::3], segments[3::3], strict=True):
        spans.append((len(text), len(text) + len(mention_text), key))
        text += mention_text + following_text
        mentioned_values[key] = mention_text
    return text, [
        " ".join([str(start), str(end), *_compute_anchors(text, start, end), key])
        for start, end, key in spans
    ]


def _join_markup(
    text: str, spans: Collection[str], mentioned_values: Mapping[str, str], *, is_edited: bool
) -> str:
    segments, position = [], 0
    for match in filter(None, map(_SPAN_PATTERN.fullmatch, spans)):
        start, end, anchors, key = int(match[1]), int(match[2]), (match[3], match[4]), match[5]
        if is_edited:
            start, end = _relocate_span(text, position, mentioned_values.get(key, ""), anchors)
        if position <= start <= end <= len(text):
            segments += [text[position:start], mark_text(key, text[start:end])]
            position = end
    return "".join([*segments, text[position:]])


def _relocate_span(text: str, position: int, mention_text: str, anchors: tuple[str, str]) -> tuple[int, int]:
    """Find `mention_text` from `position`, with both anchors unchanged or else one. Return (-1, -1) if absent."""
    best_span, best_score = (-1, -1), 0
    start = text.find(mention_text, position) if mention_text else -1
    while start >= 0:
        end = start + len(mention_text)
        is_whole_word = not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
        anchor_pairs = zip(anchors, _compute_anchors(text, start, end), strict=True)
        if (
            is_whole_word
            and (
                anchor_match_count := sum(
                    old_anchor == new_anchor != "-" for old_anchor, new_anchor in anchor_pairs
                )
            )
            > best_score
        ):
            best_span, best_score = (start, end), anchor_match_count
        start = text.find(mention_text, end)
    return best_span
