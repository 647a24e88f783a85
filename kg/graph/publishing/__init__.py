"""Load a graph into an outside store, in place of what the same graph put there before and of nothing else.

The Graph Store Protocol has no transaction that spans requests. So the chunks go into a graph of their own, and one
SPARQL update changes the target. Triples are compared inside the store, which may write numbers in its own way.
"""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path

from ingest.errors import InputError
from ingest.progress import track
from kg.graph.exports.selection import CHUNK_BYTES
from kg.graph.publishing.client import StoreClient
from kg.graph.publishing.copies import copies_folder, list_copies, write_copy
from kg.graph.publishing.destination import Destination
from kg.graph.store.folder import read_chunks

__all__ = ["Destination", "publish"]

OPENING_BYTES = 1 << 16


def publish(
    chunks: Iterable[bytes], destination: Destination, replace: bool = False, folder: Path | None = None
) -> int:
    """Return the number of triples. `folder` is the graph's. Only if `replace` does any other data go."""
    with closing(StoreClient(destination)) as client:
        is_empty = client.is_empty(destination.graph)
        with copies_folder(folder, destination) as place, ExitStack() as graphs:
            earlier = list_copies(place)
            copy = write_copy(place, chunks)
            try:
                old = None if replace or is_empty else _find_published(client, [*earlier, copy], graphs)
                new = graphs.enter_context(client.temporary_graph())
                count = _upload(client, new, copy, "Uploading")
            except BaseException:
                copy.unlink()
                raise
            # If the answer is lost, nobody knows which of the copies the store holds. So both stay until it comes.
            client.update(_update(destination.graph, old, new, replace))
            for file in earlier:
                file.unlink()
    return count


def _update(target: str | None, old: str | None, new: str, replace: bool) -> str:
    if not old:
        return f"{'MOVE' if replace else 'ADD'} GRAPH <{new}> TO {f'GRAPH <{target}>' if target else 'DEFAULT'}"
    deletion = f"DELETE {{ {_triples(target)} }} WHERE {{ {_difference(old, new)} }}"
    insertion = f"INSERT {{ {_triples(target)} }} WHERE {{ {_difference(new, old)} }}"
    return f"{deletion} ;\n{insertion}"


def _find_published(client: StoreClient, copies: list[Path], graphs: ExitStack) -> str:
    """Find the copy of which the target has every triple, and return the temporary graph that now holds it."""
    store, target = client.destination.store, client.destination.graph
    if not target and _default_graph_is_union(client):
        raise InputError(f"{store} shows all its graphs as the default one; name one of your own with --graph")
    for copy in copies:
        old = graphs.enter_context(client.temporary_graph())
        # The first triples describe the dataset, so another graph shows long before all is uploaded.
        client.upload(old, islice(read_chunks(copy, OPENING_BYTES), 1))
        if not client.has_solution(_difference(old, target)):
            _upload(client, old, copy, "Comparing")
            if not client.has_solution(_difference(old, target)):
                return old
    remedy = "name another graph with --graph, or allow --replace to delete all that is there"
    raise InputError(f"{store} holds other data there than this graph last published; {remedy}")


def _default_graph_is_union(client: StoreClient) -> bool:
    with client.temporary_graph() as name:
        client.upload(name, [f"<{name}> <{name}> <{name}> .\n".encode()])
        return client.has_solution(f"?s <{name}> <{name}>")


def _upload(client: StoreClient, graph: str, file: Path, task: str) -> int:
    return client.upload(graph, track(read_chunks(file, CHUNK_BYTES), task))


def _triples(graph: str | None) -> str:
    return f"GRAPH <{graph}> {{ ?s ?p ?o }}" if graph else "?s ?p ?o ."


def _difference(graph: str, other: str | None) -> str:
    return f"{_triples(graph)} FILTER NOT EXISTS {{ {_triples(other)} }}"
