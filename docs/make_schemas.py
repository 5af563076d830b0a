"""Writes docs/schemas from the types. Usage: python docs/make_schemas.py"""

import json
from pathlib import Path

from pydantic import BaseModel

from generator.content.pack import Manifest
from generator.content.schema.tables import TABLES, get_table_schema
from generator.content.validation import ENTRY_SCHEMAS
from generator.model.book import Book
from generator.model.campaign import Campaign
from generator.model.oneshot import OneShot
from generator.rendering.styles.definition import StyleSettings


def build_schemas() -> dict[str, str]:
    models: dict[str, type[BaseModel]] = {
        "book": Book,
        "campaign": Campaign,
        "oneshot": OneShot,
        "pack": Manifest,
        "style": StyleSettings,
    }
    models |= {f"pack-{directory}": model for directory, model in ENTRY_SCHEMAS.items()}
    models |= {f"tables/{name}": get_table_schema(name) for name in TABLES}
    files = {}
    for name, model in models.items():
        schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}
        if name.startswith("pack-"):  # The id is the file's name.
            schema["required"] = [key for key in schema["required"] if key != "id"]
        elif name == "style":  # Omitted keys are inherited from the base style.
            del schema["required"]
        files[f"{name}.json"] = json.dumps(schema, indent=1, ensure_ascii=False) + "\n"
    return files


if __name__ == "__main__":
    for file_name, text in build_schemas().items():
        (path := Path(__file__).parent / "schemas" / file_name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
