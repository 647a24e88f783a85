"""Where batches run: in this process, on this machine's cores, or on a Dask cluster."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ingest.tei.work import Work
from ingest.workers import MAX_WORKERS, process_pool
from kg.pipeline.cluster import cluster
from kg.pipeline.runner import Runner

SMALL_BYTES = 1_000_000


@contextmanager
def runner_for(works: Sequence[Work], scheduler: str | None, max_local: int = MAX_WORKERS) -> Iterator[Runner]:
    """Choose where batches run. Small works would be done in this process before workers had started."""
    size = sum(Path(source.path).stat().st_size for work in works for source in work.sources)
    with cluster(scheduler, MAX_WORKERS) if scheduler else local_workers(size > SMALL_BYTES, max_local) as runner:
        yield runner


@contextmanager
def local_workers(is_worthwhile: bool = True, max_workers: int = MAX_WORKERS) -> Iterator[Runner]:
    with process_pool(is_worthwhile, max_workers) as pool:
        yield Runner(pool.executor, pool.workers)
