"""A format-neutral document, which the GM's PDFs, the terminal and the exporters all render."""

from __future__ import annotations  # Otherwise each field annotation would import its type.

from typing import Literal, NamedTuple
lazy from collections.abc import Iterable

from generator.model.appearance import Seal
from generator.text.filenames import make_file_stem
lazy from generator.model.picture import Picture
lazy from generator.model.plate import Plate
lazy from generator.views.site_map import FloorPlan, GmMap

ParagraphRole = Literal["text", "stats", "aloud", "verse", "heading", "item", "effect", "use", "verdict"]
ParagraphKey = Literal[
    "availability", "patron_motive", "expected_toll", "rite", "taint", "ruling",
    "found", "story_lead", "provenance", "familiar_tie",
    "rival_requirement", "rival_look", "rival_speech", "rival_goal", "rival_background", "rival_grievance",
    "rival_letter", "rival_tactics", "rival_fallback", "rival_bargain", "rival_retreat", "rival_focus",
    "stalker_sender", "stalker_errand", "stalker_arrival", "stalker_sign", "stalker_note",
]  # fmt: skip
# A label, a text and an optional key.
type ParagraphFields = tuple[str, str] | tuple[str, str, ParagraphKey | None]
# For each key, a new label and text, or None to remove the paragraph.
type Replacements = dict[ParagraphKey, tuple[str, str] | None]


class Paragraph(NamedTuple):
    """Every output keeps the line breaks in `text`. `role` selects the formatting.

    `marker` is the letter or number by which a map refers to the paragraph. `key` identifies it to other views,
    and is never printed.
    """

    text: str
    label: str = ""
    role: ParagraphRole = "text"
    marker: str = ""
    key: ParagraphKey | None = None

    def format_label(self) -> str:
        """Return the marker and the label with its punctuation, for text outputs."""
        label = self.label and self.label + ":" * (not self.label.endswith((".", ",")))
        return f"({self.marker}) {label}".strip() if self.marker else label


class Table(NamedTuple):
    """`widths` are the column widths in percent. `links` has the anchor that each row links to."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    widths: tuple[int, ...]
    links: tuple[str, ...] = ()


class Tracker(NamedTuple):
    """A row of `boxes` checkboxes, with every `step`th one emphasized. With no boxes, it is a blank line."""

    label: str
    boxes: int = 0
    step: int = 0


class ClueMap(NamedTuple):
    """A graph. Each scene is (title, is optional), and each edge is (clue name, source index, target index)."""

    scenes: tuple[tuple[str, bool], ...]
    edges: tuple[tuple[str, int, int], ...]

    def format_edges(self) -> list[str]:
        return [
            f"Clue {name} leads to scene {target_index + 1}, {self.scenes[target_index][0]}"
            for name, _, target_index in self.edges
        ]


class Emblem(NamedTuple):
    """The public text that seeds a drawing. `icon` is an entity's kind, or empty for a spell's seal."""

    seal: Seal
    patron: str
    name: str
    icon: str = ""


Block = Paragraph | Table | Tracker | ClueMap


class Section(NamedTuple):
    """A PDF keeps a panel on one page, and prints `site_map` above the blocks.

    A primary section is read during play, so a PDF prints its inline labels in bold. Only exports show `illustration`.
    """

    title: str
    blocks: tuple[Block, ...]
    subtitle: str = ""
    anchor: str = ""
    emblem: Emblem | None = None
    new_page: bool = False
    is_panel: bool = False
    is_primary: bool = False
    site_map: GmMap | FloorPlan | None = None
    illustration: Plate | Picture | None = None

    def replace_paragraphs(self, replacements: Replacements) -> Section:
        """Return a copy with `replacements` applied. `{}` in a replacement's text is the old text."""
        blocks: list[Block] = []
        for block in self.blocks:
            if not isinstance(block, Paragraph) or block.key is None or block.key not in replacements:
                blocks.append(block)
            elif replacement := replacements[block.key]:
                label, template = replacement
                blocks.append(Paragraph(template.replace("{}", block.text), label))
        return self._replace(blocks=tuple(blocks))


class Document(NamedTuple):
    """With `entity_per_page`, the PDF uses larger text and emblems, which suit one entity on each page."""

    title: str
    sections: tuple[Section, ...]
    for_gm: bool = True
    entity_per_page: bool = False
    # Whether players write in its tables.
    is_form: bool = False

    @property
    def file_stem(self) -> str:
        """A portable file name without a suffix. The GM's ends in "-gm"."""
        return make_file_stem(self.title.rpartition(": GM")[0] or self.title) + "-gm" * self.for_gm


def build_labelled_paragraphs(*entries: ParagraphFields) -> list[Paragraph]:
    """Return a paragraph for each of `entries` whose text is not empty."""
    return [
        Paragraph(entry[1], entry[0], key=entry[2] if len(entry) == 3 else None)
        for entry in entries
        if entry[1]
    ]


def format_numbered_texts(texts: Iterable[str]) -> str:
    return " ".join(f"({number}) {text}" for number, text in enumerate(texts, 1))
