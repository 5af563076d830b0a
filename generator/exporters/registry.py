"""The registry of export formats. Listing them imports no exporter."""

from collections.abc import Callable

from generator.registry import Registry
lazy from generator.exporters.source import ExportSource

# An exporter returns the contents of its files, by path relative to the output directory.
type Exporter = Callable[[ExportSource], dict[str, bytes]]

_EXPORTERS = Registry[Exporter]("export format")
register_exporter = _EXPORTERS.register_entry
unregister_exporter = _EXPORTERS.unregister_entry
list_exporters = _EXPORTERS.list_labels
load_exporter = _EXPORTERS.load_implementation

register_exporter("markdown", "Obsidian notes", "generator.exporters.obsidian:export_notes")
register_exporter("homebrewery", "Homebrewery", "generator.exporters.homebrewery.brew:export_brew")
register_exporter("foundry", "Foundry VTT", "generator.exporters.foundry.package:export_module")
register_exporter("html", "HTML", "generator.exporters.html:export_html")
register_exporter("png", "PNG pages", "generator.exporters.png:export_images")
