"""A campaign's status and its one-page sheet for the next game, as documents."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import shorten
from typing import Any

from generator.campaign.taint import format_taint
from generator.systems.plebeian.toll import TOLL_PER_COMPLICATION
from generator.systems.registry import get_system
from generator.text.english import capitalize_first, format_count
from generator.views.campaign_status import CampaignStatus, CasterStatus
from generator.views.document import Document, Paragraph, Section

# The estimated capacity of one page: lines, the characters in one, and the lines that a heading takes.
_PAGE_LINE_COUNT, _LINE_LENGTH, _HEADING_LINE_COUNT = 60, 120, 2.6
_PARAGRAPH_SPACING_LINES = 0.3
_MAX_PARAGRAPH_LENGTH = 560
_MAX_CALENDAR_DAYS = 8


def build_status_document(status: CampaignStatus) -> Document:
    sections = (
        *_build_common_sections(status, is_sheet=False),
        Section("Books", tuple(_iter_books(status))),
    )
    return Document(status.name, tuple(section for section in sections if section.blocks or section.subtitle))


def build_sheet_document(
    status: CampaignStatus,
    leads: Sequence[Paragraph],
    recap: Sequence[str],
    *,
    has_threat_numbers: bool = True,
) -> Document:
    """`leads` are ways to make the players' spells work, and `recap` the last changes, newest first.

    `has_threat_numbers` prefixes each threat with the number that `campaign resolve` takes.
    """
    sections = [
        *_build_common_sections(status, is_sheet=True, has_threat_numbers=has_threat_numbers),
        Section("Leads", tuple(leads)),
        Section("Lately", tuple(Paragraph(text) for text in recap)),
    ]
    sections = _fit_sections([section for section in sections if section.blocks or section.subtitle])
    return Document(f"{status.name}: the next game", tuple(sections))


def _build_common_sections(
    status: CampaignStatus, *, is_sheet: bool, has_threat_numbers: bool = True
) -> list[Section]:
    def label_paragraphs(threats: Iterator[tuple[int, Paragraph]]) -> tuple[Paragraph, ...]:
        return tuple(
            paragraph._replace(label=f"[{number}] " * has_threat_numbers + paragraph.label)
            for number, paragraph in threats
        )

    facts = (f"Day {status.day}, {status.time}", get_system(status.system).name, status.location)
    casters = []
    for caster in status.casters:
        details = list(_iter_caster_details(status, caster))
        summary_text = " ".join([*_iter_caster_state(status, caster), *(details if is_sheet else ())])
        casters.append(Paragraph(summary_text, caster.name))
        casters += [] if is_sheet else [Paragraph(detail, role="item") for detail in details]
    days = [
        Paragraph(
            "; ".join(entry.text for entry in entries) + ".",
            "Today" if day == status.day else f"Day {day} (in {day - status.day})",
        )
        for day, entries in groupby(status.calendar, lambda entry: entry.day)
    ]
    days = days[:_MAX_CALENDAR_DAYS]
    if is_sheet:
        days = [Paragraph(" ".join(f"{paragraph.label}: {paragraph.text}" for paragraph in days))]
    return [
        Section(
            status.name + ": the next game" * is_sheet, tuple(casters), ". ".join(filter(None, facts)) + "."
        ),
        Section("Stalkers and rivals", label_paragraphs(_iter_threats(status, is_sheet=is_sheet))),
        Section("Prices, debts and sustained spells", label_paragraphs(_iter_consequences(status))),
        Section("Calendar", tuple(days)),
    ]


def _iter_caster_state(status: CampaignStatus, caster: CasterStatus) -> Iterator[str]:
    if status.system == "token":
        taint_text = format_taint(status.system, caster.taint, caster.fade_day, status.ruleset)
        yield f"{capitalize_first(taint_text)}."
        yield f"Casts at {caster.bonus:+}, WIS {caster.wisdom:+}."
    else:
        remaining_toll = TOLL_PER_COMPLICATION - caster.toll % TOLL_PER_COMPLICATION
        yield f"Toll {caster.toll}; {remaining_toll} more brings a complication."
    if caster.next_roll_modifier:
        yield f"{caster.next_roll_modifier:+} to the next casting roll."
    for condition, end_time in caster.conditions.items():
        yield f"{condition.capitalize()} until {end_time}."


def _iter_caster_details(status: CampaignStatus, caster: CasterStatus) -> Iterator[str]:
    if caster.locked_spells:
        yield f"Locked today: {'; '.join(caster.locked_spells)}."
    if pact := caster.familiar:
        miss_text = f" {format_count(pact['miss_count'], 'payment')} missed." * bool(pact["miss_count"])
        spell_text = f", {'withholds' if pact['is_withholding'] else 'grants'} {pact['spell']}" * bool(
            pact["spell"]
        )
        yield f"Familiar: {pact['name']}{spell_text}. Due on day {pact['due_day']}: {pact['fee']}.{miss_text}"
    yield from (f"{focus['text']}." for focus in caster.foci)
    if caster.known_spells:
        slot_text = f" ({len(caster.known_spells)} of {caster.memory_slots})" * (
            caster.memory_slots is not None
        )
        yield f"{get_system(status.system).known_spells_heading}{slot_text}: {'; '.join(caster.known_spells)}."


def _iter_threats(status: CampaignStatus, *, is_sheet: bool) -> Iterator[tuple[int, Paragraph]]:
    for stalker in sorted(status.stalkers, key=lambda entry: entry["arrival_day"]):
        text = f"Reaches {stalker['caster']} on {stalker['arrival']}."
        text = f"Has reached {stalker['caster']}." if stalker["has_arrived"] else text
        details = (
            f" {stalker['stats']}" * (is_sheet or stalker["has_arrived"])
            + f" {stalker['summary']}" * is_sheet
        )
        yield stalker["id"], Paragraph(text + details, stalker["name"])
    for rival in status.rivals:
        if rival["next_step"]:
            text = f"Acts on day {rival['next_day']}." + f" {rival['next_step']}" * is_sheet
        else:
            text = "The scheme is complete."
        yield rival["id"], Paragraph(f"{capitalize_first(rival['trade'])}. {text}", rival["rival"])


def _iter_consequences(status: CampaignStatus) -> Iterator[tuple[int, Paragraph]]:
    for entry in status.consequences:
        if entry["kind"] == "sacrifice":
            due_text = "overdue since" if entry["due_day"] < status.day else "due on"
            text = f"Sacrifice, {due_text} day {entry['due_day']}: {entry['text']}"
        elif entry["kind"] == "sustained":
            text = f"Sustains {entry['text']}, with {entry['toll']} Toll."
        else:
            text = f"Hidden price, since day {entry['day']}, of {entry['text']}"
        yield entry["id"], Paragraph(text, entry["caster"])


def _iter_books(status: CampaignStatus) -> Iterator[Paragraph]:
    for book in status.books:
        facts = [
            f"Held since day {book['acquired_day']}." if book["acquired_day"] else "Prepared, not yet held."
        ]
        if shown_labels := [label for item_id, label in book["handouts"].items() if item_id in book["shown"]]:
            facts.append(f"Shown: {', '.join(shown_labels)}.")
        facts += [
            f"{kind.capitalize()}: {name}."
            for kind, name in book["entities"].items()
            if kind not in (book["kind"], "rival", "scroll")
        ]
        facts += filter(None, map(_describe_spell_state, book["spells"]))
        yield Paragraph(" ".join(facts), book["title"] + f" ({book['kind']})" * (book["kind"] != "book"))


def _describe_spell_state(spell: dict[str, Any]) -> str:
    if scroll := spell["scroll"]:
        state = (
            "destroyed"
            if scroll["toll"] >= scroll["tolerance"]
            else f"Toll {scroll['toll']} of {scroll['tolerance']}"
        )
        return f"Scroll of {spell['name']}: {state}."
    if change := spell["change"]:
        modifier_text = f", threshold {change['threshold_modifier']:+}" * bool(change["threshold_modifier"])
        publication_text = ", published" * bool(change["congestion_day"] or change["is_published"])
        return f"{spell['name']}: {change['status']}{modifier_text}{publication_text}."
    return f"Scroll of {spell['name']}." if spell["key"].endswith("/scroll") else ""


def _fit_sections(sections: Sequence[Section]) -> list[Section]:
    """Keep the paragraphs that fit one page, taking the next of each section in turn. The first has priority."""
    remaining_lines = _PAGE_LINE_COUNT - (_HEADING_LINE_COUNT + 1.0) * len(sections)
    paragraph_lists = [
        [
            block._replace(text=shorten(block.text, _MAX_PARAGRAPH_LENGTH, placeholder="…"))
            for block in section.blocks
            if isinstance(block, Paragraph)
        ]
        for section in sections
    ]
    kept_counts = [0] * len(sections)
    # The first section, which has the casters, takes three paragraphs in each turn.
    positions = sorted(
        (position // 3 if index == 0 else position, index, position)
        for index, paragraphs in enumerate(paragraph_lists)
        for position in range(len(paragraphs))
    )
    for _, index, position in positions:
        paragraph = paragraph_lists[index][position]
        line_count = 1 + len(paragraph.label + paragraph.text) // _LINE_LENGTH + _PARAGRAPH_SPACING_LINES
        if position == kept_counts[index] and line_count <= remaining_lines:
            kept_counts[index] += 1
            remaining_lines -= line_count
    fitted_sections = []
    for section, paragraphs, kept_count in zip(sections, paragraph_lists, kept_counts, strict=True):
        omitted_count = len(paragraphs) - kept_count
        remainder = [Paragraph(f"And {omitted_count} more.")] if omitted_count else []
        fitted_sections.append(section._replace(blocks=(*paragraphs[:kept_count], *remainder)))
    return fitted_sections
