import pytest
from playwright.sync_api import sync_playwright
from web.browser_driver import BROWSER_PATH, DESKTOP_WIDTH, SEED, Server

from generator import api
from generator.web import reprints
from generator.web.app import create_app
from generator.web.repository import BookRepository


@pytest.fixture(scope="session")
def small_book():
    return api.book(SEED, spells=3)


@pytest.fixture
def directory(small_book, tmp_path):
    return api.save(small_book, tmp_path / "book", pdf=False)[0].parent


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setattr(reprints, "DEBOUNCE_SECONDS", 0)
    repository = BookRepository(tmp_path, {})
    yield repository
    repository.reprints.wait_for_reprints()


@pytest.fixture
def client(repository):
    return create_app(repository).test_client()


@pytest.fixture(scope="module")
def browser_context():
    """The tests of a module share one context and one origin, so that the static files stay cached."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=BROWSER_PATH, args=["--disable-gpu", "--disable-software-rasterizer"]
        ).new_context(reduced_motion="reduce")


@pytest.fixture(scope="module")
def shared_server():
    server = Server()
    server.start_listening()
    yield server
    server.stop_listening()


@pytest.fixture
def server(shared_server, tmp_path, monkeypatch):
    monkeypatch.setattr(reprints, "DEBOUNCE_SECONDS", 0)
    shared_server.use_directory(tmp_path)
    yield shared_server
    shared_server.repository.reprints.wait_for_reprints()


@pytest.fixture
def open_tab(browser_context, server):
    """A function that opens a URL, by default the home screen's, in a new tab. The tabs share localStorage."""
    pages, script_errors = [], []

    def create_tab(path="", width=DESKTOP_WIDTH):
        pages.append(page := browser_context.new_page())
        page.on("pageerror", lambda error: script_errors.append(error.message))
        page.set_viewport_size({"width": width, "height": 800})
        if len(pages) == 1:
            page.add_init_script("if (!sessionStorage.length) localStorage.clear()")
        page.goto(server.url + path)
        return page

    yield create_tab
    for page in pages:
        page.close()
    assert script_errors == []
