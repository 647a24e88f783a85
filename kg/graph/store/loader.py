"""Fill a store from N-Triples."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pyoxigraph

from kg.graph.store.folder import NAMES, OXIGRAPH, SEAL, seal_of
from kg.graph.store.names import RankedName, names_in_store, write_names


def load_store(chunks: Iterable[bytes], folder: Path, names: Iterable[RankedName] | None = None) -> None:
    """Load each chunk while the next is made, index the names, and seal the store.

    A build passes the `names` too; its triples were just written, and are not checked again.
    """
    folder.mkdir()
    store = pyoxigraph.Store(folder / OXIGRAPH)
    with ThreadPoolExecutor(1) as loader:
        loading: Future[None] = loader.submit(lambda: None)
        for chunk in chunks:
            loading.result()
            loading = loader.submit(store.bulk_load, chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=names is not None)
        if names is None:
            loading.result()
        # Each chunk is files of its own, and a lookup searches them all. Merging them halves the time of a query.
        merging = loader.submit(store.optimize)
        write_names(names or names_in_store(store), folder / NAMES)
        loading.result()
        merging.result()
    # A store has no `close`: its files are final once nothing refers to it.
    del store
    (folder / SEAL).write_text(seal_of(folder), encoding="utf-8")
