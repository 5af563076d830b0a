"""The campaign action that casts a spell and records its consequences."""

from copy import replace
from typing import Annotated, Any

from generator.campaign import casting, records, threats
from generator.campaign.lookup import find_caster, find_spell
from generator.campaign.parameters import CasterName, SpellName
from generator.campaign.session import CampaignSession
from generator.errors import GrimoireError
from generator.model.campaign import MAX_TOLL, Caster, ScrollState, Source, SpellEntry, StatusChange
from generator.model.cast_options import CastOptions, PlebeianParameter
from generator.model.parameter import Parameter
from generator.services.arguments import check_range
from generator.services.campaign_sources import SourceReference, acquire_source, register_sources
from generator.services.declared_arguments import parse_arguments
from generator.systems.calendar import format_clock
lazy from generator.generation.entities.rival import RivalRequest, generate_rival
lazy from generator.generation.entities.stalker import StalkerRequest, generate_stalker
lazy from generator.generation.spans import list_terms, remove_markup
lazy from generator.model.entities import Stalker
lazy from generator.model.spell import PlebeianSpell, TokenSpell
lazy from generator.services.campaign_world import create_campaign_context
lazy from generator.services.casting import (
    CastingResult,
    cast_plebeian_spell,
    cast_token_spell,
    list_callings,
)

# The fields of `CastOptions` that a campaign supplies, and the subcommand that changes each.
TRACKED_OPTIONS = {"taint": "set", "toll": "set", "staff": "add-focus", "familiar": "give"}
_RESULT_TEXTS = {"works": "it works", "miss": "a miss", "fizzle": "it fizzles", "fails": "it fails"}


def cast_campaign_spell(
    session: CampaignSession,
    caster: CasterName,
    spell: SpellName,
    *,
    book: Annotated[
        SourceReference | None,
        Parameter("The book's title or directory. By default, a page is of the latest book.", metavar="BOOK"),
    ] = None,
    sustain: Annotated[bool, PlebeianParameter("Keep the spell going, by keeping its Toll.")] = False,
    on_scroll: Annotated[bool, PlebeianParameter("Put the Toll on the spell's scroll.")] = False,
    no_focus: Annotated[bool, Parameter("Use none of the caster's foci.")] = False,
    seed: Annotated[str | int | None, Parameter("Any text. It decides the dice that are not given.")] = None,
    **options: Any,
) -> str:
    """Cast a spell, and record its Taint, Toll, locks and debts."""
    campaign = session.campaign
    mage = find_caster(campaign, caster)
    options = parse_arguments(CastOptions, options, campaign.system, "spell")
    for name, subcommand in TRACKED_OPTIONS.items():
        if name in options:
            raise GrimoireError(
                f"--{name} is kept by the campaign. Change it with `grimoire campaign {subcommand}`."
            )
    source, entry = find_spell(campaign, spell, register_sources(session, book)[0] if book else None)
    casting.check_castable(campaign, mage, entry)
    acquire_source(session, source)
    record = session.records.load_record(source.digest)
    spell_record = records.map_spells(record).get(entry.spell_id)
    if not spell_record:
        raise GrimoireError(
            f"the campaign's copy of '{source.title}' has no spell with the key '{entry.key}'"
        )
    foci = {} if no_focus else casting.select_foci(mage, spell_record)
    seed = f"{campaign.seed}/{campaign.revision}" if seed is None else str(seed)
    if spell_record.system == "token":
        cast_options = CastOptions(**casting.build_token_options(mage, entry.key, foci, options))
        result = _cast_token(session, mage, source, entry, spell_record, seed, cast_options)
    else:
        options = _apply_scroll(session, entry, options, on_scroll=on_scroll)
        if sustain and "scroll" in options:
            raise GrimoireError("--sustain does not apply to Toll on a scroll, whose spell never ends.")
        if sustain:  # A staff would clear the Toll that sustains the spell.
            foci.pop("staff", None)
        cast_options = CastOptions(**casting.build_plebeian_options(mage, foci, options))
        result = _cast_plebeian(session, mage, source, entry, spell_record, seed, cast_options, sustain)
    session.casting = {"caster": mage.name, **result.serialize_fields()}
    return f"{mage.name} casts {entry.name}: {_RESULT_TEXTS[result.outcome['result']]}."


