"""The one-page rules sheet of each game system, built from the numbers in `generator.systems`."""

from collections.abc import Callable

from generator.systems.game_terms import format_signed_integer
from generator.systems.plebeian import system as plebeian_system
from generator.systems.plebeian import toll
from generator.systems.registry import get_system
from generator.systems.rulesets.prose import render_slots
from generator.systems.terms import LEVELS, RulesetId, System
from generator.systems.token import odds as token_odds
from generator.systems.token import system as token_system
from generator.systems.token import taint
from generator.text.english import capitalize_first
from generator.views.document import (
    Block,
    Document,
    Paragraph,
    Section,
    Table,
    Tracker,
    build_labelled_paragraphs,
)
lazy from generator.systems.rulesets.base import compute_mean
lazy from generator.systems.rulesets.registry import get_ruleset

_HOUSE_RULING_NOTICE = "† marks a house ruling: ours, not the game’s, and not playtested."
_TRACKER_ROW_COUNT = 4
_TOLL_TRACKER_BOX_COUNT = 25


def build_rules_document(system: System | None = None, ruleset_id: RulesetId | None = None) -> Document:
    """Return the sheet of `system`, or of every system if it is None."""
    system_ids = [system] if system else list(_SECTION_BUILDERS)
    return Document(
        "Rules reference", tuple(build_rules_section(system_id, ruleset_id) for system_id in system_ids)
    )


def build_rules_section(system: System, ruleset_id: RulesetId | None = None) -> Section:
    section = _SECTION_BUILDERS[system](ruleset_id)
    blocks = (
        block._replace(text=render_slots(system, block.text, ruleset_id))
        if isinstance(block, Paragraph)
        else block
        for block in section.blocks
    )
    return section._replace(blocks=tuple(blocks))


def get_check_rule(system: System, ruleset_id: RulesetId | None) -> str:
    return get_ruleset(ruleset_id).check_rule if ruleset_id else get_system(system).check_rule


def list_ruleset_rulings(system: System, ruleset_id: RulesetId | None) -> list[tuple[str, str]]:
    """Return the label and text of the rulings for play in the ruleset, if there is one."""
    if ruleset_id is None:
        return []
    ruleset = get_ruleset(ruleset_id)
    rules = (ruleset.casting_rules[system], ruleset.check_rule, ruleset.conversion_rule)
    return [(f"In {ruleset.name} †", " ".join(rules))]


def _describe_token_stalker(ruleset_id: RulesetId | None) -> str:
    if ruleset_id:
        return get_ruleset(ruleset_id).stalker_rule
    return (
        f"HD {token_system.STALKER_BASE_HIT_DICE} + the spell’s level (d{token_system.HIT_DIE_SIDES}s), "
        f"Defence {token_system.STALKER_DEFENCE}, attack +HD, {token_system.STALKER_DAMAGE} damage."
    )


def _describe_plebeian_stalker(ruleset_id: RulesetId | None) -> str:
    action_dice, hits = plebeian_system.STALKER_ACTION_DICE, plebeian_system.STALKER_HITS
    if ruleset_id:
        stats = get_system("plebeian").format_stalker_stats(round(compute_mean(str(hits))), 0)
        return f"With no Toll given: {stats}"
    return f"A stalker rolls {action_dice} Action Dice. With no Toll given, it has {hits} Hits."


def _build_level_table() -> Table:
    rows = (
        ("DC", *(str(token_odds.get_dc(level)) for level in LEVELS)),
        ("Threshold", *map(str, token_odds.THRESHOLDS)),
        (
            "Ritual, minutes",
            *(str(token_odds.get_ritual_minutes(level)) + "†" * (level == 0) for level in LEVELS),
        ),
        ("Memorising, minutes", *(str(token_odds.get_memorising_minutes(level)) for level in LEVELS)),
    )
    return Table(("Level", *map(str, LEVELS)), rows, (30, *[10] * len(LEVELS)))


