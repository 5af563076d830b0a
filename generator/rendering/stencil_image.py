"""Embeds a plate's 1-bit PNG in a PDF as a stencil mask. WeasyPrint would re-encode it as RGB with alpha."""

import struct
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

lazy import pydyf

STENCIL_SUFFIX = ".stencil.png"
_PNG_SIGNATURE_LENGTH = 8


def format_stencil_suffix(width: int, height: int) -> str:
    """Return the end of a stencil's asset name. It states the size in pixels, so layout need not read the PNG."""
    return f".{width}x{height}{STENCIL_SUFFIX}"


class StencilImage:
    """An entry of WeasyPrint's image cache. Palette index 0 of the PNG is transparent, and index 1 is the ink."""

    def __init__(self, asset_name: str, assets: Mapping[str, bytes]) -> None:
        self._asset_name, self._assets = asset_name, assets
        self.id, _, pixel_size = asset_name.removesuffix(STENCIL_SUFFIX).rpartition(".")
        self.width, self.height = map(int, pixel_size.split("x"))

    @cached_property
    def _chunks_by_type(self) -> dict[bytes, bytes]:
        png_bytes = self._assets[self._asset_name]
        chunks_by_type, byte_offset = defaultdict[bytes, bytes](bytes), _PNG_SIGNATURE_LENGTH
        while byte_offset < len(png_bytes):
            chunk_length, chunk_type = struct.unpack_from("!I4s", png_bytes, byte_offset)
            chunks_by_type[chunk_type] += png_bytes[byte_offset + 8 : byte_offset + 8 + chunk_length]
            byte_offset += chunk_length + 12
        return chunks_by_type

    def get_intrinsic_size(self, resolution: float, _font_size: float) -> tuple[float, float, float]:
        return self.width / resolution, self.height / resolution, self.width / self.height

    def draw(self, stream: Any, width: float, height: float, _style: Any) -> None:
        image_name = stream.add_image(self, True, 1)
        stream.transform(width, 0, 0, -height, 0, height)
        stream.set_color_rgb(*(channel / 255 for channel in self._chunks_by_type[b"PLTE"][3:6]))
        stream.draw_x_object(image_name)

    def get_x_object(self, _interpolate: bool, _dpi_ratio: float) -> Any:
        dictionary_entries = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": self.width,
            "Height": self.height,
            "ImageMask": "true",
            "BitsPerComponent": 1,
            "Decode": pydyf.Array((1, 0)),
            "Filter": "/FlateDecode",
            "DecodeParms": pydyf.Dictionary({"Predictor": 15, "Columns": self.width, "BitsPerComponent": 1}),
        }
        return pydyf.Stream([self._chunks_by_type[b"IDAT"]], pydyf.Dictionary(dictionary_entries))
