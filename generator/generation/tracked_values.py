"""The values from which other fields are derived. A book records them, so that a change can be detected on load."""

import re
import zlib
from functools import lru_cache

from generator.model.spell import TokenSpell
from generator.text.markup import strip_markup
lazy from generator.model.book import Book

_SHINGLE_LENGTH = 3
# A text is rewritten if a smaller share of its word sequences is unchanged.
_MIN_SHARED_SHINGLES = 1 / 3


def collect_tracked_values(book: Book) -> dict[str, str]:
    """Return each tracked value of `book`, keyed by `entity:form`."""
    tracked_values: dict[str, object] = {
        "book:spells": " ".join(spell.id for spell in book.spells),
        "book:nexus": book.secret.nexus,
        "book:site": book.secret.site,
        f"{book.compiler.id}:year": book.compiler.year,
    }
    for position, owner in enumerate(book.owners, 1):
        tracked_values |= {f"{owner.id}:position": position, f"{owner.id}:year": owner.year}
    if book.scroll:
        tracked_values["scroll:effect-fingerprint"] = compute_fingerprint(book.scroll.spell.effect)
    for spell in book.spells:
        tracked_values[f"{spell.id}:effect-fingerprint"] = compute_fingerprint(spell.effect)
        if isinstance(spell, TokenSpell):
            tracked_values |= {
                f"{spell.id}:level": spell.level,
                f"{spell.id}:status": spell.secret.status,
                f"{spell.id}:cause-fingerprint": compute_fingerprint(spell.secret.cause),
            }
    if book.stalker:
        tracked_values["stalker:level"] = book.stalker.over.level or 0
    return {key: strip_markup(str(tracked_value)) for key, tracked_value in tracked_values.items()}


@lru_cache(maxsize=1_024)
def compute_fingerprint(text: str) -> str:
    """Return the checksums of each sequence of _SHINGLE_LENGTH words in `text`."""
    words = re.findall(r"\w+", strip_markup(text).lower())
    start_indexes = range(max(1, len(words) - _SHINGLE_LENGTH + 1))
    shingles = (" ".join(words[start_index : start_index + _SHINGLE_LENGTH]) for start_index in start_indexes)
    return " ".join(sorted({f"{zlib.crc32(ascii(shingle).encode()) % 0x1000:03x}" for shingle in shingles}))


def is_rewritten(old_fingerprint: str, text: str) -> bool:
    """Return whether `text` is a new text, and not a correction, abridgement or extension of the old one."""
    old_shingles, new_shingles = set(old_fingerprint.split()), set(compute_fingerprint(text).split())
    return len(old_shingles & new_shingles) < _MIN_SHARED_SHINGLES * min(len(old_shingles), len(new_shingles))
