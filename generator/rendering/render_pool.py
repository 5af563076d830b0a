"""The pool of worker processes that renders PDFs and generates large batches.

The pool talks to one supervisor process (see `supervisor.py`) through that process's standard streams. A
separate supervisor starts the workers because `multiprocessing` would run the caller's main script again.
"""

import atexit
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from generator.errors import GrimoireError

# On Linux, forked workers share the supervisor's import of WeasyPrint. Forking is unsafe on other systems.
DEFAULT_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_SHUTDOWN_TIMEOUT_SECONDS = 10


class PipelinedTask[T](NamedTuple):
    """A task that starts in a worker while the client calls `compute_input`.

    The worker calls `run_in_worker` with one argument: a function that waits for that input and returns it.
    """

    run_in_worker: Callable[[Callable[[], Any]], T]
    compute_input: Callable[[], object]


class _SupervisorConnection:
    """A supervisor process. Either end deletes the temporary directory, so it is deleted if the other is killed."""

    def __init__(self, start_method: str, preload_module: str) -> None:
        self._temporary_directory = Path(tempfile.mkdtemp(prefix="grimoire-"))
        self._log_path = self._temporary_directory / "stderr.log"
        self._has_sent_task = False
        module_name = "generator.rendering.supervisor"
        with self._log_path.open("wb") as log_file:
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    module_name,
                    self._temporary_directory,
                    start_method,
                    preload_module,
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log_file,
            )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._responses = cast(IO[bytes], self.process.stdout)

    def send_tasks(self, tasks: Iterable[Callable[[], object] | PipelinedTask[Any]]) -> int:
        """Send every task, and then every input, which is None unless it is pipelined. Return the task count."""
        input_functions: list[Callable[[], object]] = []
        for task_index, task in enumerate(tasks):
            function, compute_input = task if isinstance(task, PipelinedTask) else (task, lambda: None)
            self._send_message(task_index, (function, isinstance(task, PipelinedTask)))
            input_functions.append(compute_input)
        for task_index, compute_input in enumerate(input_functions):
            self._send_message(task_index, compute_input())
        return len(input_functions)

    def _send_message(self, task_index: int, payload: object) -> None:
        message = task_index, pickle.dumps(payload)
        self._has_sent_task = True
        # If the supervisor has exited, `receive_result` reports the cause.
        with suppress(OSError):
            pickle.dump(message, self._requests)
            self._requests.flush()

    def receive_result(self) -> tuple[int, Any]:
        """Return the index and result of the next task to finish, or raise its error."""
        try:
            task_index, response_bytes = pickle.load(self._responses)
        except EOFError, pickle.UnpicklingError:
            raise GrimoireError(self._describe_exit()) from None
        task_result, error = pickle.loads(response_bytes)
        if error:
            raise error
        return task_index, task_result

    def _describe_exit(self) -> str:
        exit_code = self.process.wait()
        log_lines = self._log_path.read_text(errors="replace").splitlines() if self._log_path.exists() else []
        return ": ".join([f"The worker supervisor process exited with code {exit_code}", *log_lines[-1:]])

    def close_pipes(self) -> None:
        """Close the pipes without flushing them. The supervisor stops its workers when its input closes."""
        for pipe in (self._requests, self._responses):
            cast(Any, pipe).raw.close()

    def stop_process(self) -> None:
        self.close_pipes()
        # Before its first task the supervisor may still be importing modules, and is not reading its input.
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_SHUTDOWN_TIMEOUT_SECONDS if self._has_sent_task else 0)
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self._temporary_directory, ignore_errors=True)


class RenderPool:
    """Runs tasks on two worker processes, which start on first use and are reused until `stop_workers`."""

    def __init__(self, start_method: str = DEFAULT_START_METHOD) -> None:
        self._start_method = start_method
        self._connection: _SupervisorConnection | None = None
        self._lock = threading.RLock()

    def start_workers(self, *, preload_module: str = "pdf") -> None:
        """Start the workers in the background, unless they are running.

        `preload_module` is imported before the first task: a module's name, "pdf" for WeasyPrint, or "" for none.
        """
        with self._lock:
            if self._connection is None or self._connection.process.poll() is not None:
                self.stop_workers()
                self._connection = _SupervisorConnection(self._start_method, preload_module)

    def run_tasks[T](
        self,
        tasks: Iterable[Callable[[], T] | PipelinedTask[T]],
        on_result: Callable[[T], None] | None = None,
    ) -> list[T]:
        """Call each picklable task in a worker, and return the results in order.

        A task starts as soon as `tasks` yields it. The first failure cancels the others and is raised here.
        """
        with self._lock:
            self.start_workers(preload_module="")
            connection = cast(_SupervisorConnection, self._connection)
            results_by_index: dict[int, T] = {}
            try:
                task_count = connection.send_tasks(tasks)
                while len(results_by_index) < task_count:
                    task_index, results_by_index[task_index] = connection.receive_result()
                    if on_result:
                        on_result(results_by_index[task_index])
            except BaseException:
                self.stop_workers()
                raise
        return [results_by_index[task_index] for task_index in range(task_count)]

    def stop_workers(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.stop_process()

    def detach_workers(self) -> None:
        """In a forked process, release the parent's workers without stopping them."""
        connection, self._connection, self._lock = self._connection, None, threading.RLock()
        if connection:
            connection.close_pipes()
            connection.process.poll()  # Records that the process is not a child of this one.


render_pool = RenderPool()
atexit.register(render_pool.stop_workers)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=render_pool.detach_workers)
