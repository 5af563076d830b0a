"""Derives the mentions in a format-1 book, which recorded none. Ambiguous text is left unmarked."""

import re
from collections import Counter
lazy from collections.abc import Iterable, Mapping

from generator.editing.session import create_builtin_context
from generator.generation.mentions import MentionResolver
from generator.generation.spans import iter_fields
from generator.generation.spell.candidates import list_named_candidates
from generator.model.book import Book
from generator.model.spell import TokenSpell
from generator.text.english import capitalize_first, convert_quotes
from generator.text.markup import mark_text

# Maps a text to its mention key, or to None if nothing inside that text is a mention.
type _Terms = dict[str, str | None]

# Fields that define a name, or that hold no prose.
_UNMARKED_FIELD = re.compile(
    r"(compiler|owners/[^/]+|patrons/[^/]+|rival|familiar)/name|secret/(nexus|retreat)|.*/secret/history/.*|"
    r"(.*/)?(\w+_id|id|kind|system|seal|rank|pronoun|body|stats|origin|origin_name|status|activity|style|cover|"
    r"tone|time|range|area|duration|save|subject|price|when)|(wear|credits)/.*"
)
# Fields in which only a patron can be mentioned.
_SPELL_TEXT_FIELD = re.compile(
    r"(spells/[^/]+|scroll/spell)/(?!marginalia/|secret/(clues/|cause|lead|hint)).*|patrons/.*|scroll/name|"
    r"rival/(aid|shows|spells/.*)"
)
_SAVE_SUFFIX = r" (?:saves?\b|negates\b|halves\b|[+−-]\d|\(see text\))"
_MAX_SIGNATURE_OFFSET = 20


def mark_mentions(book: Book, current_book: Book) -> Book:
    """Return `book` with its mentions marked. `current_book` is the same book with its pending renames."""
    mention_marker, book_data = _MentionMarker(book, current_book), book.model_dump(mode="json")
    for path, container, key in iter_fields(book_data):
        if isinstance(container[key], str) and not _UNMARKED_FIELD.fullmatch(path):
            if key == "signed" and "owner" in container:
                container[key] = mention_marker.mark_signature(container[key], container["owner"])
            else:
                container[key] = mention_marker.mark_field(path, container[key])
    return Book.model_validate(book_data)


