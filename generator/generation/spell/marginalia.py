"""The owners' notes on one spell: a layout that ignores the status, filled with text that is true to it."""

import re
from copy import replace
from functools import cached_property
from typing import NamedTuple
lazy from collections.abc import Callable, Sequence

from generator.content.schema import tables
from generator.content.schema.entry import TextEntry
from generator.generation.people import mention_person
from generator.generation.spell.causes import select_cause, write_crosstalk
from generator.generation.spell.corrections import generate_correction
from generator.generation.spell.line_history import SELF_EVIDENT_STATUSES
from generator.generation.spell.note_layout import plan_note_layout
from generator.generation.spell.subplots import create_news_slot
from generator.generation.spell.trials import find_window, roll_trial, select_circumstance, write_trial
from generator.model.evidence import Evidence
from generator.text import english
from generator.text.markup import strip_markup
lazy from generator.content.schema.evidence import Cause
lazy from generator.content.schema.theme import Effect
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.spell.note_layout import NoteSlot
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.evidence import Era, EvidenceKind, Subplot
lazy from generator.systems.terms import Status

_CLUES: dict[Status, tuple[EvidenceKind, str]] = {
    "congested": ("cause", "Points to the cause of the crowding."),
    "discontinued": ("withdrawal", "Points to why it was withdrawn."),
    "fleeting": ("window", "Gives away the window."),
    "dangerous": ("price", "The price, beginning."),
    "obscure": ("obscurity", "Why so few cast it."),
}
# A word that would refer to the wrong spell on another page.
_PAGE_REFERENCE = re.compile(r"\b(?:this|here|above)\b", re.IGNORECASE)
_OUTDATED_CLUE_SHARE = 0.7
_OMITTED_CLUE_SHARE = {"easy": 0, "normal": 0.5, "hard": 0.8}
_PLAIN_CROSSTALK_LINE = TextEntry(text="Other casters on this one too, saying '#heard#'.")
_SIGN_EXPLANATIONS = {"busy": "a busy line", "dead": "a dead line", "miscast": "a miscast on a clear line"}


class _NoteText(NamedTuple):
    """`explanation` is for the GM. `evidence` is set if the note bears on the status.

    `is_general` marks text from outside the premise, which may assume that its writer can go out.
    """

    text: str
    explanation: str
    evidence: Evidence | None = None
    is_general: bool = False


def _write_general_note(
    generator: TextGenerator, rule: str, explanation: str, evidence: Evidence | None = None, **slots: str
) -> _NoteText:
    """Expand `rule`, which is from a table or an origin, and so does not know the premise."""
    return _NoteText(generator.write_rule(rule, **slots), explanation, evidence, is_general=True)


