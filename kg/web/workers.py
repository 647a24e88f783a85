"""Queries run in processes of their own, since nothing short of ending the process stops the store."""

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
from kg.graph.graph import Graph
from kg.web.latest import Latest

T = TypeVar("T")

RUNNING = 6
PLACES = 32
"""For queries that run or wait. More are turned away, so that they cannot take all the server's threads."""
GIGABYTE = 1 << 30
IDLE_BYTES = GIGABYTE // 2
"""A worker that holds more after a query is ended, which gives the memory back."""
PULSE = 0.05


class Stopped(InputError):
    """The query was given up for what it cost, and not for what it said."""


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: int
    gigabytes: float


class Workers:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self.limits = limits
        self._folder = folder
        self._idle: list[_Worker] = []
        self._places, self._turns = BoundedSemaphore(PLACES), BoundedSemaphore(RUNNING)
        self._closed = False

    def run(self, job: Callable[[Graph], T], abandoned: Callable[[], bool] = bool) -> T:
        """Call the job, which must be picklable, with the latest graph. It ends early once it is `abandoned`."""
        if not self._places.acquire(blocking=False):
            raise Stopped("too many queries are waiting; ask again in a moment")
        try:
            with self._turns:
                failure, answer = self._ask(job, lambda: self._closed or abandoned())
        finally:
            self._places.release()
        if failure:
            raise failure
        return answer  # type: ignore[no-any-return]

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().end()

    def _ask(self, job: Callable[[Graph], Any], abandoned: Callable[[], bool]) -> tuple[InputError | None, Any]:
        worker = self._take()
        try:
            reply = worker.ask(job, self.limits, abandoned)
            is_lean = worker.memory() < IDLE_BYTES
        except (EOFError, OSError, psutil.Error) as error:
            worker.end()
            raise Stopped("the query ended the process that ran it; it may be nested too deeply") from error
        except BaseException:
            worker.end()
            raise
        if is_lean:
            self._idle.append(worker)
        else:
            worker.end()
        return reply

    def _take(self) -> "_Worker":
        with suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                worker.end()
            return worker
        return _Worker(self._folder)


class _Worker:
    def __init__(self, folder: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(folder, far_end), daemon=True)
        self._process.start()
        far_end.close()

    def ask(self, job: Callable[[Graph], Any], limits: Limits, abandoned: Callable[[], bool]) -> tuple[Any, Any]:
        self._pipe.send(job)
        self._pipe.recv()  # The graph is open. The time for that is not the query's.
        deadline = time.monotonic() + limits.seconds
        while not self._pipe.poll(PULSE):
            if time.monotonic() > deadline:
                raise Stopped(f"the query was stopped at the time limit of {limits.seconds} seconds")
            if self.memory() > limits.gigabytes * GIGABYTE:
                raise Stopped(f"the query was stopped at the memory limit of {limits.gigabytes} GB")
            if abandoned():
                raise Stopped("the query was stopped, since nobody waits for its answer")
        return self._pipe.recv()  # type: ignore[no-any-return]

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def memory(self) -> int:
        return int(psutil.Process(self._process.pid).memory_info().rss)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _work(folder: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_server, daemon=True).start()
    open_folder = cache(Latest)
    with suppress(EOFError, BrokenPipeError):
        while job := pipe.recv():
            try:
                try:
                    graph = open_folder(folder).get()
                finally:
                    pipe.send(None)
                pipe.send((None, job(graph)))
            except InputError as error:
                pipe.send((error, None))


def _end_with_server() -> None:
    """A server that is killed cannot end its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
