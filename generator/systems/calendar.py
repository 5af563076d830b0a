"""The campaign calendar, and the house rulings on time. A clock value counts minutes from 00:00 on day 1."""

from generator.systems.dice import Dice

MINUTES_PER_HOUR, HOURS_PER_DAY = 60, 24
MINUTES_PER_DAY = MINUTES_PER_HOUR * HOURS_PER_DAY
START_MINUTE = 8 * MINUTES_PER_HOUR
# The time of moonrise, and of an arrival "tonight".
NIGHTFALL_MINUTE = 20 * MINUTES_PER_HOUR
MOON_PERIOD_DAYS = 30
REST_DAYS = 7
STAFF_FADE_DAYS = 7
PUBLICATION_DAYS = Dice(1, 6)
# These apply to a familiar and a rival whose records state no number.
DEFAULT_PAYMENT_PERIOD_DAYS, DEFAULT_SCHEME_DAY = 7, 7
ESCALATION_DAYS = 7
# The counts of missed payments at which a familiar withholds its spell, and leaves.
WITHHOLDING_MISS_COUNT, FINAL_MISS_COUNT = 2, 3
MIN_DAYS_FOR_DAILY_SIGNS = 4
_TONIGHT_SIGN_HOURS = 6


def compute_clock(day: int, minute: int = 0) -> int:
    return (day - 1) * MINUTES_PER_DAY + minute


def split_clock(clock: int) -> tuple[int, int]:
    """Return the one-based day and the minute of that day."""
    return clock // MINUTES_PER_DAY + 1, clock % MINUTES_PER_DAY


def format_time(minute: int) -> str:
    return f"{minute // MINUTES_PER_HOUR:02}:{minute % MINUTES_PER_HOUR:02}"


def format_clock(clock: int) -> str:
    day, minute = split_clock(clock)
    return f"day {day}, {format_time(minute)}"


def compute_next_full_moon(first_full_moon_day: int, day: int) -> int:
    """Return the first day of a full moon that is not before `day`."""
    return day + (first_full_moon_day - day) % MOON_PERIOD_DAYS


def compute_arrival_clock(clock: int, days: int) -> int:
    """Return when a stalker that is sent at `clock` arrives. After nightfall, "tonight" is immediate."""
    if days:
        return clock + days * MINUTES_PER_DAY
    return max(clock, compute_clock(split_clock(clock)[0], NIGHTFALL_MINUTE))


def list_sign_hours(days: int) -> list[int]:
    """Return how many hours each of the three signs precedes a stalker that arrives in `days` days."""
    if days >= MIN_DAYS_FOR_DAILY_SIGNS:
        return [HOURS_PER_DAY * day_count for day_count in (days * 3 // 4, max(2, days // 3), 1)]
    total_hours = days * HOURS_PER_DAY or _TONIGHT_SIGN_HOURS
    return [total_hours * 3 // 4, total_hours // 3, 1]
