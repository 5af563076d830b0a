"""The routes of the two HTML documents, and of their scripts, stylesheets and fonts."""

from pathlib import Path

from flask import Flask, Response, send_from_directory

from generator.rendering.assets import FONT_DIRECTORY
from generator.text.digests import compute_digest

STATIC_DIRECTORY = Path(__file__).with_name("static")
CACHE_SECONDS = 86_400
# The `mimetypes` module reads the Windows registry, which can map .js to text/plain.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def register_static_routes(app: Flask) -> None:
    @app.get("/", defaults={"filename": "index.html"})
    @app.get("/players", defaults={"filename": "players.html"})
    def send_document(filename: str) -> Response:
        """The URLs of the static files include a version, so that the browser can cache them."""
        version = compute_digest(*(str(file.stat().st_mtime_ns) for file in STATIC_DIRECTORY.iterdir()))
        html = (STATIC_DIRECTORY / filename).read_text("utf-8")
        return Response(html.replace('"/static/', f'"/static/{version}/'), mimetype="text/html")

    @app.get("/static/<_version>/<filename>")
    def send_static_file(_version: str, filename: str) -> Response:
        media_type = _MEDIA_TYPES.get(Path(filename).suffix)
        return send_from_directory(STATIC_DIRECTORY, filename, mimetype=media_type, max_age=CACHE_SECONDS)

    @app.get("/fonts/<filename>")
    def send_font(filename: str) -> Response:
        return send_from_directory(FONT_DIRECTORY, filename, mimetype="font/ttf", max_age=CACHE_SECONDS)
