"""PDFs that a browser prints while Pango cannot be loaded."""

import os
import select
import socket
import tempfile
from functools import partial
from pathlib import Path

import pdfs
import pytest
from polling import wait_until
from sample_views import build_notes, build_spell, build_unbound_handout
from visible_text import extract_visible_texts, list_missing_texts

from generator import api
from generator.errors import GrimoireError
from generator.model.appearance import Layout
from generator.model.style_registry import list_styles
from generator.rendering.chromium_process import find_browser, print_html
from generator.rendering.job import render_jobs_to_pdf
from generator.rendering.measurements import PAPER_SIZES
from generator.rendering.pages.document import build_document_job
from generator.rendering.pages.handout import build_handout_job
from generator.rendering.render_pool import RenderPool
from generator.services import render_jobs
from generator.services.campaign_reports import build_campaign_sheet
from generator.services.standalone_jobs import build_standalone_gm_job, build_standalone_player_job
from generator.views.rules_sheet import build_rules_document

STYLES, PAPERS = list(list_styles()), list(PAPER_SIZES)
POINTS_PER_MM = 72 / 25.4
requires_browser = pytest.mark.skipif(
    not find_browser() and not os.environ.get("CI"), reason="no browser is installed"
)


@pytest.fixture
def render_without_pango(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    pool = RenderPool()

    def render_job(job):
        with monkeypatch.context() as patch:
            patch.setenv("PYTHONPATH", str(tmp_path))
            patch.setattr("generator.rendering.job.render_pool", pool)
            return render_jobs_to_pdf([job])

    yield render_job
    pool.stop_workers()


def write_executable(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@requires_browser
def test_browser_prints_a_complete_spell_at_the_paper_size(render_without_pango):
    spell = build_spell(notes=build_notes(3, 15))
    job = build_handout_job(build_unbound_handout(spell), Layout(paper="letter"))
    (result,) = render_without_pango(job)
    (page_text,) = extract_visible_texts(result.pdf)
    reader = pdfs.open_pdf(result.pdf)
    assert "Skia" in reader.metadata.producer
    assert list_missing_texts(page_text, spell) == []
    page_size = [float(length) / POINTS_PER_MM for length in reader.pages[0].mediabox[2:]]
    assert page_size == pytest.approx(PAPER_SIZES["letter"], abs=0.1)


@requires_browser
@pytest.mark.sweep
@pytest.mark.parametrize(
    ("filename", "layout"),
    [
        *(
            ("handout.pdf", Layout(style=style, paper=PAPERS[index % len(PAPERS)]))
            for index, style in enumerate(STYLES)
        ),
        ("handout.pdf", Layout(bleed=True)),
        ("cards.pdf", Layout(cards="poker", bleed=True)),
        *(
            (f"{name}.pdf", Layout(cards="poker"))
            for name in ("key", "cards", "booklet", "worksheet", "packet")
        ),
    ],
)
def test_browser_pdf_is_unclipped_and_has_the_text_of_weasyprint(render_without_pango, filename, layout):
    record = api.oneshot("browser") if filename == "packet.pdf" else api.book("browser", spells=2)
    assert_matches_weasyprint(render_without_pango, render_jobs.build_job(filename, record, layout))


def build_campaign_sheet_job(path):
    api.create_campaign(path)
    return build_document_job(build_campaign_sheet(path), Layout())


STANDALONE_JOB_BUILDERS = {
    "encounter": lambda _: build_standalone_gm_job(api.encounters(1, "browser"), "browser", None, Layout()),
    "hoard list": lambda _: build_standalone_player_job(
        [api.hoard("browser", size="small")], None, Layout(), is_modern=True
    ),
    "hoard key": lambda _: build_standalone_gm_job(
        [api.hoard("browser", size="small")], "browser", None, Layout()
    ),
    "rules": lambda _: build_document_job(build_rules_document(None), Layout()),
    "campaign sheet": build_campaign_sheet_job,
}


@requires_browser
@pytest.mark.sweep
@pytest.mark.parametrize("name", STANDALONE_JOB_BUILDERS)
def test_browser_prints_each_standalone_document(render_without_pango, tmp_path, name):
    assert_matches_weasyprint(render_without_pango, STANDALONE_JOB_BUILDERS[name](tmp_path / "campaign"))


def assert_matches_weasyprint(render_without_pango, job):
    (result,) = render_without_pango(job)
    (expected_result,) = render_jobs_to_pdf([job])
    text, expected_text = ("".join(extract_visible_texts(pdf)) for pdf in (result.pdf, expected_result.pdf))
    reader, expected_reader = pdfs.open_pdf(result.pdf), pdfs.open_pdf(expected_result.pdf)
    assert text.count("?") <= expected_text.count("?")
    assert sum(map(str.isalnum, text)) == pytest.approx(sum(map(str.isalnum, expected_text)), rel=0.02)
    assert len(reader.outline) == len(expected_reader.outline)
    if job.page_labels:
        assert reader.page_labels == expected_reader.page_labels


@pytest.mark.parametrize(
    ("script", "timeout_seconds", "expected_message"),
    [("exit 3", 60, "exited with code 3"), ("exec sleep 60", 0.1, "timeout of 0.1 seconds")],
)
def test_browser_failure_is_reported_and_leaves_no_file(
    tmp_path, monkeypatch, script, timeout_seconds, expected_message
):
    browser_path = write_executable(tmp_path / "chromium", script)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(GrimoireError, match=expected_message):
        print_html(browser_path, "", timeout_seconds)
    assert list(tmp_path.iterdir()) == [Path(browser_path)]


def test_interrupt_kills_the_browser(tmp_path):
    os.mkfifo(fifo_path := tmp_path / "fifo")
    browser_path = write_executable(
        tmp_path / "chromium", f"exec > {fifo_path}; touch {tmp_path}/ready; sleep 60"
    )

    def iter_tasks():
        yield partial(print_html, browser_path, "")
        wait_until((tmp_path / "ready").exists)
        raise KeyboardInterrupt

    with os.fdopen(os.open(fifo_path, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as fifo:
        with pytest.raises(KeyboardInterrupt):
            RenderPool().run_tasks(iter_tasks())
        # The FIFO reaches end-of-file when its last writer exits.
        wait_until(lambda: fifo.read() == b"")


def test_edge_is_found_in_its_windows_directory(tmp_path, monkeypatch):
    expected_path = write_executable(tmp_path / "Microsoft/Edge/Application/msedge.exe", "")
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    assert find_browser("win32") == expected_path


@requires_browser
@pytest.mark.sweep
def test_browser_loads_no_url_or_file_outside_the_job(tmp_path):
    (text_path := tmp_path / "private.txt").write_text("private")
    job = build_handout_job(build_unbound_handout(build_spell()), Layout())
    frame_html = f'<body><iframe src="{text_path.as_uri()}"></iframe>'
    pdf = print_html(find_browser(), job.build_standalone_html().replace("<body>", frame_html))
    assert "private" not in pdfs.extract_text(pdf)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # This page has no content security policy, so only the resolver rules apply.
        print_html(find_browser(), f'<img src="http://127.0.0.1:{listener.getsockname()[1]}/">', 60)
        assert select.select([listener], [], [], 0)[0] == []
