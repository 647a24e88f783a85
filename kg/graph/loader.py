"""Fill a store from N-Triples."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pyoxigraph

from kg.graph.names import write_names
from kg.graph.store import NAMES, OXIGRAPH, seal


def load_store(chunks: Iterable[bytes], folder: Path, trusted: bool = False) -> None:
    """Each chunk is loaded while the next is made. Triples that were just written are `trusted`: not checked again."""
    folder.mkdir()
    store = pyoxigraph.Store(folder / OXIGRAPH)
    with ThreadPoolExecutor(1) as loader:
        loading: Future[None] = loader.submit(lambda: None)
        for chunk in chunks:
            loading.result()
            loading = loader.submit(store.bulk_load, chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=trusted)
        loading.result()
    write_names(store, folder / NAMES)
    # A store has no `close`: its files are final once nothing refers to it.
    del store
    seal(folder)
