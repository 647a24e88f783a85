"""How the costly parts of aligning hand their batches to whoever can run them side by side, or has their results."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Record = TypeVar("Record")
Result = TypeVar("Result")


class BatchMap(Protocol):
    """Yields a function's result for each batch, in order, as `map` does."""

    def __call__(
        self, function: Callable[[list[Record]], Result], batches: Iterable[list[Record]], /
    ) -> Iterator[Result]: ...
