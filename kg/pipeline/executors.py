"""Where batches run: in this process, on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from ingest.errors import InputError
from ingest.tei.work import Work
from kg.pipeline.cluster import cluster
from kg.pipeline.runner import Runner

SMALL_BYTES = 1_000_000
MAX_WORKERS = 8
"""Each worker holds its own models, and beyond this many the main process cannot feed them."""
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
KEEP_MODELS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}
"""Loky would take the loading of a model for a leak, and restart the worker."""


def runner_for(works: Sequence[Work], scheduler: str | None) -> AbstractContextManager[Runner]:
    """Choose where batches run. Small works would be done in this process before workers had started."""
    if scheduler:
        return cluster(scheduler, MAX_WORKERS)
    size = sum(Path(source.path).stat().st_size for work in works for source in work.sources)
    return local_workers() if size > SMALL_BYTES else nullcontext(Runner())


@contextmanager
def local_workers() -> Iterator[Runner]:
    """Start one process for each core. Loky's workers neither fork nor run the user's script again."""
    from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

    workers = min(cpu_count(), MAX_WORKERS)
    env = ONE_THREAD | KEEP_MODELS
    executor = ProcessPoolExecutor(workers, env=env, initializer=_init_worker, initargs=(os.getpid(),))
    try:
        yield Runner(executor, workers)
    except BrokenProcessPool as error:
        raise InputError("a worker was killed, perhaps for lack of memory; run the build again to go on") from error
    finally:
        executor.shutdown(kill_workers=True)


def _init_worker(build_pid: int) -> None:
    """A worker leaves Ctrl-C to the build's process, and ends when that does, even if it is killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(build_pid).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
