"""A subplot is a note on a spell's page, and news on another page that is later than every count.

The news either changes the state of the line, so that the counts are out of date, or is a decoy.
"""

import re
from copy import replace
from functools import cached_property
from typing import NamedTuple
lazy from collections.abc import Iterable

from generator.content.schema import tables
from generator.generation.spell.causes import build_cause_predicates, write_crosstalk
from generator.generation.spell.line_history import can_be_crowded, create_first_era, generate_era
from generator.generation.spell.note_layout import NoteSlot
from generator.model.evidence import Era, Subplot
from generator.text.seeding import create_rng
lazy from generator.content.schema.entry import Entry
lazy from generator.content.schema.evidence import Cause, Condition
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.evidence import LineState

# In a longer book, players cannot be expected to connect two notes that have no reference to each other.
MAX_SUBPLOT_BOOK_SPELLS = 30
# How many pages of each group may have a subplot, so that news never decides most of a book.
_PAGE_GROUP_SIZE, _ELIGIBLE_PAGE_COUNTS = 9, {"easy": 0, "normal": 4, "hard": 6}
_CHANGE_SHARE, _LEAK_DECOY_SHARE = 0.8, 0.7
# How often the news of a new crowd quotes the incantation, and the page has no setup.
_QUOTED_SPREAD_SHARE = 0.65
# How often a spell was crowded, and not clear, until its condition ended.
_CROWDED_BEFORE_WITHDRAWAL_SHARE = 0.4
# The most years from a leak to the news of it, and from a cause's `until` to the news of its crowd.
_MAX_SPREAD_YEARS, _MAX_DISPERSAL_YEARS = 12, 40
_PAGE_ID = re.compile(r"s([0-9]{1,6})")


class LateChange(NamedTuple):
    """`reason` has the rules for the status's summary, text and lead. `cause` is set if the line is now crowded."""

    eras: tuple[Era, ...]
    subplot: Subplot
    reason: tuple[str, str, str]
    cause: Cause | None = None


