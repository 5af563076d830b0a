"""The options of the generators. An entity kind defines any further ones in its own module."""

import re
from copy import replace
from typing import get_args

from generator.model import options
from generator.model.option_definition import OptionDefinition
from generator.systems.registry import SYSTEMS
from generator.systems.terms import Region, Setting, Tone

_DEFAULTS = {name: field.default for name, field in options.Options.model_fields.items()}
_MAX_LIST_LENGTH = 200
_LEVEL_SYSTEMS = tuple(system.id for system in SYSTEMS.values() if system.has_levels)
_AVAILABILITY_SYSTEMS = tuple(system.id for system in SYSTEMS.values() if system.has_availability)


def _parse_seed(text: str) -> str:
    if not text.isprintable():
        raise ValueError("must contain only printable characters")
    return text


def _parse_level_range(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-6])(?:\s*[-–]\s*([0-6]))?\s*", text)):
        raise ValueError("must be from 0 to 6, or a range such as 0-2")
    return int(match[1]), int(match[2] or match[1])


def _parse_owner(text: str) -> str:
    if not re.fullmatch(r"[^:]+(?::\s*s?he)?", text, re.IGNORECASE):
        raise ValueError("must be NAME, NAME:she or NAME:he")
    return text


SEED = OptionDefinition(
    "seed",
    "Seed",
    "Any text. The same seed and options give the same result.",
    "verbatim",
    max_length=options.MAX_SEED,
    parse_text=_parse_seed,
)
COUNT = OptionDefinition(
    "count", "How many", "How many to roll.", "integer", default=1, bounds=(1, options.MAX_COUNT)
)
SOURCE = OptionDefinition(
    "source", "From a book", "Use this saved book's spells, patrons and people.", "book", custom_flag="--from"
)
CAMPAIGN = OptionDefinition(
    "campaign",
    "Campaign",
    "Continue this campaign's world, and avoid what it has seen.",
    "path",
    metavar="DIR",
)
EFFECTS = OptionDefinition(
    "effects",
    "Effects",
    "A spell effect to include, such as keys/lockless.",
    custom_flag="--effect",
    collection="effects",
    max_count=options.MAX_SPELLS,
)
IMPORT_FILE = OptionDefinition(
    "import_file",
    "Your own spells",
    "Your own spells, as CSV, Markdown or JSON. Each needs a name and a description.",
    "path",
    custom_flag="--import",
    metavar="FILE",
)
DIFFICULTY = OptionDefinition(
    "difficulty",
    "Difficulty",
    "How hard it is to tell from the margins which spells work.",
    default=_DEFAULTS["difficulty"],
    choices=get_args(options.Difficulty),
    systems=_AVAILABILITY_SYSTEMS,
)
HOURS = OptionDefinition(
    "hours", "Hours", "The length of the game.", "integer", default=3, bounds=(2, 5), is_primary=True
)
PLOT = OptionDefinition("plot", "Plot", "The one-shot's plot.", collection="plots")
PACKS = OptionDefinition(
    "packs",
    "Packs",
    "Add a pack, or 'classics'.",
    "path",
    custom_flag="--pack",
    metavar="DIR",
    max_count=_MAX_LIST_LENGTH,
)
CONTENT_FILE_OPTIONS = (
    PACKS,
    OptionDefinition(
        "names",
        "Titles",
        "Spell titles: a list, a table, or a Tracery or Perchance grammar.",
        "path",
        metavar="FILE[:symbol]",
    ),
    OptionDefinition(
        "corpus", "Corpus", "Text, Markdown, CSV or JSON for incantations.", "path", metavar="FILE"
    ),
)

