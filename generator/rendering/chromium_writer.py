"""Converts HTML to PDF with a browser, and emulates the paged-media features that only WeasyPrint has."""

import io
import re
from html import unescape

from pypdf import PdfWriter, Transformation
from pypdf.generic import DictionaryObject, FloatObject, NameObject, RectangleObject

from generator.rendering.chromium_process import print_html

_POINTS_PER_MM = 72 / 25.4
_PAGE_SIZE = re.compile(r"@page\s*\{[^{}]*?(?<!-)size: ([\d.]+)mm ([\d.]+)mm")
_PAGE_BLEED = re.compile(r"@page \{ bleed: ([\d.]+)mm")
_RUNNING_FOOTER = re.compile(r'<p class="footer">([^<]*)')
_BOOKMARKED_TAG = re.compile(
    r'<(?:(h[12])\b|h3(?= class="[^"]*listed)|\w+ [^<>]*?data-name="([^"]*)")[^<>]*>(?=(.*?)(?:</h\d>|$))',
    re.DOTALL,
)


def write_browser_pdf(
    browser_path: str, html: str, zoom: float, is_duplex: bool, page_labels: tuple[str, ...]
) -> bytes:
    """Return the PDF of `html`, which extends `page.html` and has its assets as data URLs."""
    head_html, _, body_html = html.partition("</style>")
    title_html, _, css = head_html.partition("<style>")
    bleed_mm = float(bleed_match[1]) if (bleed_match := _PAGE_BLEED.search(css)) else 0
    width_mm, height_mm = (float(length) + 2 * bleed_mm for length in _PAGE_SIZE.findall(css)[-1])
    if bleed_mm:
        css += f"@page {{ size: {width_mm}mm {height_mm}mm }}"
        css += f"body {{ padding: {bleed_mm}mm {bleed_mm}mm 0; box-decoration-break: clone }}"
    css = css.replace("string(footer)", _build_footer_string(body_html))
    body_html, bookmark_titles = _insert_bookmark_anchors(body_html, css)
    browser_pdf = print_html(browser_path, f"{title_html}<style>{css}</style>{body_html}")
    writer = PdfWriter(clone_from=io.BytesIO(browser_pdf), keep_initial_header=True)
    scale = _POINTS_PER_MM * zoom
    _resize_pages(writer, width_mm * scale, height_mm * scale, bleed_mm * scale, zoom)
    _add_navigation(writer, bookmark_titles, page_labels)
    if is_duplex:
        viewer_preferences = writer.viewer_preferences or writer.create_viewer_preferences()
        viewer_preferences[NameObject("/Duplex")] = NameObject("/DuplexFlipLongEdge")
        viewer_preferences[NameObject("/PrintScaling")] = NameObject("/None")
        writer.root_object[NameObject("/ViewerPreferences")] = viewer_preferences
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


def _build_footer_string(body_html: str) -> str:
    """Return the running footer as a CSS string. Chromium has no `string-set`."""
    footer = unescape(match[1]) if (match := _RUNNING_FOOTER.search(body_html)) else ""
    return '"' + "".join(f"\\{ord(character):06x}" for character in footer) + '"'


def _insert_bookmark_anchors(body_html: str, css: str) -> tuple[str, list[str]]:
    """Return `body_html` with a named destination for each bookmark, and the bookmarks' titles."""
    excluded_tags = re.findall(r"(?m)^(h[12]) \{[^}]*bookmark-level: none", css)
    titles: list[str] = []

    def append_anchor(match: re.Match[str]) -> str:
        if match[1] in excluded_tags:
            return match[0]
        titles.append(" ".join(unescape(match[2] or re.sub("<[^>]*>", "", match[3])).split()))
        anchor_name = f"bookmark-{len(titles) - 1}"
        # Chromium writes a destination only for an element that is the target of a link.
        return f'{match[0]}<a id="{anchor_name}" href="#{anchor_name}" style="position:absolute"></a>'

    return _BOOKMARKED_TAG.sub(append_anchor, body_html), titles


def _resize_pages(writer: PdfWriter, width: float, height: float, bleed: float, zoom: float) -> None:
    """Scale each page by `zoom` and give it exact boxes, since Chromium rounds them. Lengths are in points."""
    transformation = Transformation()
    for page in writer.pages:
        y_offset = height - float(page.mediabox.height) * zoom
        transformation = Transformation().scale(zoom).translate(0, y_offset)
        page.add_transformation(transformation)
        page.compress_content_streams()
        for annotation in page.annotations or ():
            left, bottom, right, top = map(float, annotation.get_object()["/Rect"])
            annotation.get_object()[NameObject("/Rect")] = RectangleObject(
                (left * zoom, bottom * zoom + y_offset, right * zoom, top * zoom + y_offset)
            )
        page.mediabox = page.bleedbox = RectangleObject((0, 0, width, height))
        page.trimbox = RectangleObject((bleed, bleed, width - bleed, height - bleed))
    for destination in _get_destinations(writer).values():
        destination_array = destination.get_object()
        destination_array[2:4] = map(FloatObject, transformation.apply_on(destination_array[2:4]))


def _get_destinations(writer: PdfWriter) -> DictionaryObject:
    destinations: DictionaryObject = writer.root_object.get("/Dests", DictionaryObject()).get_object()
    return destinations


def _add_navigation(writer: PdfWriter, bookmark_titles: list[str], page_labels: tuple[str, ...]) -> None:
    destinations = _get_destinations(writer)
    for bookmark_index, title in enumerate(bookmark_titles):
        if destination := destinations.pop(f"/bookmark-{bookmark_index}", None):
            writer.add_outline_item(title=title, page_number=destination.get_object()[0])
    # If a page overflowed its estimate, the labels would be on the wrong pages.
    if len(page_labels) == len(writer.pages):
        for page_index, label in enumerate(page_labels):
            writer.set_page_label(page_index, page_index, prefix=label)
