"""The statistics of a one-shot's ready characters. House rulings for both systems."""

from typing import Literal, NamedTuple

Archetype = Literal["fighter", "sneak", "talker", "caster"]


class CharacterStatistics(NamedTuple):
    """`hits` and `action_dice_count` apply to Plebeian. `skill` names the checks that get `skill_bonus`."""

    skill: str
    hit_points: int
    defence: int
    attack: int
    damage: str
    casting_bonus: int
    hits: int
    action_dice_count: int = 2
    skill_bonus: int = 4
    save_bonus: int = 1


# The values at level 1.
CHARACTERS: dict[Archetype, CharacterStatistics] = {
    "fighter": CharacterStatistics("force, climbing and endurance", 10, 13, 3, "1d8", 0, 5),
    "sneak": CharacterStatistics("stealth, locks and searching", 8, 13, 2, "1d6", 1, 4),
    "talker": CharacterStatistics("persuasion, lies and first aid", 8, 11, 1, "1d6", 1, 4),
    "caster": CharacterStatistics("lore, languages and deduction", 6, 11, 0, "1d4", 4, 3),
}
# The scores of a ruleset that has abilities.
ABILITY_SCORES = {
    archetype: dict(zip(("STR", "DEX", "CON", "INT", "WIS", "CHA"), scores, strict=True))
    for archetype, scores in (
        ("fighter", (16, 11, 14, 9, 10, 10)),
        ("sneak", (9, 16, 11, 12, 12, 10)),
        ("talker", (10, 12, 11, 12, 12, 16)),
        ("caster", (8, 11, 10, 16, 13, 11)),
    )
}


def get_character_statistics(archetype: Archetype, level: int) -> CharacterStatistics:
    """Each level after the first adds half the HP. Every second adds 1 to Hits and bonuses, every third a die."""
    base, added_level_count = CHARACTERS[archetype], level - 1
    increment = added_level_count // 2
    return base._replace(
        hit_points=base.hit_points + base.hit_points // 2 * added_level_count,
        attack=base.attack + increment,
        casting_bonus=base.casting_bonus + increment * (archetype == "caster"),
        hits=base.hits + increment,
        action_dice_count=base.action_dice_count + added_level_count // 3,
        skill_bonus=base.skill_bonus + increment,
        save_bonus=base.save_bonus + increment,
    )