_COMMON_OPTIONS = (
    OptionDefinition(
        "system",
        "System",
        "The magic system.",
        default=_DEFAULTS["system"],
        choices=tuple(SYSTEMS),
        is_fixed_by_source=True,
        is_primary=True,
    ),
    OptionDefinition(
        "setting",
        "Setting",
        "The era. By default, the premise's, or else modern for Token Magic and fantasy for Plebeian.",
        choices=get_args(Setting),
        is_fixed_by_source=True,
        is_primary=True,
    ),
    OptionDefinition(
        "tone",
        "Tone",
        "Horror (dread) or comedy (wry). By default, modern is dread and fantasy is either.",
        choices=get_args(Tone),
        is_primary=True,
    ),
    OptionDefinition(
        "subjects",
        "Subjects",
        "What it is about: a subject, or a theme.",
        custom_flag="--subject",
        collection="subjects",
        max_count=options.MAX_SUBJECTS,
        is_primary=True,
    ),
    OptionDefinition(
        "party_level",
        "Party level",
        "The characters' level. Spells and rivals suit it.",
        "integer",
        bounds=(1, options.MAX_PARTY_LEVEL),
        is_primary=True,
    ),
    OptionDefinition(
        "location",
        "Location",
        "The town, such as 'Dayton, Ohio'.",
        "text",
        metavar="NAME",
        max_length=options.MAX_NAME_LENGTH,
        is_fixed_by_source=True,
    ),
)
_STORY_OPTIONS = (
    OptionDefinition(
        "owners",
        "Owners",
        "A past owner of the book, most recent first: NAME, NAME:she or NAME:he.",
        "text",
        custom_flag="--owner",
        metavar="NAME",
        max_length=options.MAX_NAME_LENGTH,
        max_count=options.MAX_OWNERS,
        parse_text=_parse_owner,
    ),
    OptionDefinition(
        "found",
        "Found",
        "Where the book is found, in your own words.",
        "text",
        max_length=options.MAX_FOUND_LENGTH,
    ),
    EFFECTS,
    OptionDefinition("premise", "Premise", "The book's story.", collection="premises"),
    OptionDefinition(
        "year", "Year", "The year in which the book was compiled.", "integer", bounds=(1, options.MAX_YEAR)
    ),
    DIFFICULTY,
)
_FILTER_OPTIONS = (
    OptionDefinition(
        "origins",
        "Only these origins",
        "Use only patrons of this origin.",
        custom_flag="--origin",
        collection="origins",
        max_count=_MAX_LIST_LENGTH,
    ),
    OptionDefinition(
        "without",
        "Not these origins",
        "Exclude patrons of this origin.",
        metavar="ORIGIN",
        collection="origins",
        max_count=_MAX_LIST_LENGTH,
    ),
    OptionDefinition(
        "level",
        "Spell levels",
        "A spell level, or a range such as 0-2.",
        "verbatim",
        custom_field="levels",
        metavar="N|N-M",
        default="0-6",
        parse_text=_parse_level_range,
        systems=_LEVEL_SYSTEMS,
    ),
    OptionDefinition(
        "region", "Region", "Where the owners lived.", default=_DEFAULTS["region"], choices=get_args(Region)
    ),
    OptionDefinition(
        "avoid",
        "Avoid repeats of",
        "Avoid the effects and story of this saved book.",
        "book",
        max_count=_MAX_LIST_LENGTH,
    ),
    CAMPAIGN,
    *CONTENT_FILE_OPTIONS,
    SEED,
)

BOOK_OPTIONS = (
    *_COMMON_OPTIONS,
    OptionDefinition(
        "spells",
        "Spells",
        "How many spells.",
        "integer",
        default=_DEFAULTS["spells"],
        bounds=(1, options.MAX_SPELLS),
        is_primary=True,
    ),
    IMPORT_FILE,
    *_STORY_OPTIONS,
    OptionDefinition(
        "working",
        "Spells that work",
        "How many of the spells work. By default, about a quarter.",
        "integer",
        bounds=(0, options.MAX_SPELLS),
        systems=_AVAILABILITY_SYSTEMS,
    ),
    *_FILTER_OPTIONS,
)
ONESHOT_OPTIONS = (
    *_COMMON_OPTIONS,
    HOURS,
    PLOT,
    SOURCE,
    *(replace(definition, is_fixed_by_source=True) for definition in _STORY_OPTIONS),
    *_FILTER_OPTIONS,
)


def list_entity_options(kind_options: tuple[OptionDefinition, ...]) -> tuple[OptionDefinition, ...]:
    """Return all the options of an entity kind that defines `kind_options`."""
    return *_COMMON_OPTIONS, *kind_options, SOURCE, COUNT, *_FILTER_OPTIONS
