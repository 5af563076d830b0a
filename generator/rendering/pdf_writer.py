"""Converts HTML to PDF with WeasyPrint. Only pool workers call this module, since it changes global state."""

import importlib
import logging
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from types import ModuleType
from typing import Any, NamedTuple
lazy import ctypes.util
lazy import zlib

from generator.errors import GrimoireError
from generator.rendering.deferred_assets import DeferredAssets
from generator.rendering.pdf_merging import PdfChunk, detach_chunk, set_page_labels
from generator.rendering.stencil_image import STENCIL_SUFFIX, StencilImage
from generator.rendering.vector_image import extract_vector_images

# WeasyPrint's level 9 takes six times as long, for files that are barely smaller.
_COMPRESSION_LEVEL = 3
_MAX_LISTED_CHARACTERS = 10
_SPACE_BEFORE_INLINE_ELEMENT = re.compile(r"(?<=[^\s>]) (?=<(?:b|del|u)\b)")
# Without a media type, WeasyPrint would first load every Pillow plugin to try on an SVG.
_SVG_HEADERS = {"Content-Type": "image/svg+xml"}
# WeasyPrint imports these for variable fonts, subsetting without HarfBuzz, and colour profiles.
_RARELY_USED_MODULES = ("fontTools", "PIL.ImageCms")
# WeasyPrint imports these on first use, which every handout reaches.
_PRELOADED_MODULES = ("email.policy", "email.contentmanager", "PIL.JpegImagePlugin")
_PANGO_INSTALL_COMMAND = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-ucrt-x86_64-pango (in MSYS2)",
}.get(
    sys.platform,
    "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 (or: dnf install pango)",
)
# Each job needs a new configuration, so that no other job's fonts can supply a missing glyph.
_unused_font_configurations: list[Any] = []


class NoPangoError(GrimoireError):
    """Pango or a library that it needs could not be loaded. `detail` is inserted in the message."""

    def __init__(self, detail: str = "") -> None:
        super().__init__(
            f"PDFs need Pango or a browser, and neither was found. {detail}"
            f"Install Edge, Chrome or Chromium, or install Pango: {_PANGO_INSTALL_COMMAND}"
        )
        self.detail = detail

    def __reduce__(self) -> tuple[type[NoPangoError], tuple[str]]:
        return NoPangoError, (self.detail,)


class RenderResult(NamedTuple):
    pdf: bytes
    warnings: list[str]


class ChunkResult(NamedTuple):
    chunk: PdfChunk
    warnings: list[str]


class _WarningCollector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self.missing_characters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message.startswith(".notdef glyph") and isinstance(record.args, tuple):
            self.missing_characters.add(str(record.args[0]))
        elif "HarfBuzz-Subset" not in message:  # Without this optional library, subsetting is only slower.
            self.messages.append(message)


@cache
def import_weasyprint() -> ModuleType:
    """Import WeasyPrint, without the slowest parts of its start-up."""
    for module_name in _PRELOADED_MODULES:
        importlib.import_module(module_name)
    find_library, lazy_import_mode = ctypes.util.find_library, sys.get_lazy_imports()
    if sys.platform == "linux":
        # WeasyPrint tries other systems' library names first, and each miss runs ldconfig, gcc and ld.
        ctypes.util.find_library = lambda name: None
    sys.set_lazy_imports_filter(
        lambda _importer, library_name, _fromlist: library_name.startswith(_RARELY_USED_MODULES)
    )
    sys.set_lazy_imports("all")
    try:
        return importlib.import_module("weasyprint")
    except OSError as error:
        if "cannot load library" not in str(error):
            raise
        raise NoPangoError(
            f"Cause: {' '.join(str(error).partition('Additionally')[0].split()).rstrip('.')}. "
        ) from None
    finally:
        ctypes.util.find_library = find_library
        sys.set_lazy_imports(lazy_import_mode)
        sys.set_lazy_imports_filter(None)


def warm_caches() -> None:
    """Render a trivial document, so that one-time costs overlap with the client's work."""
    write_pdf("<html lang=en><u>a b</u><svg><path d='M0 0L1 1'/></svg>", {}, 1)
    _unused_font_configurations.append(import_weasyprint().text.fonts.FontConfiguration())


def write_pdf(
    html: str,
    assets: Mapping[str, bytes],
    zoom: float,
    is_duplex: bool = False,
    page_labels: tuple[str, ...] = (),
) -> RenderResult:
    """Return the PDF of `html`. It can load no file or URL other than `asset:NAME` for a name in `assets`."""

    def finish_pdf(_document: Any, pdf: Any) -> None:
        _prepare_pdf(pdf, is_duplex)
        set_page_labels(pdf, page_labels)

    with _collect_warnings() as warnings:
        pdf = _layout_document(html, assets).write_pdf(zoom=zoom, pdf_tags=True, finisher=finish_pdf)
    return RenderResult(pdf, warnings)


