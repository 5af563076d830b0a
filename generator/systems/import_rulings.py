"""House rulings on the level of an imported spell, which may be absent or outside 0 to 6."""

from generator.systems.plebeian.toll import COSTS

DEFAULT_LEVEL = 1
_MAX_LEVEL = 6


def get_casting_level(file_level: int | None) -> int:
    return DEFAULT_LEVEL if file_level is None else min(max(file_level, 0), _MAX_LEVEL)


def format_cost_ruling(file_level: int | None) -> str:
    """Return the Plebeian ruling for a spell that lists no uses by Cost."""
    if file_level is None:
        return "The GM sets the Cost of each use."
    return f"As written, this is Cost {min(max(file_level, min(COSTS)), max(COSTS))}."
