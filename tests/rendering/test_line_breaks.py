"""Text before an inline element wraps like any other text."""

import pdfs

from generator.rendering.deferred_assets import DeferredAssets
from generator.rendering.job import RenderJob, render_jobs_to_pdf


def test_first_word_is_never_alone_on_a_line():
    """At one of these widths, the text before the element overflows by its trailing space alone."""
    paragraphs = "".join(
        f'<p style="width:{width}px">one two three four <b>five</b></p>' for width in range(120, 200, 2)
    )
    (result,) = render_jobs_to_pdf([RenderJob(f"<html lang=en><body>{paragraphs}", DeferredAssets({}), 1)])
    lines = [
        line.strip() for page in pdfs.open_pdf(result.pdf).pages for line in page.extract_text().splitlines()
    ]
    assert "one two three four" in lines
    assert "one" not in lines
