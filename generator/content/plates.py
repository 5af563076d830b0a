"""Looks up plates by id, and objects by keyword."""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from copy import replace

lazy import rtoml

from generator.content.library import Library
from generator.content.schema.plate import PlateObject
from generator.content.schema.tables import PLATES
from generator.model.plate import Composition, Drawing, Plate, parse_scene
from generator.text.markup import strip_markup

DEFAULT_COMPOSITIONS: tuple[Composition, ...] = ("emblem", "still-life", "plan", "gesture", "herbal", "chart")
# Punctuation, or a preposition or conjunction with any participle before it.
_NOUN_PHRASE_END = re.compile(
    r"[.,;:(]| (?:(?:\w\w+ed|stolen|taken|worn|cut|made) )?"
    r"(?:by|with|without|from|in|on|out|to|at|for|that|which|who|whose|you|and|or)\b"
)


def find_plate(library: Library, *plate_ids: str, component_texts: Sequence[str] = ()) -> Plate | None:
    """Return the plate of the first of `plate_ids` that has one.

    It embeds the objects from added packs that its scene names, or that match one of `component_texts`.
    """
    entries = library.index_table(PLATES)
    entry = next((entries[plate_id] for plate_id in plate_ids if plate_id in entries), None)
    if entry is None:
        return None
    drawings = {}
    if library.has_added_packs:
        object_ids = [figure.object_id for figure in parse_scene(entry.scene).figures]
        object_ids += match_keywords(get_keyword_index(library), component_texts)[:5]
        drawings = embed_drawings(library, object_ids)
    composition = (
        entry.composition or DEFAULT_COMPOSITIONS[zlib.crc32(entry.id.encode()) % len(DEFAULT_COMPOSITIONS)]
    )
    return Plate(scene=entry.scene, composition=composition, drawings=drawings)


def find_cover_plate(library: Library, subjects: Sequence[str]) -> Plate | None:
    """Return the emblem of a book's first subject. It does not depend on which spells the story needs."""
    plate = find_plate(library, *(f"subject:{subject}" for subject in subjects))
    return plate and replace(plate, composition="emblem")


def find_portrait(library: Library, description: str, fallback_id: str) -> Plate | None:
    """Return a vignette of the object that `description` names, or else of the plate `fallback_id`."""
    if object_ids := match_keywords(get_keyword_index(library), [strip_markup(description)]):
        return Plate(
            scene=object_ids[0], composition="vignette", drawings=embed_drawings(library, object_ids)
        )
    plate = find_plate(library, fallback_id)
    return plate and replace(plate, composition="vignette")


def embed_drawings(library: Library, object_ids: Iterable[str]) -> dict[str, Drawing]:
    """Return the drawings of those `object_ids` that come from added packs."""
    index = library.get_index("objects")
    # An unknown id is passed to `get_object`, which reports it.
    plate_objects = (
        get_object(library, object_id)
        for object_id in object_ids
        if object_id not in index or index[object_id][0] is not library.packs[0]
    )
    return {
        plate_object.id: Drawing(**{name: getattr(plate_object, name) for name in Drawing.model_fields})
        for plate_object in plate_objects
    }


def get_object(library: Library, object_id: str) -> PlateObject:
    return library.get_entry("objects", object_id, PlateObject)


def get_keyword_index(library: Library) -> dict[str, str]:
    """Return object ids by keyword. Of a built-in file, only the keys before `shapes` are parsed, for speed."""

    def build_index() -> dict[str, str]:
        keywords_by_id = {
            object_id: rtoml.loads(path.read_bytes().partition(b"\nshapes")[0].decode()).get("keywords", ())
            if pack.built_in
            else get_object(library, object_id).keywords
            for object_id, (pack, path) in library.get_index("objects").items()
        }
        return build_keyword_index(keywords_by_id)

    return library.get_cached_value("object keywords", build_index)


def build_keyword_index(keywords_by_id: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Where two objects have the same keyword, the one whose id is that keyword has priority."""
    keyword_id_pairs = [
        (keyword.lower(), object_id) for object_id, keywords in keywords_by_id.items() for keyword in keywords
    ]
    return dict(
        sorted(
            keyword_id_pairs,
            key=lambda keyword_id_pair: keyword_id_pair[0].replace(" ", "-") == keyword_id_pair[1],
        )
    )


def match_keywords(keyword_index: Mapping[str, str], texts: Iterable[str]) -> list[str]:
    """Return the distinct ids of the objects that `texts` name, at most one for each text."""
    return list(dict.fromkeys(filter(None, (_match_head_noun(keyword_index, text) for text in texts))))


def _match_head_noun(keyword_index: Mapping[str, str], text: str) -> str | None:
    """Match the end of the first noun phrase, so that "a candle snuffer of brass" does not match "candle"."""
    noun_phrase = _NOUN_PHRASE_END.split(text.lower())[0]
    for phrase in noun_phrase.split(" of "):
        words = re.findall(r"[\w-]+", phrase)
        for suffix in (" ".join(words[start_index:]) for start_index in range(len(words))):
            for keyword in (suffix, suffix.removesuffix("s"), suffix.removesuffix("es")):
                if keyword in keyword_index:
                    return keyword_index[keyword]
    return None
