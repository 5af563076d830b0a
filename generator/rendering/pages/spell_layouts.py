"""The arrangements of a spell's page, and their assignment to pages."""

from typing import Literal, NamedTuple
lazy from collections.abc import Sequence
lazy from random import Random

lazy from generator.views.document import Paragraph

# "band" spans the page above the columns. "top", "foot" and "last" are in the text column: before the rules,
# after them, or after the notes. "side" is in the margin.
PlatePosition = Literal["band", "top", "foot", "last", "side"]


class SpellLayout(NamedTuple):
    """Notes that are not in the margin follow the rules, in `footer_column_count` columns."""

    name: str
    plate_position: PlatePosition
    has_margin_notes: bool = True
    footer_column_count: int = 1
    is_effect_first: bool = False


# The first of each set is also used for a spell that needs several pages.
HANDWRITTEN_LAYOUTS = (
    SpellLayout("tailpiece", "foot"),
    SpellLayout("broadsheet", "top", has_margin_notes=False, footer_column_count=3, is_effect_first=True),
    SpellLayout("headpiece", "band", footer_column_count=2),
    SpellLayout("divided", "foot", has_margin_notes=False, footer_column_count=2),
    SpellLayout("inset", "top", is_effect_first=True),
)
# For a spell that is too long for both of its page's layouts. It is no page's first choice.
COMPACT_LAYOUT = SpellLayout("compact", "band", footer_column_count=2, is_effect_first=True)
THREAD_LAYOUTS = (
    SpellLayout("attachment", "foot", has_margin_notes=False),
    SpellLayout("banner", "top", has_margin_notes=False, is_effect_first=True),
    SpellLayout("profile", "side"),
    SpellLayout("signature", "last", has_margin_notes=False, is_effect_first=True),
)


def list_page_layouts(rng: Random, layouts: Sequence[SpellLayout], page_number: int) -> list[SpellLayout]:
    """Return a page's layout, then an alternative. With the same `rng`, neither is a neighbouring page's first."""
    shuffled_layouts = rng.sample(layouts, len(layouts))
    return [shuffled_layouts[(page_number + offset) % len(shuffled_layouts)] for offset in (0, 2)]


def order_passages(passages: Sequence[Paragraph], layout: SpellLayout) -> Sequence[Paragraph]:
    """Return `passages` with the rite before or after the rules, which start with the effect."""
    index = next((index for index, passage in enumerate(passages) if passage.role == "effect"), 0)
    return (*passages[index:], *passages[:index]) if layout.is_effect_first else passages
