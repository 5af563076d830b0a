"""Builds a spell from its parts. Each part constrains the parts after it."""

from copy import replace
from typing import NamedTuple
lazy from collections.abc import Callable, Collection

from generator.content.schema.entry import CURRENT_YEAR
from generator.generation.ownership_history import OwnershipHistory, generate_annotators, select_locations
from generator.generation.patron import generate_patron, select_known_patron, select_origin
from generator.generation.people import generate_character, mention_person
from generator.generation.spell import effect, imports, marginalia, status, wording
from generator.generation.spell.draft import Draft, SpellPlan
from generator.model.spell import PlebeianSpell, TokenSpell
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.patron import PatronContext
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import System

STANDALONE_ID = "loose"
# The share of a campaign's standalone spells whose patron is a known one.
_KNOWN_PATRON_SHARE = 0.5
_STANDALONE_YEARS = {"modern": (1925, CURRENT_YEAR - 12), "fantasy": (210, 780)}


class Part(NamedTuple):
    """`fields` are what `write` sets. `dependencies` are the parts whose change makes this one stale."""

    write: Callable[[Draft], None]
    fields: tuple[str, ...]
    dependencies: tuple[str, ...] = ()


_EFFECT_FIELDS = ("effect", "limit", "theme_id", "effect_id", "subject", "subjects", "plate")
_STAT_FIELDS = (
    "guise", "summary", "level", "dc", "time", "range", "area", "duration", "save", "sure_taint", "failure_penalty",
)  # fmt: skip
_STATUS_FIELDS = tuple(
    f"secret.{key}"
    for key in (
        "status",
        "summary",
        "cause",
        "cause_id",
        "lead",
        "remedy",
        "hint",
        "crosstalk",
        "since",
        "competing",
        "history",
        "subplot",
    )
)
PARTS: dict[System, dict[str, Part]] = {
    "token": {
        "effect": Part(effect.write_token_effect, (*_EFFECT_FIELDS, *_STAT_FIELDS)),
        "status": Part(status.write_status, _STATUS_FIELDS, ("effect",)),
        "rite": Part(wording.write_rite, ("rite", "components"), ("effect",)),
        "drawback": Part(wording.write_drawback, ("drawback",), ("effect",)),
        "name": Part(wording.write_token_name, ("name",), ("effect",)),
        "incantation": Part(wording.write_incantation, ("incantation",)),
        "taint": Part(wording.write_taint, ("taint", "taint_level")),
        "marginalia": Part(
            marginalia.write_token_marginalia, ("marginalia", "correction"), ("status", "effect", "rite")
        ),
    },
    "plebeian": {
        "effect": Part(effect.write_plebeian_effect, (*_EFFECT_FIELDS, "costs", "rulings", "ruling")),
        "rite": Part(wording.write_rite, ("rite", "components")),
        "name": Part(wording.write_plebeian_name, ("name",), ("effect",)),
        "incantation": Part(wording.write_incantation, ("incantation",)),
        "marginalia": Part(
            marginalia.write_plebeian_marginalia,
            ("marginalia", "correction", "secret.discovery"),
            ("effect", "rite"),
        ),
    },
}
# The parts of a spell that has no page, and placeholders for the required fields of the other parts.
_SUMMARY_PARTS = frozenset({"effect", "name", "drawback"})
_EMPTY_PAGE_FIELDS = frozendict(components=(), rite="", incantation="", marginalia=())
_EMPTY_TAINT_FIELDS = frozendict(taint="", taint_level=1)
_EMPTY_STATUS_FIELDS = frozendict(cause="", lead="", hint="", since=None, competing=False)
_SCHEMAS: dict[System, type[TokenSpell | PlebeianSpell]] = {"token": TokenSpell, "plebeian": PlebeianSpell}


