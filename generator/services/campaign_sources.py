"""Campaign actions on books and entities: adding them, and showing them to the players."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from generator.campaign import records, threats
from generator.campaign.lookup import find_source, find_spell
from generator.campaign.session import CampaignSession
from generator.errors import GrimoireError
from generator.model.campaign import (
    MAX_NAME_LENGTH,
    MAX_SOURCES,
    SCROLL_SPELL_ID,
    ScrollState,
    Source,
    SpellEntry,
)
from generator.model.parameter import Parameter
from generator.model.record import Record
from generator.storage.campaign_store import MAX_MB, parse_record
from generator.systems.calendar import DEFAULT_SCHEME_DAY
from generator.text.english import join_words, make_slug
from generator.text.files import read_json
lazy from generator.generation.entities.rival import SCHEME_DAYS
lazy from generator.services.persistence import apply_manual_edits
lazy from generator.services.standalone_records import find_standalone_file, parse_standalone
lazy from generator.storage.serialization import locate_file
lazy from generator.views.player import list_clue_handouts

# A string is the name of a source that the campaign has, and is never opened as a path.
SourceReference = str | Path | Record
_SOURCE_HELP = (
    "A saved book, one-shot, encounter or hoard, a file of --json output, or a title in the campaign."
)


def add_source(
    session: CampaignSession,
    source: Annotated[SourceReference, Parameter(_SOURCE_HELP, metavar="BOOK")],
    *,
    prepared: Annotated[bool, Parameter("The players do not have it yet, so its rival waits.")] = False,
) -> str:
    """Hand the players a book or an entity, of which the campaign keeps a copy."""
    added_sources = register_sources(session, source)
    titles = join_words([f"“{added_source.title}”" for added_source in added_sources])
    if prepared:
        return f"Prepared {titles}."
    for added_source in added_sources:
        acquire_source(session, added_source)
    return f"The players have {titles}."


def discard_source(
    session: CampaignSession, source: Annotated[str, Parameter("Its title.", metavar="TITLE")]
) -> str:
    """Drop a prepared book or entity that will not be used."""
    campaign = session.campaign
    discarded_source = find_source(campaign, source)
    spell_keys = {spell.key for spell in discarded_source.spells}
    if discarded_source.acquired_day or any(
        caster.familiar and caster.familiar.spell_key in spell_keys for caster in campaign.casters
    ):
        raise GrimoireError(
            f"cannot discard '{discarded_source.title}': the players have it, or its familiar."
        )
    for spell_key in spell_keys:
        _remove_spell_state(session, discarded_source, spell_key)
    campaign.shown.pop(discarded_source.id, None)
    campaign.sources.remove(discarded_source)
    return f"Discarded “{discarded_source.title}”."


def show_handouts(
    session: CampaignSession,
    source: Annotated[SourceReference, Parameter(_SOURCE_HELP, metavar="BOOK")],
    items: Annotated[
        Sequence[int | str],
        Parameter(
            "Pages, spell names, 'pages' for all, or ids such as 'cover', 'leaf-1', 'map' or a clue's.",
            metavar="ITEM",
        ),
    ],
    *,
    hide: Annotated[bool, Parameter("Withdraw them again.")] = False,
) -> str:
    """Record pages, clues and maps as shown to the players."""
    campaign, shown_source = session.campaign, register_sources(session, source)[0]
    if not items:
        raise GrimoireError("ITEM requires at least one page, spell name or clue id.")
    item_ids = {
        item_id for query in items for item_id in _find_handout_ids(session, shown_source, str(query))
    }
    previous_ids = set(campaign.shown.get(shown_source.id, ()))
    shown_ids = previous_ids - item_ids if hide else previous_ids | item_ids
    campaign.shown[shown_source.id] = [item_id for item_id in shown_source.handouts if item_id in shown_ids]
    labels = join_words([label for item_id, label in shown_source.handouts.items() if item_id in item_ids])
    return f"{'Withdrawn from' if hide else 'Shown to'} the players, of “{shown_source.title}”: {labels}."


def register_sources(session: CampaignSession, reference: SourceReference) -> list[Source]:
    """Return the sources that `reference` names. Those that are new or have changed are copied first."""
    if isinstance(reference, str):
        return [find_source(session.campaign, reference)]
    if not isinstance(reference, Path):
        return [register_record(session, reference)]
    path = find_standalone_file(reference) or locate_file(reference)
    file_data = read_json(path, MAX_MB)
    if isinstance(file_data, dict) and "entity" in file_data:
        return [register_record(session, parse_standalone(file_data, str(path)).entity)]
    if isinstance(file_data, list) and file_data:
        return [register_record(session, parse_record(record_data, path)) for record_data in file_data]
    source = register_record(session, apply_manual_edits(parse_record(file_data, path)))
    source.alias = path.resolve().parent.name if reference.is_dir() else source.alias
    return [source]


def register_record(session: CampaignSession, record: Any) -> Source:
    if not records.is_supported_record(record):
        raise GrimoireError(
            f"a source must be a book, one-shot, encounter, hoard, spell, {join_words(records.ENTITY_KINDS, 'or')}, "
            f"not {type(record).__name__}"
        )
    campaign, book, kind = session.campaign, records.find_book(record), records.get_record_kind(record)
    title = record.title if book else record.name
    system = book.options.system if book else record.options.system if kind == "hoard" else record.system
    if system != campaign.system:
        raise GrimoireError(
            f"the system of '{title}' must be the campaign's, {campaign.system}, not {system}"
        )
    digest = session.records.add_record(record)
    # An edit or a re-roll changes the digest of a book, and none of these.
    identity = f"{kind} {record.seed} {book.seed} {book.premise_id}" if book else digest
    source = next((source for source in campaign.sources if source.identity == identity), None)
    if source and source.digest == digest:
        return source
    if source:
        source.title, source.digest = title, digest
        session.report_event(f"The campaign’s copy of “{title}” is updated.")
    else:
        source = Source(
            id=_create_source_id(session, title), kind=kind, title=title, identity=identity, digest=digest
        )
        campaign.sources.append(source)
    _index_source(session, source, record)
    if book and not campaign.setting:
        campaign.setting = book.options.effective_setting
    if book and campaign.setting == book.options.effective_setting:
        campaign.tone = campaign.tone or book.tone
        campaign.location = campaign.location or book.location[:MAX_NAME_LENGTH] or None
    return source


def acquire_source(session: CampaignSession, source: Source) -> None:
    """Give `source` to the players, which starts its rival's scheme. With a book, an earlier rival escalates."""
    campaign = session.campaign
    if source.acquired_day:
        return
    source.acquired_day = campaign.day
    # The order of the acquired sources is that of their acquisition.
    campaign.sources.sort(key=lambda entry: entry is source)
    record = session.records.load_record(source.digest)
    if source.is_book and (scheme := threats.find_recurring_scheme(campaign)):
        threats.escalate_scheme(session, scheme)
    if rival := records.get_entity(record, "rival"):
        book = records.find_book(record)
        day_text = book.history.mentioned.get("rival:day", "") if book else rival.scheme
        scheme_day = next((day for text, day in SCHEME_DAYS.items() if text in day_text), DEFAULT_SCHEME_DAY)
        threats.start_scheme(session, source, rival, scheme_day)