class SubplotPlanner:
    """Plans the subplot of one spell. The news is by the book's last owner, who is always reliable."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.last_annotator = draft, draft.history.annotators[-1]

    @cached_property
    def generator(self) -> TextGenerator:
        return self.draft.create_generator("status/subplot")

    @cached_property
    def news_year(self) -> int:
        return self.get_slot_year(create_news_slot(self.draft))

    @cached_property
    def is_allowed(self) -> bool:
        """A key spell's history is the story's, and a confined owner hears no news."""
        draft = self.draft
        return (
            draft.history.premise is not None
            and _is_eligible_page(draft)
            and not (draft.plan.role or self.last_annotator.is_confined)
            and 1 < draft.context.options.spells <= MAX_SUBPLOT_BOOK_SPELLS
            and all(self.get_slot_year(slot) < self.news_year for slot in draft.note_layout.slots)
        )

    def get_slot_year(self, slot: NoteSlot) -> int:
        return self.draft.history.annotators[slot.writer].owner.year + slot.later

    def generate_change(self) -> LateChange | None:
        if not self.is_allowed or self.generator.rng.random() >= _CHANGE_SHARE:
            return None
        match self.draft.plan.status:
            case "congested":
                return self.generate_spread()
            case "discontinued":
                return self.generate_withdrawal()
            case "obscure":
                return self.generate_dispersal()
        return None

    def generate_spread(self) -> LateChange | None:
        can_leak = self.can_leak(self.draft.note_layout.get_slot("clue"))
        is_quoted = not can_leak or self.generator.rng.random() < _QUOTED_SPREAD_SHARE
        cause = self.select_spread_cause(is_quoted=is_quoted)
        if not (cause and cause.spread):
            return None
        subplot = self.write_subplot(
            cause, "" if is_quoted else cause.spread.setup, cause.spread.outcome, is_change=True
        )
        if is_quoted:
            subplot = replace(subplot, lead_in=self.generator.write_line(tables.QUOTATION_LEAD_INS))
        return LateChange(
            (create_first_era(self.draft), self.create_last_era("crowded")),
            subplot,
            (cause.summary, cause.text, cause.lead),
            cause,
        )

    def generate_dispersal(self) -> LateChange | None:
        draft, era = self.draft, self.generate_crowded_era()
        is_consistent, _ = build_cause_predicates(draft)
        causes = draft.context.library.get_table(tables.CAUSES) if can_be_crowded(draft) else ()
        cause = self.select_unused_entry(
            (cause for cause in causes if self.can_disperse(cause) and is_consistent(cause)), era.year
        )
        if not (cause and (dispersal := cause.dispersal)):
            return None
        self.generator.slots["year"] = draft.context.options.format_year(era.year)
        subplot = self.write_subplot(cause, cause.clue, dispersal.outcome, is_change=True)
        return LateChange(
            (create_first_era(draft), era, self.create_last_era("clear")),
            replace(subplot, crosstalk=write_crosstalk(self.generator, cause.crosstalk)),
            (dispersal.summary, dispersal.text, dispersal.lead),
        )

    def generate_withdrawal(self) -> LateChange | None:
        condition = self.select_condition(self.draft.note_layout.get_slot("clue"))
        if not condition:
            return None
        eras = [create_first_era(self.draft)]
        if can_be_crowded(self.draft) and self.generator.rng.random() < _CROWDED_BEFORE_WITHDRAWAL_SHARE:
            eras.append(self.generate_crowded_era())
        return LateChange(
            (*eras, self.create_last_era("withdrawn")),
            self.write_subplot(condition, condition.setup, condition.outcome, is_change=True),
            (condition.summary, condition.why, condition.revive),
        )

    def generate_decoy(self, cause: Cause | None) -> Subplot | None:
        """Return a subplot that changes nothing. `cause` is that of a congested spell."""
        if not self.is_allowed:
            return None
        draft = self.draft
        if cause and cause.dispersal and self.can_disperse(cause):
            return self.write_subplot(cause, "", cause.dispersal.decoy)
        slot, states = draft.note_layout.get_slot("opening"), {era.state for era in draft.secret["history"]}
        if (
            "crowded" not in states
            and self.can_leak(slot)
            and self.generator.rng.random() < _LEAK_DECOY_SHARE
        ):
            leak = self.select_spread_cause()
            if leak and leak.spread:
                return self.write_subplot(leak, leak.spread.setup, leak.spread.decoy)
        condition = self.select_condition(slot) if "withdrawn" not in states else None
        return self.write_subplot(condition, condition.setup, condition.decoy) if condition else None

    def can_disperse(self, cause: Cause) -> bool:
        is_too_old = cause.until and self.news_year > cause.until + _MAX_DISPERSAL_YEARS
        return cause.dispersal is not None and not is_too_old

    def can_leak(self, setup_slot: NoteSlot) -> bool:
        return self.news_year - self.get_slot_year(setup_slot) <= _MAX_SPREAD_YEARS

    def select_spread_cause(self, *, is_quoted: bool = False) -> Cause | None:
        """Without a setup, news of only a few casters does not read as news of a crowd."""
        is_consistent, is_sufficient = build_cause_predicates(self.draft)
        causes = [
            cause
            for cause in self.draft.context.library.get_table(tables.CAUSES)
            if cause.spread
            and (cause.has_competing_casts or not is_quoted)
            and is_consistent(cause)
            and is_sufficient(cause)
        ]
        return self.select_unused_entry(causes, self.news_year)

    def select_condition(self, setup_slot: NoteSlot) -> Condition | None:
        conditions = self.draft.context.library.get_table(tables.CONDITIONS)
        return self.select_unused_entry(conditions, self.get_slot_year(setup_slot), self.news_year)

    def select_unused_entry[E: Entry](self, entries: Iterable[E], *years: int) -> E | None:
        """Select an entry that is eligible in each of `years`. News of a used entry would apply to two spells."""
        generator, context = self.generator, self.draft.context
        candidates = [
            entry
            for entry in entries
            if entry.key not in context.usage.entries and entry.key not in context.avoided
        ]
        for year in years:
            generator.set_year(year)
            candidates = [entry for entry in candidates if entry.matches_facts(generator.facts)]
        return generator.select_entry(candidates) if candidates else None

    def generate_crowded_era(self) -> Era:
        rng = self.generator.rng
        return generate_era(self.draft, rng, "crowded", rng.randint(0, self.draft.note_layout.pivot))

    def create_last_era(self, state: LineState) -> Era:
        return Era(state=state, year=self.news_year, owner_id=self.last_annotator.owner.id)

    def write_subplot(self, entry: Entry, setup: str, news: str, *, is_change: bool = False) -> Subplot:
        write_rule = self.generator.write_rule
        return Subplot(id=entry.key, setup=write_rule(setup), news=write_rule(news), is_change=is_change)


def _is_eligible_page(draft: Draft) -> bool:
    """Depends only on the seed and the spell's id. A scroll's id has no number, and a scroll has no other page."""
    if not (match := _PAGE_ID.fullmatch(draft.fields["id"])):
        return False
    group_index, page_index = divmod(int(match[1]) - 1, _PAGE_GROUP_SIZE)
    rng = create_rng(draft.context.seed, "subplots", str(group_index))
    return page_index in rng.sample(
        range(_PAGE_GROUP_SIZE), _ELIGIBLE_PAGE_COUNTS[draft.context.options.difficulty]
    )


def create_news_slot(draft: Draft) -> NoteSlot:
    """Return a slot in the last owner's final year if that owner has a note on the page, and otherwise in the first."""
    annotators = draft.history.annotators
    last_index = len(annotators) - 1
    has_note = any(slot.writer == last_index for slot in draft.note_layout.slots)
    return NoteSlot("news", last_index, annotators[-1].owner.secret.tenure if has_note else 0)
