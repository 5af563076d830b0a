"""Selects what an encounter is about, its situation and its site kind."""

from typing import NamedTuple, get_args
lazy from collections.abc import Iterator

from generator.content.schema.site import SiteKind
from generator.content.schema.situation import KINDS_BY_STATUS, Situation
from generator.content.situations import suits_site_kind
from generator.errors import GrimoireError, format_suggestion
from generator.generation.spell.candidates import list_named_candidates
from generator.generation.spell.summary import get_status
from generator.model.encounter import SubjectConstraints
from generator.model.spell import TokenSpell
from generator.systems.party import DEFAULT_PARTY_SIZE
from generator.systems.terms import SituationKind
lazy from generator.generation.context import GenerationContext
lazy from generator.model.book import Book
lazy from generator.model.entities import Familiar, Rival, Stalker
lazy from generator.model.spell import Spell


class EncounterRequest(NamedTuple):
    """Values that an encounter must have. `spell_number` is a page of the source book."""

    kind: SituationKind | None = None
    site_id: str | None = None
    situation_id: str | None = None
    party_size: int = DEFAULT_PARTY_SIZE
    spell_number: int | None = None
    stalker: Stalker | None = None
    quarry: str = ""


class Target(NamedTuple):
    """An existing entity or spell that the situation must suit."""

    entity: Rival | Stalker | Familiar | Spell
    constraints: SubjectConstraints
    quarry: str = ""

    @property
    def key(self) -> str:
        return f"encounter/{self.constraints.kind}/{self.constraints.spell_id}"


def check_request(context: GenerationContext, request: EncounterRequest) -> None:
    if request.kind in KINDS_BY_STATUS.values() and not context.system.has_availability:
        allowed_kinds = (kind for kind in get_args(SituationKind) if kind not in KINDS_BY_STATUS.values())
        raise GrimoireError(
            f"--kind {request.kind} does not apply to --system {context.system.id}, whose spells always work. "
            f"Allowed values: {', '.join(allowed_kinds)}."
        )
    if request.situation_id not in (None, *(situation_ids := context.library.get_index("situations"))):
        suggestion = format_suggestion(request.situation_id or "", situation_ids)
        raise GrimoireError(
            f"unknown --situation '{request.situation_id}'. {suggestion} See 'grimoire list situations'."
        )
    if (site_id := request.site_id) is None:
        return
    if site_id not in (site_ids := context.library.get_index("sites")):
        suggestion = format_suggestion(site_id, site_ids)
        raise GrimoireError(f"unknown --site '{site_id}'. {suggestion} See 'grimoire list sites'.")
    setting = context.options.effective_setting
    if not context.library.get_entry("sites", site_id, SiteKind).matches_setting(setting):
        raise GrimoireError(
            f"--site {site_id} does not exist in setting {setting}. See 'grimoire list sites'."
        )


def select_target(context: GenerationContext, book: Book | None, request: EncounterRequest) -> Target | None:
    """Return None if a new subject is to be generated, as it is once a batch has used all those of `book`."""
    if request.stalker:
        return Target(
            request.stalker,
            SubjectConstraints(kind="stalker", content_id=request.stalker.idea_id),
            request.quarry,
        )
    if request.spell_number is not None:
        return _get_spell_target(book, request.spell_number, request.kind)
    if not book:
        return None
    targets = [target for target in _iter_targets(book) if request.kind in (None, target.constraints.kind)]
    for status, kind in KINDS_BY_STATUS.items():
        if kind == request.kind and not targets:
            raise GrimoireError(f"--kind {kind} needs a {status} spell, and the --from book has none.")
    if request.situation_id:
        situation = context.library.get_entry("situations", request.situation_id, Situation)
        targets = [target for target in targets if _meets_constraints(situation, target.constraints)]
    unused_targets = [target for target in targets if target.key not in context.usage.entries]
    if not (candidates := unused_targets or (targets if request.kind or request.situation_id else [])):
        return None
    target = context.create_generator("target").rng.choice(candidates)
    context.usage.entries.add(target.key)
    return target


def _iter_targets(book: Book) -> Iterator[Target]:
    for spell in book.spells:
        if kind := KINDS_BY_STATUS.get(get_status(spell)):
            yield _build_spell_target(spell, kind)
    if book.rival:
        yield Target(book.rival, SubjectConstraints(kind="rival", content_id=book.rival.concept_id))
    if book.stalker:
        yield Target(book.stalker, SubjectConstraints(kind="stalker", content_id=book.stalker.idea_id))
    if book.familiar:
        yield Target(book.familiar, SubjectConstraints(kind="familiar", content_id=book.familiar.concept_id))


