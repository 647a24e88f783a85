"""Runs work in one process for each of this machine's cores."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from ingest.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 8
"""Each worker holds its own models, and beyond this many the main process cannot feed them."""
QUEUED_PER_WORKER = 3
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
KEEP_MODELS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}
"""Loky would take the loading of a model for a leak, and restart the worker."""


@dataclass(frozen=True, slots=True)
class Pool:
    executor: Executor | None = None
    """Without one, tasks run in this process."""
    workers: int = 1

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Yield the results in order. Few tasks are under way at a time, so they may be a stream."""
        return in_order((submit(self.executor, function, task) for task in tasks), self.workers)


def submit(executor: Executor | None, function: Callable[..., Result], *arguments: object) -> Future[Result]:
    """Hand a call to the executor or, without one, make it at once."""
    return executor.submit(function, *arguments) if executor else finished(function(*arguments))


def finished(result: Result) -> Future[Result]:
    future: Future[Result] = Future()
    future.set_result(result)
    return future


def in_order(futures: Iterable[Future[Result]], workers: int) -> Iterator[Result]:
    """Yield the results of a stream of futures, and draw no more of them than keep so many workers busy."""
    pending: deque[Future[Result]] = deque()
    for future in futures:
        pending.append(future)
        while pending and (len(pending) > workers * QUEUED_PER_WORKER or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextmanager
def process_pool(is_worthwhile: bool = True, max_workers: int = MAX_WORKERS) -> Iterator[Pool]:
    """Start one process for each core, unless the work is too small. They neither fork nor run the user's script."""
    if not is_worthwhile:
        yield Pool()
        return
    from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

    workers = min(cpu_count(), max_workers)
    env = ONE_THREAD | KEEP_MODELS
    executor = ProcessPoolExecutor(workers, env=env, initializer=_init_worker, initargs=(os.getpid(),))
    try:
        yield Pool(executor, workers)
    except BrokenProcessPool as error:
        raise InputError("a worker was killed, perhaps for lack of memory; run the command again to go on") from error
    finally:
        executor.shutdown(kill_workers=True)


def _init_worker(parent_pid: int) -> None:
    """A worker leaves Ctrl-C to the command's process, and ends when that does, even if it is killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(parent_pid).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
