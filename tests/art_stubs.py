"""Fast replacements for the plate and paper renderers. Each image holds a digest of the arguments."""

import hashlib
import io

from PIL import Image

from generator.rendering.art.plates.media import MEDIA
from generator.rendering.art.plates.rasterizer import compute_pixel_size


def compute_digest(*arguments):
    return hashlib.sha256(repr(arguments).encode()).digest()


def rasterize_stub_plate(plate, width, height, medium, **options):
    mask = Image.new("L", compute_pixel_size(width, height, MEDIA[medium]))
    mask.paste(Image.frombytes("1", (16, 16), compute_digest(plate, width, height, medium, options)))
    return mask


def render_stub_paper(rng, *arguments):
    jpeg_buffer = io.BytesIO()
    Image.new("RGB", (8, 8), "white").save(
        jpeg_buffer, "JPEG", comment=compute_digest(rng.getstate(), arguments)
    )
    return jpeg_buffer.getvalue()
