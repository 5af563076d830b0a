"""Changes the entity that the mentions in a marked record refer to."""

import re

from pydantic import BaseModel

from generator.text.markup import MENTION_PATTERN, MENTION_START


def detach_mentions[R: BaseModel](record: R, entity_id: str) -> R:
    """Return `record` with its mentions of `entity_id` as plain text."""

    def detach_mention(match: re.Match[str]) -> str:
        return match[2] if match[1].startswith(f"{entity_id}:") else match[0]

    return type(record).model_validate_json(MENTION_PATTERN.sub(detach_mention, record.model_dump_json()))


def rebind_mentions[R: BaseModel](record: R, old_id: str, new_id: str) -> R:
    """Return `record` with its mentions of the entity `old_id` referring to `new_id`."""
    text = record.model_dump_json().replace(f"{MENTION_START}{old_id}:", f"{MENTION_START}{new_id}:")
    return type(record).model_validate_json(text)
