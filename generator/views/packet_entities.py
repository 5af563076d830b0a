"""The pages of a one-shot's rival, stalker, familiar and items, adapted to its plot."""

from copy import replace

from generator.model.oneshot import OneShot
from generator.text import english
from generator.views.document import Replacements, Section
from generator.views.gm_familiar import build_familiar_section
from generator.views.gm_items import build_focus_section, build_scroll_sections
from generator.views.gm_rival import build_rival_section
from generator.views.gm_stalker import build_stalker_section


def build_oneshot_entity_sections(oneshot: OneShot) -> list[Section]:
    """Return the entities' usual sections, without the paragraphs that the plot overrides."""
    book, rival, stalker = oneshot.book, oneshot.rival, oneshot.stalker
    arrival_scene_number = next(
        (index for index, scene in enumerate(oneshot.scenes, 1) if scene.id == oneshot.arrival),
        len(oneshot.scenes),
    )
    rival_replacements: Replacements = {
        "rival_requirement": (
            "Needs",
            f"{rival.seeks.name} (page {book.get_page_number(rival.seeks.spell_id)}), for the ritual; the truth "
            "says how it is known.",
        ),
        "rival_focus": ("Owns", f"{oneshot.focus.name}, described below. The scenes say where it is."),
        "rival_bargain": ("Listed bargain, if a scene calls for it", "{}"),
        "rival_fallback": ("In a fight, if a spell fails", "{}"),
        "rival_background": None,
        "rival_grievance": None,
        "rival_tactics": None,
        "rival_retreat": None,
        "rival_letter": None,
    }
    delay_text = english.format_count(stalker.arrives, "day")
    arrival_text = f"In scene {arrival_scene_number}, since its Calling is backdated by {delay_text}."
    stalker_replacements: Replacements = {
        "stalker_sender": ("Sent by", f"{rival.name}. It hunts whoever holds the book."),
        "stalker_errand": ("Errand", "{} This overrides its own leanings, but never its rule."),
        "stalker_arrival": (
            "Arrives",
            f"{arrival_text} If its rule holds it back there, it acts as soon as the rule allows.",
        ),
        "stalker_note": None,
    }
    if oneshot.site:
        # The first four pages have these.
        rival_replacements = {
            "rival_look": None,
            "rival_speech": None,
            "rival_goal": None,
            "rival_focus": ("Keeps at home", "{}"),
            "rival_grievance": None,
            "rival_bargain": ("Would bargain, after tonight", "{}"),
        }
        rival = replace(rival, scheme="") if rival.idea else rival
        stalker_replacements |= {"stalker_errand": None, "stalker_arrival": None, "stalker_sign": None}
        stalker = replace(stalker, summary="")
    sequel_note = (
        ". The letter, the answers to it and the slipping spell apply after tonight, if the rite fails."
    )
    familiar_relation = (
        f"It served {book.last_owner.name}. It turns up wherever the book goes, and nobody sees it travel. "
        "Tonight, a promise to it means one payment, and makes no pact."
    )
    item_sections = (
        *build_scroll_sections(oneshot.scroll, book),
        build_focus_section(oneshot.focus, book),
    )
    return [
        build_rival_section(rival, book)
        .replace_paragraphs(rival_replacements)
        ._replace(subtitle=f"Rival {rival.rank}" + sequel_note * bool(oneshot.site)),
        build_stalker_section(stalker, book).replace_paragraphs(stalker_replacements),
        build_familiar_section(oneshot.familiar, book).replace_paragraphs(
            {"familiar_tie": ("Tie to the book", familiar_relation)}
        ),
        *(section.replace_paragraphs({"provenance": None}) for section in item_sections),
    ]
