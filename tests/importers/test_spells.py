"""The readers of `--import` files."""

import json
import random

import pytest

from generator.errors import GrimoireError
from generator.importers.registry import MAX_FILE_SPELLS, read_spells
from generator.importers.spells.levels import parse_level
from generator.model.imported_spell import ImportedSpell

EXPECTED_SPELLS = [
    ImportedSpell("Café Frost", "Ice forms, slowly.\n\nIt melts; nobody drinks.", 2, range="30 ft"),
    ImportedSpell("Tin Ear", 'You hear "nothing".', 0),
]
CSV_TEXT = (
    'Name,Level,Range,Description\nCafé Frost,2,30 ft,"Ice forms, slowly.\n\nIt melts; nobody drinks."\n'
    'Tin Ear,cantrip,,"You hear ""nothing""."\n'
)
RECORDS = [
    {
        "name": "Café Frost",
        "level": 2,
        "range": "30 ft",
        "desc": EXPECTED_SPELLS[0].description.split("\n\n"),
    },
    {"name": "Tin Ear", "level": "Cantrip", "desc": 'You hear "nothing".'},
]
SAMPLES = {
    "comma.csv": CSV_TEXT,
    "no-suffix": CSV_TEXT,
    "semicolon.csv": 'sep=;\nMy list;;;\n;;;\n"SPELL NAME";Lvl;Range (ft);Effect\n'
    'Café Frost;2,0;30 ft;"Ice forms, slowly.\n\nIt melts; nobody drinks."\n;;;\nTin Ear;0;;You hear "nothing".\n',
    "table.md": "# List\n\n| Spell | Level | Range | Text |\n|---|---|---|---|\n"
    "| **Café Frost** | 2nd | 30 ft | Ice forms, slowly.<br><br>It melts; nobody drinks. |\n"
    '| Tin Ear | 0 | | You hear "nothing". |\n',
    "headings.md": "# List\n\nAn introduction.\n\n## Café Frost\n\n*2nd-level*\n\n- **Range:** 30 ft\n\n"
    'Ice forms,\nslowly.\n\nIt melts; nobody drinks.\n\n## Tin Ear\nLevel: 0\nYou hear "nothing".\n',
    "groups.txt": "# Level 2\n## Café Frost\nRange: 30 ft\n\nIce forms, slowly.\n\nIt melts; nobody drinks.\n"
    '# Cantrips\n## Tin Ear\n### Description\nYou hear "nothing".\n',
    "array.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"count": 2, "results": RECORDS}),
    "keyed.json": json.dumps({record["name"]: record | {"name": record["name"]} for record in RECORDS}),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
}


def read_sample(directory, filename, text, encoding="utf-8"):
    (directory / filename).write_bytes(text.encode(encoding))
    return read_spells(directory / filename)


@pytest.mark.parametrize("filename", SAMPLES)
def test_every_format_gives_the_same_spells(tmp_path, filename):
    assert read_sample(tmp_path, filename, SAMPLES[filename]) == EXPECTED_SPELLS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_spreadsheet_encodings_are_decoded(tmp_path, encoding):
    assert read_sample(tmp_path, "spells.csv", CSV_TEXT.replace("\n", "\r\n"), encoding) == EXPECTED_SPELLS


def test_structured_srd_values_become_text(tmp_path):
    record = {
        "name": "Soot", "desc": "<p>One.</p><p>Two.</p>", "components": ["V", "M"], "material": "a coal",
        "duration": "1 minute", "concentration": True, "school": {"name": "Evocation"}, "higher_level": ["More."],
        "dc": {"dc_type": {"name": "DEX"}, "dc_success": "half"}, "area_of_effect": {"type": "cone", "size": 15},
    }  # fmt: skip
    expected_spell = ImportedSpell(
        "Soot", "One.\n\nTwo.", school="Evocation", area="15-foot cone", duration="1 minute (concentration)",
        save="DEX (half)", components="V, M (a coal)", higher_levels="More.",
    )  # fmt: skip
    assert read_sample(tmp_path, "spell.json", json.dumps(record)) == [expected_spell]