def write_chunk(html: str, assets: Mapping[str, bytes], zoom: float, is_duplex: bool) -> ChunkResult:
    """Like `write_pdf`, for `html` that holds some consecutive pages of a document."""
    chunks = []

    def finish_pdf(_document: Any, pdf: Any) -> None:
        _prepare_pdf(pdf, is_duplex)
        chunks.append(detach_chunk(pdf, placeholder_anchors))

    with _collect_warnings() as warnings:
        document = _layout_document(html, assets)
        # WeasyPrint would drop a link whose anchor is in another chunk.
        placeholder_anchors = {
            target for page in document.pages for kind, target, *_ in page.links if kind == "internal"
        }.difference(*(page.anchors for page in document.pages))
        document.pages[0].anchors.update(dict.fromkeys(placeholder_anchors, (0, 0, 0, 0)))
        document.write_pdf(zoom=zoom, pdf_tags=True, finisher=finish_pdf)
    return ChunkResult(chunks[0], warnings)


def call_with_deferred_assets[T](
    write_output: Callable[[Mapping[str, bytes]], T],
    ready_files: Mapping[str, bytes],
    deferred_names: Sequence[str],
    receive_deferred_files: Callable[[], Mapping[str, bytes]],
) -> T:
    """WeasyPrint reads backgrounds and stencils after layout, so they can arrive during it."""
    receive_files = cache(receive_deferred_files)

    def load_file(asset_name: str) -> bytes:
        return receive_files()[asset_name]

    return write_output(
        DeferredAssets(ready_files, {name: partial(load_file, name) for name in deferred_names})
    )


@contextmanager
def _collect_warnings() -> Iterator[list[str]]:
    """Yield a list that receives WeasyPrint's warnings. Raise an error afterwards if a glyph was missing."""
    logger = import_weasyprint().LOGGER
    logger.addHandler(warning_collector := _WarningCollector())
    try:
        yield warning_collector.messages
    finally:
        logger.removeHandler(warning_collector)
    if warning_collector.missing_characters:
        raise GrimoireError(_format_missing_characters(sorted(warning_collector.missing_characters)))


def _layout_document(html: str, assets: Mapping[str, bytes]) -> Any:
    weasyprint = import_weasyprint()

    class AssetFetcher(weasyprint.urls.URLFetcher):  # type: ignore[misc, name-defined]
        def __init__(self) -> None:
            # The base constructor would load the system's TLS certificates.
            self._fail_on_errors = False

        def fetch(self, url: str, headers: Any = None) -> Any:
            if (asset_name := url.removeprefix("asset:")) not in assets:
                raise ValueError(f"URL {url!r} is not an asset of this job.")
            if not asset_name.endswith(".svg"):
                return weasyprint.urls.URLFetcherResponse(url, assets[asset_name])
            # Latin-1 preserves every byte, whatever the encoding of a custom style's SVG.
            svg = extract_vector_images(assets[asset_name].decode("latin-1"), image_cache)
            return weasyprint.urls.URLFetcherResponse(url, svg.encode("latin-1"), _SVG_HEADERS)

    image_cache: dict[str, Any] = {
        f"asset:{asset_name}": StencilImage(asset_name, assets)
        for asset_name in assets
        if asset_name.endswith(STENCIL_SUFFIX)
    }
    html = _isolate_trailing_spaces(extract_vector_images(html, image_cache))
    font_configuration = _unused_font_configurations.pop() if _unused_font_configurations else None
    return weasyprint.HTML(string=html, url_fetcher=AssetFetcher()).render(
        font_configuration, cache=image_cache
    )


def _isolate_trailing_spaces(html: str) -> str:
    """If a run of text overflows a line by its trailing space alone, WeasyPrint breaks it after its first word."""
    return _SPACE_BEFORE_INLINE_ELEMENT.sub("<span> </span>", html)


def _prepare_pdf(pdf: Any, is_duplex: bool) -> None:
    if is_duplex:
        pdf.catalog["ViewerPreferences"].update(Duplex="/DuplexFlipLongEdge", PrintScaling="/None")
    _set_trim_boxes(pdf)
    _compress_streams(pdf)


def _set_trim_boxes(pdf: Any) -> None:
    """Derive each page's trim box from its media box, since WeasyPrint does not apply `zoom` to the bleed in it."""
    for page in pdf.objects:
        if isinstance(page, dict) and "TrimBox" in page:
            left, top, right, bottom = page["MediaBox"]
            page["TrimBox"][:] = 0, 0, right + left, bottom + top
            page["BleedBox"] = page["MediaBox"]


def _compress_streams(pdf: Any) -> None:
    """Compress each stream of a finished `pydyf.PDF` that WeasyPrint would compress at level 9."""
    for pdf_object in pdf.objects:
        if getattr(pdf_object, "compress", False):
            pdf_object.compress = False
            stream_bytes = pdf_object.data.partition(b"\nstream\n")[2].removesuffix(b"\nendstream")
            pdf_object.stream = [zlib.compress(stream_bytes, _COMPRESSION_LEVEL)]
            pdf_object.extra["Filter"] = "/FlateDecode"


def _format_missing_characters(characters: list[str]) -> str:
    character_list = ", ".join(
        f"{character} (U+{ord(character):04X})" for character in characters[:_MAX_LISTED_CHARACTERS]
    )
    if len(characters) > _MAX_LISTED_CHARACTERS:
        character_list += f" and {len(characters) - _MAX_LISTED_CHARACTERS} more"
    return (
        f"Cannot render the PDF: no font has a glyph for {character_list}. "
        "Install a font that does, or change the text."
    )
