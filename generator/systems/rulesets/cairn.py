"""Cairn: roll-under saves, Armor and single damage dice, with no attack rolls or numeric modifiers."""

import re

from generator.systems.characters import ABILITY_SCORES, Archetype, get_character_statistics
from generator.systems.game_terms import SYMBOLIC_TOLL, GameTerm, join_optional_words
from generator.systems.rulesets.base import Ruleset, compute_mean

_SAVE_ATTRIBUTES = {"will": "WIL", "reflex": "DEX", "fortitude": "STR"}
# Each damage die, with the highest mean that it replaces.
_DAMAGE_DICE = (("d4", 2.5), ("d6", 3.5), ("d8", 7), ("d10", 10.5), ("d12", 21))
_MEAN_PER_D12 = 14
_BASE_HP, _BASE_SCORE, _MAX_SCORE, _MAX_ARMOR = 3, 10, 18, 3
_MIN_DISADVANTAGE_DC, _MAX_ADVANTAGE_DC = 14, 7
_MIN_DOUBLE_MODIFIER = 4
# "to" before a noun phrase, as opposed to an infinitive.
_PREPOSITION_TO = re.compile(
    r"^ to (?=(?:all|an?|any|anything|both|each|every|everything|her|his|it|its|one|that|the|their|those|your"
    r"|dealings|feats|fine|physical|local|spoken|stealth|other|rolls|saves|checks)\b)"
)


class CairnRuleset(Ruleset):
    name = "Cairn"
    check_rule = (
        "A save is d20 at or under the attribute that it names, or else the one that fits. With advantage or "
        "disadvantage, roll twice and keep the better or worse; if it is double, roll three times. An attack "
        "with either is enhanced or impaired."
    )
    casting_rules = frozendict(
        token="Casting adds no Fatigue. For both the INT and the WIS modifier use (WIL − 10) ÷ 2, rounded down, "
        "and for the INT score use WIL. Occult is 2 for a background in magic. On a casting roll, "
        "advantage is +2 and disadvantage −2.",
        plebeian="Casting fills no inventory slot. A caster has two Action Dice a round. Outside casting, an "
        "Action Die is a move or an action.",
    )
    conversion_rule = "HP lost outside a fight, or for longer than a rest, comes off STR."
    stalker_rule = "5 HP + the spell’s level, 1 Armor, 11 STR + the level, 10 DEX, 10 WIL, attack (d8)."
    armor_name = "Armor"
    attack_roll_name = "a DEX save"

    def format_save(self, save_type: str, dc: int | None = None) -> str:
        return f"{_SAVE_ATTRIBUTES[save_type]} save"

    def format_saves(self, save_type: str) -> str:
        return f"{self.format_save(save_type)}s"

    def format_check(self, dc: int) -> str:
        if dc >= _MIN_DISADVANTAGE_DC:
            return "a save at disadvantage"
        return "a save at advantage" if dc <= _MAX_ADVANTAGE_DC else "a save"

    def format_hit_points(self, amount: str | None, *, is_singular: bool = False) -> str:
        return join_optional_words(amount, "HP")

    def format_hit_dice(self, hit_dice: int | None) -> str:
        return self.format_hit_points(None if hit_dice is None else str(_BASE_HP + hit_dice))

    def format_armor(self, defence: int) -> str:
        return f"{_compute_armor(defence)} Armor"

    def format_modifier(self, modifier: int, rolls_name: str | None = None) -> str:
        name = "advantage" if modifier > 0 else "disadvantage" if modifier else "no advantage"
        prefix = "double " * (abs(modifier) >= _MIN_DOUBLE_MODIFIER)
        return join_optional_words(prefix + name, rolls_name and f"on {rolls_name}")

    def format_armor_modifier(self, modifier: int) -> str:
        return f"{'+' if modifier > 0 else '−'}{min(_MAX_ARMOR, (abs(modifier) + 1) // 2)} Armor"

    def format_attack_modifier(self, modifier: int) -> str:
        return "enhanced" if modifier > 0 else "impaired"

    def convert_dice(self, amount: str) -> str:
        if amount.startswith(SYMBOLIC_TOLL):
            return SYMBOLIC_TOLL
        if "d" not in amount:
            return amount
        mean = compute_mean(amount)
        return next(
            (die for die, max_mean in _DAMAGE_DICE if mean <= max_mean), f"{round(mean / _MEAN_PER_D12)}d12"
        )

    def adapt_following_text(self, term: GameTerm, following_text: str) -> str:
        is_bare_modifier = term.kind == "modifier" and not term.target
        return _PREPOSITION_TO.sub(" on ", following_text) if is_bare_modifier else following_text

    def list_statistics(self, term: GameTerm) -> list[str]:
        hit_points = int(compute_mean(term.hp or f"{term.hd or 0}d6"))
        hit_dice = hit_points // 4 if term.hd is None else term.hd
        statistics = [
            self.format_hit_dice(hit_dice) if term.hp or term.hd is not None else "",
            self.format_armor(term.defence) if term.defence and _compute_armor(term.defence) else "",
        ]
        if term.attack is None and not term.damage:
            return statistics if any(statistics) else [self.format_armor(term.defence or 0)]
        willpower = _BASE_SCORE + (2 + hit_dice) * (term.role == "mage")
        return [
            *statistics,
            _format_attributes(_BASE_SCORE - 1 + hit_points // 3, _BASE_SCORE, willpower),
            f"attack ({self.convert_dice(term.damage)})" if term.damage else "",
        ]

    def format_character(self, archetype: Archetype, level: int) -> str:
        statistics, scores = get_character_statistics(archetype, 1), ABILITY_SCORES[archetype]
        willpower = max(scores["INT"], scores["CHA"])
        return (
            f"{statistics.hit_points // 2 + level // 2} HP, {self.format_armor(statistics.defence)}, "
            f"{_format_attributes(scores['STR'], scores['DEX'], willpower)}, "
            f"weapon ({self.convert_dice(statistics.damage)}). Has advantage on saves involving {statistics.skill}"
        )


def _compute_armor(defence: int) -> int:
    return max(0, min(_MAX_ARMOR, (defence - 10) // 2))


def _format_attributes(strength: int, dexterity: int, willpower: int) -> str:
    return f"{min(_MAX_SCORE, strength)} STR, {dexterity} DEX, {min(_MAX_SCORE, willpower)} WIL"
