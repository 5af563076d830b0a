import json
import re

import pdfs
import pytest
import rtoml

from generator import api
from generator.rendering.deferred_assets import DeferredAssets
from generator.rendering.job import RenderJob, render_jobs_to_pdf


@pytest.fixture
def pack_directory(tmp_path):
    api.new_pack(tmp_path / "mine")
    return tmp_path / "mine"


@pytest.mark.usefixtures("stub_art")
@pytest.mark.sweep
def test_starter_pack_is_valid_and_its_book_prints_without_it(grimoire_in_process, tmp_path):
    grimoire_in_process("pack", "new", "mine")
    report = grimoire_in_process("pack", "check", "mine", "--rolls", 3, "--usage")
    assert "no errors" in report
    assert "themes/flotsam" in report
    assert "already exists" in grimoire_in_process.expect_error("pack", "new", "mine")
    grimoire_in_process(
        "book", "--pack", "mine", "--origin", "Tidewrack", "--spells", 3, "--no-pdf", "--out", "b"
    )
    (tmp_path / "mine").rename(tmp_path / "gone")
    grimoire_in_process("print", "b")
    book = api.load(tmp_path / "b")
    assert {spell.origin for spell in book.spells} == {"tidewrack"}
    assert "flotsam" in {spell.theme_id for spell in book.spells}
    assert "Tidewrack" in pdfs.extract_text(tmp_path / "b/handout.pdf")
    assert "--pack" in grimoire_in_process.expect_error("reroll", "b", "--spell", 1)
    grimoire_in_process("reroll", "b", "--spell", 1, "--pack", "gone")


def test_a_pack_adds_patrons_and_replaces_tables_and_themes(pack_directory):
    (pack_directory / "tables/patrons.toml").write_text(
        'entries = [{ name = "Old Wrack", origin = "tidewrack" }]'
    )
    (pack_directory / "tables/Warnings.TOML").write_text(
        'replace = true\nentries = ["Keep [out] \\\\#x\\\\#."]', "utf-16"
    )
    (pack_directory / "pack.toml").write_text('name = "Mine"\ncredit = "By me."\nreplaces = ["themes"]')
    book = api.book("p", packs=[pack_directory], origins=["tidewrack"])
    assert (book.compiler.warning, book.patrons[0].name, book.credits) == (
        "Keep [out] #x#.",
        "Old Wrack",
        ("By me.",),
    )
    assert {spell.theme_id for spell in book.spells} == {"flotsam"}
    assert api.check_pack(pack_directory) == []


@pytest.mark.parametrize(
    ("filename", "pattern", "replacement"),
    [
        ("origins/tidewrack.toml", r"\{ thing", '{ only = "modern", thing'),
        ("origins/tidewrack.toml", r"^id = ", 'only = "modern"\nid = '),
        ("origins/tidewrack.toml", r"^name = ", 'only = "modern"\nname = '),
        ("origins/tidewrack.toml", r'\[("In the dark[^"]*")\]', r'[{ text = \1, only = "modern" }]'),
        ("themes/flotsam.toml", r"\{ thing", "{ since = 2020, thing"),
        ("themes/flotsam.toml", r"^name = ", 'only = "modern"\nname = '),
        ("pack.toml", r'"themes"', '"themes", "voices"'),
    ],
    ids=["materials", "agenda", "origin", "taint", "components", "theme", "replaces"],
)
def test_generation_error_is_one_line_that_names_the_file(pack_directory, filename, pattern, replacement):
    (pack_directory / "pack.toml").write_text('name = "Mine"\nreplaces = ["themes"]')
    path = pack_directory / filename
    path.write_text(re.sub(pattern, replacement, path.read_text("utf-8"), flags=re.MULTILINE), "utf-8")
    with pytest.raises(api.GrimoireError, match=rf"\A{re.escape(str(path))}: .+\Z"):
        api.book("p", packs=[pack_directory], origins=["tidewrack"], setting="fantasy", spells=2)


def build_theme_toml(**changes):
    effect = {
        "id": "one",
        "summary": "A teapot pours uphill for anyone who asks nicely.",
        "levels": [1, 1],
        "time": "1 action",
        "range": "touch",
        "area": "object",
        "duration": "instant",
        "text": "It pours.",
        "limit": "Tea only.",
        "nouns": ["Pouring"],
        "components": [{"thing": "a cup", "use": "Hold the cup."}],
        "drawbacks": ["You drip."],
        "notes": ["It poured."],
        "scheme": "pour",
        "ploy": "Pour on #rival#.",
    }
    return rtoml.dumps({"name": "Tea", "use": "strange", "subject": "tea", "effects": [effect | changes]})


