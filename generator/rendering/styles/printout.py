"""The `printout` style: a forum thread from an office printer, with the owners' notes as replies."""

from generator.rendering.assets import read_stylesheet
from generator.rendering.styles.definition import CoverDesign, Headings, Style, StyleSettings
lazy from generator.rendering.art.canvas import Canvas
lazy from generator.rendering.measurements import PageFrame


def _draw_border(canvas: Canvas, frame: PageFrame) -> None:
    """Draw a staple in the bound corner, and the rule below the browser's page header."""
    edge_x, direction = (0, 1) if frame.bound_left else (frame.width, -1)
    staple_points = complex(edge_x + 3 * direction, 10), complex(edge_x + 9 * direction, 3.5)
    canvas.select_stroke("steel", 0.7).draw_line(*staple_points)
    canvas.select_stroke("steel", 0.12).draw_line(14 + 9.5j, complex(frame.width - 14, 9.5))


STYLE = Style(
    settings=StyleSettings(
        paper="#fbfbf9",
        grime="#8c8c88",
        ink="#1c1e22",
        accent="#24487e",
        roughness=2,
        body="SourceSans.ttf",
        italic="SourceSans-Italic.ttf",
        label="SourceSans-Bold.ttf",
        display="SourceSans-Bold.ttf",
        body_size=3.15,
        display_size=6.4,
        leading=1.22,
        medium="dither",
        seal="foot",
        margin="left",
        header=6.5,
        inset=2,
    ),
    css=read_stylesheet("printout.css"),
    draw_border=_draw_border,
    cover=CoverDesign(
        draw_ornaments=_draw_border,
        colours={
            "oxblood": "#f0d4d0",
            "black": "#dededc",
            "green": "#d8ead4",
            "blue": "#d4e2f0",
            "tan": "#f2e8c8",
            "grey": "#eeeeec",
        },
        panel_top=36,
        stain_colour="#8c8c88",
        roughness=3,
    ),
    headings=Headings(
        bookplate="Member profile", preface="Pinned: read before posting", patrons="Frequently asked"
    ),
    paper_stain="crease",
    is_thread=True,
)
