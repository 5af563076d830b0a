"""The first four pages of the packet of a one-shot that has a site."""

from itertools import accumulate
from string import ascii_uppercase

from generator.systems.rulesets.prose import render_slots
from generator.text import english
from generator.views.document import (
    Paragraph,
    Section,
    Table,
    build_labelled_paragraphs,
    format_numbered_texts,
)
from generator.views.map_sheet import MAP_LEGEND
from generator.views.packet_magic import PagePredicate, build_magic_page_sections, format_spell_reference
from generator.views.site_map import DOOR_RULINGS, build_gm_map, describe_entrances
lazy from generator.model.oneshot import Clue, OneShot
lazy from generator.model.site import Site
lazy from generator.views.document import Block

_OUTCOME_LABELS = {"won": "They win", "bargain": "They bargain", "lost": "They lose"}
_TIME_COLUMN_WIDTH, _PERSON_COLUMN_WIDTH = 14, 3

_DEFAULT_RULINGS = (
    f"{' '.join(DOOR_RULINGS.values())} A living person who is away can be visited within half an hour by anyone "
    "who gets out, and arrives on time unless held. The rival, shown any truth, offers the bargain and carries on. "
    "A failed check can be tried again in ten minutes, or next round in the finale. "
    "The book’s former owners are dead or cannot be found tonight. "
    "Where a room’s text and the map differ, follow the text."
)
_ABSENCE_RULING = (
    "Unless stated, a step that is only a contest with them is done, once a night. "
    "One that needs their help takes {check hard} instead. "
    "Their own deeds wait for their return, if any, but the finale keeps its time."
)


def build_site_sections(oneshot: OneShot, site: Site, can_fit_page: PagePredicate) -> list[Section]:
    pages = (
        [
            _build_overview_section(oneshot),
            _build_people_section(oneshot),
            _build_timeline_section(oneshot, site),
        ],
        [_build_map_section(oneshot, site)],
        [
            _build_routes_section(oneshot),
            _build_clues_section(oneshot, site),
            *_build_finale_sections(oneshot),
        ],
        build_magic_page_sections(oneshot, can_fit_page),
    )
    return [
        section._replace(is_primary=True, new_page=not index)
        for page in pages
        for index, section in enumerate(page)
    ]


def _assign_letters(oneshot: OneShot) -> dict[str, str]:
    """Return the map letter of each person, by id."""
    return dict(
        zip(("rival", *(person.id for person in oneshot.cast), "stalker"), ascii_uppercase, strict=False)
    )


def _build_overview_section(oneshot: OneShot) -> Section:
    book, secret, rival = oneshot.book, oneshot.secret, oneshot.rival
    content_notes = book.secret.content_notes and f" · In the book: {book.secret.content_notes}"
    scheme_text = (
        f"If it works, the scheme follows, counting from tonight. {rival.scheme}"
        if rival.idea
        else f"If it works, {rival.name} can {rival.scheme}."
    )
    lead_text = (
        "".join(f"{hook} That leads to the book. " for hook in book.secret.hooks[:1]) + f"Found: {book.found}"
    )
    blocks = (
        Paragraph(secret.truth, "The truth", "verdict"),
        *build_labelled_paragraphs(
            ("The rite", f"{secret.scheme} {scheme_text}"), ("Lead-in", lead_text), ("The hook", oneshot.hook)
        ),
    )
    duration = english.format_number_word(oneshot.hours)
    subtitle = f"GM packet: {english.add_article(oneshot.structure)} for {duration} hours{content_notes}"
    return Section(oneshot.title, blocks, subtitle)


def _build_people_section(oneshot: OneShot) -> Section:
    rival, letters = oneshot.rival, _assign_letters(oneshot)
    bargain_text = "".join(
        f" Would bargain: {ending.when.rstrip('.,:')} (see Endings)."
        for ending in oneshot.endings
        if ending.outcome == "bargain"
    )
    rival_text = (
        f"the rival, {rival.trade}. {rival.look} Wants: {rival.want} Voice: {rival.speech} "
        f"Grievance: {rival.grievance}{bargain_text}"
    )
    blocks = (
        Paragraph(rival_text, f"{rival.name},", marker=letters["rival"]),
        *(
            Paragraph(
                f"{person.role}. Wants: {person.want} Voice: {person.voice} Knows: {person.knows}",
                f"{person.name},",
                marker=letters.get(person.id, ""),
            )
            for person in oneshot.cast
        ),
        Paragraph(
            f"an invisible stalker sent by {rival.name}. Its quarry is the book’s holder. {oneshot.stalker.errand}",
            f"{oneshot.stalker.name},",
            marker=letters.get("stalker", ""),
        ),
    )
    return Section("People", blocks, anchor="people")


def _build_timeline_section(oneshot: OneShot, site: Site) -> Section:
    letters = _assign_letters(oneshot)
    start_minutes = accumulate((event.minutes for event in oneshot.timeline), initial=0)
    rows = tuple(
        (
            f"{event.time} ({start_minute // 60}:{start_minute % 60:02})",
            event.text,
            *(
                str(site.get_room(event.where[person_id]).number) if person_id in event.where else "–"
                for person_id in letters
            ),
        )
        for event, start_minute in zip(oneshot.timeline, start_minutes, strict=False)
    )
    text_width = 100 - _TIME_COLUMN_WIDTH - _PERSON_COLUMN_WIDTH * len(letters)
    table = Table(
        (
            "When (in play)",
            "What happens (on the right: each person’s room, or – if away)",
            *letters.values(),
        ),
        rows,
        (_TIME_COLUMN_WIDTH, text_width, *[_PERSON_COLUMN_WIDTH] * len(letters)),
    )
    return Section("If nobody acts", (table,), anchor="timeline")


