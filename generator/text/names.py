"""Display-ready patron names from a list of examples."""

import random
import re
from collections.abc import Sequence

from generator.text import english
from generator.text.markov import MarkovModel, SeededChain

MIN_LETTERS, MAX_LETTERS = 6, 10
_MAX_UNIQUE_ATTEMPTS = 20
# Offensive or sacred words that a letter chain can produce by chance.
_BLOCKED_SUBSTRING = re.compile(
    "fuck|shit|cunt|nigg|fag|rape|anus|anal|cock|dick|slut|piss|tit|whore|nazi|wank|twat|arse|porn|penis|paki"
    "|allah|satan|jesus|yahw|christ|elohim|adonai|buddh|shiva|vishnu|krishn|brahm|durga|ganesh|somnath|karuna|varuna"
)


class NameModel(MarkovModel):
    """Recombines one-word names letter by letter, and returns multi-word names whole."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        sequences = [tuple(name.lower()) for name in names if " " not in name]
        self._chain = SeededChain(sequences, MIN_LETTERS, MAX_LETTERS) if sequences else None

    def generate_text(self, rng: random.Random) -> str:
        name = rng.choice(self._names)
        if self._chain and " " not in name:
            candidates = map("".join, self._chain.iter_candidates(rng))
            name = next(
                (candidate for candidate in candidates if not _BLOCKED_SUBSTRING.search(candidate)), name
            )
        return _capitalize_name(english.sanitize_text(name))


def _capitalize_name(name: str) -> str:
    """Title-case a name written in one case. Mixed case is the author's, apart from the initial."""
    if name.islower() or name.isupper():
        return "-".join(map(english.convert_to_title_case, name.lower().split("-")))
    return english.capitalize_first(name)


def generate_unique_name(model: MarkovModel, rng: random.Random, used_keys: set[str]) -> str:
    """Return a name whose key is not in `used_keys`, if the model has one, and add the key to the set.

    The key of a one-word name is its first three letters, so that a book's patrons are easy to distinguish.
    """
    for _ in range(_MAX_UNIQUE_ATTEMPTS):
        name = model.generate_text(rng)
        key = (name if " " in name else name[:3]).lower()
        if key not in used_keys:
            break
    used_keys.add(key)
    return name
