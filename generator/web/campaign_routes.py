"""The routes of the table screen and the players' window."""

from dataclasses import asdict
from pathlib import Path

from flask import Flask, Response, abort, jsonify

from generator import api
from generator.campaign.threats import remove_threat_numbers
from generator.model.campaign import LogEntry
from generator.services.arguments import parse_choice
from generator.services.campaign import ACTIONS, CampaignChange
from generator.services.standalone_records import StandaloneRecord
from generator.web import campaign_documents, downloads, forms, players_window
from generator.web.campaign_documents import build_campaign_document
from generator.web.campaign_forms import describe_forms, map_form_parameters
from generator.web.html_pages import convert_document
from generator.web.repository import BookRepository
from generator.web.requests import (
    ActionRequest,
    CampaignQuery,
    FormRequest,
    UndoRequest,
    ViewQuery,
    parse_body,
    parse_query,
)


def _describe_entry(entry: LogEntry, caster_names: list[str]) -> dict[str, object]:
    events = [
        event.model_dump() | {"text": remove_threat_numbers(event.text, caster_names)}
        for event in entry.events
    ]
    return entry.model_dump(mode="json", exclude={"previous_fields"}) | {"events": events}


def _has_source(directory: Path, source_id: object) -> bool:
    return any(source["id"] == source_id for source in api.get_campaign_status(directory).books)


def register_campaign_routes(app: Flask, repository: BookRepository) -> None:
    find_directory = repository.campaigns.find_directory

    def describe_campaign(campaign_id: str) -> dict[str, object]:
        directory, query = find_directory(campaign_id), parse_query(CampaignQuery)
        status = api.get_campaign_status(directory)
        if status.revision == query.known_revision:
            return {"status": asdict(status)}
        caster_names = [caster.name for caster in status.casters]
        log = [
            _describe_entry(entry, caster_names) | {"is_undone": is_undone}
            for entry, is_undone in api.read_campaign_log(directory, query.log_count)
        ]
        return {"status": asdict(status), "log": log}

    def describe_change(campaign_id: str, change: CampaignChange) -> Response:
        entry = change.entry.model_dump(mode="json", exclude={"previous_fields"})
        return jsonify(entry=entry, is_repeat=change.is_repeat, **describe_campaign(campaign_id))

    @app.get("/api/forms")
    def get_forms() -> Response:
        return jsonify(describe_forms())

    @app.get("/api/campaigns")
    def list_campaigns() -> Response:
        return jsonify(campaigns=repository.campaigns.list_campaigns())

    @app.post("/api/campaigns")
    def create_campaign() -> Response:
        parameters = map_form_parameters()["new"]
        arguments = forms.parse_form_values(parameters, parse_body(FormRequest).values)
        with forms.replace_flags_in_errors(forms.map_field_labels(parameters)):
            return jsonify(id=repository.campaigns.create_campaign(arguments))

    @app.get("/api/campaigns/<campaign_id>")
    def get_campaign(campaign_id: str) -> Response:
        return jsonify(describe_campaign(campaign_id))

    @app.post("/api/campaigns/<campaign_id>/actions/<action>")
    def apply_action(campaign_id: str, action: str) -> Response:
        body = parse_body(ActionRequest)
        parameters = map_form_parameters()[action := parse_choice("action", action, tuple(ACTIONS))]
        arguments = forms.parse_form_values(parameters, body.values)
        # The source of "add" is the id of a prepared source, or else of a record on the shelf.
        if action == "add" and not _has_source(find_directory(campaign_id), arguments["source"]):
            record = repository.load_record(str(arguments["source"])).record
            arguments["source"] = record.entity if isinstance(record, StandaloneRecord) else record
        with forms.replace_flags_in_errors(forms.map_field_labels(parameters)):
            change = api.change_campaign(
                find_directory(campaign_id), action, request_id=body.request_id, **arguments
            )
        return describe_change(campaign_id, change)

    @app.post("/api/campaigns/<campaign_id>/undo")
    def undo_action(campaign_id: str) -> Response:
        body = parse_body(UndoRequest)
        change = api.undo_campaign(
            find_directory(campaign_id), request_id=body.request_id, expected=body.expected
        )
        return describe_change(campaign_id, change)

    @app.get("/api/campaigns/<campaign_id>/documents/source")
    def get_source_page(campaign_id: str) -> Response:
        source_id = parse_query(CampaignQuery).key
        return jsonify(campaign_documents.describe_source_page(find_directory(campaign_id), source_id))

    @app.get("/api/campaigns/<campaign_id>/sources/<source_id>/files/<name>")
    def send_source_file(campaign_id: str, source_id: str, name: str) -> Response:
        record, layout = campaign_documents.load_source_record(find_directory(campaign_id), source_id)
        if name not in campaign_documents.list_source_downloads(record):
            abort(404, f"Source {source_id!r:.80} has no download {name!r:.40}.")
        content = downloads.build_download(record, name, parse_query(ViewQuery).override_layout(layout))
        return downloads.send_attachment(content, downloads.format_filename(record, name))

    @app.get("/api/campaigns/<campaign_id>/documents/<kind>")
    def get_campaign_document(campaign_id: str, kind: str) -> Response:
        key = parse_query(CampaignQuery).key
        return jsonify(convert_document(build_campaign_document(find_directory(campaign_id), kind, key)))

    @app.get("/api/campaigns/<campaign_id>/next-game.pdf")
    def send_campaign_sheet(campaign_id: str) -> Response:
        document = build_campaign_document(find_directory(campaign_id), "sheet")
        return downloads.send_document_pdf(document, parse_query(ViewQuery))

    @app.get("/api/players/<campaign_id>")
    def get_player_status(campaign_id: str) -> Response:
        with players_window.redact_errors():
            return jsonify(players_window.describe_player_status(find_directory(campaign_id)))

    @app.get("/api/players/<campaign_id>/sheets/<sheet_id>")
    def get_shown_sheet(campaign_id: str, sheet_id: str) -> Response:
        with players_window.redact_errors():
            return jsonify(players_window.render_shown_sheet(find_directory(campaign_id), sheet_id))