def _build_spell_target(spell: Spell, kind: SituationKind) -> Target:
    cause_id = spell.secret.cause_id if isinstance(spell, TokenSpell) else None
    return Target(
        spell,
        SubjectConstraints(kind=kind, content_id=cause_id, effect_id=spell.effect_id, spell_id=spell.id),
    )


def _get_spell_target(book: Book | None, spell_number: int, kind: SituationKind | None) -> Target:
    """A spell that works has no cause to end, so its encounter is with a caster whom it has ruined."""
    if not book:
        raise GrimoireError(f"--spell {spell_number} requires --from BOOK.")
    if spell_number > len(book.spells):
        raise GrimoireError(f"--spell must be from 1 to {len(book.spells)}, not {spell_number}")
    spell = book.spells[spell_number - 1]
    spell_kind = KINDS_BY_STATUS.get(get_status(spell), "taint")
    if kind not in (None, spell_kind):
        raise GrimoireError(
            f"--kind {kind} conflicts with --spell {spell_number}, whose kind is {spell_kind}."
        )
    return _build_spell_target(spell, spell_kind)


def select_situation(
    context: GenerationContext,
    request: EncounterRequest,
    constraints: SubjectConstraints | None,
    *,
    has_book: bool,
    excluded_id: str | None = None,
) -> Situation:
    """With `has_book`, a situation about a spell that fails is eligible only for one of that book's spells."""
    library, subjects = context.library, set(context.subjects if context.options.subjects else ())
    site_kind = library.get_entry("sites", request.site_id, SiteKind) if request.site_id else None

    def is_eligible(situation: Situation) -> bool:
        if (
            situation.id == excluded_id
            or request.situation_id not in (None, situation.id)
            or request.kind not in (None, situation.kind)
            or (site_kind and not suits_site_kind(situation, site_kind))
        ):
            return False
        if constraints:
            return _meets_constraints(situation, constraints)
        if situation.needs_availability and (has_book or not context.system.has_availability):
            return False
        candidates = list_named_candidates(context, situation.effects)
        return not situation.effects or any(context.has_origin_for_theme(entry.theme) for entry in candidates)

    qualifiers = {
        "with id": request.situation_id,
        "of kind": constraints.kind if constraints else request.kind,
        "for site": request.site_id,
        "other than": excluded_id,
    }
    return context.create_generator("situation").select_entry(
        library.list_entries("situations", Situation),
        is_eligible,
        lambda situation: not subjects or not subjects.isdisjoint(situation.subjects),
        lambda situation: not constraints or situation.suits or situation.effects,
        lambda situation: not site_kind or situation.sites,
        description=" ".join(
            ["situation", *(f"{label} '{value}'" for label, value in qualifiers.items() if value)]
        ),
    )


def _meets_constraints(situation: Situation, constraints: SubjectConstraints) -> bool:
    # A Plebeian spell's effect id is that of its theme.
    effect_ids = {key for effect_id in situation.effects for key in (effect_id, effect_id.partition("/")[0])}
    return (
        situation.kind == constraints.kind
        and not situation.has_own_cause
        and (not situation.suits or constraints.content_id in situation.suits)
        and (not effect_ids or constraints.effect_id in effect_ids)
    )


def select_site_kind(
    context: GenerationContext, situation: Situation, site_id: str | None, excluded_id: str | None = None
) -> SiteKind:
    """Site files are read in a random order, and only until one suits `situation`."""
    generator, library = context.create_generator("site/kind"), context.library
    for candidate_id in (
        [site_id] if site_id else generator.shuffle_items(situation.sites or library.get_index("sites"))
    ):
        kind = library.get_entry("sites", candidate_id, SiteKind)
        if (
            kind.id != excluded_id
            and kind.matches_setting(generator.facts.setting)
            and suits_site_kind(situation, kind)
            and (site_id or situation.sites or kind.hosts_portable)
        ):
            return kind
    remedy = (
        f" except '{excluded_id}'. Re-roll --part map instead."
        if excluded_id
        else ". Run 'grimoire pack check'."
    )
    raise GrimoireError(
        f"situation '{situation.id}' suits no site of setting {generator.facts.setting}{remedy}"
    )