def _build_critical_table(ruleset_id: RulesetId | None) -> Table:
    row_cells = zip(taint.NATURAL_20, taint.NATURAL_1, taint.TAINT_LEVELS, strict=True)
    rows = tuple(
        (
            str(number),
            natural_20,
            render_slots("token", natural_1, ruleset_id),
            capitalize_first(render_slots("token", taint_level.effect, ruleset_id)),
            f"{taint_level.fade_days} days",
        )
        for number, (natural_20, natural_1, taint_level) in enumerate(row_cells, 1)
    )
    return Table(("d6, Taint", "Natural 20", "Natural 1", "Taint", "Fades in"), rows, (10, 24, 28, 28, 10))


def _format_threshold_modifiers() -> str:
    region_items = [
        f"{'remote place or nexus' if region == 'nexus' else region} {format_signed_integer(modifier)}"
        + f" (levels 0–{max_level})" * (max_level < LEVELS[-1])
        for region, (modifier, max_level) in token_odds.REGION_MODIFIERS.items()
        if modifier
    ]
    activity_items = [
        f"{activity} patron {format_signed_integer(modifier)}"
        for activity, modifier in token_odds.ACTIVITY_MODIFIERS.items()
        if modifier
    ]
    competing_item = f"competing casts {format_signed_integer(token_odds.COMPETING_MODIFIER)} (common spells)"
    return "; ".join([*region_items, *activity_items, competing_item]).capitalize()


def _build_token_section(ruleset_id: RulesetId | None) -> Section:
    blocks: tuple[Block, ...] = (
        _build_level_table(),
        *build_labelled_paragraphs(
            (
                "1. Cast",
                f"Roll d20 + INT modifier + Occult, at or over the DC. A ritual adds {token_odds.RITUAL_BONUS}. "
                "A miss locks the spell for the day. Memory holds INT score ÷ 2 spells, rounded down. Casting "
                "from a grimoire or scroll needs no memorising. † Bonuses add, success does not use a spell "
                "up, preparations take no casting time, and no ritual is shorter than the casting time.",
            ),
            (
                "2. Connect",
                "For a congested spell, roll d100 strictly under the threshold. Otherwise it fizzles and "
                "is locked for the day, a natural is cancelled, and nothing is consumed. † A threshold of 1 "
                f"or less {token_odds.NEVER_CONNECTS}. Check after a miss too. A fizzle brings no drawback and "
                "no Taint; a connected miss consumes the components.",
            ),
            (
                "Modifiers",
                f"{_format_threshold_modifiers()}. † They add, one region applies, and competing casts can "
                "apply at any level.",
            ),
            (
                "3. Naturals",
                "Roll d6 below, then make a {taint_save} or gain 1 Taint. † It is d20 + WIS modifier "
                f"against the spell’s DC{'' if ruleset_id else ', as is any target’s save'}. "
                "Once connected, a 20 always succeeds and a 1 "
                "always misses. Natural-20 result 6 skips that roll, but not Taint that a spell always gives. "
                "Natural-1 result 3 adds to a failure.",
            ),
        ),
        _build_critical_table(ruleset_id),
        *build_labelled_paragraphs(
            (
                "Taint",
                "Ritual purification can halve the fading time, and gifts such as Restore can clear Taint. "
                f"† It stops at {taint.MAX_TAINT} and fades a level at a time. Its effects accumulate, but "
                "{modifier -4} replaces {modifier -2}.",
            ),
            (
                "Statuses †",
                "Every entry in a grimoire, and every scroll, has one in secret. Congested: check every time. "
                "Discontinued: never connects. Obscure: no check. Fleeting: no check inside its window, "
                "discontinued outside it. Dangerous: no check, and a hidden price. Ending the cause of a "
                "congestion makes the spell obscure until somebody publishes it again; a partial remedy adds "
                f"{token_odds.PARTIAL_REMEDY_MODIFIER} to the threshold.",
            ),
            (
                "Aids †",
                "A mage has one familiar at most, of {hd 1}. Its spell takes no memory and skips the check while "
                "it is paid. For one theme, a wand gives +1 to casting, a staff holds 1 Taint, and an orb adds "
                f"{token_odds.ORB_MODIFIER} to the threshold; a greater focus gives double.",
            ),
            (
                "Stalkers †",
                "Crowding a rival’s private spell brings one, in d30 − 1 days: "
                f"{_describe_token_stalker(ruleset_id)} "
                f"Attacks on it are {{attack {token_system.UNSEEN_STALKER_MODIFIER:+}}} while it is unseen.",
            ),
            *list_ruleset_rulings("token", ruleset_id),
        ),
        *[Tracker("Caster and Taint", taint.MAX_TAINT)] * _TRACKER_ROW_COUNT,
        Tracker("Locked today"),
        Tracker("Taint fades on"),
    )
    subtitle = f"From Be Not Afraid. {_HOUSE_RULING_NOTICE}"
    return Section("Token Magic", blocks, subtitle, "rules-token", new_page=True)


