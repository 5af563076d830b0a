"""Sites for tests."""

from generator.content.library import get_core_library
from generator.generation.context import GenerationContext
from generator.generation.sites.assembly import generate_site
from generator.model.options import Options

KIND_IDS = list(get_core_library().get_index("sites"))


def generate_sample_site(kind_id, seed=0, **arguments):
    return generate_site(GenerationContext(get_core_library(), Options(), str(seed)), kind_id, **arguments)
