"""Player-visible view types. None has a field for GM-only data or for the seed."""

from typing import NamedTuple

from generator.model.appearance import BuiltInStyle, Cover, Prop, Wear
from generator.model.picture import Picture
from generator.model.plate import Plate
from generator.views.document import Block, Document, Emblem, Paragraph, Section, Tracker
lazy from generator.views.site_map import FloorPlan


class NoteView(NamedTuple):
    """A handwritten note. `owner_index` is zero-based. A displaced note is about another page's spell."""

    owner_index: int
    text: str
    signed: str = ""
    tries: int = 0
    is_displaced: bool = False


class CorrectionView(NamedTuple):
    """`field` is the role or the lower-case label of the paragraph in which `text` replaces `error`."""

    field: str
    text: str
    error: str
    owner_index: int
    signed: str


class SpellPageView(NamedTuple):
    """One spell's page. `number` is None for an unbound page, and `toll_box_count` is a scroll's tolerance.

    `leaves` are bound in after the page, without numbers.
    """

    number: int | None
    name: str
    byline: str
    rank: str
    stats: str
    emblem: Emblem
    passages: tuple[Paragraph, ...]
    notes: tuple[NoteView, ...]
    toll_box_count: int = 0
    illustration: Plate | Picture | None = None
    component_texts: tuple[str, ...] = ()
    summary: str = ""
    correction: CorrectionView | None = None
    leaves: tuple[Prop, ...] = ()


class PatronEntry(NamedTuple):
    name: str
    repute: str
    emblem: Emblem


class Volume(NamedTuple):
    """The parts of a bound book that are not spells."""

    title: str
    compiler: str
    role: str
    date: str
    preface: str
    warning: str
    description: str
    cover: Cover
    wear: tuple[Wear, ...]
    inscriptions: tuple[NoteView, ...]
    patrons: tuple[PatronEntry, ...]
    endnotes: tuple[NoteView, ...]
    plate: Plate | None = None

    @property
    def byline(self) -> str:
        return f"{self.compiler}, {self.role}, {self.date}"


class CatalogueEntry(NamedTuple):
    number: int
    name: str
    byline: str
    description: str
    price: str
    plate: Plate | None


class CatalogueView(NamedTuple):
    """A list of lots for sale. `style` is the default for a handout that it opens."""

    title: str
    style: BuiltInStyle
    preamble: str
    signed: str
    entries: tuple[CatalogueEntry, ...]
    footer: str


class Handout(NamedTuple):
    title: str
    style: BuiltInStyle
    modern: bool
    volume: Volume | None = None
    spell_pages: tuple[SpellPageView, ...] = ()
    props: tuple[Prop, ...] = ()
    catalogues: tuple[CatalogueView, ...] = ()
    maps: tuple[FloorPlan, ...] = ()
    characters: tuple[Section, ...] = ()


class EntityHandout(NamedTuple):
    """The players' pages for one entity outside a book."""

    spell_pages: tuple[SpellPageView, ...] = ()
    props: tuple[Prop, ...] = ()
    maps: tuple[FloorPlan, ...] = ()
    catalogues: tuple[CatalogueView, ...] = ()


class ClueHandout(NamedTuple):
    """One of a one-shot's props, or its scroll. Players may see `handout` only after the GM reveals `id`."""

    id: str
    label: str
    handout: Handout

    @property
    def filename(self) -> str:
        return f"clue-{self.id}.pdf"


PROP_TITLES = {
    "letter": "A letter", "receipt": "A receipt", "clipping": "A clipping", "page": "A torn page",
    "terms": "A familiar’s terms", "note": "A note", "label": "A label", "plate": "A plate", "stub": "A stub",
}  # fmt: skip


def convert_to_document(handout: Handout) -> Document:
    """Return the text of `handout` as a Document, for the exporters."""
    volume, sections = handout.volume, []
    if volume:
        front_matter = [
            Paragraph(volume.description, role="aloud"),
            Paragraph(volume.warning, role="verse"),
            Paragraph(volume.preface),
        ]
        front_matter += _build_note_paragraphs(volume.inscriptions)
        sections.append(Section(volume.title, tuple(front_matter), volume.byline, illustration=volume.plate))
    for catalogue in handout.catalogues:
        sections += _build_catalogue_sections(catalogue)
    for page in handout.spell_pages:
        blocks: tuple[Block, ...] = (
            *([Paragraph(page.stats, role="stats")] if page.stats else []),
            *page.passages,
            *([Tracker("Toll", page.toll_box_count)] if page.toll_box_count else []),
            *_build_note_paragraphs(page.notes),
        )
        title = f"{page.number}. {page.name}" if page.number else page.name
        anchor = f"spell-{page.number}" if page.number else ""
        sections.append(
            Section(title, blocks, page.byline, anchor, page.emblem, illustration=page.illustration)
        )
        sections += map(_build_prop_section, page.leaves)
    if volume:
        patrons = [Paragraph(patron.repute, patron.name) for patron in volume.patrons]
        endnotes = _build_note_paragraphs(volume.endnotes)
        sections.append(Section("Of the patrons", (*patrons, *endnotes), anchor="patrons"))
    sections += (
        Section("Map", (Paragraph(plan.alternative_text),), anchor="map", site_map=plan)
        for plan in handout.maps
    )
    sections += handout.characters
    sections += map(_build_prop_section, handout.props)
    return Document(handout.title, tuple(sections), for_gm=False)


def _build_catalogue_sections(catalogue: CatalogueView) -> list[Section]:
    introduction = (catalogue.preamble, catalogue.signed, catalogue.footer)
    return [
        Section(catalogue.title, tuple(Paragraph(text) for text in introduction if text)),
        *(
            Section(
                f"Lot {entry.number}: {entry.name}",
                (Paragraph(entry.description), Paragraph(entry.price, "Price")),
                entry.byline,
                f"lot-{entry.number}",
                illustration=entry.plate,
            )
            for entry in catalogue.entries
        ),
    ]


def _build_prop_section(prop: Prop) -> Section:
    return Section(PROP_TITLES[prop.kind], tuple(build_prop_paragraphs(prop)))


def build_prop_paragraphs(prop: Prop) -> list[Paragraph]:
    lines = [line.replace(" | ", ": ") if prop.kind == "receipt" else line for line in prop.lines]
    return [Paragraph(text) for text in (prop.heading, *lines, prop.signed) if text]


def _build_note_paragraphs(notes: tuple[NoteView, ...]) -> list[Paragraph]:
    return [Paragraph(note.text, note.signed, "item") for note in notes]