def test_check_reports_every_error_at_once(grimoire_in_process, pack_directory):
    invalid_pack_cases = {
        "symbol": (
            build_theme_toml(text="Ask #patorn#."),
            "undefined symbol '#patorn#'. Did you mean 'patron'?",
        ),
        "key": (build_theme_toml(limt="x"), "effects.one.limt: unknown key. Did you mean 'limit'?"),
        "ceiling": (build_theme_toml(range="1 mile"), "over level 1's ceiling"),
        "damage": (build_theme_toml(text="It deals 9d6 damage."), "9d6 damage exceeds"),
        "modern": (build_theme_toml(limit="Not by telephone."), "modern word 'telephone'"),
        "dead-end": (
            build_theme_toml(drawbacks=[{"text": "You drip.", "only": "modern"}]),
            "no entry is eligible",
        ),
        "never": (build_theme_toml(only="fantasy", since=1990), "can never be selected"),
        "twin": (
            build_theme_toml(summary="An object crawls toward whoever last gave it away."),
            "near-duplicate of lost-things/",
        ),
        "syntax": ('name = "Tea"\nuse = \n', "line 2"),
    }
    for name, (text, _) in invalid_pack_cases.items():
        (pack_directory / f"themes/{name}.toml").write_text(text)
    (pack_directory / "tables/find.toml").write_text("entries = []")
    process_result = grimoire_in_process.run_process("pack", "check", pack_directory)
    assert process_result.returncode == 1
    assert "Did you mean 'finds'?" in process_result.stdout
    for name, (_, expected) in invalid_pack_cases.items():
        assert any(
            f"{name}.toml" in line and expected in line for line in process_result.stdout.splitlines()
        ), name
    assert "key.toml" in grimoire_in_process.expect_error("spell", "--pack", pack_directory)


def test_generation_error_includes_source_path(grimoire_in_process, pack_directory):
    (pack_directory / "themes/flotsam.toml").write_text(build_theme_toml(text="Ask #nobody#.", levels=[0, 6]))
    (pack_directory / "pack.toml").write_text('name = "Mine"\nreplaces = ["themes"]')
    assert "flotsam.toml" in grimoire_in_process.expect_error("spell", "--pack", pack_directory)


def test_pack_path_traversal_is_rejected(grimoire_in_process, pack_directory, tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    (pack_directory / "origins/tidewrack.litany.txt").unlink()
    (pack_directory / "origins/tidewrack.litany.txt").symlink_to(tmp_path / "private.txt")
    assert "outside the pack" in grimoire_in_process.expect_error("spell", "--pack", pack_directory)


@pytest.mark.usefixtures("html_renderer")
def test_a_book_does_not_cause_its_recorded_paths_to_be_opened(
    grimoire_in_process, one_spell_directory, tmp_path
):
    (tmp_path / "names.json").write_text('{"origin": ["Private Words"]}')
    book_data = json.loads((one_spell_directory / "book.json").read_bytes())
    book_data["options"] |= {"names": "names.json", "packs": ["missing"], "corpus": "missing.txt"}
    book_data["layout"]["style"] = "missing"
    (one_spell_directory / "book.json").write_text(json.dumps(book_data))
    grimoire_in_process("print", one_spell_directory)
    assert "Private Words" not in grimoire_in_process("reroll", one_spell_directory, "--spell", 1)


@pytest.mark.usefixtures("stub_art")
def test_custom_style_uses_only_its_own_files(grimoire_in_process, one_spell_directory, tmp_path):
    (style := tmp_path / "style").mkdir()
    (style / "style.toml").write_text('extends = "Chapbook"\ndisplay = "Anton.ttf"')
    (style / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9z"/></svg>'
    )
    (style / "style.css").write_text("h2 { background: url(dot.svg) }")
    grimoire_in_process("print", one_spell_directory, "--style", style)
    assert any("Anton" in font for font in pdfs.list_font_names(one_spell_directory / "handout.pdf"))
    (tmp_path / "private.css").write_text('h2::after { content: "private words" }')
    for css in (
        "h2 { background: url(../private.css) }",
        f"@import url({(tmp_path / 'private.css').as_uri()});",
    ):
        (style / "style.css").write_text(css)
        assert "not a file inside" in grimoire_in_process.expect_error(
            "print", one_spell_directory, "--style", style
        )
    (style / "style.css").write_text(
        f'</style><link rel="stylesheet" href="{(tmp_path / "private.css").as_uri()}">'
    )
    grimoire_in_process("print", one_spell_directory, "--style", style)
    assert "private words" not in pdfs.extract_text(one_spell_directory / "handout.pdf")


def test_the_renderer_opens_no_file(tmp_path):
    (tmp_path / "private.css").write_text('p::after { content: "private words" }')
    (render_results,) = render_jobs_to_pdf(
        [
            RenderJob(
                f'<style>@import "{(tmp_path / "private.css").as_uri()}";</style><p>public',
                DeferredAssets({}),
            )
        ]
    )
    assert pdfs.extract_text(render_results.pdf) == "public"
    assert render_results.warnings
