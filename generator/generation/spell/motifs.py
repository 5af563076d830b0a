"""Selects the plate and the subjects of an imported spell from the words of its name and description."""

import re
import zlib
from typing import NamedTuple

from generator.content import plates
from generator.content.schema import tables
from generator.model.plate import Plate, parse_scene
lazy from generator.content.library import Library
lazy from generator.content.schema.plate import Motif
lazy from generator.model.imported_spell import ImportedSpell

# One word in the name is a match. In the description, it takes this many occurrences.
_MIN_DESCRIPTION_MATCHES = 2
# Rules text mentions many things in passing, so only its start is read.
_DESCRIPTION_WORD_COUNT = 80
_MAX_SUBJECTS = 2


class _MotifMatch(NamedTuple):
    name_count: int
    description_count: int
    motif: Motif


def list_subjects(library: Library, spell: ImportedSpell) -> tuple[str, ...]:
    subjects = (match.motif.subject for match in _list_matches(library, spell))
    return tuple(dict.fromkeys(filter(None, subjects)))[:_MAX_SUBJECTS]


def select_plate(library: Library, spell: ImportedSpell) -> Plate | None:
    """Prefer a motif in the name, then an object in the name, a motif in the description, and a neutral motif."""
    matches, checksum = _list_matches(library, spell), zlib.crc32(spell.name.encode())
    scenes = list(matches[0].motif.scenes) if matches else []
    if not matches or not matches[0].name_count:
        object_ids = [word for word in _list_words(spell.name) if _is_universal_object(library, word)]
        scenes = [f"{object_id}+rays" for object_id in object_ids[-1:]] or scenes
    scenes = scenes or [
        scene for motif in library.get_table(tables.MOTIFS) if not motif.words for scene in motif.scenes
    ]
    if not scenes:
        return None
    scene = scenes[checksum % len(scenes)]
    return Plate(
        scene=scene,
        composition=plates.DEFAULT_COMPOSITIONS[checksum // len(scenes) % len(plates.DEFAULT_COMPOSITIONS)],
        drawings=plates.embed_drawings(library, (figure.object_id for figure in parse_scene(scene).figures)),
    )


def _is_universal_object(library: Library, object_id: str) -> bool:
    """Return whether `object_id` is an object that suits every setting and year."""
    if object_id not in library.get_index("objects"):
        return False
    plate_object = plates.get_object(library, object_id)
    return not (plate_object.only or plate_object.since)


def _list_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _list_matches(library: Library, spell: ImportedSpell) -> list[_MotifMatch]:
    """Return the motifs that match, best first. Of equal matches, the earlier in the table is first."""
    motifs = library.get_table(tables.MOTIFS)
    indexes_by_word = library.get_cached_value(
        "motif words",
        lambda: {
            form: index
            for index, motif in enumerate(motifs)
            for word in motif.words
            for form in (word.lower(), f"{word.lower()}s")
        },
    )
    name_indexes, description_indexes = (
        [
            indexes_by_word[word]
            for word in _list_words(text)[:_DESCRIPTION_WORD_COUNT]
            if word in indexes_by_word
        ]
        for text in (spell.name, spell.description)
    )
    matches = [
        _MotifMatch(name_indexes.count(index), description_indexes.count(index), motifs[index])
        for index in sorted({*name_indexes, *description_indexes})
    ]
    return sorted(
        (
            match
            for match in matches
            if match.name_count or match.description_count >= _MIN_DESCRIPTION_MATCHES
        ),
        key=lambda match: (-match.name_count, -match.description_count),
    )
