"""The GameSystem implementation for Token Magic. All entity statistics are house rulings."""

lazy from collections.abc import Mapping
lazy from random import Random

from generator.systems.dice import Dice, select_weighted_key
from generator.systems.protocol import Burden, FocusStatistics, ScrollStatistics
from generator.systems.ranks import RANKS
from generator.systems.token import odds, taint
lazy from generator.systems.characters import CharacterStatistics
lazy from generator.systems.party import Harm, OpponentStatistics
lazy from generator.systems.terms import FocusKind, Rank, Setting, System

HIT_DIE_SIDES = 6
STALKER_BASE_HIT_DICE = 2
STALKER_DEFENCE = 13
STALKER_DAMAGE = Dice(1, 8)
UNSEEN_STALKER_MODIFIER = -4
FOCUS_MULTIPLIERS = {"ordinary": 1, "greater": 2}

_FOCUS_GRADE_WEIGHTS = {"ordinary": 3, "greater": 1}
_RIVAL_SPELL_COUNTS = {"dabbler": 2, "adept": 2, "master": 3}
_RIVAL_TAINT_WEIGHTS = {1: 3, 2: 4, 3: 2, 4: 1}
_RIVAL_MIN_HP_PER_DIE = 3
_STALKER_MIN_HP_PER_DIE = 2


class TokenSystem:
    id: System = "token"
    name = "Token Magic"
    home_setting: Setting = "modern"
    has_levels = True
    has_availability = True
    has_fixed_foci = False
    phrases: Mapping[str, str] = frozendict(
        harm="{hp 1d6}",
        easy="{check easy}",
        hard="{check hard}",
        thug="{stats hd=1 hp=4 defence=11 attack=1 damage=1d6}",
    )
    burden_name = "Taint"
    check_rule = (
        "A check is d20 + the fitting ability modifier and skill, at or over the DC. "
        "An opponent saves with d20 + its Will, or else half its HD, against the spell’s DC."
    )
    grimoire_rule = (
        "Anyone may cast from the open book, with no memorising: "
        "d20 + INT modifier + Occult, at or over the DC."
    )
    known_spells_heading = "Memorised"
    familiar_stats = (
        "{stats hd=1 hp=3 defence=12}; it does not fight. While it is paid, "
        "its spell takes no memory slot and skips the availability check."
    )

    def format_check(self, dc: int) -> str:
        return f"a DC {dc} check"

    def format_opponent_stats(self, statistics: OpponentStatistics) -> str:
        return (
            f"{{stats hd={statistics.hit_dice} hp={statistics.hit_points} defence={statistics.defence} "
            f"attack={statistics.hit_dice} damage={statistics.damage}}}"
        )

    def format_character_stats(self, statistics: CharacterStatistics) -> str:
        return (
            f"{{stats hp={statistics.hit_points} defence={statistics.defence} attack={statistics.attack} "
            f"damage={statistics.damage}}}. Saves {{modifier {statistics.save_bonus:+}}}. "
            f"Checks of {statistics.skill} {{modifier {statistics.skill_bonus:+}}}; others {{modifier +1}}"
        )

    def format_character_casting(self, statistics: CharacterStatistics, *, is_caster: bool) -> str:
        return (
            f"Casts from the open book at {{casting {statistics.casting_bonus:+}}}."
        ) + " Has memorised one of its spells: choose which." * is_caster

    def format_harm(self, harm: Harm) -> str:
        return f"{{hp {harm.dice}}}"

    def get_rival_spell_count(self, rank: Rank) -> int:
        return _RIVAL_SPELL_COUNTS[rank]

    def roll_rival_stats(self, rng: Random, rank: Rank) -> str:
        statistics = RANKS[rank]
        hit_dice = statistics.hit_dice
        hit_points = _roll_hit_points(rng, hit_dice, _RIVAL_MIN_HP_PER_DIE)
        return (
            f"{{stats hd={hit_dice} hp={hit_points} defence={statistics.defence} attack={hit_dice // 2} "
            f"damage=1d4 will={statistics.will} role=mage}}, "
            f"INT {statistics.intelligence} ({statistics.intelligence_modifier:+}), "
            f"Occult {statistics.occult:+}. Casts at {statistics.casting_bonus:+}, "
            f"up to level {statistics.max_spell_level}, "
            f"and can memorise {odds.get_memory_slots(statistics.intelligence)} spells."
        )

    def roll_rival_burden(self, rng: Random) -> Burden:
        taint_level = select_weighted_key(rng, _RIVAL_TAINT_WEIGHTS)
        effects = f"{{casting {taint.get_casting_bonus(taint_level):+}}} to casting"
        if reaction_penalty := taint.get_reaction_penalty(taint_level):
            effects += f", {{modifier {reaction_penalty:+} reactions}}"
        return Burden(taint_level, f"Taint {taint_level} ({effects}).", is_heavy=bool(reaction_penalty))

    def roll_stalker_hits(self, rng: Random, spell_level: int) -> int:
        return _roll_hit_points(rng, STALKER_BASE_HIT_DICE + spell_level, _STALKER_MIN_HP_PER_DIE)

    def format_stalker_stats(self, hits: int, spell_level: int) -> str:
        hit_dice = STALKER_BASE_HIT_DICE + spell_level
        return (
            f"{{stats hd={hit_dice} hp={hits} defence={STALKER_DEFENCE} attack={hit_dice} "
            f"damage={STALKER_DAMAGE} role=stalker}}. "
            f"Attacks on it are {{attack {UNSEEN_STALKER_MODIFIER:+}}} while it is unseen."
        )

    def roll_focus_statistics(self, rng: Random, kind: FocusKind) -> FocusStatistics:
        grade = select_weighted_key(rng, _FOCUS_GRADE_WEIGHTS)
        return FocusStatistics(grade, (FOCUS_MULTIPLIERS[grade],))

    def format_focus_power(self, kind: FocusKind, powers: tuple[int, ...]) -> str:
        (multiplier,) = powers
        return {
            "wand": f"{{casting {multiplier:+}}} to casting rolls",
            "staff": f"holds {multiplier} Taint in the caster’s place, until it fades",
            "orb": f"adds {odds.ORB_MODIFIER * multiplier} to the availability threshold",
        }[kind]

    def is_availability_focus(self, kind: FocusKind) -> bool:
        return kind == "orb"

    def roll_scroll_statistics(self, rng: Random) -> ScrollStatistics:
        return ScrollStatistics(cost=None, tolerance=None)


def _roll_hit_points(rng: Random, hit_dice: int, min_per_die: int) -> int:
    return max(Dice(hit_dice, HIT_DIE_SIDES).roll_total(rng), min_per_die * hit_dice)
