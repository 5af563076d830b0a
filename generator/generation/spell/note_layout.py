"""The layout of a page's notes. It never depends on the spell's status, so it cannot reveal it."""

from typing import Literal, NamedTuple

from generator.text.seeding import create_rng
lazy from generator.generation.spell.draft import Draft
lazy from generator.systems.terms import Region

# opening: any remark. decisive: the latest trustworthy trial. clue and remark: made since the last change of
# state that the page shows. extra: an earlier or untrustworthy trial. news: a subplot's, which is on another page.
SlotKind = Literal["opening", "decisive", "clue", "remark", "extra", "news"]

_EXTRA_TRIAL_SHARE = 0.35
# The relative frequency with which each kind of note, or none, is displaced from a page.
_DISPLACEMENT_WEIGHTS: dict[str, dict[SlotKind | None, int]] = {
    "easy": {None: 1},
    "normal": {None: 6, "decisive": 3, "clue": 1},
    "hard": {None: 4, "decisive": 5, "clue": 1},
}
_FIRST_ROLE_WEIGHT = 12
# How often the clue and the remark may be by the owner before the one who made the decisive trial.
_EARLY_PIVOT_SHARE = 0.85
# How often the unreliable owner's trial is the latest on a page, where the order of the owners allows it.
_FALSE_LAST_TRIAL_SHARE = 0.5
_ATTEMPT_COUNTS = range(4, 15)
_TRIAL_REGIONS: tuple[Region | None, ...] = (None, None, None, None, None, "nexus", "rural")


class NoteSlot(NamedTuple):
    """`writer` indexes the chronological annotators. `region` is set for a trial made away from home.

    A displaced note is written on another spell's page.
    """

    kind: SlotKind
    writer: int
    later: int
    tries: int = 0
    region: Region | None = None
    is_displaced: bool = False


class NoteLayout(NamedTuple):
    """The clue and the remark are by the annotator at index `pivot`, or by a later one."""

    slots: list[NoteSlot]
    pivot: int

    def get_slot(self, kind: SlotKind) -> NoteSlot:
        return next(slot for slot in self.slots if slot.kind == kind)


def plan_note_layout(draft: Draft, min_pivot: int = 0) -> NoteLayout:
    """Return the page's slots. They depend only on the seed and the spell's id, so re-rolls agree with the history."""
    history, role = draft.history, draft.plan.role
    annotators, rng = history.annotators, create_rng(draft.context.seed, draft.fields["id"], "layout")
    indexes = range(len(annotators))
    if history.premise and (roles := history.premise.key_spells):
        # Other pages imitate a key spell's, most often the first, which is the one that the rival wants.
        imitated_role = rng.choice([roles[0]] * _FIRST_ROLE_WEIGHT + [*roles[1:]])
        role = role or imitated_role
        story_pivot = (
            max(role.by, role.works.known_by) - 1 if role.works else history.premise.find_last_caster(role)
        )
        min_pivot = max(min_pivot, min(story_pivot, indexes[-1]))
    reliable_indexes = [
        index for index in indexes if annotators[index].is_reliable and index >= min_pivot
    ] or [indexes[-1]]
    witness = rng.choice([reliable_indexes[-1]] * 3 + reliable_indexes[-2:-1])
    unreliable_index = next((index for index in indexes if not annotators[index].is_reliable), -1)
    earlier_indexes = [index for index in reliable_indexes if 0 < index < unreliable_index]
    has_false_last_trial = bool(earlier_indexes) and rng.random() < _FALSE_LAST_TRIAL_SHARE
    if has_false_last_trial:
        witness = earlier_indexes[-1]
    pivot = max(min_pivot, witness - (rng.random() < _EARLY_PIVOT_SHARE))
    opening_writer = role.by - 1 if role else rng.choice(indexes[:-1])

    def create_slot(kind: SlotKind, writer: int, tries: int = 0, region: Region | None = None) -> NoteSlot:
        # An owner's last year is left to the story, which may end their tenure.
        year_count = max(1, annotators[writer].owner.secret.tenure)
        year_offset = {"opening": 0, "clue": year_count - 1}.get(kind, int(rng.random() * year_count))
        return NoteSlot(kind, writer, year_offset, tries, None if annotators[writer].is_confined else region)

    slots = [
        create_slot("opening", opening_writer),
        create_slot("decisive", witness, rng.choice(_ATTEMPT_COUNTS)),
        create_slot("clue", min(index for index in reliable_indexes if index >= pivot)),
        create_slot("remark", rng.choice([pivot, pivot, witness])),
    ]
    other_indexes = [
        index
        for index in indexes
        if (index < witness or (index > witness and not annotators[index].is_reliable))
    ]
    other_indexes += [index for index in other_indexes if not annotators[index].is_reliable]
    if has_false_last_trial:
        slots.append(create_slot("extra", unreliable_index, rng.choice(_ATTEMPT_COUNTS)))
    elif other_indexes and rng.random() < _EXTRA_TRIAL_SHARE:
        slots.append(
            create_slot(
                "extra", rng.choice(other_indexes), rng.choice(_ATTEMPT_COUNTS), rng.choice(_TRIAL_REGIONS)
            )
        )
    rng.shuffle(slots)
    if history.premise:
        weights = _DISPLACEMENT_WEIGHTS[draft.context.options.difficulty]
        (displaced_kind,) = rng.choices(list(weights), list(weights.values()))
        slots = [slot._replace(is_displaced=slot.kind == displaced_kind) for slot in slots]
    return NoteLayout(
        sorted(slots, key=lambda slot: (slot.writer, slot.later, slot.kind != "opening")), pivot
    )
