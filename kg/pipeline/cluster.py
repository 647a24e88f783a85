"""Runs batches on a Dask cluster, and gives up with a message when the cluster cannot run them."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from ingest.errors import InputError
from kg.pipeline.runner import Runner

CONNECT_SECONDS = 10
MAX_IDLE_SECONDS = 120
"""A cluster may be without workers for so long, as it is while a batch system starts them."""
POLL_SECONDS = 1

log = logging.getLogger(__name__)


@contextmanager
def cluster(address: str, min_workers: int) -> Iterator[Runner]:
    """Keep enough batches under way for `min_workers`, since more workers may join."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError.needs_extra("--scheduler", "cluster") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"found no Dask scheduler at {address}: {error}") from error
    # The client would report a lost scheduler too, in its own words.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    abandoned = threading.Event()
    with client:
        workers = max(sum(client.nthreads().values()), min_workers)
        threading.Thread(target=_watch, args=(client, address, abandoned), daemon=True).start()
        try:
            yield Runner(client.get_executor(pure=False), workers)
        except Exception as error:  # A lost scheduler shows as any of several errors, down to a plain Exception.
            if abandoned.is_set():
                cause = f"had no workers for {MAX_IDLE_SECONDS} seconds"
            elif isinstance(error, KilledWorker):
                cause = "lost several workers over one batch, perhaps for lack of memory"
            elif isinstance(error, CancelledError) or client.status != "running":
                cause = "was lost"
            else:
                raise
            raise InputError(f"the Dask scheduler at {address} {cause}; run the build again to go on") from error


def _watch(client: Any, address: str, abandoned: threading.Event) -> None:
    """Say so when there are no workers. If none comes, close the client, which cancels what the build waits for."""
    deadline = None
    with suppress(Exception):  # The client is closed or has lost its scheduler, which the build notices by itself.
        while deadline is None or time.monotonic() < deadline:
            if client.nthreads():
                deadline = None
            elif deadline is None:
                log.warning("The Dask scheduler at %s has no workers; waiting %d s for one.", address, MAX_IDLE_SECONDS)
                deadline = time.monotonic() + MAX_IDLE_SECONDS
            time.sleep(POLL_SECONDS)
        abandoned.set()
        client.close()
