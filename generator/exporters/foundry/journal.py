"""Builds journal entries: one of text for each document, and one of the handout's typeset pages."""

from collections.abc import Sequence
from html import escape

from generator.exporters.foundry.documents import (
    INHERIT,
    NO_ACCESS,
    DocumentData,
    Module,
    build_common_fields,
    get_ownership_level,
)
from generator.exporters.foundry.markup import format_blocks, format_link, format_rolls
from generator.exporters.images import PLATE_DISPLAY_WIDTH, render_section_image
from generator.exporters.links import MentionFinder
from generator.model.medium import Medium
from generator.text.digests import compute_digest
from generator.text.english import strip_control_characters
from generator.views.document import Document, Paragraph

_HTML_FORMAT, _SORT_INTERVAL = 1, 100_000


def compute_journal_id(document: Document) -> str:
    return compute_digest(document.title, "journal")


def compute_page_id(document: Document, section_index: int) -> str:
    return compute_digest(document.title, "page", section_index)


def build_text_journal(document: Document, module: Module | None, medium: Medium) -> DocumentData:
    """Without a `module` to store them in, the pages have no images."""
    pages = [
        {
            **_build_page_fields(
                compute_page_id(document, index), section.title, index, for_gm=document.for_gm
            ),
            "type": "text",
            "title": {"show": True, "level": 1},
            "text": {"format": _HTML_FORMAT, "content": _format_page(document, index, module, medium)},
        }
        for index, section in enumerate(document.sections)
    ]
    ownership_level = get_ownership_level(for_gm=document.for_gm)
    return build_common_fields(compute_journal_id(document), document.title, ownership_level) | {
        "pages": pages
    }


def build_image_journal(title: str, image_urls: Sequence[str], *, for_gm: bool) -> DocumentData:
    journal_id = compute_digest(title, "images", for_gm)
    pages = [
        {
            **_build_page_fields(
                compute_digest(journal_id, index), f"Sheet {index + 1}", index, for_gm=for_gm
            ),
            "type": "image",
            "title": {"show": False, "level": 1},
            "src": image_url,
        }
        for index, image_url in enumerate(image_urls)
    ]
    return build_common_fields(journal_id, title, get_ownership_level(for_gm=for_gm)) | {"pages": pages}


def _build_page_fields(page_id: str, name: str, index: int, *, for_gm: bool) -> DocumentData:
    # Sharing a GM's journal must not share its pages.
    ownership_level = NO_ACCESS if for_gm else INHERIT
    return build_common_fields(page_id, name, ownership_level) | {"sort": (index + 1) * _SORT_INTERVAL}


def _format_page(document: Document, section_index: int, module: Module | None, medium: Medium) -> str:
    section, mention_finder = document.sections[section_index], MentionFinder(document, section_index)

    def format_text(text: str) -> str:
        # A relative UUID resolves both in the compendium and after an import into a world.
        return "".join(
            format_rolls(fragment)
            if target_index is None
            else format_link(f".{compute_page_id(document, target_index)}", fragment)
            for fragment, target_index in mention_finder.split_mentions(text)
        )

    subtitle_blocks = (Paragraph(section.subtitle, role="verse"),) if section.subtitle else ()
    image_html = ""
    if module and (image := render_section_image(section, medium)):
        width_attribute = f' width="{PLATE_DISPLAY_WIDTH}"' * (image.kind == "plate")
        image_html = (
            f'<figure><img src="{module.add_image(image.content, image.suffix)}" '
            f'alt="{escape(strip_control_characters(image.description))}"{width_attribute}></figure>'
        )
    return (
        format_blocks(subtitle_blocks, format_text) + image_html + format_blocks(section.blocks, format_text)
    )