def _create_source_id(session: CampaignSession, title: str) -> str:
    used_ids, stem = {source.id for source in session.campaign.sources}, make_slug(title) or "untitled"
    if len(used_ids) >= MAX_SOURCES:
        raise GrimoireError(
            f"cannot add '{title}': the campaign has the maximum of {MAX_SOURCES} books and entities"
        )
    candidate_ids = (stem, *(f"{stem}-{number}" for number in range(2, MAX_SOURCES + 2)))
    return next(candidate_id for candidate_id in candidate_ids if candidate_id not in used_ids)


def _index_source(session: CampaignSession, source: Source, record: Any) -> None:
    """Index the spells, entities and handouts of `record`, and drop the state of spells that it has lost."""
    campaign, book = session.campaign, records.find_book(record)
    previous_spells = source.spells
    source.spells = [
        SpellEntry(
            key=f"{source.id}/{spell_id}",
            name=spell.name,
            page=book.get_page_number(spell_id) if book else None,
            effect_id=spell.effect_id,
            status=getattr(spell.secret, "status", None),
        )
        for spell_id, spell in records.map_spells(record).items()
    ]
    entities = {kind: entity for kind in records.ENTITY_KINDS if (entity := records.get_entity(record, kind))}
    source.entities = {kind: entity.name for kind, entity in entities.items()}
    source.handouts = _list_handouts(source, record)
    current_effects = {spell.key: spell.effect_id for spell in source.spells}
    for spell in previous_spells:
        if current_effects.get(spell.key) != spell.effect_id:
            _remove_spell_state(session, source, spell.key)
    if (scroll := entities.get("scroll")) and scroll.tolerance:
        scroll_state = ScrollState(cost=scroll.cost, tolerance=scroll.tolerance)
        campaign.scrolls.setdefault(f"{source.id}/{SCROLL_SPELL_ID}", scroll_state)
    for scheme in campaign.schemes:
        if scheme.source_id == source.id and (rival := entities.get("rival")):
            scheme.rival, scheme.trade = rival.name, rival.trade
            scheme.plan, scheme.escalations = threats.describe_plan(rival), list(rival.escalation)


