"""Finds an installed Edge, Chrome or Chromium, and runs it headless to print one HTML file."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from generator.errors import GrimoireError

TIMEOUT_SECONDS = 300
_COMMAND_NAMES = (
    "msedge",
    "microsoft-edge",
    "chrome",
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
)
_WINDOWS_DIRECTORY_VARIABLES = ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")
_WINDOWS_EXECUTABLES = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_MACOS_APPLICATIONS = ("Microsoft Edge", "Google Chrome", "Chromium")
_FLAGS = (
    "--headless",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-gpu",
    "--font-render-hinting=none",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--no-proxy-server",
    "--password-store=basic",
    "--use-mock-keychain",
)


def find_browser(platform: str = sys.platform) -> str | None:
    """Return the path of a Chromium-based browser in a standard directory of `platform`, or on PATH."""
    standard_paths: list[Path] = []
    if platform == "win32":
        standard_paths = [
            Path(directory, executable)
            for executable in _WINDOWS_EXECUTABLES
            for directory in filter(None, map(os.environ.get, _WINDOWS_DIRECTORY_VARIABLES))
        ]
    elif platform == "darwin":
        standard_paths = [
            directory / f"Applications/{application}.app/Contents/MacOS/{application}"
            for application in _MACOS_APPLICATIONS
            for directory in (Path("/"), Path.home())
        ]
    return next(filter(None, map(shutil.which, (*map(str, standard_paths), *_COMMAND_NAMES))), None)


def print_html(browser_path: str, html: str, timeout_seconds: float = TIMEOUT_SECONDS) -> bytes:
    """Return the PDF that `browser_path` prints from `html`, with a profile that is deleted afterwards."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        html_path, pdf_path = Path(directory, "job.html"), Path(directory, "job.pdf")
        html_path.write_text(html, "utf-8")
        command = [
            str(Path(browser_path).absolute()),
            *_FLAGS,
            # Chromium does not start its sandbox as root.
            *["--no-sandbox"] * (sys.platform != "win32" and os.geteuid() == 0),
            f"--user-data-dir={Path(directory, 'profile')}",
            f"--print-to-pdf={pdf_path}",
            html_path.as_uri(),
        ]
        # TMPDIR is relative because it holds a Unix socket, whose path is limited to 107 bytes.
        environment = os.environ | {"TMPDIR": ".", "BREAKPAD_DUMP_LOCATION": directory}
        try:
            exit_code = subprocess.call(
                command,
                cwd=directory,
                env=environment,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=timeout_seconds,
            )
        except subprocess.TimeoutExpired:
            cause = f"exceeded the timeout of {timeout_seconds:g} seconds"
        except OSError as error:
            cause = f"could not be started ({error.strerror})"
        else:
            if exit_code == 0 and pdf_path.exists():
                return pdf_path.read_bytes()
            cause = f"exited with code {exit_code} and no complete PDF"
    raise GrimoireError(f"Cannot render the PDF: the browser {browser_path} {cause}.")
