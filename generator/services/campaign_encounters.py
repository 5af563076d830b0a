"""The encounters in which a campaign's stalkers arrive."""

from generator.campaign.session import CampaignSession
from generator.model.campaign import MAX_SOURCES, Hunt
from generator.services.campaign_sources import register_record
lazy from generator.generation.encounter.assembly import generate_stalker_arrival
lazy from generator.model.encounter import Encounter
lazy from generator.services.campaign_world import create_campaign_context
lazy from generator.systems.party import DEFAULT_PARTY_SIZE, MAX_PARTY_SIZE


def prepare_arrival_encounters(session: CampaignSession) -> None:
    """Add an encounter for each arrival among the session's events, and set that event's `encounter_id`."""
    campaign = session.campaign
    hunts = {hunt.id: hunt for hunt in campaign.hunts}
    for event in [event for event in session.events if event.hunt_id in hunts]:
        if len(campaign.sources) < MAX_SOURCES:
            encounter = _generate_arrival(session, hunts[event.hunt_id or 0])
            event.encounter_id = register_record(session, encounter).id
            event.text += f"\nIts encounter is “{encounter.name}”."


def _generate_arrival(session: CampaignSession, hunt: Hunt) -> Encounter:
    campaign = session.campaign
    context = create_campaign_context(campaign, session.records, f"{campaign.seed}/arrival/{hunt.id}")
    party_size = min(max(len(campaign.casters), DEFAULT_PARTY_SIZE), MAX_PARTY_SIZE)
    return generate_stalker_arrival(
        context, session.records.load_record(hunt.digest), hunt.caster, party_size
    )
