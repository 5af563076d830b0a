"""One change to a campaign: its state, its dice and the events that it reports."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, Protocol

from generator.errors import GrimoireError
from generator.model.campaign import MAX_CONSEQUENCES, Campaign, Caster, Consequence, Event, EventKind
from generator.systems import calendar
lazy from generator.generation.term_index import encode_entries
lazy from generator.generation.text_generator import mark_game_terms
lazy from generator.text.markup import strip_markup

# An alias is not evaluated by `dataclass`, so `cast` can list its campaign options without importing the model.
type _Campaign = Campaign
type _Events = list[Event]


class RecordStore(Protocol):
    """The campaign's copies of books and entities, addressed by the digest of their content."""

    def add_record(self, record: Any) -> str: ...

    def load_record(self, digest: str) -> Any: ...


@dataclass
class CampaignSession:
    campaign: _Campaign
    records: RecordStore
    rng: Random
    events: _Events = field(default_factory=list)
    casting: dict[str, Any] | None = None

    def report_event(self, text: str, kind: EventKind = "notice", hunt_id: int | None = None) -> None:
        time = calendar.format_time(self.campaign.minute)
        self.events.append(Event(day=self.campaign.day, time=time, kind=kind, text=text, hunt_id=hunt_id))

    def index_terms(self, text: str) -> str:
        """Return `text` with its game-term slots rendered, and add those terms to the campaign's index."""
        marked_text = mark_game_terms(self.campaign.system, text)
        self.campaign.game_terms += tuple(encode_entries([marked_text]))
        return strip_markup(marked_text)

    def allocate_id(self) -> int:
        """Return the number by which the GM resolves a new consequence, hunt or scheme."""
        campaign = self.campaign
        if len(campaign.consequences) + len(campaign.hunts) >= MAX_CONSEQUENCES:
            raise GrimoireError(
                f"the campaign has the maximum of {MAX_CONSEQUENCES} unresolved consequences and stalkers. "
                "Run `grimoire campaign resolve` first."
            )
        campaign.next_id += 1
        return campaign.next_id - 1

    def add_consequence(
        self,
        kind: Literal["price", "sacrifice", "sustained"],
        caster: Caster,
        text: str,
        *,
        due_day: int | None = None,
        toll: int = 0,
    ) -> Consequence:
        consequence = Consequence(
            id=self.allocate_id(),
            kind=kind,
            caster=caster.name,
            text=text,
            day=self.campaign.day,
            due_day=due_day,
            toll=toll,
        )
        self.campaign.consequences.append(consequence)
        return consequence
