"""Converts the paths of our SVGs to PDF operators. WeasyPrint would parse and style every element and number."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_PATH_COMMAND = re.compile(r"([MLCZ])([^MLCZ]*)")
_PAINT = "none|#[0-9a-fA-F]{6}"
# The attributes that `Canvas` and the map writer give a path, in their order.
_PATH = re.compile(
    rf'<path fill="({_PAINT})"(?: stroke="({_PAINT})" stroke-width="([\d.]+)")? d="([-0-9 MLCZ]*+)"/>'
)
_SVG_WITH_PATHS = re.compile(
    r'(?P<start_tags><svg [^<>]*?viewBox="0 0 (?P<width>[1-9]\d*) (?P<height>[1-9]\d*)"[^<>]*?'
    r' stroke-linecap="round" stroke-linejoin="round"><title>[^<]*+</title>)'
    rf"(?P<paths>(?:{_PATH.pattern})++)"
)


class VectorImage(NamedTuple):
    """An entry of WeasyPrint's image cache. `width` and `height` are those of the SVG's viewBox."""

    width: int
    height: int
    path_elements: str

    def get_intrinsic_size(self, _resolution: float, _font_size: float) -> tuple[float, float, float]:
        return self.width, self.height, self.width / self.height

    def draw(self, stream: Any, _width: float, _height: float, _style: Any) -> None:
        stream.set_line_cap(1)
        stream.set_line_join(1)
        stream.stream.append("\n".join(self._iter_operators()).encode())

    def _iter_operators(self) -> Iterator[str]:
        for fill, stroke, stroke_width, path_data in _PATH.findall(self.path_elements):
            has_fill, has_stroke = fill != "none", stroke not in ("", "none") and float(stroke_width) > 0
            if not (path_data and (has_fill or has_stroke)):
                continue
            if has_fill:
                yield f"{_format_channels(fill)} rg"
            if has_stroke:
                yield f"{_format_channels(stroke)} RG {stroke_width} w"
            for command, coordinates in _PATH_COMMAND.findall(path_data):
                yield f"{coordinates} {_OPERATORS[command]}"
            yield "B" if has_fill and has_stroke else "f" if has_fill else "S"


def extract_vector_images(markup: str, image_cache: dict[str, Any]) -> str:
    """Return `markup` with the leading paths of each SVG replaced by an image, which is added to `image_cache`.

    The `svg` element remains, so its CSS rules and alternative text apply. WeasyPrint draws any other path.
    """

    def replace_paths(match: re.Match[str]) -> str:
        image_url = f"vector:{len(image_cache)}"
        image_cache[image_url] = VectorImage(int(match["width"]), int(match["height"]), match["paths"])
        return f'{match["start_tags"]}<image href="{image_url}"/>'

    return _SVG_WITH_PATHS.sub(replace_paths, markup)


def _format_channels(hex_colour: str) -> str:
    return " ".join(f"{channel / 255:.6f}" for channel in bytes.fromhex(hex_colour[1:]))
