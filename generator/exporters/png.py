"""PNG: one image of each typeset page."""

from generator.exporters.images import render_page_images
from generator.exporters.source import ExportSource


def export_images(source: ExportSource) -> dict[str, bytes]:
    return {
        f"{source.file_stem}-{page_number:03}.png": image
        for page_number, image in enumerate(render_page_images(source.build_job, "PNG"), 1)
    }
