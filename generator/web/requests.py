"""Request schemas. No request can contain a file path."""

from copy import replace
from typing import Literal

from flask import request
from pydantic import Field, ValidationError

from generator.errors import GrimoireError
from generator.model.appearance import BuiltInStyle, CardSize, Layout, Paper
from generator.model.campaign import MAX_MODIFIER
from generator.model.record import Record, format_validation_errors
from generator.services.rulesets import parse_ruleset
from generator.systems.terms import RulesetId, System
from generator.web.forms import FormValue


class ViewQuery(Record):
    """The audience, the sheet id and the layout overrides."""

    view: Literal["player", "gm"] = "player"
    sheet: str = ""
    style: BuiltInStyle | None = None
    paper: Paper | None = None
    cards: CardSize | None = None
    low_ink: bool | None = None
    stats: bool | None = None
    bleed: bool | None = None
    ruleset: RulesetId | Literal["none"] | None = None

    @property
    def for_gm(self) -> bool:
        return self.view == "gm"

    def override_layout(self, saved_layout: Layout) -> Layout:
        overrides = self.model_dump(include=set(Layout.model_fields), exclude_none=True)
        overrides["ruleset"] = parse_ruleset(self.ruleset, saved_layout.ruleset)
        return replace(saved_layout, **overrides)


class RollRequest(Record):
    """`options` holds the form's values by field name. A book is given by its record id."""

    generator: str
    options: dict[str, str | int | list[str]] = Field(default_factory=dict)


class ChangeRequest(Record):
    """`target_id` is a spell id, an entity key, a clue id, "book" or "scroll".

    `revision` is the one that the user saw: the field's for "edit", and the file's for any other action.
    For "picture", `text` is the id of an upload, or empty to restore the plate. For "add", it is the id of
    an uploaded spell list, or empty for a spell of `effect_id`, which is random by default.
    """

    action: Literal["reroll", "lock", "unlock", "edit", "add", "remove", "undo", "reveal", "hide", "picture"]
    revision: str
    target_id: str = ""
    part: str | None = None
    field: str = ""
    effect_id: str = ""
    text: str = ""


class SearchQuery(ViewQuery):
    search: str = Field("", max_length=200)


class RulesQuery(ViewQuery):
    system: System | None = None


class UploadQuery(Record):
    filename: str = Field(max_length=255)


class OddsQuery(Record):
    level: int
    bonus: int = Field(0, ge=-MAX_MODIFIER, le=MAX_MODIFIER)
    region: str = "none"
    patron: str = "neither"
    competing: bool = False
    ritual: bool = False


class CampaignQuery(Record):
    """The log is omitted if the campaign is at `known_revision`. `key` identifies a document."""

    known_revision: int = 0
    log_count: int = 20
    key: str = ""


class FormRequest(Record):
    """`values` holds a form's non-empty fields by parameter name."""

    values: dict[str, FormValue] = Field(default_factory=dict)


class CastRequest(FormRequest):
    """`revision` is the spell's."""

    spell_id: str
    revision: str


class ActionRequest(FormRequest):
    request_id: str


class UndoRequest(Record):
    """`expected` is the number of the log entry that the user chose to undo."""

    request_id: str
    expected: int


def parse_query[R: Record](schema: type[R]) -> R:
    try:
        return schema.model_validate(request.args.to_dict())
    except ValidationError as error:
        raise GrimoireError(_format_error(error, schema)) from None


def parse_body[R: Record](schema: type[R]) -> R:
    try:
        return schema.model_validate_json(request.get_data())
    except ValidationError as error:
        raise GrimoireError(_format_error(error, schema)) from None


def _format_error(error: ValidationError, schema: type[Record]) -> str:
    error_details = error.errors()
    if error_details[0]["type"].startswith("int_"):
        field_name = str(error_details[0]["loc"][0]).replace("_", " ")
        return f"The {field_name} field must be an integer, not {error_details[0]['input']!r:.40}."
    field_names = {
        str(path_segment): None for error_detail in error_details for path_segment in error_detail["loc"][:1]
    }
    return next(format_validation_errors(error, schema, field_names))
