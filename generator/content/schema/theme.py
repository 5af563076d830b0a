"""themes/ID.toml: up to five effects, in ascending order of level."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from generator.content.schema.entry import Entry, Id, Ingredient, Line, NonEmpty, Rules, Text
from generator.model.options import Level
from generator.model.spell import FailurePenalty
from generator.systems.terms import PROSE_FORMS, Area, CastingTime, Duration, Range, Tone
from generator.systems.token import ceilings
from generator.systems.token.odds import get_dc

Use = Literal[
    "investigation", "social", "travel", "concealment", "protection", "healing", "harm",
    "summoning", "binding", "dead", "time", "luck", "strange",
]  # fmt: skip


class FixedSpell(Entry):
    """A spell with a fixed name and patron, exempt from the power ceilings."""

    name: Text
    patron: Text
    sure_taint: Annotated[int, Field(ge=0, le=6)] = 0
    failure_penalty: FailurePenalty | None = None


class Effect(Entry):
    SLOTS: ClassVar = {"*": "range duration dc damage half_damage patron", "scheme": "rival", "ploy": "rival"}

    id: Id
    summary: Text
    levels: tuple[Level, Level]
    time: CastingTime
    range: Literal[Range, "scales"]
    area: Area
    duration: Literal[Duration, "scales"]
    save: Text = "none"
    damage: bool = False
    cost: str = ""
    by_level: dict[str, NonEmpty[Text]] = Field(default_factory=dict)
    text: Text
    limit: Text
    guises: dict[Id, Text] = Field(default_factory=dict)
    timed: bool = False
    subjects: tuple[Id, ...] = ()
    nouns: NonEmpty[Text]
    components: NonEmpty[Ingredient]
    twists: tuple[Line, ...] = ()
    drawbacks: NonEmpty[Line]
    notes: NonEmpty[Line]
    scheme: Text
    ploy: Text
    fixed: FixedSpell | None = None

    @model_validator(mode="after")
    def _check_level_values(self) -> Self:
        level_count = self.levels[1] - self.levels[0] + 1
        if level_count < 1:
            raise ValueError(f"levels must be [lowest, highest], not {list(self.levels)}")
        for slot, level_values in self.by_level.items():
            if len(level_values) != level_count:
                raise ValueError(
                    f"by_level.{slot} has {len(level_values)} values: expected {level_count}, one for each level."
                )
        return self

    def has_level(self, level: int) -> bool:
        return self.levels[0] <= level <= self.levels[1]

    def compute_dimensions(self, level: int) -> dict[str, str]:
        level_limits = ceilings.CEILINGS[level]
        return {
            "range": level_limits.range if self.range == "scales" else self.range,
            "area": self.area,
            "duration": level_limits.duration if self.duration == "scales" else self.duration,
        }

    def get_slot_values(self, level: int) -> dict[str, str]:
        """Return the unexpanded value of each slot at `level`."""
        spell_dimensions = self.compute_dimensions(level)
        return {
            **{
                slot: PROSE_FORMS.get(spell_dimensions[slot], spell_dimensions[slot])
                for slot in ("range", "duration")
            },
            "dc": str(get_dc(level)),
            "damage": ceilings.CEILINGS[level].damage,
            "half_damage": ceilings.HALF_DAMAGE[level],
            **{slot: level_values[level - self.levels[0]] for slot, level_values in self.by_level.items()},
        }


class BroadSpell(Entry):
    """How the five effects read as one Plebeian spell. `ruling` holds for every use, and `rulings` for one each."""

    names: NonEmpty[Text]
    mage: str = ""
    gist: Text
    ruling: Text
    rulings: Annotated[tuple[Text, ...], Field(max_length=5)] = ()
    limit: Text


class Theme(Entry):
    SLOTS: ClassVar = {"*": "patron"}

    id: Id
    name: Text
    use: Use
    subject: Text
    subjects: tuple[Id, ...] = ()
    guise_tone: Tone | None = None
    origins: tuple[Id, ...] = ()
    never: tuple[Id, ...] = ()
    rules: Rules = Field(default_factory=dict)
    plebeian: BroadSpell | None = None
    effects: Annotated[tuple[Effect, ...], Field(min_length=1, max_length=5)]

    @model_validator(mode="after")
    def _check_effect_count(self) -> Self:
        if self.plebeian and len(self.effects) != 5:
            raise ValueError(f"[plebeian] requires five effects, not {len(self.effects)}")
        return self
