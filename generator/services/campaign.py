"""Creating, changing and reading a campaign. Each change is one locked, logged transaction."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from generator.campaign import availability, casters, equipment, threats, timeline
from generator.campaign.lookup import find_source, parse_text
from generator.campaign.session import CampaignSession
from generator.errors import ConflictError, GrimoireError
from generator.model.campaign import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, Campaign, LogEntry
from generator.model.parameter import Parameter
from generator.services import campaign_casting, campaign_encounters, campaign_sources
from generator.services.arguments import check_range, parse_choice, validate_arguments
from generator.services.declared_arguments import parse_arguments
from generator.services.rulesets import parse_ruleset
from generator.storage.campaign_store import CampaignStore, parse_model
from generator.systems import calendar
from generator.systems.terms import Region, Setting, System, Tone
from generator.text.english import join_words
from generator.text.seeding import create_rng, generate_seed
lazy from generator.generation.ruleset_conversion import convert_record
lazy from generator.generation.spans import iter_texts, list_terms
lazy from generator.generation.term_index import TermIndex

MAX_LOG_COUNT = 100_000
MAX_PREPARED_COUNT = 20
_MAX_ID_LENGTH = 200
# The fields of a campaign that copy text from its sources.
_COPYING_FIELDS = {"hunts", "schemes", "consequences"}


class CampaignChange(NamedTuple):
    """`is_repeat` is true if the request id was already recorded, in `entry`, and nothing was changed."""

    entry: LogEntry
    is_repeat: bool = False


class LoggedChange(NamedTuple):
    entry: LogEntry
    is_undone: bool


def configure_world(
    session: CampaignSession,
    *,
    name: Annotated[str | None, Parameter("The campaign's name.")] = None,
    setting: Annotated[
        str | None, Parameter("By default, the first book's.", metavar="modern|fantasy")
    ] = None,
    tone: Annotated[str | None, Parameter("By default, the first book's.", metavar="dread|wry")] = None,
    location: Annotated[
        str | None, Parameter("The town. By default, the first book's.", metavar="NAME")
    ] = None,
    region: Annotated[
        str | None,
        Parameter("Where spells are cast. By default, each book's.", metavar="urban|rural|nexus|none"),
    ] = None,
    party_level: Annotated[int | None, Parameter("The characters' level.", (1, 36))] = None,
    ruleset: Annotated[
        str | None, Parameter("The game in whose terms it is shown.", metavar="bx|5e|cairn|none")
    ] = None,
) -> str:
    """Set the name, and the facts that generators take from the campaign."""
    campaign = session.campaign
    campaign.name = campaign.name if name is None else parse_text("--name", name)
    campaign.location = campaign.location if location is None else parse_text("--location", location)
    campaign.setting = parse_choice("--setting", setting, Setting) or campaign.setting
    campaign.tone = parse_choice("--tone", tone, Tone) or campaign.tone
    campaign.region = parse_choice("--region", region, Region) or campaign.region
    campaign.party_level = party_level or campaign.party_level
    campaign.ruleset = parse_ruleset(ruleset, campaign.ruleset)
    facts = campaign.model_dump(
        include={"system", "ruleset", "setting", "tone", "location", "region", "party_level"}
    )
    facts_text = ", ".join(f"{key.replace('_', ' ')} {fact}" for key, fact in facts.items() if fact)
    return f"Campaign “{campaign.name}”: {facts_text}."


def add_note(session: CampaignSession, text: Annotated[str, Parameter("The note.")]) -> str:
    """Write a note in the log."""
    return parse_text("TEXT", text, MAX_NOTE_LENGTH)


# Each action takes a session and its declared parameters, and returns the summary for the log.
ACTIONS: dict[str, Callable[..., str]] = {
    "add-caster": casters.add_caster,
    "add": campaign_sources.add_source,
    "cast": campaign_casting.cast_campaign_spell,
    "advance": timeline.advance_time,
    "rest": timeline.rest_casters,
    "purify": timeline.purify_caster,
    "pay": equipment.pay_debt,
    "set": casters.update_caster,
    "learn": casters.learn_spells,
    "forget": casters.forget_spells,
    "give": equipment.give_entity,
    "add-focus": equipment.add_focus,
    "take": equipment.take_entity,
    "clear": availability.clear_congestion,
    "revive": availability.revive_spell,
    "publish": availability.publish_spell,
    "send": threats.send_stalker,
    "delay": threats.delay_scheme,
    "resolve": threats.resolve_consequence,
    "show": campaign_sources.show_handouts,
    "discard": campaign_sources.discard_source,
    "note": add_note,
    "world": configure_world,
    "remove-caster": casters.remove_caster,
}


@validate_arguments
def create_campaign(
    path: str | Path,
    system: str | None = None,
    *,
    seed: str | int | None = None,
    full_moon: int | None = None,
    **world: Any,
) -> CampaignChange:
    """Start a campaign in the directory `path`. `world` holds the keywords of the action "world"."""
    store = CampaignStore(path)
    seed = generate_seed() if seed is None else parse_text("--seed", str(seed), _MAX_ID_LENGTH)
    rng = create_rng(seed, "campaign")
    full_moon = rng.randint(1, calendar.MOON_PERIOD_DAYS) if full_moon is None else full_moon
    campaign = Campaign(
        name=parse_text("DIR", store.directory.resolve().name.strip()[:MAX_NAME_LENGTH] or "Campaign"),
        seed=seed,
        system=parse_choice("--system", system, System) or "token",
        first_full_moon_day=check_range("--full-moon", full_moon, 1, calendar.MOON_PERIOD_DAYS),
        revision=1,
    )
    session = CampaignSession(campaign, store, rng)
    summary = configure_world(session, **parse_arguments(configure_world, world, campaign.system, "campaign"))
    entry = _create_entry(campaign, "new", None, f"{summary} The moon is full on day {full_moon}.")
    with store.acquire_lock():
        store.require_unused_directory()
        store.commit_change(campaign, entry)
    return CampaignChange(entry)


@validate_arguments
def change_campaign(
    path: str | Path, action: str, *arguments: Any, request_id: str | None = None, **options: Any
) -> CampaignChange:
    """Apply one of `ACTIONS`, with the arguments and options of its subcommand.

    A change with the `request_id` of an earlier one is not applied again, and returns the earlier entry.
    """
    action = parse_choice("action", action, tuple(ACTIONS))
    function, signature = ACTIONS[action], inspect.signature(ACTIONS[action])
    try:
        named_arguments = signature.bind(None, *arguments, **options).arguments
    except TypeError as error:
        raise GrimoireError(f"{action}: {error}.") from None
    del named_arguments["session"]
    cast_options = named_arguments.pop("options", {})

    def apply_action(session: CampaignSession) -> str:
        keywords = parse_arguments(function, named_arguments, session.campaign.system, "campaign")
        return function(session, **keywords, **cast_options)

    return _commit_action(CampaignStore(path), action, request_id, apply_action)


@validate_arguments
def prepare_records(
    path: str | Path, records: Sequence[Any], *, request_id: str | None = None
) -> CampaignChange:
    """Add generated books or entities to a campaign, as seen by the GM and not yet by the players."""
    check_range("the number of records", len(records), 1, MAX_PREPARED_COUNT)

    def register_records(session: CampaignSession) -> str:
        sources = [campaign_sources.register_record(session, record) for record in records]
        return f"Prepared {join_words([f'“{source.title}”' for source in sources])}."

    return _commit_action(CampaignStore(path), "add", request_id, register_records)


@validate_arguments
def undo_campaign(
    path: str | Path, *, request_id: str | None = None, expected: int | None = None
) -> CampaignChange:
    """Reverse the last change that is not yet undone. Raise ConflictError if its number is not `expected`."""
    store = CampaignStore(path)
    store.require_campaign()
    with store.acquire_lock():
        campaign = store.load_campaign()
        if repeated_entry := _find_repeated_entry(store, campaign, "undo", request_id):
            return CampaignChange(repeated_entry, is_repeat=True)
        if expected not in (None, campaign.undo_entry):
            raise ConflictError(f"{store.path}: the change to undo is {campaign.undo_entry}, not {expected}.")
        if not campaign.undo_entry:
            raise GrimoireError(f"{store.path}: there is no change to undo.")
        undone_entry = store.load_entry(campaign.undo_entry)
        campaign_data = campaign.model_dump(mode="json") | undone_entry.previous_fields
        entry_path = store.get_entry_path(campaign.undo_entry)
        campaign = parse_model(Campaign, campaign_data | {"revision": campaign.revision + 1}, entry_path)
        entry = _create_entry(
            campaign, "undo", request_id, f"Undid {undone_entry.number}: {undone_entry.summary}"
        )
        entry.undone_entry = undone_entry.number
        store.commit_change(campaign, entry)
    return CampaignChange(entry)


@validate_arguments
def read_campaign_log(path: str | Path, count: int = 20) -> list[LoggedChange]:
    """Return the last `count` entries, oldest first."""
    store = CampaignStore(path)
    revision = store.load_campaign().revision
    first_number = max(1, revision - check_range("--count", count, 1, MAX_LOG_COUNT) + 1)
    entries = [store.load_entry(number) for number in range(first_number, revision + 1)]
    undone_numbers = {entry.undone_entry for entry in entries}
    return [LoggedChange(entry, entry.number in undone_numbers) for entry in entries]


@validate_arguments
def load_campaign_source(path: str | Path, name: str) -> Any:
    """Return the campaign's copy of the book, one-shot or entity whose id or title is `name`."""
    store = CampaignStore(path)
    return store.load_record(find_source(store.load_campaign(), name).digest)


