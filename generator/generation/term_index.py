"""The term index, by which a record without spans keeps the sources of its game terms.

An entry is `BEFORE AFTER DIGEST TEXT|SOURCE`. It identifies the term `TEXT` by the checksum of its sentence,
which extends `BEFORE` and `AFTER` characters on each side. An entry therefore applies wherever the sentence is
copied, and no longer applies once the sentence is edited.
"""

import re
import zlib
from functools import lru_cache
from typing import NamedTuple
lazy from collections.abc import Iterable, Iterator

from generator.systems.game_terms import GAME_TERM_PATTERN
from generator.systems.rulesets.prose import TermSpan
from generator.text.markup import MENTION_PATTERN, mark_text
lazy from generator.generation.mentions import get_key_template, get_term_source

_ENTRY_PATTERN = re.compile(r"(\d{1,5}) (\d{1,5}) ([0-9a-f]{8}) ([^|]+)\|(.+)")
_SENTENCE_BOUNDARY = re.compile(r"[.!?](?: |$)|\n")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w $"), re.compile(r" \w")


class _Entry(NamedTuple):
    before_length: int
    after_length: int
    digest: str
    source: str
    encoded_entry: str


class TermIndex:
    """Finds the terms of encoded entries in plain text. Malformed entries are ignored."""

    def __init__(self, encoded_entries: Iterable[str] = ()) -> None:
        self._entries_by_text: dict[str, list[_Entry]] = {}
        for match in filter(None, map(_ENTRY_PATTERN.fullmatch, dict.fromkeys(encoded_entries))):
            entry = _Entry(int(match[1]), int(match[2]), match[3], match[5], match[0])
            self._entries_by_text.setdefault(match[4], []).append(entry)

    def merge_entries(self, encoded_entries: Iterable[str]) -> TermIndex:
        """Return an index of `encoded_entries` and this index's entries."""
        current_entries = (entry.encoded_entry for group in self._entries_by_text.values() for entry in group)
        return TermIndex([*encoded_entries, *current_entries])

    def find_spans(self, text: str) -> list[TermSpan]:
        """Return ordered, disjoint spans. Of two that overlap, the earlier or else the longer is kept."""
        matches = sorted(
            self._iter_matches(text),
            key=lambda match: (
                match[0].start,
                -match[0].end,
                -match[1].before_length - match[1].after_length,
            ),
        )
        spans: list[TermSpan] = []
        for span, _ in matches:
            if not spans or span.start >= spans[-1].end:
                spans.append(span)
        return spans

    def mark_terms(self, text: str) -> str:
        """Return the plain `text` with each indexed term as a mention."""
        for start, end, source in reversed(self.find_spans(text)):
            text = text[:start] + mark_text(f"rules:term {source}", text[start:end]) + text[end:]
        return text

    def select_entries(self, texts: Iterable[str]) -> list[str]:
        """Return the encoded entries that occur in any of `texts`."""
        if not self._entries_by_text:
            return []
        return [entry.encoded_entry for _, entry in self._iter_matches("\n".join(texts))]

    def _iter_matches(self, text: str) -> Iterator[tuple[TermSpan, _Entry]]:
        for term_text, entries in self._entries_by_text.items():
            start = -1
            while (start := text.find(term_text, start + 1)) >= 0:
                end = start + len(term_text)
                if text[start - 1 : start].isalnum() or text[end : end + 1].isalnum():
                    continue
                is_inside_sentence = bool(
                    _WORD_BEFORE.search(text, max(0, start - 2), start) or _WORD_AFTER.match(text, end)
                )
                for entry in entries:
                    # A term that was a whole sentence has no context to identify it inside another.
                    if is_inside_sentence and not entry.before_length + entry.after_length:
                        continue
                    sentence = text[max(0, start - entry.before_length) : end + entry.after_length]
                    if _compute_digest(sentence) == entry.digest:
                        yield TermSpan(start, end, entry.source), entry


def split_terms(marked_text: str, mention_index: TermIndex | None = None) -> tuple[str, list[TermSpan]]:
    """Return the plain text and the spans of its terms. `mention_index` finds those inside other mentions."""
    segments = MENTION_PATTERN.split(marked_text)
    text, spans = segments[0], []
    for key, mention_text, following_text in zip(segments[1::3], segments[2::3], segments[3::3], strict=True):
        if mention_text and (source := get_term_source(key)):
            spans.append(TermSpan(len(text), len(text) + len(mention_text), source))
        else:
            inner_spans = _match_template(get_key_template(key), mention_text) or (
                mention_index.find_spans(mention_text) if mention_index else []
            )
            spans += [
                span._replace(start=len(text) + span.start, end=len(text) + span.end) for span in inner_spans
            ]
        text += mention_text + following_text
    return text, spans


def _match_template(template: str, text: str) -> list[TermSpan]:
    """Return the span in `text` of each slot in `template`, or none if the text between the slots differs."""
    first_literal, *segments = GAME_TERM_PATTERN.split(template)
    spans, start = [], len(first_literal)
    for number, (source, literal) in enumerate(zip(segments[::2], segments[1::2], strict=True), 1):
        end = text.rfind(literal) if number == len(segments) // 2 else text.find(literal, start)
        if end <= start:
            return []
        spans.append(TermSpan(start, end, source))
        start = end + len(literal)
    return spans


def encode_entries(marked_texts: Iterable[str]) -> Iterator[str]:
    """Yield an index entry for each game term in `marked_texts`."""
    for marked_text in filter(has_term_markup, marked_texts):
        yield from _encode_text_entries(marked_text)


def has_term_markup(marked_text: str) -> bool:
    return ":term " in marked_text or (":slot-" in marked_text and "{" in marked_text)


@lru_cache(maxsize=2_048)
def _encode_text_entries(marked_text: str) -> tuple[str, ...]:
    (text, spans), entries = split_terms(marked_text), []
    for start, end, source in spans:
        preceding_text = _SENTENCE_BOUNDARY.split(text[:start])[-1]
        following_text = _SENTENCE_BOUNDARY.split(text[end:], maxsplit=1)[0]
        digest = _compute_digest(preceding_text + text[start:end] + following_text)
        entries.append(f"{len(preceding_text)} {len(following_text)} {digest} {text[start:end]}|{source}")
    return tuple(entries)


def _compute_digest(sentence: str) -> str:
    """The checksum ignores case, as a copy of `sentence` may be capitalised."""
    return f"{zlib.crc32(ascii(sentence.lower()).encode()):08x}"
