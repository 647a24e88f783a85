"""Queries run in processes of their own, since nothing short of ending the process stops the store.

No library's pool fits. Loky's and the standard one cannot end a single job. Pebble's can, but has no memory limit,
and first sends a signal that a process inside the store does not heed for seconds.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from threading import BoundedSemaphore, Thread
from typing import Any, TypeVar

import psutil

from ingest.errors import InputError
from kg.web.reloading import GraphReloader

T = TypeVar("T")

MAX_RUNNING = 6
MAX_ADMITTED = 32
"""This many queries may run or wait. More are turned away, so that they cannot take all the server's threads."""
GIGABYTE = 1 << 30
MAX_IDLE_BYTES = GIGABYTE // 2
"""A worker that holds more after a query is ended, which gives the memory back."""
POLL_SECONDS = 0.05


class QueryStopped(InputError):
    """The query was given up for what it cost, and not for what it said."""


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: int
    gigabytes: float


class WorkerPool:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self.limits = limits
        self._folder = folder
        self._idle: list[_Worker] = []
        self._admitted = BoundedSemaphore(MAX_ADMITTED)
        self._running = BoundedSemaphore(MAX_RUNNING)
        self._closed = False

    def run(self, function: Callable[..., T], *arguments: object, is_cancelled: Callable[[], bool] = bool) -> T:
        """Call `function(graph, *arguments)` on the latest graph. Function and arguments must be picklable."""
        if not self._admitted.acquire(blocking=False):
            raise QueryStopped("too many queries are waiting; ask again in a moment")
        try:
            with self._running:
                answer = self._run((function, *arguments), lambda: self._closed or is_cancelled())
        finally:
            self._admitted.release()
        if isinstance(answer, InputError):
            raise answer
        return answer  # type: ignore[no-any-return]

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().kill()

    def _run(self, job: tuple[object, ...], is_cancelled: Callable[[], bool]) -> Any:
        worker = self._take()
        is_reusable = False
        try:
            answer = worker.run(job, self.limits, is_cancelled)
            is_reusable = worker.memory() < MAX_IDLE_BYTES
            return answer
        except (EOFError, OSError, psutil.Error) as error:
            raise QueryStopped("the query ended the process that ran it; it may be nested too deeply") from error
        finally:
            if is_reusable:
                self._idle.append(worker)
            else:
                worker.kill()

    def _take(self) -> "_Worker":
        with suppress(IndexError):
            while not (worker := self._idle.pop()).process.is_alive():
                worker.kill()
            return worker
        return _Worker(self._folder)


class _Worker:
    def __init__(self, folder: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(folder, far_end), daemon=True)
        self.process.start()
        far_end.close()

    def run(self, job: tuple[object, ...], limits: Limits, is_cancelled: Callable[[], bool]) -> Any:
        self._pipe.send(job)
        self._pipe.recv()  # The graph is open. The time for that is not the query's.
        deadline = time.monotonic() + limits.seconds
        while not self._pipe.poll(POLL_SECONDS):
            if time.monotonic() > deadline:
                raise QueryStopped(f"the query was stopped at the time limit of {limits.seconds} seconds")
            if self.memory() > limits.gigabytes * GIGABYTE:
                raise QueryStopped(f"the query was stopped at the memory limit of {limits.gigabytes} GB")
            if is_cancelled():
                raise QueryStopped("the query was stopped, since nobody waits for its answer")
        return self._pipe.recv()

    def memory(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss)

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()


def _work(folder: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_server, daemon=True).start()
    reloader_for = cache(GraphReloader)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, *arguments = pipe.recv()
            try:
                try:
                    graph = reloader_for(folder).get()
                finally:
                    pipe.send(None)
                pipe.send(function(graph, *arguments))
            except InputError as error:
                pipe.send(error)


def _end_with_server() -> None:
    """Exit when the server does, since one that is killed cannot end its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