class _MentionMarker:
    def __init__(self, book: Book, current_book: Book) -> None:
        self._book, self._resolver, self._context = book, MentionResolver(book), create_builtin_context(book)
        self._patron_keys = [f"{patron.id}:name" for patron in book.patrons]
        people = (book.compiler, *book.owners)
        self._people_keys = [f"{person.id}:{form}" for person in people for form in ("name", "surname")]
        self._surname_counts = Counter(
            self._resolver.resolve_key(f"{entity_id}:surname")
            for entity_id in (*(person.id for person in people), "rival")
        )
        name_keys = [*self._patron_keys, *self._people_keys[::2], "rival:name", "familiar:name"]
        current_names = map(MentionResolver(current_book).resolve_key, name_keys)
        self._new_names = {name for name in current_names if name} - set(
            map(self._resolver.resolve_key, name_keys)
        )
        known_spells = book.rival.spells if book.rival else ()
        spells = book.list_all_spells()
        self._titles = {*(spell.name for spell in spells), *(spell_link.name for spell_link in known_spells)}

    def mark_signature(self, text: str, owner_number: int) -> str:
        owner_id = self._book.owners[owner_number - 1].id
        forms = ("initials", *(f"year+{offset}" for offset in range(_MAX_SIGNATURE_OFFSET)))
        return _mark_terms(text, self._resolve_terms(f"{owner_id}:{form}" for form in forms))

    def mark_field(self, path: str, text: str) -> str:
        for key in self._list_whole_field_keys(path):
            if text and self._resolver.resolve_key(key) == text:
                return mark_text(key, text)
        terms = self._resolve_terms(self._patron_keys)
        if _SPELL_TEXT_FIELD.fullmatch(path):
            terms |= self._find_level_terms(path, text)
        else:
            terms = dict.fromkeys(self._titles) | self._resolve_terms(self._list_prose_keys(path))
        if path == "rival/background":
            terms |= self._resolve_terms(["sought:patron"])
        return _mark_terms(text, dict.fromkeys(self._new_names) | terms)

    def _list_whole_field_keys(self, path: str) -> list[str]:
        if re.fullmatch(r"(rival/(seeks|spells/\d+)|stalker/over|familiar/grants)/name", path):
            return [f"{spell.id}:name" for spell in self._book.spells]
        if match := re.fullmatch(r"(?:spells/[^/]+|scroll/spell)/(?:secret/)?(epithet|agenda|trace)", path):
            return [f"{patron.id}:{match[1]}" for patron in self._book.patrons]
        return []

    def _list_prose_keys(self, path: str) -> list[str]:
        book, (root_segment, *path_segments) = self._book, path.split("/")
        keys = [
            *self._patron_keys,
            *self._people_keys,
            "book:nexus",
            "book:nexus^",
            "book:retreat",
            "book:retreat^",
        ]
        if root_segment == "spells":
            keys.append(f"{path_segments[0]}:date")
        if root_segment in ("rival", "stalker"):
            keys += [
                "rival:name",
                "rival:surname",
                "sought:name" if root_segment == "rival" else "rival:trade",
            ]
        if root_segment == "stalker" and book.stalker:
            keys.append(f"{book.stalker.over.spell_id}:name")
        if root_segment == "familiar" and book.familiar:
            keys += ["familiar:name", f"{book.familiar.grants.spell_id}:name"]
        return keys + ["book:title"] * (path == "rival/background")

    def _resolve_terms(self, keys: Iterable[str]) -> _Terms:
        """Map the text of each key to that key, or to None if it could refer to another entity."""
        terms: _Terms = {}
        for key in keys:
            if not (text := self._resolver.resolve_key(key.removesuffix("^"))):
                continue
            text = capitalize_first(text) if key.endswith("^") else text
            first_key = terms.setdefault(text, key)
            is_shared_surname = key.endswith(":surname") and self._surname_counts[text] > 1
            if is_shared_surname or (first_key or "").partition(":")[0] != key.partition(":")[0]:
                terms[text] = None
        return terms

    def _find_level_terms(self, path: str, text: str) -> _Terms:
        """Return the values that depend on a spell's level, where `text` has as many of each as its rule has."""
        match = re.fullmatch(r"spells/([^/]+)/(effect|limit)", path)
        if not match or not isinstance(spell := self._book.get_spell(match[1]), TokenSpell):
            return {}
        terms: _Terms = {}
        for _, _, effect, _, _ in list_named_candidates(self._context, [spell.effect_id], [spell.level]):
            rule = effect.text if match[2] == "effect" else effect.limit
            for slot, slot_value in effect.get_slot_values(spell.level).items():
                key, slot_value = (
                    f"{spell.id}:{'slot-' * (slot in effect.by_level)}{slot}",
                    convert_quotes(slot_value),
                )
                count = len(re.findall(rf"(?<!\w){re.escape(slot_value)}(?!\w)", text))
                if (
                    slot_value
                    and count == rule.count(f"#{slot}#") > 0
                    and self._resolver.resolve_key(key) in (None, slot_value)
                ):
                    terms[slot_value] = None if slot_value in terms else key
        return terms


def _mark_terms(text: str, terms: Mapping[str, str | None]) -> str:
    """Mark each whole-word occurrence of `terms`, longest first."""
    if not (
        present_terms := sorted((term for term in terms if term and term in text), key=len, reverse=True)
    ):
        return text

    def mark_match(match: re.Match[str]) -> str:
        key, following_text = terms[match[0]], text[match.end() :]
        is_save = match[0] in ("Will", "Reflex", "Fortitude") and re.match(_SAVE_SUFFIX, following_text)
        is_longer_name = key and key.endswith(":surname") and re.match(r" [A-Z][a-z]", following_text)
        return mark_text(key, match[0]) if key and not (is_save or is_longer_name) else match[0]

    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, present_terms))})(?!\w)", mark_match, text)
