"""The parts of a one-shot that are on a site: its map, room key, timeline, routes, clues and finale."""

from collections.abc import Sequence
from copy import replace
from typing import Any

from generator.content.schema.plot import Plot
from generator.content.sites import get_site_kind
from generator.generation.oneshot.magic import find_best_spell, write_magic_rulings
from generator.generation.oneshot.scenes import allocate_minutes, write_clue
from generator.generation.party import bind_party
from generator.generation.sites.assembly import generate_site
from generator.generation.sites.names import format_room_reference
from generator.model.oneshot import Event, Finale, FinaleStep, RoomEntry, Route
from generator.text.markup import capitalize_marked
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book
lazy from generator.model.entities import Scroll
lazy from generator.model.site import Site

# The last event has the finale, and so this many times the playing time of any other.
_FINALE_WEIGHT = 2


def generate_plot_site(context: GenerationContext, plot: Plot) -> Site | None:
    """Return a site with the rooms and features that `plot` names, or None if it has no site."""
    if plot.site is None:
        return None
    site = generate_site(
        bind_party(context),
        plot.site,
        required_rooms=[room.id for room in plot.rooms],
        locked_rooms=[room.id for room in plot.rooms if room.locked],
        feature_count=len(get_site_kind(context.library, plot.site).features),
        path="map",
    )
    return replace(site, features=tuple(feature for feature in site.features if feature.id in plot.features))


def describe_site(generator: TextGenerator, plot: Plot, site: Site) -> Site:
    """Return `site` with the plot's names and descriptions, and add its rooms to the slots of `generator`."""
    entries = {entry.id: entry for entry in plot.rooms}
    names = {entry.id: generator.expand_rule(entry.name) for entry in plot.rooms if entry.name}
    for room in site.rooms:
        if room.id in entries:
            name = names.setdefault(room.id, room.name)
            generator.slots[room.id] = format_room_reference(name, room.number)
    rooms = tuple(
        replace(
            room,
            name=capitalize_marked(names[room.id]),
            description=generator.expand_rule(entries[room.id].seen),
        )
        if room.id in entries
        else room
        for room in site.rooms
    )
    return replace(site, name=capitalize_marked(generator.slots["site"]), rooms=rooms)


def write_situation(
    generator: TextGenerator,
    plot: Plot,
    hours: int,
    book: Book,
    scroll: Scroll,
    margin_locations: Sequence[str],
) -> dict[str, Any]:
    """Return the fields of OneShot that only a plot with a site has."""
    assert plot.finale
    expand_rule = generator.expand_rule
    events = [event for event in plot.timeline if event.hours <= hours]
    best_spell = find_best_spell(generator.context, plot, book, scroll)
    durations = allocate_minutes([*[1] * (len(events) - 1), _FINALE_WEIGHT], hours * 60)
    return {
        "region": plot.region,
        "rooms": tuple(
            RoomEntry(id=room.id, text=expand_rule(room.find)) for room in plot.rooms if room.find
        ),
        "timeline": tuple(
            Event(
                time=expand_rule(event.time), minutes=minutes, text=expand_rule(event.text), where=event.where
            )
            for event, minutes in zip(events, durations, strict=True)
        ),
        "routes": tuple(
            Route(
                name=expand_rule(route.name),
                text=expand_rule(route.text),
                obstacle=expand_rule(route.obstacle),
                price=expand_rule(route.price),
                best_spell=best_spell.reference
                if best_spell and best_spell.route_name == route.name
                else None,
            )
            for route in plot.routes
            if route.hours <= hours
        ),
        "clues": tuple(
            write_clue(generator, clue, margin_locations) for clue in plot.clues if clue.hours <= hours
        ),
        "turn": expand_rule(generator.select_entry(plot.turns).text) if plot.turns else "",
        "finale": Finale(
            text=expand_rule(plot.finale.text),
            steps=tuple(
                FinaleStep(name=expand_rule(step.name), text=expand_rule(step.text))
                for step in plot.finale.steps
            ),
            early=expand_rule(plot.finale.early),
        ),
        "magic": write_magic_rulings(generator, plot, book, scroll),
    }
