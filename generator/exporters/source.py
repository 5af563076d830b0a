"""The input of every exporter."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.model.medium import Medium
from generator.views.document import Document
lazy from generator.rendering.job import RenderJob

# A type alias is evaluated on demand, so text exporters do not import the renderer.
type JobBuilder = Callable[[], RenderJob]


class ExportSource(NamedTuple):
    """One audience's view of a record: its documents, main one first, and a function that builds its pages.

    `public_title` has no GM-only text. `build_handout_job` builds the players' pages for either audience,
    and is None if they have only a map. Plates are drawn in `medium`.
    """

    documents: Sequence[Document]
    build_job: JobBuilder
    public_title: str
    build_handout_job: JobBuilder | None = None
    medium: Medium = "engraving"

    @property
    def file_stem(self) -> str:
        return self.documents[0].file_stem