def _commit_action(
    store: CampaignStore, action: str, request_id: str | None, apply_action: Callable[[CampaignSession], str]
) -> CampaignChange:
    store.require_campaign()
    with store.acquire_lock():
        campaign = store.load_campaign()
        if repeated_entry := _find_repeated_entry(store, campaign, action, request_id):
            return CampaignChange(repeated_entry, is_repeat=True)
        campaign.revision += 1
        previous_data = campaign.model_dump(mode="json")
        campaign.undo_entry = campaign.revision
        entry = _create_entry(campaign, action, request_id, "")
        session = CampaignSession(campaign, store, create_rng(campaign.seed, campaign.revision))
        entry.summary = apply_action(session)
        campaign_encounters.prepare_arrival_encounters(session)
        entry.events, entry.casting = session.events, session.casting
        copied_data = campaign.model_dump(mode="json", include=_COPYING_FIELDS)
        if campaign.ruleset or any(previous_data[name] != copied_data[name] for name in _COPYING_FIELDS):
            entry = _update_terms(store, campaign, entry)
        campaign_data = campaign.model_dump(mode="json")
        entry.previous_fields = {
            name: field_value
            for name, field_value in previous_data.items()
            if field_value != campaign_data[name]
        }
        # Rejects a campaign that could not be loaded again.
        store.commit_change(parse_model(Campaign, campaign_data, store.path), entry)
    return CampaignChange(entry)


