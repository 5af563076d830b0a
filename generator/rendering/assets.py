"""The fonts and images of one render job, and the bundled files that they come from."""

import hashlib
import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from generator.rendering.deferred_assets import DeferredAssets
from generator.text.english import make_slug

STYLES_DIRECTORY = Path(str(files("generator.styles")))
FONT_DIRECTORY = (STYLES_DIRECTORY / "fonts").resolve()
# It covers Greek, Cyrillic and common symbols.
FALLBACK_FONT = FONT_DIRECTORY / "EBGaramond.ttf"


@cache
def read_stylesheet(filename: str) -> str:
    return (STYLES_DIRECTORY / filename).read_text("utf-8")


def compute_asset_name(file_bytes: bytes, suffix: str) -> str:
    return f"{hashlib.sha1(file_bytes, usedforsecurity=False).hexdigest()[:12]}.{make_slug(suffix)}"


def _read_font(path: Path) -> tuple[str, bytes]:
    """Return the asset name and the content of the font in `path`."""
    file_bytes = path.read_bytes()
    return compute_asset_name(file_bytes, path.suffix), file_bytes


# A custom font is not cached, since it may change while the server runs.
_read_bundled_font = cache(_read_font)


class AssetCollection:
    def __init__(self, initial_files: Mapping[str, bytes] | None = None) -> None:
        self._files = dict(initial_files or {})
        self._image_renderers: dict[str, Callable[[], bytes]] = {}
        self._font_families: dict[Path, str] = {}
        self.font_face_rules: list[str] = []

    def add_image(self, render_jpeg: Callable[[], bytes]) -> str:
        """Return the CSS URL of the result of `render_jpeg`, which is called when the job's images are read."""
        return f"url({self.add_deferred_file('.jpg', render_jpeg)})"

    def add_file(self, suffix: str, file_bytes: bytes) -> str:
        """Return the URL of `file_bytes`. A file that layout reads, such as an `img` source, must not be deferred."""
        self._files[asset_name := compute_asset_name(file_bytes, suffix)] = file_bytes
        return f"asset:{asset_name}"

    def add_deferred_file(self, suffix: str, render_content: Callable[[], bytes]) -> str:
        """Return the URL of the result of `render_content`, which is called when the job's images are read."""
        asset_name = f"image-{len(self._image_renderers)}{suffix}"
        self._image_renderers[asset_name] = cache(render_content)
        return f"asset:{asset_name}"

    def add_font(self, path: Path) -> str:
        """Return a CSS font stack of the font in `path` and the fallback font."""
        return f"{self._add_font_face(path)}, {self._add_font_face(FALLBACK_FONT)}"

    def collect_files(self) -> DeferredAssets:
        """Return every file by asset name, without rendering the images yet."""
        return DeferredAssets(self._files, self._image_renderers)

    def _add_font_face(self, path: Path) -> str:
        if path not in self._font_families:
            is_bundled = path.parent == FONT_DIRECTORY
            asset_name, file_bytes = (_read_bundled_font if is_bundled else _read_font)(path)
            self._files[asset_name] = file_bytes
            # Two custom fonts may have the same file name, so their families include the content hash.
            family_suffix = "" if is_bundled else asset_name[:8]
            font_family = self._font_families[path] = (
                f"'TG {re.sub('[^A-Za-z0-9]', '', path.stem)}{family_suffix}'"
            )
            self.font_face_rules.append(
                f"@font-face {{ font-family: {font_family}; src: url(asset:{asset_name}) }}\n"
            )
        return self._font_families[path]
