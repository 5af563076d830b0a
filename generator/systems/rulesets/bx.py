"""B/X: saves by category, roll-under ability checks, and both forms of AC and attack value."""

from generator.systems.characters import ABILITY_SCORES, Archetype, get_character_statistics
from generator.systems.game_terms import GameTerm, format_signed_integer, join_optional_words
from generator.systems.rulesets.base import Ruleset

_SAVE_CATEGORIES = {"will": "Spells", "reflex": "Breath", "fortitude": "Poison"}
_CLASS_NAMES = {"fighter": "fighter", "sneak": "thief", "talker": "cleric", "caster": "magic-user"}
# The levels in each band of a class's attack table, and the attack bonus of each band.
_ATTACK_BAND_SIZES = {"fighter": 3, "sneak": 4, "talker": 4, "caster": 5}
_ATTACK_BONUSES = (0, 2, 5, 7, 9)
# A descending AC and its ascending form have this sum, as do THAC0 and the attack bonus.
_DUAL_VALUE_SUM = 19
_UNMODIFIED_CHECK_DC, _MAX_CHECK_MODIFIER = 10, 4
_BASE_MORALE, _MAX_MORALE = 7, 11


class BasicExpertRuleset(Ruleset):
    name = "B/X"
    check_rule = (
        "An ability check is d20 at or under the fitting ability. A minus is always a penalty: "
        "take it from the ability."
    )
    casting_rules = frozendict(
        token="Any literate character may cast, using no spell slot. For Occult, magic-users and elves add "
        "half their level.",
        plebeian="A caster has two Action Dice a round, and one more at levels 4, 7 and 10. Outside casting, "
        "an Action Die is a move or an attack.",
    )
    conversion_rule = "A target saves against its own class’s number, whatever the spell’s DC."
    stalker_rule = "AC 6 [13], HD 2 + the spell’s level, THAC0 20 − HD, 1d8 damage, saves as a fighter."

    def format_save(self, save_type: str, dc: int | None = None) -> str:
        return f"save versus {_SAVE_CATEGORIES[save_type]}"

    def format_saves(self, save_type: str) -> str:
        return f"saves versus {_SAVE_CATEGORIES[save_type]}"

    def format_check(self, dc: int) -> str:
        modifier = max(-_MAX_CHECK_MODIFIER, min(_MAX_CHECK_MODIFIER, _UNMODIFIED_CHECK_DC - dc))
        return "an ability check" + f" at {format_signed_integer(modifier)}" * bool(modifier)

    def format_hit_points(self, amount: str | None, *, is_singular: bool = False) -> str:
        return f"{amount} hp" if amount else "hit point" if is_singular else "hit points"

    def format_hit_dice(self, hit_dice: int | None) -> str:
        return join_optional_words(hit_dice, "HD")

    def format_armor(self, defence: int) -> str:
        return f"AC {_DUAL_VALUE_SUM - defence} [{defence}]".replace("-", "−")

    def format_armor_modifier(self, modifier: int) -> str:
        return f"a {abs(modifier)}-point AC {'bonus' if modifier > 0 else 'penalty'}"

    def list_statistics(self, term: GameTerm) -> list[str]:
        statistics = [
            "" if term.defence is None else self.format_armor(term.defence),
            "" if term.hd is None else f"HD {term.hd or '½'}",
            self.format_hit_points(term.hp) if term.hp else "",
            "" if term.attack is None else _format_thac0(max(term.attack - 1, 0 if term.hd else -1)),
            f"{term.damage} damage" if term.damage else "",
        ]
        if term.hd is not None:
            class_name = "magic-user" if term.role == "mage" else "fighter"
            statistics.append(f"saves as {class_name} {term.hd}" if term.hd else "saves as a normal human")
        elif term.will is not None:
            statistics.append(self.format_modifier(term.will, self.format_saves("will")))
        if term.hd is not None and term.attack is not None and not term.role:
            statistics.append(f"morale {min(_MAX_MORALE, _BASE_MORALE + term.hd // 2)}")
        return statistics

    def format_character(self, archetype: Archetype, level: int) -> str:
        statistics = get_character_statistics(archetype, level)
        band_index = min((level - 1) // _ATTACK_BAND_SIZES[archetype], len(_ATTACK_BONUSES) - 1)
        scores = ", ".join(f"{ability} {score}" for ability, score in ABILITY_SCORES[archetype].items())
        return (
            f"{self.format_armor(statistics.defence)}, {statistics.hit_points} hp, "
            f"{_format_thac0(_ATTACK_BONUSES[band_index])}, {statistics.damage} damage, "
            f"saves as {_CLASS_NAMES[archetype]} {level}. {scores}. Ability checks of {statistics.skill} at +2"
        )


def _format_thac0(attack_bonus: int) -> str:
    return f"THAC0 {_DUAL_VALUE_SUM - attack_bonus} [{format_signed_integer(attack_bonus)}]"
