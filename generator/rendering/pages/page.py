"""One laid-out page of a handout."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from generator.rendering.measurements import PageFrame


@dataclass(frozen=True)
class Page:
    """`kind` selects the template macro, and `content` holds that macro's variables.

    `kind` and `side` are also CSS classes, and `background` is a CSS image. `number` is the printed page number.
    """

    kind: str
    side: str
    background: str
    border: Markup
    content: dict[str, Any]
    number: str = ""


def get_page_side(frame: PageFrame) -> str:
    return "recto" if frame.bound_left else "verso"
