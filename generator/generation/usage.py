"""Tracks what one book or batch has used, so that selection can avoid repeats."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from generator.text.english import split_sentences
from generator.text.markup import strip_markup


@dataclass
class UsageTracker:
    """`entries` holds entry keys. `counts` holds per-book quotas, such as titles that name a patron."""

    entries: set[str] = field(default_factory=set)
    sentences: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    themes: set[str] = field(default_factory=set)
    effects: set[str] = field(default_factory=set)
    counts: Counter[str] = field(default_factory=Counter)

    def copy_state(self) -> UsageTracker:
        return UsageTracker(**{name: attribute_value.copy() for name, attribute_value in vars(self).items()})

    def has_repeated_sentence(self, text: str) -> bool:
        return not self.sentences.isdisjoint(_list_plain_sentences(text))

    def record_text(self, text: str) -> str:
        self.sentences.update(_list_plain_sentences(text))
        return text


@lru_cache(maxsize=8_192)
def _list_plain_sentences(text: str) -> tuple[str, ...]:
    return split_sentences(strip_markup(text))
