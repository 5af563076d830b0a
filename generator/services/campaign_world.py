"""What a campaign carries over into generation: its options, what it has seen, its patrons and its rival."""

from collections.abc import Iterator
from copy import replace
from typing import Any

from generator.campaign import records
from generator.campaign.session import RecordStore
from generator.errors import GrimoireError
from generator.generation.book_context import list_seen_keys
from generator.generation.context import CarryOver, GenerationContext
from generator.generation.spans import list_terms, restore_term_markup
from generator.generation.term_index import TermIndex
from generator.generation.world import initialize_world
from generator.model.campaign import Campaign
from generator.storage.campaign_store import CampaignStore
lazy from generator.generation.encounter.subjects import list_entry_keys
lazy from generator.model.entities import Rival
lazy from generator.services.context_factory import build_context

_WORLD_OPTIONS = ("system", "setting", "tone", "location", "region", "party_level")


def apply_campaign_defaults(option_values: dict[str, Any]) -> dict[str, Any]:
    """Complete `option_values` from their campaign. A source book or a premise decides its own facts."""
    campaign = CampaignStore(option_values["campaign"]).load_campaign()
    if (system := option_values.get("system", campaign.system)) != campaign.system:
        raise GrimoireError(f"the system must be that of --campaign, {campaign.system}, not {system}")
    defaults = _get_world_options(campaign)
    if "source" in option_values:
        defaults = {}
    elif "premise" in option_values:
        defaults.pop("tone", None)
    return defaults | option_values


def apply_campaign_history(context: GenerationContext, path: str) -> GenerationContext:
    store = CampaignStore(path)
    return _apply_history(context, store.load_campaign(), store)


def create_campaign_context(campaign: Campaign, store: RecordStore, seed: str) -> GenerationContext:
    """Return the context of one standalone entity in the campaign's world."""
    context = build_context({**_get_world_options(campaign), "seed": seed})
    return initialize_world(_apply_history(context, campaign, store))


def _get_world_options(campaign: Campaign) -> dict[str, Any]:
    return {name: getattr(campaign, name) for name in _WORLD_OPTIONS if getattr(campaign, name)}


def _apply_history(context: GenerationContext, campaign: Campaign, store: RecordStore) -> GenerationContext:
    records_by_id = {source.id: store.load_record(source.digest) for source in campaign.sources}
    seen_records = [*records_by_id.values(), *(store.load_record(hunt.digest) for hunt in campaign.hunts)]
    books = [book for record in records_by_id.values() if (book := records.find_book(record))]
    patrons = {patron.name: patron for book in books for patron in book.patrons}
    rival, rival_note = _find_returning_rival(campaign, records_by_id)
    index = TermIndex(list_terms(*records_by_id.values()))
    marked_patrons = tuple(restore_term_markup(patron, index) for patron in patrons.values())
    notes = (
        f"Rolled for the campaign “{campaign.name}”, on day {campaign.day}.",
        *filter(None, [index.mark_terms(rival_note)]),
    )
    return replace(
        context,
        avoided=context.avoided.union(*map(_iter_seen_keys, seen_records)),
        carry_over=CarryOver(marked_patrons, rival and restore_term_markup(rival, index), notes),
    )


def _find_returning_rival(campaign: Campaign, records_by_id: dict[str, Any]) -> tuple[Rival | None, str]:
    """Return the rival who escalates when the players get a new book, and the note for its key.

    The prepared books are assumed to reach the players first, in order. Each uses one escalation.
    """
    queue = [
        (records.get_entity(records_by_id.get(scheme.source_id), "rival"), scheme.remaining_escalations)
        for scheme in campaign.schemes
    ]
    for source in campaign.sources:
        if source.is_book and not source.acquired_day:
            if escalations := next((escalations for _, escalations in queue if escalations), None):
                escalations.pop(0)
            if rival := records_by_id[source.id].rival:
                queue.append((rival, list(rival.escalation)))
    rival, escalations = max(queue, key=lambda pair: bool(pair[1]), default=(None, []))
    if not rival:
        return None, ""
    escalation_text = f" When the players get this book: {escalations[0]}" if escalations else ""
    return rival, f"The rival {rival.name}, {rival.trade}, is still at large.{escalation_text}"


def _iter_seen_keys(record: Any) -> Iterator[str]:
    match records.get_record_kind(record):
        case "encounter":
            yield from record.used_entries
            yield from list_entry_keys(record.subject) if record.subject else ()
        case "hoard":
            yield f"hoardowner/{record.secret.owner_id}"
            for lot in record.lots:
                yield from _iter_seen_keys(lot.item) if lot.is_real else ()
    if records.find_book(record):
        yield from list_seen_keys(record)
    yield from (spell.effect_id for spell in records.map_spells(record).values())
    for kind, prefix, id_field in (
        ("rival", "rivalconcept", "concept_id"),
        ("familiar", "familiarconcept", "concept_id"),
        ("stalker", "stalkeridea", "idea_id"),
    ):
        if entity := records.get_entity(record, kind):
            yield f"{prefix}/{getattr(entity, id_field)}"
