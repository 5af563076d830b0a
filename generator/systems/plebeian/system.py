"""The GameSystem implementation for Plebeian. All entity statistics are house rulings."""

lazy from collections.abc import Mapping
lazy from random import Random

from generator.systems.dice import Dice, select_weighted_key
from generator.systems.plebeian.toll import ACTION_DIE_SIDES, TOLL_PER_COMPLICATION
from generator.systems.protocol import Burden, FocusStatistics, ScrollStatistics
from generator.systems.ranks import RANKS
lazy from generator.systems.characters import CharacterStatistics
lazy from generator.systems.party import Harm, OpponentStatistics
lazy from generator.systems.terms import FocusKind, Rank, Setting, System

STALKER_HITS = Dice(1, 6, 5)
STALKER_ACTION_DICE = Dice(2, ACTION_DIE_SIDES)

# Pairs are (dice count, sides) for a wand, (capacity, Toll cleared) for a staff, and (reduction, minimum)
# for an orb. Grades are in ascending order of power.
_FOCUS_POWERS: dict[str, dict[FocusKind, tuple[tuple[int, int], ...]]] = {
    "lesser": {"wand": ((1, 8), (1, 6)), "staff": ((3, 1), (5, 1)), "orb": ((1, 2), (1, 1))},
    "fine": {"wand": ((2, 6), (2, 4)), "staff": ((8, 1), (8, 2)), "orb": ((2, 1), (3, 1))},
    "great": {"wand": ((3, 4), (4, 4)), "staff": ((12, 2), (15, 3)), "orb": ((3, 0), (4, 0))},
}
_FOCUS_GRADE_WEIGHTS = {"lesser": 4, "fine": 3, "great": 1}
_SCROLL_COST_WEIGHTS = {1: 2, 2: 4, 3: 4, 4: 2, 5: 1}
_SCROLL_TOLERANCES = {1: (3, 4, 5), 2: (5, 7, 9), 3: (9, 11, 14), 4: (13, 15, 18), 5: (16, 19, 22)}
_MAX_RIVAL_TOLL = 14
# The lowest DC at which a check needs each Action Die result, in descending order.
_CHECK_TARGETS = ((14, 5), (12, 4), (0, 3))


class PlebeianSystem:
    id: System = "plebeian"
    name = "Plebeian"
    home_setting: Setting = "fantasy"
    has_levels = False
    has_availability = False
    has_fixed_foci = True
    phrases: Mapping[str, str] = frozendict(
        harm="{hits 1}",
        easy="{check easy}",
        hard="{check hard}",
        thug="{stats hits=2 action_dice=2d6}",
    )
    burden_name = "Toll"
    check_rule = (
        "For a check such as 3+ or 5+, roll one Action Die: it must show that number or more. "
        "Where a ruling allows a save, that is a 5+ check."
    )
    grimoire_rule = (
        "A grimoire’s spell can be mastered on levelling up. Until then, anyone who knows a spell can cast it "
        "from the open book, but only by taking 1."
    )
    known_spells_heading = "Mastered"
    familiar_stats = "{stats hits=1}. While it is paid, its mage casts its spell as if mastered."

    def format_check(self, dc: int) -> str:
        return next(f"a {target}+ check" for min_dc, target in _CHECK_TARGETS if dc >= min_dc)

    def format_opponent_stats(self, statistics: OpponentStatistics) -> str:
        blow = f" blow={statistics.blow_hits}" * (statistics.blow_hits > 1)
        return f"{{stats hits={statistics.hits} action_dice={statistics.action_dice}{blow}}}"

    def format_character_stats(self, statistics: CharacterStatistics) -> str:
        return f"{{hits {statistics.hits}}}. Rolls checks of {statistics.skill} twice, and keeps the better"

    def format_character_casting(self, statistics: CharacterStatistics, *, is_caster: bool) -> str:
        return (
            f"Has {Dice(statistics.action_dice_count, ACTION_DIE_SIDES)} Action Dice."
            + " Has mastered one of the book’s spells (choose which), and casts the rest from its pages."
            * is_caster
        )

    def format_harm(self, harm: Harm) -> str:
        return f"{{hits {harm.hits}}}"

    def get_rival_spell_count(self, rank: Rank) -> int:
        return RANKS[rank].mastered_spell_count

    def roll_rival_stats(self, rng: Random, rank: Rank) -> str:
        action_dice = Dice(RANKS[rank].action_dice_count, ACTION_DIE_SIDES)
        return (
            f"{{stats hits={RANKS[rank].hits} action_dice={action_dice} role=mage}}. A blow deals {{hits 1}}."
        )

    def roll_rival_burden(self, rng: Random) -> Burden:
        toll = rng.randint(1, _MAX_RIVAL_TOLL)
        remaining_toll = TOLL_PER_COMPLICATION - toll % TOLL_PER_COMPLICATION
        description = f"Toll {toll}, so {remaining_toll} more brings a complication."
        return Burden(toll, description, is_heavy=toll >= TOLL_PER_COMPLICATION)

    def roll_stalker_hits(self, rng: Random, spell_level: int) -> int:
        return STALKER_HITS.roll_total(rng)

    def format_stalker_stats(self, hits: int, spell_level: int) -> str:
        return f"{{stats hits={hits} action_dice={STALKER_ACTION_DICE} role=stalker}}. Its blow deals {{hits 1}}."

    def roll_focus_statistics(self, rng: Random, kind: FocusKind) -> FocusStatistics:
        grade = select_weighted_key(rng, _FOCUS_GRADE_WEIGHTS)
        return FocusStatistics(grade, rng.choice(_FOCUS_POWERS[grade][kind]))

    def format_focus_power(self, kind: FocusKind, powers: tuple[int, ...]) -> str:
        return {
            "wand": "+{}d{} each casting, paying Cost and adding Toll",
            "staff": "stores {} Toll, and clears {} each moonrise",
            "orb": "lowers each casting’s Toll by {}, to a minimum of {}",
        }[kind].format(*powers)

    def is_availability_focus(self, kind: FocusKind) -> bool:
        return False

    def roll_scroll_statistics(self, rng: Random) -> ScrollStatistics:
        cost = select_weighted_key(rng, _SCROLL_COST_WEIGHTS)
        return ScrollStatistics(cost, rng.choice(_SCROLL_TOLERANCES[cost]))
