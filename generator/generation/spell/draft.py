"""A spell under construction."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from generator.errors import GrimoireError
from generator.generation.mentions import get_level_forms, mention_level_value
from generator.generation.spell.note_layout import plan_note_layout
from generator.systems.token import odds as token_odds
from generator.text.markup import Mention
lazy from generator.content.schema.premise import KeySpellRole
lazy from generator.content.schema.theme import Effect, Theme
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.ownership_history import OwnershipHistory
lazy from generator.generation.patron import PatronContext
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.spell.note_layout import NoteLayout
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.imported_spell import ImportedSpell
lazy from generator.systems.terms import Region, Status

# An alias is not evaluated by `dataclass`, so a standalone spell does not import the premise schema.
type _Role = KeySpellRole


@dataclass(frozen=True)
class SpellPlan:
    """What is decided before a spell's parts are generated.

    With `candidates`, the effect is one of those. `role` is the spell's part in the premise. `max_level` limits
    the level, and `allows_exceptional_level` permits the one spell above the party's level that a book may have.
    With `imported`, the name and the rules are that spell's. Without `has_page`, the spell is only to be
    summarised, so the text that only its page or its status would show is left empty.
    """

    status: Status = "obscure"
    candidates: tuple[EffectCandidate, ...] = ()
    role: _Role | None = None
    is_on_subject: bool = True
    max_level: int = 6
    allows_exceptional_level: bool = False
    imported: ImportedSpell | None = None
    has_page: bool = True


@dataclass
class Draft:
    """`fields` and `secret` have the keys of the saved spell."""

    context: GenerationContext
    patron: PatronContext
    history: OwnershipHistory
    plan: SpellPlan
    fields: dict[str, Any]
    secret: dict[str, Any] = field(default_factory=dict)

    def create_generator(self, part: str) -> TextGenerator:
        path = f"{self.fields['id']}/{part}"
        generator = self.context.create_generator(path, self.history.year, patron=self.patron.mention_form())
        generator.rules = self.patron.rules
        return generator

    @cached_property
    def note_layout(self) -> NoteLayout:
        return plan_note_layout(self)

    @property
    def is_imported(self) -> bool:
        """An imported spell has no `theme` and no `effect`."""
        return bool(self.fields.get("imported"))

    @property
    def theme(self) -> Theme:
        return self.context.library.get_theme(self.fields["theme_id"])

    @property
    def effect(self) -> Effect:
        local_id = self.fields["effect_id"].rpartition("/")[2]
        for effect in self.theme.effects:
            if effect.id == local_id:
                return effect
        raise GrimoireError(
            f"effect '{self.fields['effect_id']}' was not found in the loaded packs: "
            "re-roll --part effect first"
        )

    def bind_effect(self, generator: TextGenerator, effect: Effect) -> TextGenerator:
        """Give `generator` the slots of `effect` at this spell's level, and the rules of its theme."""
        fields = self.fields
        level = min(max(fields.get("level", 0), effect.levels[0]), effect.levels[1])
        generator.rules = (
            {**(generator.rules or {}), **self.theme.rules} if self.theme.rules else generator.rules
        )
        for slot, rule in effect.get_slot_values(level).items():
            generator.slots[slot] = mention_level_value(fields["id"], slot, generator.expand_rule(rule))
        if "dc" in fields:
            dimensions = fields["level"], fields["dc"], fields["range"], fields["duration"]
            generator.slots |= _mention_level_forms(fields["id"], dimensions, tuple(effect.by_level))
        return generator

    def get_connect_percent(self, level: int, region: Region | None = None, *, competing: bool = True) -> int:
        """Return the chance of connecting while the line is crowded."""
        activity = self.patron.record.secret.activity
        threshold = token_odds.compute_threshold(
            level, region or self.context.options.region, activity, competing
        )
        return token_odds.get_connect_percent(threshold)


@lru_cache(maxsize=1_024)
def _mention_level_forms(
    spell_id: str, dimensions: tuple[int, int, str, str], excluded_slots: tuple[str, ...]
) -> frozendict[str, str]:
    """`dimensions` are the arguments of `get_level_forms`."""
    forms = get_level_forms(*dimensions)
    return frozendict({slot: Mention(spell_id, forms, slot) for slot in forms if slot not in excluded_slots})
