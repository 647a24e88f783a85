"""Fills a new store from N-Triples."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pyoxigraph

from kg.graph.store.folder import NAMES, OXIGRAPH, read_chunks, write_seal
from kg.graph.store.names import names_in_store, write_names

LOADERS = 2
"""Loading a chunk takes about twice as long as making it."""
FIRST_CHUNK_BYTES, MAX_CHUNK_BYTES = 8 << 20, 48 << 20
"""A loader holds about five times its chunk in memory. Smaller ones start sooner, but leave more pieces to merge."""


@contextmanager
def loading(batches: Iterable[bytes], folder: Path, is_trusted: bool = True) -> Iterator[None]:
    """Load batches of whole lines while the next are made, and finish the store while the block runs.

    Triples that this program has just written are trusted, and so not checked again.
    """
    store = pyoxigraph.Store(folder)
    with ThreadPoolExecutor(LOADERS) as threads:
        loads: deque[Future[None]] = deque()
        for chunk in _chunks(batches):
            if len(loads) == LOADERS:
                loads.popleft().result()
            loads.append(threads.submit(store.bulk_load, chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=is_trusted))
        merging = threads.submit(_merge, store, loads)
        yield
        merging.result()


def remake_store(triples: Path, folder: Path) -> None:
    """Make a store, with its index of names, from a graph's triples alone."""
    folder.mkdir()
    with loading(read_chunks(triples), folder / OXIGRAPH, is_trusted=False):
        pass
    write_names(names_in_store(pyoxigraph.Store.read_only(str(folder / OXIGRAPH))), folder / NAMES)
    write_seal(folder)


def _chunks(batches: Iterable[bytes]) -> Iterator[bytes]:
    """Join the batches into chunks that double in size."""
    chunk, size = bytearray(), FIRST_CHUNK_BYTES
    for batch in batches:
        chunk += batch
        if len(chunk) >= size:
            yield bytes(chunk)
            chunk, size = bytearray(), min(2 * size, MAX_CHUNK_BYTES)
    yield bytes(chunk)


def _merge(store: pyoxigraph.Store, loads: Iterable[Future[None]]) -> None:
    """Merge the files that each chunk has left. A lookup searches them all, so this halves the time of a query."""
    for load in loads:
        load.result()
    store.optimize()
