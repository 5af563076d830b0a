"""The fading of a caster's Taint."""

from generator.campaign.session import CampaignSession
from generator.model.campaign import Campaign, Caster
from generator.systems.rulesets.prose import render_slots
from generator.systems.token.taint import TAINT_LEVELS
lazy from generator.systems.terms import RulesetId, System


def set_taint(session: CampaignSession, caster: Caster, level: int, fade_roll: int | None = None) -> None:
    """Set the level, and start its fading time of `fade_roll` days, which is rolled if it is None."""
    caster.taint, caster.is_purified, caster.fade_day = level, False, None
    if level:
        fade_days = TAINT_LEVELS[level - 1].fade_days.resolve_total(session.rng, fade_roll, "--fade")
        caster.fade_day = session.campaign.day + fade_days


def describe_taint(campaign: Campaign, caster: Caster) -> str:
    return format_taint(campaign.system, caster.taint, caster.fade_day, campaign.ruleset)


def format_taint(system: System, level: int, fade_day: int | None, ruleset_id: RulesetId | None) -> str:
    if not level:
        return "no Taint"
    fade_text = f", until day {fade_day}" if fade_day else ""
    return f"Taint {level} ({render_slots(system, TAINT_LEVELS[level - 1].effect, ruleset_id)}){fade_text}"
