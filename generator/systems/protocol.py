"""The interface through which generators and views use a game system."""

from typing import NamedTuple, Protocol
lazy from collections.abc import Mapping
lazy from random import Random

lazy from generator.systems.characters import CharacterStatistics
lazy from generator.systems.party import Harm, OpponentStatistics
lazy from generator.systems.terms import FocusKind, Rank, Setting, System


class Burden(NamedTuple):
    """A rival's current Taint or Toll. `is_heavy` is true if `value` has had an adverse effect."""

    value: int
    description: str
    is_heavy: bool


class FocusStatistics(NamedTuple):
    """`powers` holds the numbers that `GameSystem.format_focus_power` takes."""

    grade: str
    powers: tuple[int, ...]


class ScrollStatistics(NamedTuple):
    """Both fields are None in a system without Cost and Toll."""

    cost: int | None
    tolerance: int | None


class GameSystem(Protocol):
    """The numbers and rules text of one game.

    Rules text contains game-term slots: pass it to `render_game_terms` before it is displayed.
    """

    id: System
    name: str
    home_setting: Setting
    # Whether spells have a level, a DC, natural 1 and 20 results, and Taint.
    has_levels: bool
    # Whether spells have a status, and depend on the region and the patron's activity.
    has_availability: bool
    # Whether a pack's foci with `fixed` powers can be used.
    has_fixed_foci: bool
    # Values of the Tracery symbols `harm`, `easy`, `hard` and `thug`.
    phrases: Mapping[str, str]
    # The name of what casting accumulates: Taint or Toll.
    burden_name: str
    check_rule: str
    # The ruling on casting from a grimoire.
    grimoire_rule: str
    known_spells_heading: str
    familiar_stats: str

    def format_check(self, dc: int) -> str:
        """Return the noun phrase for a check of difficulty `dc`, without slots."""

    def format_opponent_stats(self, statistics: OpponentStatistics) -> str:
        """Return the stat line of an ordinary opponent."""

    def format_character_stats(self, statistics: CharacterStatistics) -> str:
        """Return a ready character's statistics, without a final full stop."""

    def format_character_casting(self, statistics: CharacterStatistics, *, is_caster: bool) -> str:
        """Return how a ready character casts, as whole sentences."""

    def format_harm(self, harm: Harm) -> str:
        """Return the noun phrase for what a character loses to `harm`."""

    def get_rival_spell_count(self, rank: Rank) -> int:
        """Return the number of spells listed for a rival of `rank`."""

    def roll_rival_stats(self, rng: Random, rank: Rank) -> str:
        """Return the stat line of a rival of `rank`."""

    def roll_rival_burden(self, rng: Random) -> Burden:
        """Return a rival's current Taint or Toll."""

    def roll_stalker_hits(self, rng: Random, spell_level: int) -> int:
        """Return the HP or Hits of a stalker that was sent because of a spell of `spell_level`."""

    def format_stalker_stats(self, hits: int, spell_level: int) -> str:
        """Return the stat line of a stalker with `hits` HP or Hits."""

    def roll_focus_statistics(self, rng: Random, kind: FocusKind) -> FocusStatistics:
        """Return a grade and the powers of a focus of `kind`."""

    def format_focus_power(self, kind: FocusKind, powers: tuple[int, ...]) -> str:
        """Return a lower-case clause that states the effect of a focus."""

    def is_availability_focus(self, kind: FocusKind) -> bool:
        """Return whether a focus of `kind` affects only the availability check of a congested spell."""

    def roll_scroll_statistics(self, rng: Random) -> ScrollStatistics:
        """Return a scroll's Cost and tolerance."""
