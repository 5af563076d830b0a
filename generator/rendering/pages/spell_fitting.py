"""Fits a spell to one page by scaling its text, or divides it between pages if it is too long."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, combinations_with_replacement, pairwise, product
from math import ceil
from typing import NamedTuple

from generator.rendering.context import RenderContext
from generator.rendering.measurements import (
    BYLINE_LEADING,
    FOOTER_COLUMN_GAP,
    NOTES_COLUMN_WIDTH,
    STATS_SCALE,
    SUMMARY_GAP,
    SUMMARY_SCALE,
    TEXT_COLUMN_OFFSET,
    TITLE_LEADING,
)
from generator.rendering.pages.corrections import expand_correction
from generator.rendering.pages.notes import NOTE_GAP, measure_note
from generator.rendering.pages.paragraphs import count_paragraph_lines, paginate_paragraphs
from generator.rendering.pages.spell_layouts import (
    COMPACT_LAYOUT,
    HANDWRITTEN_LAYOUTS,
    THREAD_LAYOUTS,
    SpellLayout,
    list_page_layouts,
    order_passages,
)
from generator.views.document import Paragraph
from generator.views.handout import NoteView, SpellPageView

MIN_SEAL_SIZE, PREFERRED_SEAL_SIZE, MARGIN_SEAL_SIZE = 14, 34, 33
MIN_PLATE_HEIGHT, PREFERRED_PLATE_HEIGHT, PARAGRAPH_GAP = 18, 36, 1.5
SIDE_PLATE_HEIGHT, _SMALL_SEAL_SIZE = 40, 22
_EXTRA_ART_HEIGHTS = (10, 5, 0)
_SCALES = [1.14 - 0.04 * step for step in range(10)]
_MULTI_PAGE_SCALE, _MAX_BALANCED_NOTES = 0.94, 30
_HEIGHT_RESERVE, _TOLL_ROW_HEIGHT, _TOLL_BOXES_PER_ROW = 3, 7, 12
# The horizontal padding and border of the summary, and of a boxed title, in a style with no inset.
_MIN_HEADER_PADDING = 5


class MarginNote(NamedTuple):
    note: NoteView
    is_slip: bool


class PagePlan(NamedTuple):
    """The text on one page. `free_height` is left in the text column for art, and `free_margin_height` beside it."""

    scale: float
    paragraphs: Sequence[Paragraph]
    margin_notes: Sequence[MarginNote]
    footer_columns: Sequence[Sequence[NoteView]]
    free_height: float
    free_margin_height: float
    band_height: float = 0


def get_note_scale(text_scale: float) -> float:
    return min(1.05, max(0.88, text_scale))


def create_spell_fitter(context: RenderContext, spell: SpellPageView) -> SpellFitter:
    """Return a fitter for the page's first layout that fits, or else for the one that can use several pages."""
    layouts = THREAD_LAYOUTS if context.style.is_thread else HANDWRITTEN_LAYOUTS
    page_number = spell.number or context.create_rng("layout", spell.name).randrange(len(layouts))
    page_layouts = list_page_layouts(context.create_rng("layouts"), layouts, page_number)
    for layout_group in (page_layouts, [COMPACT_LAYOUT], layouts):
        fitters = [SpellFitter(context, spell, layout) for layout in layout_group]
        for extra_height, fitter in product(_EXTRA_ART_HEIGHTS, fitters):
            if fitter.can_fit_one_page(extra_height):
                return fitter
    return SpellFitter(context, spell, layouts[0])


