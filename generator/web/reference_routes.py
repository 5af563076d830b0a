"""The routes of the reference screen: odds, rules sheets and lists of content."""

from flask import Flask, Response, jsonify

from generator import api
from generator.services.rulesets import parse_ruleset
from generator.views.rules_sheet import build_rules_document
from generator.web.downloads import send_document_pdf
from generator.web.html_pages import convert_document
from generator.web.repository import BookRepository
from generator.web.requests import OddsQuery, RulesQuery, SearchQuery, parse_query


def register_reference_routes(app: Flask, repository: BookRepository) -> None:
    @app.get("/api/odds")
    def compute_odds() -> Response:
        return jsonify(api.odds(**parse_query(OddsQuery).model_dump())._asdict())

    @app.get("/api/rules")
    def get_rules_page() -> Response:
        query = parse_query(RulesQuery)
        return jsonify(convert_document(build_rules_document(query.system, parse_ruleset(query.ruleset))))

    @app.get("/api/rules.pdf")
    def send_rules_pdf() -> Response:
        query = parse_query(RulesQuery)
        return send_document_pdf(build_rules_document(query.system, parse_ruleset(query.ruleset)), query)

    @app.get("/api/content/<collection>")
    def list_content(collection: str) -> Response:
        entries = api.list_content(
            collection, parse_query(SearchQuery).search, packs=repository.sources.get("packs")
        )
        return jsonify(entries=[entry._asdict() for entry in entries])