def generate_spell(
    context: GenerationContext,
    spell_id: str,
    patron: PatronContext,
    history: OwnershipHistory,
    plan: SpellPlan,
) -> Spell:
    patron_record = patron.record
    fields = {
        "id": spell_id,
        "origin": patron_record.origin,
        "origin_name": patron_record.origin_name,
        "seal": patron_record.seal,
        "patron_id": patron_record.id,
        "patron": patron.mention_form(),
        "epithet": patron.mention_form("epithet"),
    }
    draft = Draft(context, patron, history, plan, fields)
    draft.secret = {"agenda": patron.mention_form("agenda"), "trace": patron.mention_form("trace")}
    if context.system.has_availability:
        line_signs = {meaning: sign.forms[0] for meaning, sign in patron_record.secret.line_signs.items()}
        draft.secret |= {
            "activity": patron_record.secret.activity,
            "signs": patron_record.secret.signs,
            "line_signs": line_signs,
        }
    part_names = set(PARTS[context.options.system])
    if not plan.has_page:
        part_names &= _SUMMARY_PARTS
        draft.fields |= _EMPTY_PAGE_FIELDS
        draft.secret["clues"] = {}
        if context.system.has_availability:
            draft.fields |= _EMPTY_TAINT_FIELDS
            draft.secret |= {**_EMPTY_STATUS_FIELDS, "status": plan.status}
    if plan.imported:
        draft.fields |= imports.build_fields(context, plan.imported)
        part_names -= set(imports.IMPORTED_PARTS)
        # The level is fixed, so it cannot be lowered until a congestion is observable.
        connect_percent = draft.get_connect_percent(draft.fields.get("level", 0))
        if plan.status == "congested" and connect_percent > status.MAX_CONGESTED_PERCENT:
            draft.plan = replace(plan, status="discontinued")
    return write_parts(draft, part_names)


def write_parts(draft: Draft, part_names: Collection[str]) -> Spell:
    system_id = draft.context.options.system
    for name, part in PARTS[system_id].items():
        if name in part_names:
            part.write(draft)
    return _SCHEMAS[system_id].model_validate(draft.fields | {"secret": draft.secret})


def generate_standalone_spell(context: GenerationContext, plan: SpellPlan) -> Spell:
    """Generate a spell that belongs to no book, with a patron and annotators of its own."""
    context = replace(context, shared_rng=context.create_rng(STANDALONE_ID))
    generator = context.create_generator(STANDALONE_ID)
    earliest_year, latest_year = _STANDALONE_YEARS[context.options.effective_setting]
    year = max(
        generator.rng.randint(earliest_year, latest_year), generator.rng.randint(earliest_year, latest_year)
    )
    for content_entry in (
        content_entry
        for candidate in plan.candidates[:1]
        for content_entry in (candidate.theme, candidate.effect)
        if context.is_modern
    ):
        year = min(max(year, content_entry.since or year), content_entry.until or CURRENT_YEAR - 2)
    generator.set_year(year)
    annotators = generate_annotators(context, year, None, f"{STANDALONE_ID}-") if plan.has_page else ()
    theme = plan.candidates[0].theme if plan.candidates else None
    barred_ids = theme.never if theme else ()
    is_patron_known = bool(context.carry_over.patrons) and generator.rng.random() < _KNOWN_PATRON_SHARE
    known_patron = select_known_patron(generator, barred_ids) if is_patron_known else None
    if known_patron:
        origin = context.library.get_origin(known_patron.origin)
    else:
        origin = select_origin(generator, theme.origins if theme else (), barred_ids)
    has_default_signs = not plan.has_page or not all(annotator.voice.tally for annotator in annotators)
    patron = generate_patron(
        generator,
        f"{STANDALONE_ID}-patron",
        origin,
        has_default_signs=has_default_signs,
        has_gifts=False,
        known_patron=known_patron,
    )
    if not plan.has_page:
        return generate_spell(context, STANDALONE_ID, patron, OwnershipHistory(year, (), {}), plan)
    nexus, _, retreat_location = select_locations(context, year)
    compiler = mention_person(generate_character(generator, f"{STANDALONE_ID}-compiler"))
    context = replace(context, slots={**context.slots, "compiler": compiler})
    history = OwnershipHistory(year, annotators, {"nexus": nexus, "rural": retreat_location})
    return generate_spell(context, STANDALONE_ID, patron, history, plan)