def _build_complication_table(ruleset_id: RulesetId | None) -> Table:
    rows = tuple(
        (
            str(die_result),
            complication.capitalize(),
            render_slots("plebeian", toll.describe_complication(complication), ruleset_id),
        )
        for die_result, complication in enumerate(toll.COMPLICATIONS, 1)
    )
    return Table(("d6", "Complication", "Effect"), rows, (6, 18, 76))


def _build_plebeian_section(ruleset_id: RulesetId | None) -> Section:
    blocks: tuple[Block, ...] = (
        *build_labelled_paragraphs(
            (
                "Spells",
                "A mage learns about one spell a level. Each is broad: its listed uses are examples, not "
                f"limits. † {get_system('plebeian').grimoire_rule}",
            ),
            (
                "Cost",
                "Spend that many Action Dice, over consecutive rounds if need be. An interruption loses "
                f"all progress, † and adds no Toll. Action Dice are d{toll.ACTION_DIE_SIDES}s unless stated.",
            ),
            (
                "Toll",
                "Add the dice to your Toll. You may choose smaller dice. With about ten minutes to spare, "
                "take 1: 1 Toll per Cost. A week’s safe rest clears all Toll. Keep a spell’s Toll, and the "
                "spell keeps going; † that Toll survives rest, and counts toward T.",
            ),
            (
                "Complications",
                f"Every {toll.TOLL_PER_COMPLICATION} Toll brings one, and the spell still works. T is your "
                f"total Toll. † Roll once for each multiple of {toll.TOLL_PER_COMPLICATION} reached or passed, "
                "with the final total, even when taking 1. Repeated durations take the longer; debts, blasts "
                f"and stalkers add up. Nearby is {toll.NEARBY_FEET} ft, and zero days is tonight.",
            ),
        ),
        _build_complication_table(ruleset_id),
        *build_labelled_paragraphs(
            (
                "Scrolls",
                "Each has a fixed Cost and a tolerance. Anyone who knows a spell can use one, even for a spell "
                "not mastered, and puts the Toll on themself or on the scroll, † never both. At its tolerance "
                "a scroll is destroyed; past it the spell also fails, † and the mage takes none. Toll on a "
                "scroll never clears, so its effects never end.",
            ),
            (
                "Foci",
                "Each serves one kind of magic. A wand gives extra dice, † which pay Cost and add Toll. An "
                "orb lowers Toll, down to a minimum, † once a casting and before a staff. A staff stores "
                "Toll and clears it over time; † its overflow goes to the mage.",
            ),
            (
                "Familiars",
                "A mage has one at most. It grants one spell as if mastered, for regular payment or service. "
                "† It has {hits 1}.",
            ),
            ("Stalkers †", _describe_plebeian_stalker(ruleset_id)),
            *list_ruleset_rulings("plebeian", ruleset_id),
        ),
        Paragraph("A heavy box brings a complication.", "Trackers"),
        *[Tracker("Mage and Toll", _TOLL_TRACKER_BOX_COUNT, toll.TOLL_PER_COMPLICATION)] * _TRACKER_ROW_COUNT,
        Tracker("Spells kept going"),
        Tracker("Debts and stalkers due"),
    )
    subtitle = f"From Plebeian. {_HOUSE_RULING_NOTICE}"
    return Section("Cost and Toll", blocks, subtitle, "rules-plebeian", new_page=True)


_SECTION_BUILDERS: dict[System, Callable[[RulesetId | None], Section]] = {
    "token": _build_token_section,
    "plebeian": _build_plebeian_section,
}