def _cast_token(
    session: CampaignSession,
    caster: Caster,
    source: Source,
    entry: SpellEntry,
    spell: TokenSpell,
    seed: str,
    options: CastOptions,
) -> CastingResult:
    campaign, book = session.campaign, records.find_book(session.records.load_record(source.digest))
    change = campaign.status_changes.get(entry.key) or StatusChange(status=spell.secret.status)
    competing = spell.secret.competing or change.is_published
    spell = replace(spell, secret=replace(spell.secret, status=change.status, competing=competing))
    patron = book.get_patron(spell) if book else None
    patron = patron if entry.page or (patron and patron.name == spell.patron) else None
    region = campaign.region or (book.options.region if book else "urban")
    result = cast_token_spell(
        spell, patron, seed, options, region, change.threshold_modifier, ruleset_id=campaign.ruleset
    )
    casting.record_token_outcome(session, caster, entry.key, spell, result.outcome)
    return result


def _apply_scroll(
    session: CampaignSession, entry: SpellEntry, options: dict[str, Any], *, on_scroll: bool
) -> dict[str, Any]:
    """Return `options` with the Cost, tolerance and Toll of the scroll of `entry`, where they apply.

    The option `scroll` starts a scroll of that tolerance, unless the spell has an intact one.
    """
    scrolls = session.campaign.scrolls
    scroll = scrolls.get(entry.key)
    if "scroll" in options and (not scroll or (scroll.is_destroyed and not scroll.cost)):
        tolerance = check_range("--scroll", options["scroll"], 1, MAX_TOLL)
        scroll_toll = check_range("--scroll-toll", options.get("scroll_toll", 0), 0, tolerance - 1)
        scroll = scrolls[entry.key] = ScrollState(tolerance=tolerance, toll=scroll_toll)
    on_scroll = on_scroll or "scroll" in options
    if not scroll:
        if on_scroll:
            raise GrimoireError(
                f"--on-scroll requires a scroll of {entry.name}. To start one, give its tolerance in --scroll."
            )
        return options
    if scroll.is_destroyed and (on_scroll or scroll.cost):
        raise GrimoireError(f"cannot use the scroll of {entry.name}: it is destroyed.")
    scroll_options = {"cost": scroll.cost} if scroll.cost else {}
    if on_scroll:
        scroll_options |= {"scroll": scroll.tolerance, "scroll_toll": scroll.toll}
    for name, scroll_value in scroll_options.items():
        if options.get(name, scroll_value) != scroll_value:
            raise GrimoireError(
                f"--{name.replace('_', '-')} must be {scroll_value} for the scroll of {entry.name}, not {options[name]}"
            )
    return options | scroll_options


def _cast_plebeian(
    session: CampaignSession,
    caster: Caster,
    source: Source,
    entry: SpellEntry,
    spell: PlebeianSpell,
    seed: str,
    options: CastOptions,
    is_sustained: bool,
) -> CastingResult:
    campaign, scroll = session.campaign, session.campaign.scrolls.get(entry.key)
    try:
        result = cast_plebeian_spell(
            spell, seed, options, campaign.next_full_moon_day - campaign.day, ruleset_id=campaign.ruleset
        )
    except GrimoireError as error:
        if end_clock := caster.conditions.get("fatigue"):
            raise GrimoireError(
                f"{error} ({caster.name} has Fatigue until {format_clock(end_clock)})"
            ) from None
        raise
    is_mastered = entry.key in caster.known_spells or casting.is_granted_by_familiar(caster, entry.key)
    if entry.page and not (is_mastered or options.take_one or options.scroll):
        session.report_event(
            f"{caster.name} has not mastered it. By house ruling, the open book allows only taking 1."
        )
    if scroll and options.scroll:
        scroll.toll = result.outcome["scroll_toll"]
        state = "is destroyed" if scroll.is_destroyed else f"holds {scroll.toll} of {scroll.tolerance}"
        session.report_event(f"The scroll {state}.")
    casting.record_plebeian_outcome(session, caster, entry.name, result.outcome, is_sustained=is_sustained)
    for index, arrival_days in list_callings(result):
        source_terms = list_terms(session.records.load_record(source.digest))
        stalker = generate_called_stalker(
            session, spell, f"{seed}/{index}", caster.toll, arrival_days, source_terms
        )
        threats.start_hunt(session, caster, stalker, arrival_days)
        result.called.append(stalker)
    return result


def generate_called_stalker(
    session: CampaignSession,
    spell: PlebeianSpell,
    seed: str,
    total_toll: int,
    arrival_days: int,
    source_terms: list[str],
) -> Stalker:
    """Return the stalker of one Calling. Its sender is the campaign's recurring rival, if there is one.

    `source_terms` are the term index entries of the record that has `spell`.
    """
    context = create_campaign_context(session.campaign, session.records, seed)
    sender = context.carry_over.rival or generate_rival(context, None, RivalRequest(shared=spell))
    stalker = generate_stalker(context, None, sender, StalkerRequest(total_toll, arrival_days))
    return remove_markup(stalker, source_terms)
