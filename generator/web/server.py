"""Runs the web application on the loopback interface."""

import logging
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from werkzeug.serving import make_server

from generator import api
from generator.errors import GrimoireError
from generator.rendering.render_pool import render_pool
from generator.web.app import create_app
from generator.web.repository import BookRepository

HOST = "127.0.0.1"


def run_server(
    output_directory: Path,
    port: int,
    sources: dict[str, Any],
    *,
    open_browser: bool,
    announce: Callable[[str], None],
    campaign_directories: Sequence[Path] = (),
) -> None:
    """Serve until SIGINT or SIGTERM. `announce` receives the URL once the server is listening."""
    for directory in campaign_directories:
        api.get_campaign_status(directory)  # Reports an invalid campaign before the page opens.
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = error.strerror.partition(" (")[0] if error.strerror else error
        raise GrimoireError(f"Cannot listen on --port {port}: {reason}. Choose another port.") from None
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with listener:
        port = listener.getsockname()[1]
        repository = BookRepository(output_directory, sources, campaign_directories)
        render_pool.start_workers()
        api.spells(**sources)  # Loads the packs, so that an invalid one is reported before the page opens.
        server = make_server(HOST, port, create_app(repository), threaded=True, fd=listener.fileno())
        announce(url := f"http://{HOST}:{port}/")
        if open_browser:
            webbrowser.open(url)
        try:
            server.serve_forever()
        finally:
            repository.reprints.wait_for_reprints()
