"""Seeded random number generators, independent of the global one."""

import random
from collections.abc import Sequence


class ContentRandom(random.Random):
    """Draws an index from one float, which is faster than the base class's rejection sampling of bits.

    The bias is below 1 in 2**32 for a range of up to 2**20 values.
    """

    def choice[T](self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def randint(self, a: int, b: int) -> int:
        return a + int(self.random() * (b - a + 1)) if a <= b else super().randint(a, b)


def create_rng(*path: object, rng_type: type[random.Random] = random.Random) -> random.Random:
    """Return the generator for one part. `path` is the seed, the part's path and its re-roll count."""
    # A text seed is hashed with SHA-512, so it does not depend on the process.
    return rng_type("\x1f".join(map(str, path)).encode(errors="backslashreplace"))


def generate_seed() -> str:
    """Return a random seed that is easy to read aloud and type."""
    rng = random.SystemRandom()
    syllables = [rng.choice("bdfghklmnprstvz") + rng.choice("aeiou") for _ in range(6)]
    return "".join(syllables[:3]) + "-" + "".join(syllables[3:])
