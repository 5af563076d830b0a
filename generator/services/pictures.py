"""Embeds a GM's picture in a spell."""

import base64
import io
import warnings
from copy import replace
from pathlib import Path

from PIL import Image, ImageOps

from generator.editing import parts
from generator.errors import GrimoireError
from generator.model.book import Book
from generator.model.picture import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS, Picture
from generator.text.files import MEGABYTE, require_file

MAX_FILE_MB, MAX_MEGAPIXELS = 20, 50
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def set_picture(book: Book, spell_number: int, path: str) -> Book:
    """Replace the plate of one spell with the image file `path`. An empty `path` restores the plate."""
    spell_id, picture = parts.get_target_id(book, spell_number), read_picture(Path(path)) if path else None
    spells = tuple(
        spell.model_copy(update={"picture": picture}) if spell.id == spell_id else spell
        for spell in book.spells
    )
    return replace(book, spells=spells, history=replace(book.history, changed=True))


def read_picture(path: Path) -> Picture:
    """Return the image on a white background, without its metadata, reduced to the limits of a `Picture`."""
    source = _read_image(path)
    image = Image.alpha_composite(Image.new("RGBA", source.size, "white"), source).convert("RGB")
    while True:
        image.save(output := io.BytesIO(), "JPEG", quality=82, comment=b"")
        if output.tell() <= MAX_PICTURE_BYTES:
            return Picture(data=base64.b64encode(output.getvalue()).decode())
        image.thumbnail((max(image.size) * 0.85,) * 2)


def _read_image(path: Path) -> Image.Image:
    require_file(path)
    size_error = GrimoireError(
        f"{path}: larger than the limit of {MAX_FILE_MB} MB or {MAX_MEGAPIXELS} megapixels"
    )
    if path.stat().st_size > MAX_FILE_MB * MEGABYTE:
        raise size_error
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(io.BytesIO(path.read_bytes()), formats=_FORMATS) as file,
        ):
            if file.width * file.height > MAX_MEGAPIXELS * 1_000_000:
                raise size_error
            image = ImageOps.exif_transpose(file).convert("RGBA")
    except Image.DecompressionBombError:
        raise size_error from None
    except OSError, SyntaxError, ValueError:
        raise GrimoireError(
            f"{path}: not a readable image. Allowed formats: {', '.join(_FORMATS)}."
        ) from None
    image.thumbnail((MAX_PICTURE_PIXELS, MAX_PICTURE_PIXELS))
    return image
