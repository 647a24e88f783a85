"""Remembers a function's results in a dictionary."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

MAX_SIZE = 1 << 18


class Memo(dict[Key, Value]):
    """Computes a value when its key is first asked for. In an inner loop, this is quicker to ask than `lru_cache`."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        if len(self) >= MAX_SIZE:
            self.clear()
        value = self[key] = self._compute(key)
        return value
