"""Progress bars on standard error, for work that takes long enough to need one."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 1.0
REFRESH_SECONDS = 0.25


def track(steps: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield the steps. The bar shows only on a terminal, and leaves nothing behind."""
    from rich.console import Console
    from rich.progress import track as bar

    console = Console(stderr=True)
    yield from bar(steps, description, total, console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def working(description: str) -> Iterator[None]:
    """Show the time that work of unknown length has taken, from when it proves long. It must print no results."""
    start, finished = monotonic(), Event()

    def show() -> None:
        if finished.wait(QUIET_SECONDS) or not sys.stderr.isatty():
            return
        from rich.console import Console

        with Console(stderr=True).status(description) as status:
            while not finished.wait(REFRESH_SECONDS):
                status.update(f"{description}: {monotonic() - start:.0f} s")

    (thread := Thread(target=show, daemon=True)).start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