class SpellFitter:
    """Estimates the size of one spell's text in one layout. Lengths are in millimetres."""

    def __init__(self, context: RenderContext, spell: SpellPageView, layout: SpellLayout) -> None:
        self._context, self._spell, self.layout = context, spell, layout
        self._passages = order_passages(spell.passages, layout)
        self.column_width = context.content_width - TEXT_COLUMN_OFFSET * layout.has_margin_notes
        self.footer_width = (
            self.column_width + FOOTER_COLUMN_GAP
        ) / layout.footer_column_count - FOOTER_COLUMN_GAP
        self.has_margin_seal = (
            context.settings.seal == "margin" and layout.has_margin_notes and layout.plate_position != "band"
        )
        stat_fields = spell.stats.split(" · ")
        self.stat_lines = [
            " · ".join(stat_group) for stat_group in (stat_fields[:3], stat_fields[3:]) if any(stat_group)
        ]
        self.title_size, header_height = self._fit_header()
        self._page_height = context.content_height - _HEIGHT_RESERVE
        self._first_page_height = self._page_height - header_height
        self._first_margin_height = self._first_page_height - (MARGIN_SEAL_SIZE + 6) * self.has_margin_seal
        if layout.plate_position == "side" and spell.illustration:
            self._first_margin_height -= SIDE_PLATE_HEIGHT
        slip_index = context.create_rng("slip", spell.number, spell.name).randrange(len(spell.notes) * 3 + 1)
        self._notes = [
            MarginNote(note, index == slip_index and not context.style.is_thread)
            for index, note in enumerate(spell.notes)
        ]

    def count_pages(self) -> int:
        return 1 if self.can_fit_one_page() else len(self._plan_multiple_pages())

    def plan_pages(self) -> list[PagePlan]:
        """Return one page at the largest scale that leaves space for art, or several pages if none does."""
        if not self.can_fit_one_page():
            return self._plan_multiple_pages()
        for scale in _SCALES:
            art_height = self._get_preferred_art_height(scale)
            if (plan := self._plan_single_page(scale, art_height)).free_height >= art_height:
                return [plan]
        extra_height = next(filter(self.can_fit_one_page, _EXTRA_ART_HEIGHTS), 0)
        return [self._plan_single_page(_SCALES[-1], self._get_min_art_height() + extra_height)]

    def can_fit_one_page(self, extra_art_height: float = 0) -> bool:
        """Return whether the smallest text leaves `extra_art_height` more than the least that the art needs."""
        min_height = self._get_min_art_height()
        art_height = min_height and min_height + extra_art_height
        return self._plan_single_page(_SCALES[-1], art_height).free_height >= art_height

    def _get_min_art_height(self) -> float:
        if self.layout.plate_position == "side":
            return 0
        return MIN_PLATE_HEIGHT if self._spell.illustration else MIN_SEAL_SIZE * (not self.has_margin_seal)

    def _get_preferred_art_height(self, scale: float) -> float:
        """Return the art height that text at `scale` must leave: larger text requires larger art."""
        if not self._get_min_art_height():
            return 0
        if self._spell.illustration:
            return PREFERRED_PLATE_HEIGHT + (scale - 0.86) * 100
        return _SMALL_SEAL_SIZE + (PREFERRED_SEAL_SIZE - _SMALL_SEAL_SIZE) * min(
            1.5, max(0, scale - 0.84) * 8
        )

    def _plan_single_page(self, scale: float, art_height: float) -> PagePlan:
        band_height = art_height if self.layout.plate_position == "band" and self._spell.illustration else 0
        # While the text is large, the last of five or more notes goes in the footer.
        candidate_notes = self._notes[:-1] if scale > 0.95 and len(self._notes) > 4 else self._notes
        margin_notes, free_margin_height = self._fill_margin(
            candidate_notes, scale, self._first_margin_height - band_height
        )
        footer_columns, footer_height = self._balance_footer(self._spell.notes[len(margin_notes) :], scale)
        free_height = self._first_page_height - self._measure_text(self._passages, scale) - footer_height
        return PagePlan(
            scale, self._passages, margin_notes, footer_columns, free_height, free_margin_height, band_height
        )

    def _balance_footer(
        self, notes: Sequence[NoteView], scale: float
    ) -> tuple[list[Sequence[NoteView]], float]:
        """Divide `notes`, in order, between the footer's columns, and return the height of the tallest."""
        cumulative_heights = [0, *accumulate(self._measure_footer_note(note, scale) for note in notes)]
        # Too many notes for one page need no search.
        candidate_indexes = range(len(notes) + 1) if len(notes) <= _MAX_BALANCED_NOTES else [len(notes)]
        height, bounds = min(
            (
                max(
                    cumulative_heights[end_index] - cumulative_heights[start_index]
                    for start_index, end_index in pairwise((0, *split_indexes, len(notes)))
                ),
                split_indexes,
            )
            for split_indexes in combinations_with_replacement(
                candidate_indexes, self.layout.footer_column_count - 1
            )
        )
        return [
            notes[start_index:end_index]
            for start_index, end_index in pairwise((0, *bounds, len(notes)))
            if start_index < end_index
        ], height

    def _plan_multiple_pages(self) -> list[PagePlan]:
        scale, notes = _MULTI_PAGE_SCALE, self._notes
        padding = self._measure_text((), scale)
        seal_size = 0 if self.has_margin_seal else _SMALL_SEAL_SIZE
        art_height = PREFERRED_PLATE_HEIGHT if self._spell.illustration else seal_size
        text_pages = paginate_paragraphs(
            self._passages,
            partial(self.measure_paragraph, scale=scale),
            self._first_page_height - padding - art_height,
            self._page_height - padding,
        )
        plans: list[PagePlan] = []
        while text_pages or notes:
            paragraphs = text_pages.pop(0) if text_pages else []
            margin_height = self._page_height if plans else self._first_margin_height
            margin_notes, free_margin_height = self._fill_margin(notes, scale, margin_height)
            notes = notes[len(margin_notes) :]
            free_height = self._page_height if plans else self._first_page_height
            free_height -= self._measure_text(paragraphs, scale)
            footer_notes: list[NoteView] = []
            while (plans or not self.layout.has_margin_notes) and notes and not text_pages:
                height = self._measure_footer_note(notes[0].note, scale)
                if height > free_height - art_height * (not plans) and (
                    paragraphs or margin_notes or footer_notes
                ):
                    break
                free_height -= height
                footer_notes.append(notes.pop(0).note)
            plans.append(
                PagePlan(scale, paragraphs, margin_notes, [footer_notes], free_height, free_margin_height)
            )
        return plans

    def _fit_header(self) -> tuple[float, float]:
        """Return the title's font size, and the height of the whole header."""
        context, settings, title = self._context, self._context.settings, self._spell.name
        font, max_size, width = (
            context.display_font,
            settings.display_size,
            context.content_width - max(4 * settings.inset + 2, _MIN_HEADER_PADDING),
        )
        title_size = font.fit_font_size(title, width, max_size, max_size * 0.8)
        if font.count_lines(title, title_size, width) > 1:
            title_size = font.fit_font_size(title, width, max_size * 0.92, max_size * 0.5, 2)
        title_height = font.count_lines(title, title_size, width) * title_size * TITLE_LEADING
        line_count = context.italic_font.count_lines(self._spell.byline, settings.body_size, width) + sum(
            context.body_font.count_lines(line, settings.body_size * STATS_SCALE, width)
            for line in self.stat_lines
        )
        height = title_height + line_count * settings.body_size * BYLINE_LEADING + settings.header
        if summary := self._spell.summary:
            summary_font_size = settings.body_size * SUMMARY_SCALE
            height += (
                context.italic_font.count_lines(summary, summary_font_size, width)
                * summary_font_size
                * BYLINE_LEADING
                + SUMMARY_GAP
            )
        return title_size, height

    def _fill_margin(
        self, notes: Sequence[MarginNote], scale: float, free_height: float
    ) -> tuple[Sequence[MarginNote], float]:
        """Return the leading `notes` that fit in `free_height`, and the height that remains."""
        if not self.layout.has_margin_notes:
            return (), 0
        for index, (note, is_slip) in enumerate(notes):
            height = (
                measure_note(self._context, note, NOTES_COLUMN_WIDTH, get_note_scale(scale), is_slip=is_slip)
                + NOTE_GAP
            )
            if height > free_height:
                return notes[:index], free_height
            free_height -= height
        return notes, free_height

    def measure_paragraph(self, paragraph: Paragraph, scale: float) -> float:
        settings = self._context.settings
        font_size, width = settings.body_size * scale, self.column_width - 2 * settings.inset
        paragraph = expand_correction(paragraph, self._spell.correction)
        line_count = count_paragraph_lines(self._context, paragraph, font_size, width)
        return line_count * font_size * settings.leading + PARAGRAPH_GAP

    def _measure_text(self, paragraphs: Sequence[Paragraph], scale: float) -> float:
        """Return the height of the rules panel: `paragraphs`, the padding and a scroll's Toll boxes."""
        padding = 2 * PARAGRAPH_GAP + 2 * self._context.settings.inset + 2
        toll_height = _TOLL_ROW_HEIGHT * ceil(self._spell.toll_box_count / _TOLL_BOXES_PER_ROW)
        return (
            sum(self.measure_paragraph(paragraph, scale) for paragraph in paragraphs) + padding + toll_height
        )

    def _measure_footer_note(self, note: NoteView, scale: float) -> float:
        return measure_note(self._context, note, self.footer_width, get_note_scale(scale)) + NOTE_GAP