def _update_terms(store: CampaignStore, campaign: Campaign, entry: LogEntry) -> LogEntry:
    """Index the game terms in the campaign's copied text, and return `entry` in the campaign's ruleset."""
    copying_records = (*campaign.hunts, *campaign.schemes, *campaign.consequences)
    term_entries = [*campaign.game_terms, *list_terms(*store.accessed_records.values())]
    texts = (text for record in copying_records for text in iter_texts(record))
    campaign.game_terms = tuple(sorted(set(TermIndex(term_entries).select_entries(texts))))
    return convert_record(entry, campaign.ruleset, term_entries)


def _create_entry(campaign: Campaign, action: str, request_id: str | None, summary: str) -> LogEntry:
    time = calendar.format_time(campaign.minute)
    return LogEntry(
        number=campaign.revision,
        action=action,
        request_id=request_id,
        day=campaign.day,
        time=time,
        summary=summary,
    )


def _find_repeated_entry(
    store: CampaignStore, campaign: Campaign, action: str, request_id: str | None
) -> LogEntry | None:
    if request_id is None:
        return None
    parse_text("request_id", request_id, _MAX_ID_LENGTH)
    number = store.find_entry_number(request_id)
    entry = store.load_entry(number) if number and number <= campaign.revision else None
    if not entry or entry.request_id != request_id:
        return None
    if entry.action != action:
        raise ConflictError(
            f"request_id '{request_id}' was used for the action {entry.action}, not {action}."
        )
    return entry
