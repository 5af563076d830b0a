"""Collections whose items are loaded on first access."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import overload


class LazyMapping[V](Mapping[str, V]):
    """Maps each of `keys` to the cached result of `load_value`."""

    def __init__(self, keys: Collection[str], load_value: Callable[[str], V]) -> None:
        self._keys, self._load_value = keys, cache(load_value)

    def __getitem__(self, key: str) -> V:
        if key not in self._keys:
            raise KeyError(key)
        return self._load_value(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class LazySequence[V](Sequence[V]):
    """The cached results of `load_value` for `keys`, in their order."""

    def __init__(self, keys: Sequence[str], load_value: Callable[[str], V]) -> None:
        self._keys, self._load_value = keys, cache(load_value)

    @overload
    def __getitem__(self, index: int) -> V: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[V]: ...
    def __getitem__(self, index: int | slice) -> V | Sequence[V]:
        if isinstance(index, slice):
            return LazySequence(self._keys[index], self._load_value)
        return self._load_value(self._keys[index])

    def __iter__(self) -> Iterator[V]:
        return map(self._load_value, self._keys)

    def __len__(self) -> int:
        return len(self._keys)
