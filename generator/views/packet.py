"""The GM's packet for a one-shot."""

from generator.model.oneshot import OneShot
from generator.views import key
from generator.views.document import Document, Section, build_labelled_paragraphs
from generator.views.key_summary import build_summary_section
from generator.views.packet_entities import build_oneshot_entity_sections
from generator.views.packet_magic import PagePredicate, build_use_rulings_section
from generator.views.packet_provenance import build_provenance_paragraphs
from generator.views.packet_scenes import build_scene_sections
from generator.views.packet_site import build_site_sections
from generator.views.rules_sheet import build_rules_section


def build_packet_document(oneshot: OneShot, can_fit_page: PagePredicate) -> Document:
    book = oneshot.book
    play_sections = (
        [
            *build_site_sections(oneshot, oneshot.site, can_fit_page),
            _build_preparation_section(oneshot),
            build_use_rulings_section(oneshot),
        ]
        if oneshot.site
        else build_scene_sections(oneshot)
    )
    sections = (
        *play_sections,
        *build_oneshot_entity_sections(oneshot),
        *(
            section.replace_paragraphs(
                {"found": ("Found", book.found), "story_lead": ("A lead for after tonight", "{}")}
            )
            for section in (build_summary_section(book, with_rival=False), *key.build_key_panels(book, []))
        ),
        build_rules_section(book.options.system, book.layout.ruleset),
    )
    return Document(f"{oneshot.title}: GM packet", sections)


def _build_preparation_section(oneshot: OneShot) -> Section:
    handout_text = (
        f"Give the players the grimoire, {oneshot.book.title}, with their map, and the ready characters if they want "
        "them. Each clue, the scroll, the focus’s label, the familiar’s terms and a witness’s note on the stalker "
        "are separate files: hand one over, or run grimoire reveal, when it is found. "
        "The note goes with the second omen."
    )
    blocks = build_labelled_paragraphs(
        ("Before you start", handout_text),
        ("The patron’s stake", oneshot.secret.stake),
        *((lever.name, lever.text) for lever in oneshot.levers),
    )
    return Section(
        "For reference", (*blocks, *build_provenance_paragraphs(oneshot)), anchor="reference", new_page=True
    )
