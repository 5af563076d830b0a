"""The routes that list, import, remove and restore records."""

from flask import Flask, Response, jsonify, request

from generator.web import uploads
from generator.web.repository import BookRepository
from generator.web.requests import UploadQuery, ViewQuery, parse_query


def _read_upload() -> bytes:
    request.max_content_length = uploads.MAX_UPLOAD_BYTES
    return request.get_data()


def register_shelf_routes(app: Flask, repository: BookRepository) -> None:
    @app.get("/api/records")
    def list_records() -> Response:
        for_gm = parse_query(ViewQuery).for_gm
        removed_records = repository.list_removed_records() if for_gm else []
        return jsonify(records=repository.list_records(for_gm=for_gm), removed=removed_records)

    @app.post("/api/records")
    def import_record() -> Response:
        return jsonify(id=repository.import_record(parse_query(UploadQuery).filename, _read_upload()))

    @app.post("/api/uploads")
    def save_upload() -> Response:
        filename = parse_query(UploadQuery).filename
        return jsonify(id=uploads.save_upload(repository.output_directory, filename, _read_upload()))

    @app.post("/api/records/<record_id>/remove")
    def remove_record(record_id: str) -> Response:
        return jsonify(id=repository.remove_record(record_id))

    @app.post("/api/removed/<record_id>/restore")
    def restore_record(record_id: str) -> Response:
        return jsonify(id=repository.restore_record(record_id))
