"""Looks up the use of an effect."""

from generator.content.schema.tables import MAGIC_USES_TABLE
lazy from generator.content.library import Library
lazy from generator.content.schema.magic import MagicUse
lazy from generator.content.schema.theme import Theme, Use

# The default for a theme that has no entry in the table, by the theme's `use` key.
_DEFAULT_USES: dict[Use, MagicUse] = {
    "investigation": "divination", "social": "command", "travel": "travel", "concealment": "concealment",
    "protection": "warding", "healing": "healing", "harm": "harm", "summoning": "summoning",
    "binding": "command", "dead": "dead", "time": "time", "luck": "luck", "strange": "transformation",
}  # fmt: skip


def get_effect_use(library: Library, theme: Theme, effect_id: str) -> MagicUse | None:
    """Return None if the effect has no use. `effect_id` is the id within `theme`."""
    entries = library.get_cached_value(
        "magic uses", lambda: {entry.id: entry for entry in library.get_table(MAGIC_USES_TABLE)}
    )
    entry = entries.get(theme.id)
    return entry.effects.get(effect_id) if entry else _DEFAULT_USES[theme.use]
