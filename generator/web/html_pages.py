"""Converts a render job to the HTML and CSS that the browser displays in a shadow root."""

import re
from typing import TypedDict

from generator.model.appearance import Layout
from generator.rendering.deferred_assets import DeferredAssets
from generator.rendering.html_preparation import FONT_FACE_RULE
from generator.rendering.job import RenderJob
from generator.rendering.pages.document import build_document_job
from generator.views.document import Document

_PAGE_WIDTH = re.compile(r"size: ([\d.]+)mm")
_PAPER_COLOUR = re.compile(r"@page \{[^}]*background: (#\w+)")

# The fonts of the pages converted so far, by asset name. A name is a digest of the font's content.
font_files: dict[str, bytes] = {}


class HtmlPage(TypedDict):
    """`fonts` maps each family to its URL. `width` is in millimetres. Images are embedded as data URLs."""

    body: str
    css: str
    fonts: dict[str, str]
    width: float
    paper_colour: str


def convert_job(job: RenderJob) -> HtmlPage:
    fonts = dict(FONT_FACE_RULE.findall(job.html.partition("</style>")[0]))
    font_files.update({name: job.assets[name] for name in fonts.values()})
    images = {name: content for name, content in job.assets.items() if name not in fonts.values()}
    page_html = job._replace(assets=DeferredAssets(images), zoom=1).build_standalone_html()
    head, _, body = page_html.partition("</style>")
    css = FONT_FACE_RULE.sub("", head.partition("<style>")[2])
    width, paper_colour = _PAGE_WIDTH.search(css), _PAPER_COLOUR.search(css)
    return HtmlPage(
        body=body.partition("<body>")[2].rpartition("</body>")[0],
        css=css,
        fonts={family: f"/page-fonts/{name}" for family, name in fonts.items()},
        width=float(width[1]) if width else 210,
        paper_colour=paper_colour[1] if paper_colour else "#ffffff",
    )


def convert_document(document: Document) -> HtmlPage:
    return convert_job(build_document_job(document, Layout()))
