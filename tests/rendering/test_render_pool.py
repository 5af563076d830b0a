import importlib
import multiprocessing
import operator
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pdfs
import pytest
from polling import wait_until
from sample_views import build_spell, build_unbound_handout, render_job
from sweeps import mark_sweep_cases

from generator import api
from generator.cli import batches
from generator.errors import GrimoireError
from generator.model.appearance import Layout
from generator.model.options import BATCH_BLOCK_SIZE
from generator.rendering.assets import read_stylesheet
from generator.rendering.pages.handout import build_handout_job
from generator.rendering.pdf_writer import NoPangoError, write_pdf
from generator.rendering.render_pool import DEFAULT_START_METHOD, PipelinedTask, RenderPool
from generator.rendering.vector_image import extract_vector_images

TIMEOUT_SECONDS = 60
START_METHODS = sorted({DEFAULT_START_METHOD, "spawn"})
WRITE_TRIVIAL_PDF = partial(write_pdf, "<p>trivial", {}, 1)


@pytest.fixture(params=mark_sweep_cases(START_METHODS))
def pool(request):
    """A pool for each start method that this system supports. macOS and Windows use "spawn"."""
    pool = RenderPool(request.param)
    yield pool
    pool.stop_workers()


def install_module(directory, monkeypatch, name, source):
    """Make a module importable by workers that start later."""
    (directory / f"{name}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(directory))


def test_results_are_in_task_order(pool):
    tasks = [partial(time.sleep, 0.1), *(partial(operator.mul, number, 2) for number in range(4))]
    assert pool.run_tasks(tasks) == [None, 0, 2, 4, 6]


@pytest.mark.parametrize("pool", START_METHODS, indirect=True)
def test_worker_renders_a_pdf(pool):
    pool.start_workers()
    (result,) = pool.run_tasks([WRITE_TRIVIAL_PDF])
    assert pdfs.extract_text(result.pdf) == "trivial"


def test_first_and_later_jobs_of_a_worker_give_the_same_bytes(pool):
    pool.start_workers()
    assert len({result.pdf for result in pool.run_tasks([WRITE_TRIVIAL_PDF] * 3)}) == 1


def test_pipelined_task_starts_before_its_input_is_computed(pool, tmp_path, monkeypatch):
    source = "def signal_and_receive(path, receive_input):\n    path.touch()\n    return receive_input()"
    install_module(tmp_path, monkeypatch, "pipelined_worker", source)
    monkeypatch.syspath_prepend(tmp_path)
    signal_path = tmp_path / "started"

    def compute_input():
        wait_until(signal_path.exists)
        return "input"

    run_in_worker = partial(importlib.import_module("pipelined_worker").signal_and_receive, signal_path)
    assert pool.run_tasks([PipelinedTask(run_in_worker, compute_input)]) == ["input"]


def test_later_task_starts_before_an_earlier_input_is_computed(pool, tmp_path):
    signal_path = tmp_path / "started"
    first_task = PipelinedTask(callable, partial(wait_until, signal_path.exists))
    assert pool.run_tasks([first_task, signal_path.touch]) == [True, None]


def test_unread_input_does_not_reach_the_next_task(pool):
    tasks = [PipelinedTask(callable, partial(bytes, 1_000_000))] * 3
    assert pool.run_tasks([*tasks, PipelinedTask(operator.call, lambda: "last")]) == [True] * 3 + ["last"]


def test_error_in_computing_an_input_is_raised_and_the_pool_recovers(pool):
    with pytest.raises(ZeroDivisionError):
        pool.run_tasks([PipelinedTask(operator.call, lambda: 1 / 0)])
    assert pool.run_tasks([partial(abs, -1)]) == [1]


def test_output_of_a_task_does_not_corrupt_its_result(pool):
    assert pool.run_tasks([partial(os.write, 1, b"noise")]) == [5]


def test_task_exception_is_reported_with_its_type_and_traceback(pool):
    with pytest.raises(GrimoireError, match="ZeroDivisionError: division by zero") as exception_info:
        pool.run_tasks([partial(operator.truediv, 1, 0)])
    assert "Traceback" in exception_info.value.__notes__[0]


def test_terminated_worker_is_reported_and_replaced(pool):
    with pytest.raises(GrimoireError, match="exited unexpectedly with code 7"):
        pool.run_tasks([partial(time.sleep, 10 * TIMEOUT_SECONDS), partial(os._exit, 7)])
    assert pool.run_tasks([partial(abs, -1)]) == [1]


def test_terminated_supervisor_is_reported_and_its_files_are_deleted(pool):
    supervisor_id, temporary_directory = pool.run_tasks([os.getppid, tempfile.gettempdir])
    with pytest.raises(GrimoireError, match="supervisor process exited"):
        pool.run_tasks([partial(exec, f"import os, time; os.kill({supervisor_id}, 9); time.sleep(600)")])
    assert not Path(temporary_directory).exists()


@pytest.mark.parametrize(
    ("exception", "expected_type", "expected_message"),
    [
        ("ImportError('no module named brotli')", GrimoireError, "ImportError: no module named brotli"),
        ("OSError('disk quota exceeded')", GrimoireError, "OSError: disk quota exceeded"),
        ("ValueError('bad locale')", GrimoireError, "ValueError: bad locale"),
        (
            "OSError('cannot load library libpango')",
            NoPangoError,
            "^PDFs need Pango.*libpango. Install Edge, Chrome or Chromium, or install Pango",
        ),
    ],
)
def test_import_failure_reports_root_cause(
    pool, tmp_path, monkeypatch, exception, expected_type, expected_message
):
    install_module(tmp_path, monkeypatch, "weasyprint", f"raise {exception}")
    pool.start_workers()
    with pytest.raises(GrimoireError, match=expected_message) as exception_info:
        pool.run_tasks([WRITE_TRIVIAL_PDF])
    assert exception_info.type is expected_type


@pytest.mark.parametrize("start_method", START_METHODS)
def test_temporary_files_are_deleted_when_the_client_is_killed(tmp_path, start_method):
    # `kill` runs no signal handler or exit hook, like `terminate` on Windows.
    script = (
        "import tempfile\n"
        "from generator.rendering.render_pool import RenderPool\n"
        f"pool = RenderPool({start_method!r})\n"
        "print(pool.run_tasks([tempfile.mkdtemp])[0], flush=True)\n"
        "input()"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        text=True,
    ) as client:
        assert Path(client.stdout.readline().strip()).is_relative_to(tmp_path)
        client.kill()
    wait_until(lambda: not any(tmp_path.iterdir()))


def test_temporary_files_are_deleted_where_terminate_runs_no_handler(pool, monkeypatch):
    monkeypatch.setattr(subprocess.Popen, "terminate", subprocess.Popen.kill)
    (directory,) = pool.run_tasks([tempfile.mkdtemp])
    pool.stop_workers()
    assert not Path(directory).parent.exists()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="This system cannot fork")