class _MarginWriter:
    """Writes the notes that both systems share."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.generator = draft, draft.create_generator("marginalia")

    def write_notes(self, slots: Sequence[NoteSlot], write_note: Callable[[NoteSlot], _NoteText]) -> None:
        notes, clues, evidence = [], {}, {}
        for number, slot in enumerate(slots, 1):
            annotator, note_id = self.draft.history.annotators[slot.writer], f"n{number}"
            self.generator.set_year(annotator.owner.year + slot.later)
            text, clues[note_id], facts, is_general = write_note(slot)
            if is_general and annotator.is_confined:
                text = self.generator.write_line(tables.HEARSAY, note=text)
            note = annotator.create_note(note_id, text, slot.later, slot.tries)
            if slot.kind == "news":
                note = replace(note, is_news=True, lead_in=self.draft.secret["subplot"].lead_in)
            elif slot.is_displaced and facts and facts.kind != "setup" and not _PAGE_REFERENCE.search(text):
                note = replace(note, lead_in=self.generator.write_line(tables.LEAD_INS))
            notes.append(note)
            if facts:
                evidence[note_id] = replace(facts, later=slot.later) if slot.later else facts
        self.draft.fields["marginalia"] = notes
        self.draft.fields["correction"] = generate_correction(self.draft)
        self.draft.secret |= {"clues": clues} | ({"evidence": evidence} if evidence else {})

    def write_unused_line(
        self, lines: Sequence[TextEntry], explanation: str, **slots: str
    ) -> _NoteText | None:
        if not self.generator.has_eligible_entry(lines, unused=True):
            return None
        return _NoteText(self.generator.write_line(lines, **slots), explanation)

    def write_role_note(self, slot: NoteSlot) -> _NoteText | None:
        role = self.draft.plan.role
        if role and slot.kind == "opening":
            return _NoteText(self.generator.write_rule(role.note), "Part of the owners’ story.")
        return None

    def write_anecdote(self, effect: Effect, explanation: str) -> _NoteText | None:
        self.draft.bind_effect(self.generator, effect)
        note = self.write_unused_line(effect.notes, explanation)
        return note and note._replace(is_general=True)

    def write_aside(self, slot: NoteSlot) -> _NoteText:
        """Write a note that says nothing about the status."""
        annotator, patron = self.draft.history.annotators[slot.writer], self.draft.patron
        pools = [
            (annotator.script.asides if annotator.script else (), "Part of the owners’ story."),
            (patron.agenda.hints, f"A trace of {patron.mention_form()}’s agenda."),
        ]
        if self.generator.rng.random() < 0.25:
            pools.reverse()
        pools.append((annotator.voice.asides, "An aside."))
        if annotator.is_confined and annotator.script:
            pools = [(annotator.script.asides, "Part of the owners’ story.")]
        for lines, explanation in pools:
            if note := self.write_unused_line(lines, explanation):
                return note
        if slot.writer and self.generator.has_eligible_entry(annotator.voice.quibble):
            previous_owner = mention_person(self.draft.history.annotators[slot.writer - 1].owner)
            text = self.generator.write_line(
                annotator.voice.quibble, other=previous_owner, thing=self.get_component()
            )
            return _NoteText(text, "Wrong: technique has nothing to do with it.")
        return _NoteText(self.generator.write_line(tables.ASIDES), "An aside.")

    def get_component(self) -> str:
        names = (strip_markup(component["thing"]) for component in self.draft.fields["components"])
        return english.remove_article(min(names, key=len, default="rite"))


class _TokenMarginWriter(_MarginWriter):
    def __init__(self, draft: Draft, clue_slot: NoteSlot) -> None:
        super().__init__(draft)
        self.clue_slot = clue_slot
        self.subplot: Subplot | None = draft.secret["subplot"]
        self.has_crosstalk_note = False

    def get_era(self, slot: NoteSlot) -> Era:
        owner_ids = [annotator.owner.id for annotator in self.draft.history.annotators[: slot.writer + 1]]
        eras = _list_witnessed_eras(self.draft)
        return next((era for era in reversed(eras) if era.owner_id in owner_ids), eras[0])

    def write_note(self, slot: NoteSlot) -> _NoteText:
        era = self.get_era(slot)
        if slot.tries:
            return self.write_trial_note(slot, era)
        if self.subplot and (subplot_note := self.write_subplot_note(slot, self.subplot)):
            return subplot_note
        is_current = era == self.draft.secret["history"][-1]
        if slot.kind == "clue" and is_current and self.has_clue():
            kind, explanation = _CLUES[self.draft.secret["status"]]
            return _NoteText(
                self.draft.secret["hint"], explanation, Evidence(kind=kind), not self.has_scripted_status()
            )
        if slot.kind == "clue" and not is_current and (window := find_window(self.draft, era)):
            explanation = "A window that it had until it was withdrawn."
            return _write_general_note(self.generator, window.clue, explanation, Evidence(kind="window"))
        if role_note := self.write_role_note(slot):
            return role_note
        is_witness = era.owner_id == self.draft.history.annotators[slot.writer].owner.id
        has_outdated_clue = era.state == "crowded" or (era.state == "withdrawn" and is_witness)
        if not is_current and has_outdated_clue and self.needs_outdated_clue(slot, era):
            return self.write_outdated_clue(era)
        if (
            era.state == "crowded"
            and (slot.kind == "remark" or not is_current)
            and not self.has_crosstalk_note
        ):
            self.has_crosstalk_note = True
            return self.write_crosstalk_note(slot, is_current=is_current)
        return (era.state == "clear" and self.write_success_note(slot)) or self.write_aside(slot)

    def write_subplot_note(self, slot: NoteSlot, subplot: Subplot) -> _NoteText | None:
        """A decoy's setup takes the opening slot, because the page needs its clue."""
        if slot.kind == "news":
            state = self.draft.secret["history"][-1].state if subplot.is_change else None
            explanation = f"News that the line is now {state}." if state else "News that changes nothing."
            subject_id = self.draft.fields["id"] if subplot.lead_in else subplot.id
            return _NoteText(
                subplot.news, explanation, Evidence(kind="news", subject_id=subject_id, state=state)
            )
        if subplot.setup and slot.kind == ("clue" if subplot.is_change else "opening"):
            evidence = Evidence(kind="setup", subject_id=subplot.id)
            return _NoteText(subplot.setup, "Gives meaning to the later news.", evidence, is_general=True)
        if subplot.lead_in and slot.kind == "clue" and self.generator.rng.random() < _OUTDATED_CLUE_SHARE:
            obscurity = self.generator.select_entry(tables.OBSCURITIES, lambda entry: not entry.follows_crowd)
            return _write_general_note(self.generator, obscurity.clue, "Few cast it, until the later news.")
        return None

    def has_scripted_status(self) -> bool:
        role = self.draft.plan.role
        return bool(role and role.works and role.works.status == self.draft.secret["status"])

    @cached_property
    def past_cause(self) -> Cause:
        """The cause of the history's one crowd that has since left."""
        era = next(era for era in self.draft.secret["history"] if era.state == "crowded")
        generator = self.draft.create_generator("marginalia/crowd")
        generator.set_year(era.year)
        return select_cause(self.draft, generator)

    def has_clue(self) -> bool:
        """A withdrawal or an obscurity may go unexplained, since the sign alone proves it."""
        is_optional = self.draft.secret["status"] in SELF_EVIDENT_STATUSES and not self.draft.plan.role
        omitted_share = _OMITTED_CLUE_SHARE[self.draft.context.options.difficulty] * is_optional
        return bool(self.draft.secret["hint"]) and self.generator.rng.random() >= omitted_share

    def needs_outdated_clue(self, slot: NoteSlot, era: Era) -> bool:
        """Each past era has at most one clue, in the clue's own slot if that falls within it."""
        if self.get_era(self.clue_slot) == era:
            return slot.kind == "clue"
        return slot.kind == "opening" and self.generator.rng.random() < _OUTDATED_CLUE_SHARE

    def write_outdated_clue(self, era: Era) -> _NoteText:
        generator = self.draft.create_generator("marginalia/outdated")
        generator.set_year(era.year)
        if era.state == "crowded":
            rule, explanation = self.past_cause.clue, "A crowd that has since left the line."
        else:
            rule = generator.select_entry(self.draft.patron.origin.withdrawals).clue
            explanation = "A withdrawal that has since been reversed."
        evidence = Evidence(kind="crosstalk") if era.state == "crowded" else None
        return _write_general_note(generator, rule, explanation, evidence, year=str(era.year))

    def write_trial_note(self, slot: NoteSlot, era: Era) -> _NoteText:
        annotator = self.draft.history.annotators[slot.writer]
        # A voice with fixed signs has no neutral line for a trial away from home, and a window may depend on the place.
        if (
            era.window_id
            or not annotator.voice.tally
            or not self.generator.has_eligible_entry(annotator.voice.elsewhere, unused=True)
        ):
            slot = slot._replace(region=None)
        circumstance = select_circumstance(self.draft, self.generator, slot)
        report = roll_trial(self.draft, self.generator, slot, era, circumstance)
        sign = self.draft.patron.record.secret.line_signs[report.meaning]
        caveat = "" if annotator.is_reliable else " This owner’s counts are not to be trusted."
        text = write_trial(self.draft, self.generator, slot, report)
        if circumstance.text:
            separator = ". " if text[-1].isalpha() else " "
            text += separator + self.generator.write_rule(circumstance.text)
        return _NoteText(
            text,
            f"{report.hits} in {slot.tries}, with the sign of {_SIGN_EXPLANATIONS[report.meaning]}.{caveat}",
            Evidence(
                kind="trial",
                hits=report.hits,
                sign_id=sign.id,
                region=slot.region,
                is_in_window=circumstance.is_in_window,
            ),
        )

    def write_crosstalk_note(self, slot: NoteSlot, *, is_current: bool) -> _NoteText:
        if is_current:
            crosstalk_text = self.draft.secret["crosstalk"]
        elif self.subplot and self.subplot.crosstalk:
            crosstalk_text = self.subplot.crosstalk
        else:
            crosstalk_text = write_crosstalk(self.generator, self.past_cause.crosstalk)
        lines = self.draft.history.annotators[slot.writer].voice.crosstalk
        if not self.generator.has_eligible_entry(lines, unused=True):
            # A voice's line may have a fixed sentence, which must not be repeated.
            lines = (*lines, *[_PLAIN_CROSSTALK_LINE] * len(lines))
        return _NoteText(
            self.generator.write_line(lines, heard=crosstalk_text or write_crosstalk(self.generator, ())),
            "The crowd on the line, overheard." if is_current else "A crowd that has since left the line.",
            Evidence(kind="crosstalk"),
        )

    def write_success_note(self, slot: NoteSlot) -> _NoteText | None:
        annotators = self.draft.history.annotators
        if not annotators[slot.writer].is_reliable:
            return None
        note = None
        if slot.kind == "opening" and not self.draft.is_imported:
            note = self.write_anecdote(self.draft.effect, "True when it was written.")
        elif (
            (role := self.draft.plan.role) and role.by <= slot.writer and annotators[role.by - 1].is_reliable
        ):
            other_owner_mention = mention_person(annotators[role.by - 1].owner)
            note = self.write_unused_line(
                annotators[slot.writer].voice.agree, "True when it was written.", other=other_owner_mention
            )
        return note and note._replace(evidence=Evidence(kind="success"))


