"""Seeded mutations of JSON, TOML, CSV and Markdown files."""

import json
import random
from collections import defaultdict

import rtoml

DELETE_KEY = "delete"
_WRONG_TYPE_VALUES = [1.5, True, "nonsense", 7, [], [[]], ["x"], {}, {"a": 1}, None]
INVALID_VALUES = [0, -1, 10**30, "", " ", "#x#", "[", "\0", DELETE_KEY, *_WRONG_TYPE_VALUES]
_NUMBERS = [0, 1, 2, -1, 5, 12, 40, 999, 10**9, 2**63 - 1, 0.001, float("nan"), float("inf")]
_STRINGS = [
    "", " ", "x", "#x#", "#", "[", "{0}", "{}", "\0", "a\nb", "a/b", "a:b", "²", "<b>&", "\ue010", "\ufdd0x", "W" * 390,
]  # fmt: skip
_TEXT_FRAGMENTS = [
    *'\n\t,;|"*#>-[]()`\\1²\ue012\0', "\n\n", "\n|-|-|\n", "\n# ", "\n---\n", "<br>", "<p>", "<tr>", "&#xD800;",
    "['a']", "{'a': 1}", "Level: ", "Name", "9" * 5_000,
]  # fmt: skip


def iter_locations(data, key_path=()):
    """Yield `(key_path, container, key)` for every value in `data`, without descending into digests.

    `key_path` omits list indexes.
    """
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            child_path = (*key_path, key if isinstance(data, dict) else "*")
            yield child_path, data, key
            if key not in ("digests", "references", "mentioned"):
                yield from iter_locations(value, child_path)


def corrupt_data(data, location_seed, value):
    """Replace one random value of `data` with `value`."""
    _, container, key = random.Random(location_seed).choice(list(iter_locations(data)))
    set_value(container, key, value)
    return data


def set_value(container, key, value):
    if value == DELETE_KEY:
        del container[key]
    else:
        container[key] = value


def choose_replacement(rng, value, peer_values):
    """Prefer a value of the same type, which passes more validation. `peer_values` have the same key path."""
    if rng.random() < 0.25:
        return rng.choice([DELETE_KEY, DELETE_KEY, None, rng.choice(_WRONG_TYPE_VALUES)])
    if len(peer_values) > 1 and rng.random() < 0.2:
        return rng.choice(peer_values)
    match value:
        case bool():
            return not value
        case int() | float():
            return rng.choice(_NUMBERS)
        case str():
            return rng.choice([*_STRINGS, *["unknown-id"] * 5, value[: len(value) // 2], value * 2])
        case list():
            return rng.choice([[], [], value[:1], value[1:], value[::-1], value * 2, value[:1] * 30])
        case dict():
            return rng.choice([{}, {f"{key}x": child for key, child in value.items()}])
    return rng.choice(["x", 0, 1, 999])


def mutate_data(rng, data, ignored_keys):
    """Change one value of `data`, and describe the change. Every key path is equally likely."""
    locations_by_path = defaultdict(list)
    for key_path, container, key in iter_locations(data):
        if not set(key_path[:-1]).intersection(ignored_keys):
            locations_by_path[key_path].append((container, key))
    key_path, locations = rng.choice(list(locations_by_path.items()))
    container, key = rng.choice(locations)
    replacement = choose_replacement(rng, container[key], [parent[index] for parent, index in locations])
    set_value(container, key, replacement)
    return f"{'.'.join(key_path)} = {replacement!r:.80}"


def mutate_file(rng, path, ignored_keys=()):
    """Change the file `path`, and describe the change. The children of `ignored_keys` are not changed."""
    text = path.read_text("utf-8")
    if path.suffix in (".json", ".toml") and rng.random() < 0.97:
        data = json.loads(text) if path.suffix == ".json" else rtoml.loads(text)
        description = mutate_data(rng, data, ignored_keys)
        path.write_text(json.dumps(data) if path.suffix == ".json" else rtoml.dumps(data), "utf-8")
        return description
    for _ in range(rng.randint(1, 4)):
        index = rng.randrange(len(text) + 1)
        text = text[:index] + rng.choice(_TEXT_FRAGMENTS) + text[index + rng.choice([0, 0, 1, 10, 60]) :]
    path.write_text(text, "utf-8")
    return f"text = {text!r:.600}"