def _build_map_section(oneshot: OneShot, site: Site) -> Section:
    letters, room_texts = _assign_letters(oneshot), {room.id: room.text for room in oneshot.rooms}
    start_rooms = oneshot.timeline[0].where if oneshot.timeline else {}
    markers = {
        letters[person_id]: room.id
        for room in site.rooms
        for person_id in [person_id for person_id in letters if start_rooms.get(person_id) == room.id][
            : len(room.marker_positions)
        ]
    }
    blocks: list[Block] = []
    for room in site.rooms:
        clue_numbers = [str(number) for number, clue in _number_clues(oneshot) if clue.source == room.id]
        sentences = (
            room.description,
            f"▸ {room_texts[room.id]}" if room.id in room_texts else "",
            *(f"▸ {feature.name}: {feature.text}" for feature in site.features if feature.room_id == room.id),
            f"▸ Clue{'s' * (len(clue_numbers) > 1)} {english.join_words(clue_numbers)}."
            if clue_numbers
            else "",
        )
        blocks.append(Paragraph(" ".join(filter(None, sentences)), room.name, marker=str(room.number)))
    omens = format_numbered_texts(sign.text for sign in oneshot.stalker.signs)
    blocks += build_labelled_paragraphs(
        ("Ways in", describe_entrances(site)),
        ("Unless stated", _DEFAULT_RULINGS),
        ("Omens, before the stalker comes", omens),
        ("If play slows", oneshot.turn),
    )
    return Section(
        site.name,
        tuple(blocks),
        f"{MAP_LEGEND}. People are shown at the start. Read each room aloud as far as ▸.",
        "site",
        site_map=build_gm_map(site, markers),
    )


def _build_routes_section(oneshot: OneShot) -> Section:
    paragraphs = (
        Paragraph(
            f"{route.text} Obstacle: {route.obstacle} Price: {route.price}"
            + (
                f" Best spell: {format_spell_reference(oneshot, route.best_spell)}; see Magic here."
                if route.best_spell
                else ""
            ),
            route.name,
            "item",
        )
        for route in oneshot.routes
    )
    return Section("Routes", tuple(paragraphs), anchor="routes")


def _number_clues(oneshot: OneShot) -> list[tuple[int, Clue]]:
    """Number the clues in the order of their conclusions."""
    order = {conclusion.id: index for index, conclusion in enumerate(oneshot.conclusions)}
    return list(
        enumerate(sorted(oneshot.clues, key=lambda clue: order.get(clue.reveals or "", len(order))), 1)
    )


def _build_clues_section(oneshot: OneShot, site: Site) -> Section:
    source_names = {
        "book": "The book",
        "rival": oneshot.rival.name,
        "familiar": oneshot.familiar.name,
        **{person.id: person.name for person in oneshot.cast},
        **{room.id: room.name for room in site.rooms},
    }

    blocks = []
    for conclusion in oneshot.conclusions:
        blocks.append(Paragraph("", conclusion.text))
        for number, clue in _number_clues(oneshot):
            if clue.reveals == conclusion.id:
                # The quotation of a margin note is omitted: the players read it in the book.
                handout_text = f" Show: {clue.handout.partition(': “')[0]}." if clue.handout else ""
                source_name = source_names.get(clue.source or "", "Anywhere")
                blocks.append(Paragraph(f"{source_name} – {clue.text}{handout_text}", marker=str(number)))
    return Section("Clues, for anyone who looks or asks", tuple(blocks), anchor="clues")


def build_ending_paragraphs(oneshot: OneShot) -> tuple[Paragraph, ...]:
    return tuple(
        Paragraph(
            f"{ending.when.rstrip('.,:')}: {ending.text}", _OUTCOME_LABELS.get(ending.outcome, ending.outcome)
        )
        for ending in oneshot.endings
    )


def _build_finale_sections(oneshot: OneShot) -> list[Section]:
    finale, secret = oneshot.finale, oneshot.secret
    endings = Section("Endings", build_ending_paragraphs(oneshot), anchor="endings")
    if not finale:
        return [endings]
    blocks = (
        Paragraph(
            f"{finale.text} It takes all three steps to win outright, and a roll or spell does one at most. "
            "The bargain stays open until the last round."
        ),
        *(Paragraph(step.text, step.name, marker=str(number)) for number, step in enumerate(finale.steps, 1)),
        *build_labelled_paragraphs(
            (
                "If they come early",
                f"{finale.early} An early finale finds the rival and stalker in position.",
            ),
            (
                "Anyone else out of play",
                render_slots(oneshot.book.options.system, _ABSENCE_RULING, oneshot.layout.ruleset),
            ),
            ("Out of time", secret.odds),
            ("If the rite fails", secret.fallback),
        ),
    )
    return [Section("Finale", blocks, anchor="finale"), endings]
