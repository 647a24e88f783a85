"""Progress bars on standard error, for work that takes long enough to need one."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def track(steps: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield the steps. The bar shows only on a terminal, and leaves nothing behind."""
    from rich.console import Console
    from rich.progress import track as bar

    console = Console(stderr=True)
    yield from bar(steps, description, total, console=console, transient=True, disable=not console.is_terminal)