def _remove_spell_state(session: CampaignSession, source: Source, spell_key: str) -> None:
    campaign, handout_id = session.campaign, f"spell:{spell_key.partition('/')[2]}"
    campaign.status_changes.pop(spell_key, None)
    campaign.scrolls.pop(spell_key, None)
    campaign.shown[source.id] = [
        item_id for item_id in campaign.shown.get(source.id, ()) if item_id != handout_id
    ]
    for caster in campaign.casters:
        caster.known_spells = [key for key in caster.known_spells if key != spell_key]
        caster.locked_spells = [key for key in caster.locked_spells if key != spell_key]


def _list_handouts(source: Source, record: Any) -> dict[str, str]:
    if source.kind == "encounter":
        return {"map": "the map"}
    if not (book := records.find_book(record)):
        return {"handout": "the list" if source.kind == "hoard" else "its handout"}
    handouts = {name: f"the {name}" for name in ("cover", "bookplate", "contents")}
    handouts |= {f"spell:{spell.id}": f"page {number}" for number, spell in enumerate(book.spells, 1)}
    handouts |= {
        f"leaf-{number}": f"leaf {number} ({leaf.kind})" for number, leaf in enumerate(book.leaves, 1)
    }
    handouts["patrons"] = "the patrons"
    if source.kind == "book":
        return handouts | {f"entity:{kind}": f"the {kind}’s handout" for kind in source.entities}
    handouts |= {f"clue:{clue.id}": f"clue {clue.id}" for clue in list_clue_handouts(record)}
    if record.site:
        handouts["map"] = "the map"
    if record.characters:
        handouts["characters"] = "the ready characters"
    return handouts


def _find_handout_ids(session: CampaignSession, source: Source, query: str) -> list[str]:
    word = query.strip().lower()
    if word == "pages" and source.is_book:
        return [item_id for item_id in source.handouts if item_id.startswith("spell:")]
    for item_id in (word, f"clue:{word}", f"entity:{word}"):
        if item_id in source.handouts:
            return [item_id]
    other_ids = [
        item_id.rpartition(":")[2] for item_id in source.handouts if not item_id.startswith("spell:")
    ]
    try:
        item_id = f"spell:{find_spell(session.campaign, query, source)[1].spell_id}"
    except GrimoireError as error:
        raise GrimoireError(f"{error} (other items: {', '.join(other_ids)})") from None
    if item_id not in source.handouts:
        raise GrimoireError(f"ITEM must be a page or one of {', '.join(other_ids)}, not '{query[:80]}'")
    return [item_id]
