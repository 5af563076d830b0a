"""Application factory: routes, request guards and error handlers."""

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from generator.errors import ConflictError, GrimoireError
from generator.web.campaign_routes import register_campaign_routes
from generator.web.campaigns import CampaignNotFoundError
from generator.web.reference_routes import register_reference_routes
from generator.web.repository import BookRepository, RecordNotFoundError
from generator.web.routes import register_read_routes, register_write_routes
from generator.web.shelf_routes import register_shelf_routes
from generator.web.static_routes import register_static_routes

MAX_REQUEST_BYTES = 100_000
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_ERROR_STATUS_CODES: dict[type[GrimoireError], int] = {
    ConflictError: 409,
    RecordNotFoundError: 404,
    CampaignNotFoundError: 404,
}


def create_app(repository: BookRepository) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config |= {"MAX_CONTENT_LENGTH": MAX_REQUEST_BYTES, "TRUSTED_HOSTS": ["127.0.0.1", "localhost"]}
    _register_guards(app)
    _register_error_handlers(app)
    register_static_routes(app)
    register_read_routes(app, repository)
    register_write_routes(app, repository)
    register_shelf_routes(app, repository)
    register_campaign_routes(app, repository)
    register_reference_routes(app, repository)
    return app


def _register_guards(app: Flask) -> None:
    @app.before_request
    def reject_cross_origin_request() -> None:
        server_origin = f"http://{request.host}"
        fetch_site = request.headers.get("Sec-Fetch-Site", "none")
        if request.headers.get("Origin", server_origin) != server_origin or (
            request.path not in ("/", "/players") and fetch_site not in ("none", "same-origin")
        ):
            abort(403, f"Cross-origin request rejected: the origin must be {server_origin}.")

    @app.after_request
    def add_security_headers(response: Response) -> Response:
        response.headers.update(_SECURITY_HEADERS)
        if not response.cache_control.max_age:
            response.headers["Cache-Control"] = "no-store"
        return response


def _register_error_handlers(app: Flask) -> None:
    @app.errorhandler(GrimoireError)
    def handle_grimoire_error(error: GrimoireError) -> tuple[Response, int]:
        return jsonify(error=str(error)), _ERROR_STATUS_CODES.get(type(error), 400)

    @app.errorhandler(OSError)
    def handle_os_error(error: OSError) -> tuple[Response, int]:
        return jsonify(error=f"{error.filename or 'Output directory'}: {error.strerror}"), 500

    @app.errorhandler(HTTPException)
    def handle_http_error(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 400