def test_list_literals_in_cells_are_parsed(tmp_path):
    spells = read_sample(tmp_path, "frame.csv", "name,desc,higher_level\nSoot,\"['One.', 'Two.']\",[]\n")
    assert spells == [ImportedSpell("Soot", "One.\n\nTwo.")]


def test_literal_with_a_lone_surrogate_stays_text(tmp_path):
    assert read_sample(tmp_path, "frame.csv", "name,desc\nSoot,['\\ud800']")[0].description == r"['\ud800']"


def test_subheadings_and_lists_stay_in_the_description(tmp_path):
    text = "## Soot\nBlack.\n### Notes\n1. One\n2. Two\n## Ash\nGrey.\n### Notes\nNone.\n"
    assert read_sample(tmp_path, "spells.md", text)[0].description == "Black.\n\nNotes\n\n1. One\n2. Two"


@pytest.mark.parametrize(
    ("text", "expected_level"),
    [("", None), ("3.0", 3), ("-1", -1), ("9th-level evocation", 9), ("IV", 4), ("Wizard 3, Cleric 2", 2)],
)
def test_level_spellings_are_parsed(text, expected_level):
    assert parse_level(text) == expected_level


@pytest.mark.parametrize(
    ("filename", "text", "expected_message"),
    [
        ("a.csv", 'Name,Text\nA,"one\ntwo"\nB,\n', "line 4: the description of 'B' is empty"),
        ("a.csv", "Name,Text\n,one\n", "line 2: the name is empty"),
        ("a.csv", "Name,Level,Text\nA,2.5,one\n", "line 2: the level must be .* not '2.5'"),
        ("a.csv", "Name,Text\nA,one, two\n", "line 2: the row has 3 cells"),
        ("a.csv", 'Name,Text\nA,"one\nB,two\n', "line 2: not valid CSV"),
        ("a.csv", "Name,Text,Text\nA,one,two\n", "line 1: two columns are named 'Text'"),
        ("a.csv", "Name,Colour\nA,red\n", "no header row"),
        ("a.csv", "Name,Text\n", "contains no spells"),
        ("a.csv", "Name,Text\nA," + "x" * 9_501, "line 2: the description has 9,501 characters"),
        ("a.csv", "Name,Text\n" + "A,b\n" * (MAX_FILE_SPELLS + 1), "more than the limit"),
        ("a.md", "| Name | Text |\n|-|-|\n| A | one | two |\n", "line 3: the row has 3 cells"),
        ("a.md", "## A\none\n## B\n", "line 3: the description of 'B' is empty"),
        ("a.json", '[{"name": "A", "desc": "one"}, 5]', "entry 2: expected an object"),
        ("a.json", '[{"name": "A", "desc": {"x": 1}}]', "entry 1: the description must be text"),
        ("a.md", "[" * 30_001, "has 30,001 opening brackets"),
        ("a.xlsx", "", "Save the sheet as CSV"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_file_error_names_the_location(tmp_path, filename, text, expected_message):
    with pytest.raises(GrimoireError, match=expected_message):
        read_sample(tmp_path, filename, text)


def mutate_text(rng, text):
    fragments = [
        *'"\n,;|#*:{}[]()\\<> \t1',
        "\n\n",
        "null",
        "['",
        "<tr",
        "Level ",
        "Range: ",
        "\n## ",
        "\n- ",
    ]
    for _ in range(rng.randint(1, 5)):
        index = rng.randrange(len(text) + 1)
        text = text[:index] + rng.choice(fragments) + text[index + rng.choice((0, 0, 1, 9)) :]
    return text


def read_error_message(directory, filename, text):
    try:
        read_sample(directory, filename, text)
    except GrimoireError as error:
        return str(error)
    return ""


@pytest.mark.parametrize("filename", SAMPLES)
def test_mutated_file_is_read_or_gives_a_single_line_error(tmp_path, filename):
    rng = random.Random(filename)
    messages = [
        read_error_message(tmp_path, filename, mutate_text(rng, SAMPLES[filename])) for _ in range(40)
    ]
    assert [message for message in messages if "\n" in message] == []
