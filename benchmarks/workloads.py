"""The benchmark's input files, and an HTTP client that makes the browser's requests."""

import json
import random
import re
import shutil
import subprocess
import uuid
from functools import cache
from pathlib import Path
from typing import Any, Self
from urllib.request import ProxyHandler, build_opener

from generator import api
from generator.model.spell import TokenSecret
from generator.storage.serialization import get_book

SHELF_BOOK_COUNT = 200
LONG_LOG_ENTRY_COUNT = 5_000
_WEB_OUTPUT_DIRECTORY = Path("web_output")


def create_campaign(directory: str | Path) -> None:
    """Create a campaign with the caster Ann and the book in the directory "saved"."""
    api.create_campaign(directory)
    api.change_campaign(directory, "add-caster", "Ann")
    api.change_campaign(directory, "add", api.load("saved"))


@cache
def build_cast_values() -> dict[str, Any]:
    """Return the values of a casting that succeeds, since a failure would lock the spell."""
    spell_name = next(
        spell.name
        for spell in get_book(api.load("saved")).spells
        if isinstance(spell.secret, TokenSecret) and spell.secret.status == "obscure"
    )
    return {"caster": "Ann", "spell": spell_name, "d20": 19, "bonus": 10, "will": 20}


@cache
def prepare_campaign(entry_count: int) -> str:
    """Return the directory of a campaign with `entry_count` more log entries than a new one."""
    create_campaign(directory := f"campaign-{entry_count}")
    for _ in range(entry_count // 2):
        play_round(directory)
    return directory


def play_round(directory: str) -> None:
    """Add two log entries: a casting, and the passing of an hour."""
    api.change_campaign(directory, "cast", request_id=uuid.uuid4().hex, **build_cast_values())
    api.change_campaign(directory, "advance", hours=1)


def call_campaign_api(directory: str) -> None:
    play_round(directory)
    api.undo_campaign(directory)
    api.get_campaign_status(directory)
    api.read_campaign_log(directory)


def write_inputs() -> None:
    rng = random.Random()
    api.save(api.book(), "saved")
    api.save(api.book(), "plain", pdf=False)
    create_campaign("campaign")
    words = ["".join(rng.choices("etaoinshrdlucm", k=rng.randint(2, 9))) for _ in range(30_000)]
    Path("names.json").write_text(json.dumps({"origin": ["#word# of #word#"], "word": words}))
    # Word frequencies follow Zipf's law.
    tokens = rng.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=900_000)
    separators = rng.choices((" ", ". ", "\n", ".\n\n"), (80, 7, 8, 1), k=len(tokens))
    Path("5mb.txt").write_text(
        "".join(word + separator for word, separator in zip(tokens, separators, strict=True))[:5_000_000]
    )


class WebClient:
    """Starts a server, and makes the page's requests up to and including the page image."""

    def __init__(self, executable: str) -> None:
        for book_index in range(SHELF_BOOK_COUNT):
            shutil.copytree("plain", _WEB_OUTPUT_DIRECTORY / f"book-{book_index}")
        create_campaign(_WEB_OUTPUT_DIRECTORY / "campaign")
        self._server = subprocess.Popen(
            [executable, "serve", "--no-browser", "--port", "0", "--out", _WEB_OUTPUT_DIRECTORY],
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self._server.stdout
        self._base_url = re.findall(r"http://\S+", self._server.stdout.readline())[0]
        self._campaign_id = self._record_path = ""
        self._description: dict[str, Any] = {}

    def __enter__(self) -> Self:
        self._campaign_id = self._send_request("api/campaigns")["campaigns"][0]["id"]
        self.roll_book()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.terminate()
        self._server.wait()

    def roll_book(self, spell_count: int = 9) -> None:
        record_id = self._send_request("api/roll", {"generator": "book", "options": {"spells": spell_count}})[
            "id"
        ]
        self._record_path = f"api/records/{record_id}"
        self._description = self._send_request(f"{self._record_path}?view=gm")
        self._fetch_page(self._description["sheets"][0]["id"])

    def reroll_spell(self) -> None:
        sheet = [sheet for sheet in self._description["sheets"] if sheet["target_id"]][1]
        body = {
            "action": "reroll",
            "target_id": sheet["target_id"],
            "revision": self._description["revision"],
        }
        self._description = self._send_request(f"{self._record_path}/change?view=gm", body)["description"]
        self._fetch_page(sheet["id"])

    def record_casting(self) -> None:
        form_values = {name: str(cast_value) for name, cast_value in build_cast_values().items()}
        body = {"request_id": uuid.uuid4().hex, "values": form_values}
        self._send_request(f"api/campaigns/{self._campaign_id}/actions/cast", body)

    def list_records(self) -> None:
        self._send_request("api/records?view=gm")

    def _fetch_page(self, sheet_id: str) -> None:
        self._send_request(f"{self._record_path}/page?view=gm&sheet={sheet_id}")

    def _send_request(self, path: str, body: object = None) -> Any:
        data = json.dumps(body).encode() if body else None
        with build_opener(ProxyHandler({})).open(self._base_url + path, data) as response:
            return json.load(response)
