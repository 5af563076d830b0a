import pytest

from generator.rendering.html_preparation import remove_unused_rules

BODY_HTML = '<body><p class="note hand0" style="font-family:&#39;TG Inline&#39;">a</p><table><tr></table>'


def prune_css(css):
    html = remove_unused_rules(f"<html><style>{css}</style>{BODY_HTML}")
    return html.partition("<style>")[2].partition("</style>")[0]


def format_font_face(family):
    return f"@font-face {{ font-family: '{family}'; src: url(asset:a.ttf) }}"


@pytest.mark.parametrize(
    "css",
    [
        "html p.note.hand0::first-line { color: red }",
        ".absent, .note { color: red }",
        "p:not(.absent) { color: red }",
        "P, #anchor { color: red }",
        "table > tbody { color: red }",
        "@page { margin: 0; @top-left { content: '}' } }",
        "@media print { .absent { color: red } }",
        '@import "a.css"; .absent { color: red }',
        '.note { content: "\\" } .absent { " }',
        ".note { /* } .absent { */ color: red }",
        format_font_face("TG Inline"),
        format_font_face("TG Rule") + ".note { font-family: 'TG Rule' }",
    ],
)
def test_rule_that_may_apply_is_kept(css):
    assert prune_css(css) == css


@pytest.mark.parametrize(
    "css",
    [
        ".absent { color: red }",
        ".note .hand1, aside p { content: '}' }",
        "/* A comment. */ h2::before { color: red }",
        format_font_face("TG Rule") + ".absent { font-family: 'TG Rule' }",
    ],
)
def test_rule_that_cannot_apply_is_removed(css):
    assert prune_css(f"{css}p {{ margin: 0 }}") == "p { margin: 0 }"
