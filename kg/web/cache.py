"""Answers that take the whole graph to find: worked out once for each build, while other requests go on."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from kg.graph.graph import Graph
from kg.web.workers import Limits, QueryStopped, WorkerPool

T = TypeVar("T")

LIMITS = Limits(seconds=900, gigabytes=6)
WAIT_SECONDS = 3
"""A request waits this long. After that the page says so, and loads itself again."""
MAX_CONCURRENT = 2
MAX_PENDING = 24
MAX_ANSWERS = 128
MAX_ROWS = 500_000
"""Beyond either of these, the least recently used answers are dropped."""


class AnswerCache:
    def __init__(self, folder: Path) -> None:
        self._workers = WorkerPool(folder, LIMITS)
        self._threads = ThreadPoolExecutor(MAX_CONCURRENT)
        self._futures: OrderedDict[tuple[Hashable, ...], Future[Any]] = OrderedDict()
        self._graph: Graph | None = None
        self._lock = Lock()

    def submit(self, graph: Graph, function: Callable[..., T], *arguments: Hashable) -> Future[T]:
        """Return the future of `function(graph, *arguments)`, which is called only the first time."""
        key = (function, *arguments)
        with self._lock:
            if graph is not self._graph:
                self._graph, self._futures = graph, OrderedDict()
            if key not in self._futures:
                self._evict()
                self._futures[key] = self._threads.submit(self._workers.run, function, *arguments)
            self._futures.move_to_end(key)
            future = self._futures[key]
            if future.done() and isinstance(future.exception(), QueryStopped):
                # It is reported once. The machine may be less busy the next time.
                del self._futures[key]
            return future

    def close(self) -> None:
        self._workers.close()
        self._threads.shutdown(cancel_futures=True)

    def _evict(self) -> None:
        done = {key: _row_count(future) for key, future in self._futures.items() if future.done()}
        if len(self._futures) - len(done) >= MAX_PENDING:
            raise QueryStopped("too many questions are being worked on; ask again in a moment")
        for key in list(done):
            if len(done) >= MAX_ANSWERS or sum(done.values()) > MAX_ROWS:
                del done[key], self._futures[key]


def _row_count(future: Future[Any]) -> int:
    answer = None if future.exception() else future.result()
    return len(answer) if isinstance(answer, Sized) else 0
