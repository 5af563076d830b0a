"""The supervisor process of the render pool, and the main loop of its workers.

Usage: python -m generator.rendering.supervisor TEMPORARY_DIRECTORY START_METHOD PRELOAD

It reads two pickled pairs for each task from standard input: (task index, task), and later (task index, input). It
passes each task to an idle worker without waiting for the input, and writes (task index, response) to standard output.
When standard input closes, as it does however the client exits, it kills the workers and deletes the temporary
directory. No cleanup depends on a signal handler, since Windows terminates a process without running one.
"""

import gc
import importlib
import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import IO, Any, NoReturn
lazy import subprocess
lazy import traceback

from generator.errors import GrimoireError
lazy from generator.rendering import pdf_writer

# A task's index, the pickled task, and its pickled input.
type _QueuedTask = tuple[int, bytes, Future[bytes]]

_WORKER_COUNT = 2
# Layout allocates millions of objects that live until the job ends, so frequent collections waste time.
_GC_THRESHOLD = 600_000
_MAX_ERROR_LENGTH = 300


def _configure_process(temporary_directory: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The client handles Ctrl-C.
    gc.set_threshold(_GC_THRESHOLD, 1, 1)
    tempfile.tempdir = temporary_directory  # WeasyPrint copies each job's fonts there.


def _run_task(task: bytes, task_input: Future[bytes]) -> bytes:
    """Return a pickled (result, error) pair. An unexpected exception keeps its traceback as a note."""
    try:
        function, is_pipelined = pickle.loads(task)
        task_result = function(lambda: pickle.loads(task_input.result())) if is_pipelined else function()
        return pickle.dumps((task_result, None))
    except GrimoireError as error:
        # A subclass with its own constructor may not survive pickling.
        with suppress(Exception):
            response_bytes = pickle.dumps((None, error))
            if str(pickle.loads(response_bytes)[1]) == str(error):
                return response_bytes
        return pickle.dumps((None, GrimoireError(str(error))))
    except BaseException as error:
        error_summary = " ".join(f"{type(error).__name__}: {error}".split())[:_MAX_ERROR_LENGTH]
        wrapper_error = GrimoireError(f"A worker process raised {error_summary}")
        wrapper_error.add_note(traceback.format_exc())
        return pickle.dumps((None, wrapper_error))


def _kill_process_tree(process_id: int) -> None:
    """Kill the worker `process_id` and any browser that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process_id)], check=False)
        else:
            os.killpg(process_id, signal.SIGKILL)


def _exit_with_supervisor() -> NoReturn:
    if supervisor_process := multiprocessing.parent_process():
        supervisor_process.join()
    _kill_process_tree(os.getpid())
    os._exit(1)


def _run_worker(connection: Connection, temporary_directory: str, preload_pdf_writer: bool) -> NoReturn:
    _configure_process(temporary_directory)
    if sys.platform != "win32":
        os.setpgrp()
    threading.Thread(target=_exit_with_supervisor, daemon=True).start()
    if preload_pdf_writer:
        # The first task repeats a failed import, and reports its error.
        with suppress(Exception):
            pdf_writer.warm_caches()
    gc.freeze()
    input_receiver = ThreadPoolExecutor(1)
    while True:
        task = connection.recv_bytes()
        task_input = input_receiver.submit(connection.recv_bytes)
        response_bytes = _run_task(task, task_input)
        task_input.result()  # The next task follows this input, whether or not this task read it.
        connection.send_bytes(response_bytes)


def _relay_tasks(
    worker_process: BaseProcess,
    connection: Connection,
    task_queue: SimpleQueue[_QueuedTask],
    response_queue: SimpleQueue[tuple[int, bytes]],
) -> NoReturn:
    """Pass queued tasks to `worker_process` one at a time, and queue its responses."""
    while True:
        task_index, task, task_input = task_queue.get()
        try:
            connection.send_bytes(task)
            connection.send_bytes(task_input.result())
            response_bytes = connection.recv_bytes()
        except EOFError, OSError:
            worker_process.join()
            error = GrimoireError(
                f"A worker process exited unexpectedly with code {worker_process.exitcode}."
            )
            response_bytes = pickle.dumps((None, error))
        response_queue.put((task_index, response_bytes))


def _write_responses(response_queue: SimpleQueue[tuple[int, bytes]], response_stream: IO[bytes]) -> NoReturn:
    """Write queued responses. This blocks while the client computes inputs, and must not delay a worker."""
    while True:
        pickle.dump(response_queue.get(), response_stream)
        response_stream.flush()


def _read_requests(request_stream: IO[bytes], task_queue: SimpleQueue[_QueuedTask]) -> None:
    """Queue each task and resolve its input, until `request_stream` is closed."""
    pending_inputs: dict[int, Future[bytes]] = {}
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            task_index, payload = pickle.load(request_stream)
            if task_index in pending_inputs:
                pending_inputs.pop(task_index).set_result(payload)
            else:
                pending_inputs[task_index] = Future()
                task_queue.put((task_index, payload, pending_inputs[task_index]))


def _detach_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Return private copies of standard input and output, so that a library's output cannot corrupt them."""
    request_stream, response_stream = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return request_stream, response_stream


def run_supervisor(temporary_directory: str, start_method: str, preload_module: str) -> NoReturn:
    _configure_process(temporary_directory)
    request_stream, response_stream = _detach_standard_streams()
    if preload_module and start_method == "fork":
        # Importing starts no thread, so it is safe before forking. Workers report a failure.
        with suppress(Exception):
            if preload_module == "pdf":
                pdf_writer.import_weasyprint()
            else:
                importlib.import_module(preload_module)
        gc.freeze()
    process_context: Any = multiprocessing.get_context(start_method)
    workers = {}
    for _ in range(_WORKER_COUNT):
        connection, worker_connection = process_context.Pipe()
        with worker_connection:
            worker_process = process_context.Process(
                target=_run_worker,
                args=(worker_connection, temporary_directory, preload_module == "pdf"),
                daemon=True,
            )
            worker_process.start()
        workers[worker_process] = connection
    task_queue, response_queue = SimpleQueue[_QueuedTask](), SimpleQueue[tuple[int, bytes]]()
    for worker_process, connection in workers.items():
        thread_arguments = worker_process, connection, task_queue, response_queue
        threading.Thread(target=_relay_tasks, args=thread_arguments, daemon=True).start()
    threading.Thread(target=_write_responses, args=(response_queue, response_stream), daemon=True).start()
    _read_requests(request_stream, task_queue)
    for worker_process in workers:
        _kill_process_tree(worker_process.pid)
        worker_process.kill()
    for worker_process in workers:
        worker_process.join()
    # Windows cannot delete a file that is open, and standard error is a file in this directory.
    for file_descriptor in (1, 2):
        os.close(file_descriptor)
    shutil.rmtree(temporary_directory, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    run_supervisor(*sys.argv[1:])
