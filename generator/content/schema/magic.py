"""tables/magic_uses.toml: the uses of each effect, which select a plot's lines on magic."""

from typing import Literal, get_args

from pydantic import Field

from generator.content.schema.entry import Entry, Id

MagicUse = Literal[
    "divination", "dead", "concealment", "command", "harm", "opening", "travel", "time", "transformation",
    "healing", "warding", "summoning", "message", "luck",
]  # fmt: skip
MAGIC_USES: tuple[MagicUse, ...] = get_args(MagicUse)


class ThemeUses(Entry):
    """`id` is a theme's id. An effect that is not a key of `effects` has no use."""

    id: Id
    effects: dict[Id, MagicUse] = Field(default_factory=dict)