@pytest.mark.sweep
def test_save_works_in_a_forked_pool_and_afterwards(tmp_path):
    script = (
        "import multiprocessing\n"
        "from generator import api\n"
        "book = api.book('fork', spells=1)\n"
        "def save_book(directory):\n"
        "    api.save(book, directory, low_ink=True)\n"
        "save_book('before')\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        f"    pool.map_async(save_book, ['forked']).get({TIMEOUT_SECONDS})\n"
        "save_book('after')"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, timeout=3 * TIMEOUT_SECONDS)
    assert {path.parent.name for path in tmp_path.glob("*/handout.pdf")} == {"before", "forked", "after"}


def test_parallel_batch_equals_serial_batch(pool, monkeypatch, capsys):
    monkeypatch.setattr(batches, "render_pool", pool)
    monkeypatch.setattr(batches, "_MIN_PARALLEL_COUNT", 10)
    generate_batch, progress = partial(api.spells, seed="batch"), []
    batches.print_json_array(batches.generate_json_chunks(generate_batch, 70, progress.append))
    assert capsys.readouterr().out == f"[\n{batches.serialize_records(generate_batch(70))}\n]\n"
    assert progress in ([10, 70], [60, 70])


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("rival --count 400 --json", True),
        ("rival --count 399 --json", False),
        ("rival --count 400", False),
        ("rival --json --count many", False),
    ],
)
def test_workers_start_early_only_for_a_large_json_batch(command, expected):
    assert batches.is_parallel_batch_likely(command.split()) is expected


@pytest.mark.parametrize("count", [400, 500, 1_201, 5_000, 20_000])
def test_batch_is_split_at_block_boundaries(count):
    chunks = batches.split_batch(count)
    assert [index for indexes in chunks for index in indexes] == list(range(count))
    assert {indexes.start % BATCH_BLOCK_SIZE for indexes in chunks} == {0}
    assert max(map(len, chunks)) <= 540


def test_batch_with_a_killed_worker_fails_with_one_error_and_no_output(pool, tmp_path, monkeypatch, capsys):
    module_source = (
        "import os\ndef generate_records(count, first):\n"
        "    return os.kill(os.getpid(), 9) if first > 4_000 else []"
    )
    install_module(tmp_path, monkeypatch, "failing_generator", module_source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(batches, "render_pool", pool)
    generate_batch = importlib.import_module("failing_generator").generate_records
    with pytest.raises(GrimoireError, match="exited unexpectedly"):
        batches.print_json_array(batches.generate_json_chunks(generate_batch, 5_000, None))
    assert capsys.readouterr().out == ""


def test_missing_glyph_error_includes_character():
    # Unassigned code points have no glyph in any system font.
    job = build_handout_job(build_unbound_handout(build_spell(name="Ward of \u0378\u0379")), Layout())
    with pytest.raises(GrimoireError, match=r"\u0378 \(U\+0378\), \u0379 \(U\+0379\)"):
        render_job(job)


def test_pool_output_has_the_same_pixels_as_unpatched_weasyprint():
    job = build_handout_job(build_unbound_handout(build_spell()), Layout())
    weasyprint = importlib.import_module("weasyprint")  # Collection would resolve a lazy import.
    expected_pdf = weasyprint.HTML(
        string=job.build_standalone_html().replace(read_stylesheet("browser.css"), "")
    ).write_pdf()
    (expected_image,), (image,) = (
        pdfs.rasterize_grayscale(pdf, 2) for pdf in (expected_pdf, render_job(job))
    )
    assert image.tobytes() == expected_image.tobytes()


def test_line_art_is_converted_to_vector_images():
    job, image_cache = build_handout_job(build_unbound_handout(build_spell()), Layout()), {}
    assert "<path" in job.html
    assert "<path" not in extract_vector_images(job.html, image_cache)
    assert len(image_cache) == job.html.count("<svg")
