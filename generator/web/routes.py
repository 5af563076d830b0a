"""The routes that roll, show, change and download a record."""

from flask import Flask, Response, abort, jsonify

from generator import api
from generator.services.arguments import parse_choice
from generator.services.generator_catalog import list_generators
from generator.services.rulesets import NO_RULESET
from generator.web import changes, descriptions, downloads, forms, html_pages, roll_form, search, sheets
from generator.web.campaign_forms import map_form_parameters
from generator.web.repository import BookRepository
from generator.web.requests import (
    CastRequest,
    ChangeRequest,
    RollRequest,
    SearchQuery,
    ViewQuery,
    parse_body,
    parse_query,
)
from generator.web.static_routes import CACHE_SECONDS


def register_read_routes(app: Flask, repository: BookRepository) -> None:
    @app.get("/api/roll-form")
    def get_roll_form() -> Response:
        return jsonify(roll_form.describe_roll_form(repository))

    @app.get("/api/records/<record_id>")
    def get_description(record_id: str) -> Response:
        return jsonify(descriptions.describe_record(repository, record_id, parse_query(ViewQuery)))

    @app.get("/api/records/<record_id>/page")
    def get_page(record_id: str) -> Response:
        loaded_record, query = repository.load_record(record_id), parse_query(ViewQuery)
        layout = query.override_layout(loaded_record.saved_layout)
        return jsonify(sheets.render_sheet(loaded_record, query.sheet, layout, query.for_gm))

    @app.get("/api/records/<record_id>/search")
    def search_sheets(record_id: str) -> Response:
        loaded_record, query = repository.load_record(record_id), parse_query(SearchQuery)
        layout = query.override_layout(loaded_record.saved_layout)
        matches = {
            sheet.id: {"count": len(excerpts), "excerpt": excerpts[0]}
            for sheet in sheets.list_sheets(loaded_record.record, layout, for_gm=query.for_gm)
            if (excerpts := search.find_excerpts(sheet.iter_texts(), query.search))
        }
        return jsonify(matches=matches)

    @app.get("/page-fonts/<name>")
    def send_page_font(name: str) -> Response:
        font = html_pages.font_files.get(name) or abort(404, f"Font {name!r:.40} was not found.")
        return Response(font, mimetype="font/ttf", headers={"Cache-Control": f"max-age={CACHE_SECONDS}"})

    @app.get("/api/records/<record_id>/files/<name>")
    def send_download(record_id: str, name: str) -> Response:
        loaded_record, query = repository.load_record(record_id), parse_query(ViewQuery)
        record, layout = loaded_record.record, query.override_layout(loaded_record.saved_layout)
        if name not in downloads.list_downloads(record, for_gm=query.for_gm):
            abort(404, f"Download {name!r} is not available in the {query.view} view.")
        content = downloads.build_download(record, name, layout)
        return downloads.send_attachment(content, downloads.format_filename(record, name))


def register_write_routes(app: Flask, repository: BookRepository) -> None:
    @app.post("/api/roll")
    def roll_record() -> Response:
        body = parse_body(RollRequest)
        generator_name = parse_choice("generator", body.generator, tuple(list_generators()))
        arguments = roll_form.parse_roll_values(repository, generator_name, body.options)
        with forms.replace_flags_in_errors(roll_form.map_field_labels(generator_name)):
            return jsonify(id=repository.roll_record(generator_name, arguments))

    @app.post("/api/records/<record_id>/change")
    def change_record(record_id: str) -> Response:
        body, query, file = parse_body(ChangeRequest), parse_query(ViewQuery), repository.find_file(record_id)
        with forms.replace_flags_in_errors({}):
            summary = changes.apply_change(repository, file, body)
        repository.reprints.schedule_reprint(file)
        return jsonify(
            summary=summary, description=descriptions.describe_record(repository, record_id, query)
        )

    @app.post("/api/records/<record_id>/cast")
    def cast_spell(record_id: str) -> Response:
        body, book = parse_body(CastRequest), repository.load_book(record_id)
        number = changes.find_unchanged_spell(book, body.spell_id, body.revision)
        parameters = map_form_parameters()["free-cast"]
        layout = parse_query(ViewQuery).override_layout(repository.load_record(record_id).saved_layout)
        ruleset = layout.ruleset or NO_RULESET
        with forms.replace_flags_in_errors(forms.map_field_labels(parameters)):
            casting = api.cast(
                book, number, ruleset=ruleset, **forms.parse_form_values(parameters, body.values)
            )
        return jsonify(descriptions.describe_casting(casting, api.convert_terms(book, ruleset)))