def _list_witnessed_eras(draft: Draft) -> Sequence[Era]:
    """Return the eras in which the notes on the spell's own page were written."""
    eras: Sequence[Era] = draft.secret["history"]
    return eras[:-1] if draft.secret["subplot"] and draft.secret["subplot"].is_change else eras


def write_token_marginalia(draft: Draft) -> None:
    owner_ids = [annotator.owner.id for annotator in draft.history.annotators]
    last_change = _list_witnessed_eras(draft)[-1].owner_id
    change_index, layout = (
        owner_ids.index(last_change) if last_change in owner_ids else 0,
        draft.note_layout,
    )
    # An edit can move the last change of state past the notes that must show it.
    is_self_evident = (
        draft.secret["status"] in SELF_EVIDENT_STATUSES and draft.context.options.difficulty != "easy"
    )
    if change_index > (layout.get_slot("decisive").writer if is_self_evident else layout.pivot):
        layout = plan_note_layout(draft, change_index)
    writer = _TokenMarginWriter(draft, layout.get_slot("clue"))
    slots = [*layout.slots, create_news_slot(draft)] if writer.subplot else layout.slots
    writer.write_notes(slots, writer.write_note)


class _PlebeianMarginWriter(_MarginWriter):
    def write_note(self, slot: NoteSlot) -> _NoteText:
        generator, voice = self.generator, self.draft.history.annotators[slot.writer].voice
        note = self.write_role_note(slot)
        role = self.draft.plan.role
        if slot.kind == "clue" and role and role.works and role.works.status == "dangerous":
            self.draft.secret["discovery"] = generator.write_rule(f"{role.works.text} {role.works.lead}")
            note = _NoteText(generator.write_rule(role.works.clue), "Points to the hidden rule.")
        elif slot.kind == "clue":
            discovery = generator.select_entry(tables.DISCOVERIES)
            self.draft.secret["discovery"] = generator.write_rule(discovery.text, thing=self.get_component())
            note = _write_general_note(
                generator, discovery.clue, "Points to the hidden rule.", thing=self.get_component()
            )
        elif slot.kind == "decisive" and not role and generator.rng.random() < 0.5:
            mishap = generator.select_entry(tables.MISHAPS)
            note = _write_general_note(
                generator, mishap.text, f"A complication: {mishap.complication.capitalize()}."
            )
        elif slot.kind == "decisive":
            note = self.write_unused_line(voice.toll, "Advice on Toll.")
        elif slot.kind != "remark" and not role and not self.draft.is_imported:
            index = generator.rng.randrange(len(self.draft.theme.effects) - 1)
            if (effect := self.draft.theme.effects[index]).matches_facts(generator.facts):
                note = self.write_anecdote(effect, describe_use(index + 1))
        return note or self.write_aside(slot)


def write_plebeian_marginalia(draft: Draft) -> None:
    writer = _PlebeianMarginWriter(draft)
    writer.write_notes([slot._replace(tries=0) for slot in draft.note_layout.slots], writer.write_note)


def describe_use(cost: int) -> str:
    return f"True: a use at Cost {cost}."
