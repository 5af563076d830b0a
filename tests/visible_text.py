"""The clipping check: extracts only the text that is visible in a rasterized PDF."""

import ctypes

import pdfs
import pypdfium2

from generator.rendering.pages.corrections import expand_correction


def list_indexes_in_drawing_order(page, text_page):
    """Return the character indexes of `text_page` in drawing order. PDFium interleaves adjacent columns."""
    positions = {
        ctypes.addressof(page_object.raw.contents): position
        for position, page_object in enumerate(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]))
    }
    position, sort_keys = 0, []
    for index in range(text_page.count_chars()):
        # Whitespace that PDFium inserts has no text object, and stays with the previous character.
        if text_object := pypdfium2.raw.FPDFText_GetTextObject(text_page, index):
            position = positions[ctypes.addressof(text_object.contents)]
        sort_keys.append((position, index))
    return [index for _, index in sorted(sort_keys)]


def extract_visible_texts(pdf, scale=2):
    """Return each page's text, with "?" for any letter or digit that leaves no ink in the rasterized page.

    Plain text extraction also returns text that is clipped, covered or outside the page.
    """
    texts = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            image, text_page = page.render(scale=scale).to_pil().convert("L"), page.get_textpage()
            characters = [
                chr(pypdfium2.raw.FPDFText_GetUnicode(text_page, index))
                for index in range(text_page.count_chars())
            ]
            # With bleed, the page's origin is inside its media box.
            origin_x, origin_y, _, _ = page.get_mediabox()
            for index, _, (left, bottom, right, top) in pdfs.iter_characters(page):
                box = (
                    (left - origin_x) * scale,
                    image.height - (top - origin_y) * scale,
                    (right - origin_x) * scale + 1,
                    image.height - (bottom - origin_y) * scale + 1,
                )
                min_luminance, max_luminance = image.crop(box).getextrema()
                if max_luminance - min_luminance < 40:
                    characters[index] = "?"
            text = "".join(characters[index] for index in list_indexes_in_drawing_order(page, text_page))
            # PDFium reports a hyphen at the end of a line as U+0002.
            texts.append(" ".join(text.replace("\x02", "-").split()))
    return texts


def list_missing_texts(page_text, spell):
    """Return each passage or note of `spell` that is not whole and in order in `page_text`."""
    passages = [expand_correction(passage, spell.correction) for passage in spell.passages]
    expected_texts = [spell.name, *(item.text for item in (*passages, *spell.notes))]
    return [text for text in expected_texts if not pdfs.contains_text(page_text, text)]
