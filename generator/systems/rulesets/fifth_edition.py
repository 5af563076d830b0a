"""5e: saving throws by ability, DCs, AC and hit points."""

from generator.systems.characters import ABILITY_SCORES, Archetype, get_character_statistics
from generator.systems.game_terms import GameTerm, format_signed_integer, join_optional_words
from generator.systems.rulesets.base import Ruleset, compute_mean

_SAVE_ABILITIES = {"will": "Wisdom", "reflex": "Dexterity", "fortitude": "Constitution"}
# The ability of each ready character's weapon, and its proficient saving throws.
_WEAPON_ABILITIES = {"fighter": "STR", "sneak": "DEX", "talker": "DEX", "caster": "DEX"}
_PROFICIENT_SAVES = {
    "fighter": "Strength and Constitution",
    "sneak": "Dexterity and Intelligence",
    "talker": "Wisdom and Charisma",
    "caster": "Intelligence and Wisdom",
}
_BASE_PROFICIENCY, _MAX_PROFICIENCY = 2, 6
_CREATURE_HIT_POINT_MULTIPLIER = 2
_MIN_ADVANTAGE_MODIFIER = 4


class FifthEditionRuleset(Ruleset):
    name = "5e"
    check_rule = "An ability check uses the ability and skill that fit the approach."
    casting_rules = frozendict(
        token="The casting roll is an Intelligence (Arcana) check, using no spell slot: Occult is the "
        "Arcana proficiency.",
        plebeian="A caster has two Action Dice a round, and one more at levels 4, 7 and 10. Outside casting, "
        "an Action Die is a move or an action.",
    )
    conversion_rule = "A saving throw with no DC uses the spell’s, or else 13."
    stalker_rule = (
        "AC 13, 14 hit points and 7 more for each of the spell’s levels, +3 to hit, 1d8+1 damage. "
        "At levels 1, 3 and 5, add 1 to each of the last two."
    )
    reaction_rolls_name = "Charisma checks"
    taint_save_name = "Wisdom saving throw"

    def format_save(self, save_type: str, dc: int | None = None) -> str:
        return f"DC {dc} " * (dc is not None) + f"{_SAVE_ABILITIES[save_type]} saving throw"

    def format_saves(self, save_type: str) -> str:
        return f"{self.format_save(save_type)}s"

    def format_save_label(self, save_type: str) -> str:
        return f"{_SAVE_ABILITIES[save_type]} save"

    def format_check(self, dc: int) -> str:
        return f"a DC {dc} ability check"

    def format_hit_points(self, amount: str | None, *, is_singular: bool = False) -> str:
        return join_optional_words(amount, "hit point" if is_singular else "hit points")

    def format_hit_dice(self, hit_dice: int | None) -> str:
        return join_optional_words(hit_dice, "Hit Die" if hit_dice == 1 else "Hit Dice")

    def format_armor(self, defence: int) -> str:
        return f"AC {defence}"

    def format_attack_modifier(self, modifier: int) -> str:
        if abs(modifier) < _MIN_ADVANTAGE_MODIFIER:
            return super().format_attack_modifier(modifier)
        return f"made with {'advantage' if modifier > 0 else 'disadvantage'}"

    def list_statistics(self, term: GameTerm) -> list[str]:
        ability_modifier = ((term.attack or 0) + 1) // 2
        hit_points = term.hp or (None if term.hd is None else f"{max(1, term.hd)}d6")
        statistics = [
            "" if term.defence is None else self.format_armor(term.defence),
            f"{int(_CREATURE_HIT_POINT_MULTIPLIER * compute_mean(hit_points))} hit points"
            if hit_points
            else "",
            ""
            if term.attack is None
            else f"{format_signed_integer(_BASE_PROFICIENCY + ability_modifier)} to hit",
            _format_damage(term.damage, ability_modifier) if term.damage else "",
        ]
        if term.will is not None or (term.hd and term.attack is not None):
            save_bonus = (term.hd or 0) // 2 if term.will is None else term.will
            statistics.append(f"saving throws {format_signed_integer(save_bonus)}")
        return statistics

    def format_character(self, archetype: Archetype, level: int) -> str:
        statistics = get_character_statistics(archetype, level)
        modifiers = {ability: (score - 10) // 2 for ability, score in ABILITY_SCORES[archetype].items()}
        proficiency = min(_MAX_PROFICIENCY, _BASE_PROFICIENCY + (level - 1) // 4)
        weapon_modifier = modifiers[_WEAPON_ABILITIES[archetype]]
        modifier_text = ", ".join(
            f"{ability} {format_signed_integer(modifier)}" for ability, modifier in modifiers.items()
        )
        return (
            f"AC {statistics.defence}, {statistics.hit_points} hit points, "
            f"{format_signed_integer(proficiency + weapon_modifier)} to hit, "
            f"{_format_damage(statistics.damage, weapon_modifier)}. {modifier_text}. "
            f"Adds {proficiency} to {_PROFICIENT_SAVES[archetype]} saving throws, "
            f"and to checks of {statistics.skill}"
        )


def _format_damage(amount: str, modifier: int) -> str:
    """Add a positive `modifier` to `amount`, if that is dice without a modifier."""
    has_modifier = modifier > 0 and amount.partition("d")[2].isdecimal()
    return amount + f"+{modifier}" * has_modifier + " damage"
