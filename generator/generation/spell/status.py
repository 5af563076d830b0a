"""Which Token spells work, and why."""

from copy import replace

from generator.content.schema import tables
from generator.generation.mentions import mention_date
from generator.generation.spell.causes import select_cause, write_crosstalk
from generator.generation.spell.line_history import generate_eras
from generator.generation.spell.subplots import SubplotPlanner
from generator.systems.terms import WORKING_STATUSES
from generator.text.english import split_sentences
lazy from generator.content.schema.evidence import Cause
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.evidence import LineState
lazy from generator.systems.terms import Status

STANDALONE_STATUS_WEIGHTS: dict[Status, int] = {
    "congested": 9, "discontinued": 4, "obscure": 3, "fleeting": 2, "dangerous": 2,
}  # fmt: skip
CURRENT_STATES: dict[Status, LineState] = {"congested": "crowded", "discontinued": "withdrawn"}
# Above this chance of connecting, a congested spell would be indistinguishable from one that works.
MAX_CONGESTED_PERCENT = 70


def plan_statuses(generator: TextGenerator, spell_count: int, working_count: int | None) -> list[Status]:
    """By default most spells fail, congestion is the commonest cause, and at least one spell works."""
    rng = generator.rng
    if working_count is None:
        working_count = max(1, (spell_count + rng.randint(0, spell_count // 2)) // 4)
    failing_count = spell_count - working_count
    dead_count = (failing_count + rng.randint(-1, 1)) // 3 if failing_count > 2 else 0
    kinds = generator.shuffle_items(WORKING_STATUSES)
    statuses = [kinds[index % len(kinds)] for index in range(working_count)]
    if working_count and "obscure" not in statuses:
        statuses[0] = "obscure"
    statuses += ["discontinued"] * dead_count
    statuses += ["congested"] * (spell_count - len(statuses))
    return generator.shuffle_items(statuses)


def write_status(draft: Draft) -> None:
    """Write the history of the line, and the reason for the status that the plan gives."""
    generator, secret, status = draft.create_generator("status"), draft.secret, draft.plan.status
    planner = SubplotPlanner(draft)
    change = planner.generate_change()
    eras = change.eras if change else generate_eras(draft, generator, CURRENT_STATES.get(status, "clear"))
    secret |= {
        "status": status,
        "since": None,
        "competing": False,
        "cause_id": None,
        "remedy": "",
        "crosstalk": "",
    }
    clue_slot = draft.note_layout.get_slot("clue")
    generator.set_year(draft.history.annotators[clue_slot.writer].owner.year + clue_slot.later)
    if status in CURRENT_STATES:
        secret["since"] = eras[-1].year
        generator.set_year(eras[-1].year)
        generator.slots["year"] = mention_date(draft.context.options, draft.fields["id"], eras[-1].year)
    secret["history"] = eras
    cause = change.cause if change else None
    if status == "congested":
        cause = cause or select_cause(draft, generator)
        secret |= {
            "competing": cause.has_competing_casts,
            "cause_id": cause.id,
            "remedy": generator.expand_rule(cause.remedy),
            "crosstalk": write_crosstalk(generator, cause.crosstalk),
        }
    summary, *rules = (*change.reason, "") if change else _select_reason(draft, generator, cause)
    secret["subplot"] = change.subplot if change else planner.generate_decoy(cause)
    secret |= zip(("cause", "lead", "hint"), map(generator.write_rule, rules), strict=True)
    secret["summary"] = generator.expand_rule(summary) or split_sentences(secret["cause"])[0]


def _select_reason(draft: Draft, generator: TextGenerator, cause: Cause | None) -> tuple[str, str, str, str]:
    """Return the rules for the reason's summary, its full text, the GM's lead and the margin's clue."""
    origin, status, role = draft.patron.origin, draft.plan.status, draft.plan.role
    if role and role.works and role.works.status == status:
        return role.works.summary, role.works.text, role.works.lead, role.works.clue
    if cause:
        return cause.summary, cause.text, cause.lead, cause.clue
    if status == "discontinued":
        withdrawal = generator.select_entry(
            origin.withdrawals, description=f"withdrawal of origin '{origin.id}'"
        )
        return withdrawal.summary, withdrawal.why, withdrawal.revive, withdrawal.clue
    if status == "fleeting":
        window = generator.select_entry(origin.windows, description=f"window of origin '{origin.id}'")
        *past_eras, era = draft.secret["history"]
        draft.secret["history"] = (*past_eras, replace(era, window_id=window.key))
        return "", f"It works only {window.when}.", window.lead, window.clue
    if status == "dangerous":
        price = generator.select_entry(origin.prices, description=f"price of origin '{origin.id}'")
        return price.summary, price.price, price.remedy, price.clue
    was_crowded = any(era.state == "crowded" for era in draft.secret["history"])
    obscurity = generator.select_entry(
        tables.OBSCURITIES,
        lambda entry: was_crowded or not entry.follows_crowd,
        lambda entry: entry.follows_crowd == was_crowded,
    )
    return obscurity.summary, obscurity.text, obscurity.lead, obscurity.clue
