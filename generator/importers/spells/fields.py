"""Maps column names and JSON keys to the fields of a spell, and validates each spell's values."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from generator.errors import GrimoireError
from generator.importers.spells.levels import parse_level
from generator.importers.spells.values import format_value, parse_boolean
from generator.model.imported_spell import STAT_LABELS, ImportedSpell
from generator.systems.plebeian.toll import COSTS

MAX_NAME_LENGTH, MAX_STAT_LENGTH = 120, 400
# A rival can hold a spell's rules and their labels in one field, which a saved book limits to 10,000 characters.
MAX_TEXT_LENGTH = 9_500
REQUIRED_FIELDS = ("name", "description")
# In lower case, without spaces or punctuation. Of two columns for one field, the earlier synonym is used.
_SYNONYMS = {
    "name": "name spellname spell title spelltitle names spells",
    "description": "description desc spelldescription descriptions effect effects spelleffect text spelltext "
    "rules rulestext details whatitdoes body summary",
    "level": "level spelllevel lvl lv levelint circle tier rank",
    "school": "school spellschool magicschool schoolofmagic",
    "time": "castingtime casttime time casting timetocast actiontype",
    "range": "rangetext range rangearea distance",
    "area": "area areaofeffect aoe",
    "duration": "duration dur",
    "save": "save savingthrow savingthrows saves savingthrowability attacksave",
    "components": "components component comp ingredients",
    "material": "materialspecified material materials materialcomponents materialcomponent m",
    "verbal": "verbal v",
    "somatic": "somatic s",
    "concentration": "concentration requiresconcentration conc",
    "higher_levels": "higherlevels higherlevel athigherlevels athigherlevel higherlevelslot cantripupgrade "
    "upcast upcasting",
    "limit": "limit limits",
    "drawback": "drawback drawbacks",
    "ruling": "ruling",
    "costs": "costs",
    "rulings": "rulings",
}
_FIELDS_BY_SYNONYM = {
    synonym: (field, priority)
    for field, synonyms in _SYNONYMS.items()
    for priority, synonym in enumerate(synonyms.split())
}
_SINGLE_LINE_LIMITS = {"name": MAX_NAME_LENGTH} | dict.fromkeys(("school", *STAT_LABELS), MAX_STAT_LENGTH)
_MULTI_LINE_FIELDS = ("description", "higher_levels", "limit", "drawback", "ruling")


class SpellRow(NamedTuple):
    """The unvalidated values of one spell, by field. `location` is for errors, such as "line 7"."""

    location: str
    values: Mapping[str, Any]


@lru_cache(maxsize=1_024)
def _find_synonym(header: str) -> tuple[str, int] | None:
    """Return the field and the priority of `header`, ignoring a unit in parentheses."""
    return _FIELDS_BY_SYNONYM.get(re.sub(r"\([^()]*\)|[\W_]", "", header[:100].casefold()))


def find_field(header: str) -> str | None:
    return synonym[0] if (synonym := _find_synonym(header)) else None


def map_columns(headers: Iterable[str]) -> dict[str, int]:
    """Return the index in `headers` of each recognised field."""
    matches = sorted(
        (synonym, index) for index, header in enumerate(headers) if (synonym := _find_synonym(header))
    )
    return {field: index for (field, _), index in reversed(matches)}


def has_required_columns(headers: Iterable[str]) -> bool:
    return map_columns(headers).keys() >= set(REQUIRED_FIELDS)


def build_spell(row: SpellRow, path: Path) -> ImportedSpell:
    """Raise GrimoireError, with the row's location, if a value is missing, invalid or too long."""
    try:
        return _convert_values(row.values)
    except ValueError as error:
        raise GrimoireError(f"{path}, {row.location}: {error}") from None


def _convert_values(values: Mapping[str, Any]) -> ImportedSpell:
    texts = {
        field: _check_length(field, " ".join(format_value(field, values.get(field), ", ").split()), limit)
        for field, limit in _SINGLE_LINE_LIMITS.items()
    } | {
        field: _check_length(field, format_value(field, values.get(field), "\n\n"), MAX_TEXT_LENGTH)
        for field in _MULTI_LINE_FIELDS
    }
    if not texts["name"]:
        raise ValueError("the name is empty. Every spell needs a name and a description.")
    if not texts["description"]:
        raise ValueError(f"the description of {texts['name']!r} is empty. Add one, or delete the spell.")
    if parse_boolean(values.get("concentration")) and "concentration" not in texts["duration"].lower():
        texts["duration"] = f"{texts['duration']} (concentration)" if texts["duration"] else "Concentration"
    costs = _convert_cost_list("costs", values.get("costs"))
    if len(costs) not in (0, len(COSTS)):
        raise ValueError(f"costs has {len(costs)} items. Expected {len(COSTS)}.")
    rulings = _convert_cost_list("rulings", values.get("rulings"))[: len(costs)]
    rules = (texts["description"], texts["limit"], texts["drawback"], texts["ruling"], *costs, *rulings)
    _check_length("description with its limit, drawback and costs", "".join(rules), MAX_TEXT_LENGTH)
    return ImportedSpell(
        level=parse_level(format_value("level", values.get("level"), ", ")),
        components=_check_length("components", _format_components(values), MAX_TEXT_LENGTH),
        costs=costs,
        rulings=rulings,
        **texts,
    )


def _check_length(field: str, text: str, max_length: int) -> str:
    if len(text) > max_length:
        raise ValueError(f"the {field} has {len(text):,} characters. The limit is {max_length:,}.")
    return text


def _convert_cost_list(field: str, json_value: object) -> tuple[str, ...]:
    elements = json_value if isinstance(json_value, list) else []
    return tuple(
        _check_length(field, format_value(field, element, " "), MAX_TEXT_LENGTH) for element in elements
    )


def _format_components(values: Mapping[str, Any]) -> str:
    """Combine the components with the verbal, somatic and material columns, as in "V, S, M (a feather)"."""
    components = values.get("components")
    if isinstance(components, dict) and "raw" not in components:
        values = {find_field(key) or key: component for key, component in components.items()}
        components = None
    has_material = parse_boolean(values.get("material"))
    material = format_value("material", values.get("material"), ", ") if has_material is None else ""
    text = format_value("components", components, ", ")
    if not text:
        letters = [field[0].upper() for field in ("verbal", "somatic") if parse_boolean(values.get(field))]
        text = ", ".join(letters + ["M"] * bool(has_material or (letters and material)))
    if material not in text:
        text = f"{text} ({material})" if text else material
    return " ".join(text.split())
