"""Generation options."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from generator.model.record import Record
from generator.systems.ranks import MIN_PARTY_LEVEL, get_party_tier
from generator.systems.registry import get_system
from generator.systems.terms import Region, Setting, System, Tone

MAX_SPELLS, MAX_COUNT, MAX_SEED = 200, 20_000, 200
MAX_OWNERS, MAX_SUBJECTS, MAX_YEAR, MAX_PARTY_LEVEL = 6, 20, 9_999, 36
# A batch is divided into blocks of this size, within which no effect repeats.
BATCH_BLOCK_SIZE = 60
MAX_NAME_LENGTH, MAX_FOUND_LENGTH = 80, 2_000
Difficulty = Literal["easy", "normal", "hard"]
ShortText = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH, pattern=r"\S")]
Level = Annotated[int, Field(ge=0, le=6)]


class Options(Record):
    """`packs`, `names`, `corpus`, `import_file` and `avoid` are paths.

    `owners` fills the owners from the last backwards.
    """

    system: System = "token"
    setting: Setting | None = None
    tone: Tone | None = None
    subjects: Annotated[tuple[str, ...], Field(max_length=MAX_SUBJECTS)] = ()
    premise: str | None = None
    year: Annotated[int, Field(ge=1, le=MAX_YEAR)] | None = None
    location: ShortText | None = None
    owners: Annotated[tuple[ShortText, ...], Field(max_length=MAX_OWNERS)] = ()
    found: Annotated[str, Field(min_length=1, max_length=MAX_FOUND_LENGTH)] | None = None
    party_level: Annotated[int, Field(ge=1, le=MAX_PARTY_LEVEL)] | None = None
    effects: Annotated[tuple[str, ...], Field(max_length=MAX_SPELLS)] = ()
    difficulty: Difficulty = "normal"
    origins: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    levels: tuple[Level, Level] = (0, 6)
    region: Region = "urban"
    spells: Annotated[int, Field(ge=1, le=MAX_SPELLS)] = 9
    working: Annotated[int, Field(ge=0)] | None = None
    packs: tuple[str, ...] = ()
    names: str | None = None
    corpus: str | None = None
    import_file: str | None = None
    avoid: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        min_level, max_level = self.levels
        if min_level > max_level:
            raise ValueError(f"--level {min_level}-{max_level} must be an ascending range, such as 0-2")
        if self.working is not None and self.working > self.spells:
            raise ValueError(f"--working {self.working} must not exceed --spells {self.spells}")
        if not get_system(self.system).has_levels and (self.levels != (0, 6) or self.working is not None):
            raise ValueError(
                f"--level and --working do not apply to --system {self.system}, "
                "whose spells have no levels and always work"
            )
        if not self.allowed_levels:
            raise ValueError(
                f"--level {min_level}-{max_level} conflicts with --party-level {self.party_level}, whose spells are "
                f"of level {get_party_tier(self.effective_party_level).max_spell_level} or lower"
            )
        return self

    @property
    def effective_party_level(self) -> int:
        return self.party_level or MIN_PARTY_LEVEL

    @property
    def effective_setting(self) -> Setting:
        return self.setting or get_system(self.system).home_setting

    @property
    def allowed_levels(self) -> range:
        """The spell levels that both `levels` and `party_level` allow."""
        limit = get_party_tier(self.party_level).max_spell_level if self.party_level else self.levels[1]
        return range(self.levels[0], min(self.levels[1], limit) + 1)

    def format_year(self, year: int) -> str:
        """Format `year` for use after the word "in"."""
        return str(year) if self.effective_setting == "modern" else f"the year {year}"
