"""Reduces WeasyPrint's work on a job's HTML: splits a long handout, and removes unused CSS rules."""

import re
from itertools import batched

# Each chunk embeds its fonts again. Smaller chunks share the work more evenly between the workers.
MAX_CHUNK_PAGE_COUNT = 24
MIN_SPLIT_PAGE_COUNT = 32
_SHEET_START = re.compile(r'(?=<section class="sheet )')
# CSS whose result on one page can depend on the other pages.
_CROSS_PAGE_CSS = re.compile(r"counter|string\(|element\(|fixed|:(?:first|last|nth|only)|~", re.IGNORECASE)

_CSS_TEXT = r"""(?:[^{}"'\\/]++|/(?!\*)|"[^"\\\n]*+"|'[^'\\\n]*+')"""
# Matching stops at the first rule with an escape, an inner comment or deeper nesting.
_CSS_RULE = re.compile(
    rf"\s*+(?:/\*.*?\*/\s*+)*+(?P<prelude>{_CSS_TEXT}++)\{{(?:{_CSS_TEXT}|\{{{_CSS_TEXT}*+\}})*+\}}",
    re.DOTALL,
)
_SIMPLE_SELECTOR_LIST = re.compile(r"[\w\s.,>+~:#-]+")
_SELECTOR_NAME = re.compile(r"\.[\w-]+|(?<![\w:#.-])[a-z][a-z\d]*(?![\w-])")
FONT_FACE_RULE = re.compile(r"@font-face \{ font-family: '([^']+)'; src: url\(asset:([\w.-]+)\) \}")
_CLASS_ATTRIBUTE = re.compile(r' class="([^"]*)"')
_START_TAG = re.compile(r"<(\w+)")
# The HTML parser inserts this element.
_IMPLIED_TAG = "tbody"


def split_html(html: str) -> list[str]:
    """Return documents that hold consecutive sheets of `html`. All but the last have an even sheet count."""
    head_html, *sheets = _SHEET_START.split(html)
    if len(sheets) < MIN_SPLIT_PAGE_COUNT or _CROSS_PAGE_CSS.search(head_html.partition("<style>")[2]):
        return [html]
    chunk_count = -(-len(sheets) // MAX_CHUNK_PAGE_COUNT)
    chunk_size = 2 * -(-len(sheets) // (2 * chunk_count))
    return [head_html + "".join(chunk) for chunk in batched(sheets, chunk_size, strict=False)]


def remove_unused_rules(html: str) -> str:
    """Return `html` without the rules that need an absent class or tag, and without unused font faces."""
    head_html, end_tag, body_html = html.partition("</style>")
    title_html, start_tag, css = head_html.partition("<style>")
    document_names = {_IMPLIED_TAG, *_START_TAG.findall(title_html + body_html)}
    document_names.update(f".{name}" for name in " ".join(_CLASS_ATTRIBUTE.findall(body_html)).split())
    used_rules, offset = [], 0
    while rule := _CSS_RULE.match(css, offset):
        offset = rule.end()
        if _can_match(rule["prelude"], document_names):
            used_rules.append(rule[0])
    css = "".join(used_rules) + css[offset:]
    referring_text = (FONT_FACE_RULE.sub("", css) + body_html).lower()
    css = FONT_FACE_RULE.sub(lambda rule: rule[0] if rule[1].lower() in referring_text else "", css)
    return f"{title_html}{start_tag}{css}{end_tag}{body_html}"


def _can_match(prelude: str, document_names: set[str]) -> bool:
    """Return True for an at-rule, and for any selector that has an attribute test or a function."""
    return not _SIMPLE_SELECTOR_LIST.fullmatch(prelude) or any(
        document_names.issuperset(_SELECTOR_NAME.findall(selector)) for selector in prelude.split(",")
    )
