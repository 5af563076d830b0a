"""One-shots of a known plot, whichever plots the built-in pack has."""

from pathlib import Path
from unittest import mock

from generator import api
from generator.content.schema.plot import Plot
from generator.generation.oneshot import assembly

SCENE_PACK = Path(__file__).parent / "samples/format-1/plot-pack"


def generate_site_oneshot(seed, plot_id="siege", **options):
    def select_plot(context):
        return context.library.get_entry("plots", plot_id, Plot)

    with mock.patch.object(assembly, "select_plot", select_plot):
        return api.oneshot(seed, **options)
