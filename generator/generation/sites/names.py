"""Formats the names of sites and rooms for use inside a sentence."""

from generator.text.markup import strip_markup


def format_definite_name(name: str) -> str:
    """Return "the kitchen" for "Kitchen", and "room 9" for "Room 9"."""
    name = strip_markup(name)
    return "the " * (not name[-1:].isdigit()) + name[:1].lower() + name[1:]


def format_room_reference(name: str, number: int) -> str:
    """Return the text of a room's slot, such as "the kitchen (3)"."""
    return f"{format_definite_name(name)}\N{NO-BREAK SPACE}({number})"
