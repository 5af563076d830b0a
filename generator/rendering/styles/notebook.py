"""The `notebook` style: ballpoint in a spiral notebook, with taped-in items."""

from generator.rendering.assets import read_stylesheet
from generator.rendering.styles.definition import CoverDesign, Headings, Style, StyleSettings
lazy from generator.rendering.art.canvas import Canvas
lazy from generator.rendering.measurements import PageFrame

_RULE_PITCH, _COIL_PITCH = 7, 8


def _draw_coil(canvas: Canvas, frame: PageFrame) -> None:
    edge_x, direction = (0, 1) if frame.bound_left else (frame.width, -1)
    for y in range(9, int(frame.height) - 5, _COIL_PITCH):
        hole_centre = complex(edge_x + 5.5 * direction, y)
        canvas.select_fill("hole").draw_circle(hole_centre, 1.2)
        canvas.select_stroke("steel", 0.6).draw_curve(
            hole_centre, hole_centre - 3 * direction - 1.5j, complex(edge_x, y - 1)
        )


def _draw_border(canvas: Canvas, frame: PageFrame) -> None:
    for y in range(19, int(frame.height) - 6, _RULE_PITCH):
        canvas.select_stroke("ruling", 0.12).draw_line(complex(0, y), complex(frame.width, y))
    x = 11.5 if frame.bound_left else frame.width - 11.5
    canvas.select_stroke("margin-ruling", 0.2).draw_line(complex(x, 0), complex(x, frame.height))
    _draw_coil(canvas, frame)


def _draw_cover(canvas: Canvas, frame: PageFrame) -> None:
    _draw_coil(canvas, frame)
    elastic_x = frame.width - 20
    canvas.select_stroke("shadow", 4).draw_line(complex(elastic_x, -2), complex(elastic_x, frame.height + 2))


STYLE = Style(
    settings=StyleSettings(
        paper="#f8f6ea",
        grime="#a09478",
        ink="#1b2766",
        accent="#a3202a",
        roughness=4,
        body="PatrickHand.ttf",
        italic="PatrickHand.ttf",
        label="PatrickHand.ttf",
        display="PatrickHand.ttf",
        body_size=3.7,
        display_size=9,
        leading=1.14,
        medium="ballpoint",
        seal="foot",
        margin="outer",
        header=3.5,
        inset=2,
    ),
    css=read_stylesheet("notebook.css"),
    draw_border=_draw_border,
    cover=CoverDesign(
        draw_ornaments=_draw_cover,
        colours={
            "oxblood": "#9c3038",
            "black": "#38383c",
            "green": "#35704e",
            "blue": "#33569a",
            "tan": "#c29a5e",
            "grey": "#80848a",
        },
        roughness=9,
    ),
    headings=Headings(bookplate="If found, return to", preface="Before you start", patrons="Who answers"),
    paper_stain="",
)
