"""A server on a thread, and the steps that several browser tests share."""

import logging
import os
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from generator.web.app import create_app
from generator.web.repository import BookRepository
from generator.web.shelf import get_record_id

BROWSER_PATH = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
IS_BROWSER_REQUIRED = bool(os.environ.get("GRIMOIRE_NEEDS_BROWSER"))
REQUIRES_BROWSER = pytest.mark.skipif(
    not BROWSER_PATH and not IS_BROWSER_REQUIRED, reason="Chromium is not on the PATH"
)
DESKTOP_WIDTH, PHONE_WIDTH = 1_400, 390
SEED = "gm-only-seed"
expect.set_options(timeout=30_000)
logging.getLogger("werkzeug").setLevel(logging.ERROR)


class Server:
    """The application on a thread."""

    port = 0

    def use_directory(self, output_directory):
        self.repository = BookRepository(output_directory, {})
        self._app = create_app(self.repository)

    def start_listening(self):
        self._server = make_server("127.0.0.1", self.port, lambda *args: self._app(*args), threaded=True)
        self.port = self._server.port
        self.url = f"http://127.0.0.1:{self.port}/"
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.01}).start()

    def restart_listening(self):
        """Keep the port, and discard the application's state."""
        self.stop_listening()
        self.use_directory(self.repository.output_directory)
        self.start_listening()

    def stop_listening(self):
        self._server.shutdown()
        self._server.server_close()


def get_campaign_id(directory):
    return get_record_id(directory / "campaign.json")


def open_book(page):
    page.locator("#shelf a").click()
    expect(page.locator("#sheets a").first).to_be_visible()
    return page


def open_spell(page, number):
    link = page.locator("#sheets").get_by_role("link", name=re.compile(rf"^{number}\. "))
    name = link.text_content().partition(". ")[2]
    link.click()
    expect(page.locator("#panel h2")).to_have_text(name)
    return page


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def wait_until_idle(page):
    expect(page.locator("#progress")).to_be_hidden()


def measure_overflow(page):
    """Return the pixels by which the document or a displayed page is wider than its container."""
    return page.evaluate(
        """Math.max(...[document.documentElement, ...document.querySelectorAll("#pages, [id$=-page]")]
            .map((element) => element.scrollWidth - element.clientWidth))"""
    )
