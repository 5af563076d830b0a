"""Assembles the pages of a brew."""

from collections.abc import Iterator
from itertools import groupby

from generator.exporters.homebrewery.blocks import format_container, iter_section_blocks
from generator.exporters.homebrewery.pagination import MeasuredBlock, paginate_blocks
from generator.exporters.images import render_map_files
from generator.exporters.source import ExportSource
from generator.views.document import Document

# The estimates depend on these rules. The theme's drop capital would enlarge a subtitle's first letter.
_STYLE_ELEMENT = """<style>
.page :is(h2, h3), .page h2 + p:has(> em:only-child) { break-after: avoid; }
.page :is(h1, h2, h3, li, th, td) { overflow-wrap: anywhere; }
.page .wide table { table-layout: fixed; }
.page .wide h1 + p::first-letter { all: unset; }
.page * + .wide { margin-top: 0.325cm; }
.page .wide + .wide { margin-top: 0; }
.page .siteMap { display: block; margin: auto; mix-blend-mode: multiply; }
</style>"""


def export_brew(source: ExportSource) -> dict[str, bytes]:
    return render_map_files(source) | {
        f"{document.file_stem}.homebrewery.md": _format_brew(document).encode()
        for document in source.documents
    }


def paginate_document(document: Document) -> list[list[MeasuredBlock]]:
    return paginate_blocks(
        block
        for index, section in enumerate(document.sections)
        for block in iter_section_blocks(section, is_first=index == 0)
    )


def _format_brew(document: Document) -> str:
    pages = [
        "\n\n".join([*_iter_markdown(blocks), "{{pageNumber,auto}}"])
        for blocks in paginate_document(document)
    ]
    return "\n\n\\page\n\n".join(pages) + f"\n\n{_STYLE_ELEMENT}\n"


def _iter_markdown(blocks: list[MeasuredBlock]) -> Iterator[str]:
    """Yield the Markdown of one page's `blocks`, with each run of table rows under its header."""
    for _, adjacent_blocks in groupby(blocks, key=lambda block: id(block.table_header)):
        run_blocks = list(adjacent_blocks)
        if header := run_blocks[0].table_header:
            yield format_container("wide", "\n".join(block.markdown for block in (header, *run_blocks)))
        else:
            yield from (block.markdown for block in run_blocks)
