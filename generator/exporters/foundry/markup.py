"""Converts document blocks to the HTML of a journal page, with Foundry's inline rolls and content links."""

import re
from collections.abc import Callable
from html import escape

from generator.text.english import strip_control_characters
from generator.views.document import Block, ClueMap, Paragraph, Table

_PARAGRAPH_TEMPLATES = {
    "heading": "<h2>{}</h2>",
    "aloud": "<blockquote><p>{}</p></blockquote>",
    "verse": "<p><em>{}</em></p>",
    "stats": "<p><em>{}</em></p>",
    "item": "<ul><li>{}</li></ul>",
    "use": "<ul><li>{}</li></ul>",
}
_DICE_FORMULA = re.compile(
    r"(?<![\w/=-])(?:[1-9]\d?)?d(?:100|20|12|10|[23468])(?: ?[+−] ?\d+(?!\d*d\d)|-\d+)?(?![\w-])"
)


def escape_text(text: str) -> str:
    escaped_html = escape(strip_control_characters(text), quote=False).replace("\n", "<br>")
    # An empty element stops Foundry from parsing [[rolls]] and @links[] in the text.
    return re.sub(r"[\[@]", r"\g<0><span></span>", escaped_html)


def format_rolls(text: str) -> str:
    """Return `text` as HTML, with each dice formula as an inline roll."""
    return _DICE_FORMULA.sub(
        lambda match: f"[[/r {match[0].replace('−', '-')}]]{{{match[0]}}}", escape_text(text)
    )


def format_link(uuid: str, label: str) -> str:
    return f"@UUID[{uuid}]{{{escape_text(label)}}}"


def format_blocks(blocks: tuple[Block, ...], format_text: Callable[[str], str]) -> str:
    """`format_text` converts text to inline HTML. Consecutive items become one list."""
    return "".join(_format_block(block, format_text) for block in blocks).replace("</ul><ul>", "")


def _format_block(block: Block, format_text: Callable[[str], str]) -> str:
    if isinstance(block, Paragraph):
        label_html = f"<strong>{format_text(label)}</strong> " if (label := block.format_label()) else ""
        return _PARAGRAPH_TEMPLATES.get(block.role, "<p>{}</p>").format(label_html + format_text(block.text))
    if isinstance(block, Table):
        header_html = "".join(f"<th>{format_rolls(cell)}</th>" for cell in block.header)
        body_html = "".join(
            f"<tr>{''.join(f'<td>{format_text(cell)}</td>' for cell in row)}</tr>" for row in block.rows
        )
        return f"<table><thead><tr>{header_html}</tr></thead><tbody>{body_html}</tbody></table>"
    if isinstance(block, ClueMap):
        return f"<ul>{''.join(f'<li>{format_text(line)}</li>' for line in block.format_edges())}</ul>"
    return f"<p><strong>{escape_text(block.label)}:</strong> {'☐ ' * block.boxes}</p>"
