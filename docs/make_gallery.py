"""Writes docs/gallery.md and its images from real output. Usage: python docs/make_gallery.py (needs Chromium)"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from generator.rendering.rasterization import rasterize_page
from generator.web.shelf import get_record_id

DOCS_DIRECTORY = Path(__file__).parent
BASE_COMMAND = [sys.executable, "-m", "generator"]
# Each image's name, heading, command, and pages as FILE_STEM:PAGE_NUMBER.
GALLERY_ENTRIES = [
    ("codex", "Codex", "book --seed heron --style codex", "handout:1 handout:2 handout:4 handout:5"),
    (
        "chapbook",
        "Chapbook",
        "book --seed thimble --style chapbook",
        "handout:1 handout:3 handout:6 handout:7",
    ),
    ("dossier", "Dossier", "book --seed lantern --style dossier", "handout:1 handout:2 handout:4 handout:5"),
    ("zine", "Zine", "book --seed tallow --style zine", "handout:1 handout:3 handout:4 handout:5"),
    ("notebook", "Notebook", "book --seed biro --style notebook", "handout:1 handout:4 handout:5 handout:6"),
    (
        "printout",
        "Printout",
        "book --seed thread --year 2012 --style printout",
        "handout:1 handout:4 handout:5 handout:6",
    ),
    ("key", "The GM key", "book --seed heron --style codex", "key:1 key:2 key:3"),
    (
        "low-ink",
        "Plebeian, in low ink",
        "book --seed wren --system plebeian --low-ink",
        "handout:1 handout:4 handout:5 handout:13",
    ),
    ("encounter", "An encounter", "encounter --seed bell --site care-home", "key:1 handout:1"),
    ("hoard", "A hoard", "hoard --seed probate --size small", "handout:1 key:1"),
    ("packet", "A one-shot's packet", "oneshot --seed lantern --plot vigil", "packet:1 packet:2 packet:3"),
    (
        "clues",
        "A one-shot's clues",
        "oneshot --seed lantern --plot siege",
        "clue-letter:1 clue-receipt:1 clue-clipping:1 clue-page:1",
    ),
    ("cards", "Cards", "book --seed heron --style codex --card-size tarot", "cards:1 cards:2"),
]
_WIDTH, _GAP = 1_800, 12


def write_page_strip(pages: list[tuple[Path, int]], name: str) -> None:
    width = (_WIDTH - _GAP) // len(pages) - _GAP
    page_images = [rasterize_page(pdf.read_bytes(), page_number - 1, width) for pdf, page_number in pages]
    strip_image = Image.new("RGB", (_WIDTH, page_images[0].height + 2 * _GAP), "#2a201a")
    for index, page_image in enumerate(page_images):
        strip_image.paste(page_image, (_GAP + index * (width + _GAP), _GAP))
    strip_image.save(DOCS_DIRECTORY / "images" / f"{name}.jpg", quality=80)


def capture_screenshot(output_directory: Path) -> None:
    command = [*BASE_COMMAND, "serve", "--no-browser", "--port", "0", "--out", str(output_directory)]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        assert server.stdout
        try:
            url = re.findall(r"http://\S+", server.stdout.readline())[0]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            record_id = get_record_id(output_directory / "codex" / "book.json")
            page.goto(f"{url}#id={record_id}&sheet=spell-s2")
            page.locator("#pages .sheet").wait_for()
            page.locator("#progress").wait_for(state="hidden")
            page.screenshot(path=DOCS_DIRECTORY / "images" / "browser.jpg", quality=80)
        finally:
            server.terminate()


def main() -> None:
    text = "# Gallery\n\nReal output, under the commands that made it. `docs/make_gallery.py` remakes this page.\n"
    with tempfile.TemporaryDirectory() as temporary_directory:
        for name, heading, command, page_references in GALLERY_ENTRIES:
            subprocess.run(
                [*BASE_COMMAND, *command.split(), "--out", f"{temporary_directory}/{name}"], check=True
            )
            pages = [page.split(":") for page in page_references.split()]
            write_page_strip(
                [
                    (Path(temporary_directory, name, f"{file_stem}.pdf"), int(page_number))
                    for file_stem, page_number in pages
                ],
                name,
            )
            text += f"\n## {heading}\n\n`grimoire {command}`\n\n![{heading}](images/{name}.jpg)\n"
        readme_pages = (("codex", 1), ("codex", 5), ("notebook", 4), ("printout", 5))
        write_page_strip(
            [
                (Path(temporary_directory, name, "handout.pdf"), page_number)
                for name, page_number in readme_pages
            ],
            "pages",
        )
        capture_screenshot(Path(temporary_directory))
    (DOCS_DIRECTORY / "gallery.md").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
