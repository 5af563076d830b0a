"""Loads a built-in style by name, or a custom style from a directory with a style.toml."""

from collections.abc import Iterable, Iterator
from copy import replace
from pathlib import Path
from typing import Any
lazy from urllib.parse import unquote

lazy import tinycss2

from generator.errors import GrimoireError, format_suggestion
from generator.model.record import convert_validation_error, validate_record
from generator.model.style_registry import list_styles, load_registered_style
from generator.rendering.assets import FONT_DIRECTORY, compute_asset_name
from generator.rendering.styles.definition import Style, StyleSettings
from generator.text.files import MEGABYTE, read_text, read_toml

MAX_ASSET_MB = 10
MAX_CSS_DEPTH = 50


def load_builtin_style(style_name: str) -> Style:
    style = load_registered_style(style_name)
    if not isinstance(style, Style):
        raise TypeError(f"Style {style_name!r} is registered as a {type(style).__name__}; expected a Style.")
    return style


def load_style(name_or_directory: str) -> Style:
    if name_or_directory.lower() in list_styles():
        return load_builtin_style(name_or_directory)
    if not Path(name_or_directory).is_dir():
        raise GrimoireError(
            f"--style '{name_or_directory}' is neither a built-in style nor a directory. "
            f"{format_suggestion(name_or_directory.lower(), list_styles())}"
        )
    return _load_custom_style(Path(name_or_directory))


def resolve_style_file(directory: Path, *filenames: str) -> Path:
    """Return the first of `filenames` that is a file inside `directory` or a bundled font."""
    for filename in filenames:
        for search_directory in (directory, FONT_DIRECTORY):
            path = (search_directory / filename.replace("\0", "")).resolve()
            if path.is_relative_to(search_directory.resolve()) and path.is_file():
                if (byte_count := path.stat().st_size) > MAX_ASSET_MB * MEGABYTE:
                    raise GrimoireError(
                        f"{path}: file size {byte_count:,} bytes exceeds the limit of {MAX_ASSET_MB} MB."
                    )
                return path
    raise GrimoireError(
        f"{directory}: asset path '{filenames[0]}' is not a file inside the style directory or a bundled font."
    )


def _load_custom_style(directory: Path) -> Style:
    paths_by_filename = {
        path.name.lower(): path
        for path in directory.iterdir()
        if path.resolve().is_relative_to(directory.resolve())
    }
    if "style.toml" not in paths_by_filename:
        raise GrimoireError(f"{directory}: the style directory contains no style.toml.")
    settings_fields = read_toml(paths_by_filename["style.toml"], 1)
    try:
        base_style = load_builtin_style(str(settings_fields.get("extends", "codex")))
    except GrimoireError as error:
        raise GrimoireError(f"{paths_by_filename['style.toml']}: extends: {error}") from None
    settings_fields = base_style.settings.model_dump() | settings_fields
    with convert_validation_error(paths_by_filename["style.toml"], StyleSettings, settings_fields):
        settings = validate_record(StyleSettings, settings_fields)
    css, assets = (
        _load_stylesheet(paths_by_filename["style.css"]) if "style.css" in paths_by_filename else ("", {})
    )
    return replace(
        base_style,
        settings=settings,
        css=f"{base_style.css}\n{css}",
        directory=directory,
        assets={**base_style.assets, **assets},
    )


def _load_stylesheet(path: Path) -> tuple[str, dict[str, bytes]]:
    """Return the CSS in `path` with each file URL replaced by an asset URL, and those assets by name."""
    nodes = tinycss2.parse_component_value_list(read_text(path, 1), skip_comments=True)
    assets = {}
    for token in _iter_url_tokens(nodes, path):
        if token.value.lower().startswith("data:"):
            continue
        url_path = token.value.partition("#")[0].partition("?")[0]
        asset_path = resolve_style_file(path.parent, token.value, unquote(url_path))
        asset_bytes = asset_path.read_bytes()
        assets[asset_name := compute_asset_name(asset_bytes, asset_path.suffix)] = asset_bytes
        token.representation = f"url(asset:{asset_name})" if token.type == "url" else f'"asset:{asset_name}"'
    return tinycss2.serialize(nodes), assets


def _iter_url_tokens(nodes: Iterable[Any], path: Path, nesting_depth: int = 0) -> Iterator[Any]:
    """Yield each unquoted URL token in `nodes`, and the string token of each quoted URL."""
    if nesting_depth > MAX_CSS_DEPTH:
        raise GrimoireError(
            f"{path}: CSS nesting depth {nesting_depth} exceeds the limit of {MAX_CSS_DEPTH}."
        )
    for node in nodes:
        if node.type == "url":
            yield node
        elif node.type == "error" and node.kind == "bad-url":
            raise GrimoireError(
                f"{path}: line {node.source_line}: invalid url() token; "
                "a URL that contains whitespace or parentheses must be quoted."
            )
        elif node.type == "function":
            if node.lower_name == "url":
                # WeasyPrint accepts only this spelling, without whitespace.
                node.name = "url"
                node.arguments = [argument for argument in node.arguments if argument.type == "string"]
                yield from node.arguments
            yield from _iter_url_tokens(node.arguments, path, nesting_depth + 1)
        elif node.type.endswith("block"):
            yield from _iter_url_tokens(node.content, path, nesting_depth + 1)
