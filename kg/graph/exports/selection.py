"""Which part of a graph is exported."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import pyoxigraph

from ingest.errors import InputError
from kg.graph.exports.excerpt import Excerpt
from kg.graph.lookup.editions import find_edition
from kg.graph.queries.results import Result
from kg.graph.queries.sparql import evaluate
from kg.graph.store.folder import TRIPLES, read_chunks
from kg.graph.triples import dataset
from kg.resources import read_query

if TYPE_CHECKING:
    from kg.graph.graph import Graph

CHUNK_BYTES = 4 << 20
CHUNK_LINES = 20_000


@dataclass(frozen=True)
class Selection:
    graph: "Graph"
    editions: tuple[str, ...] = ()
    """If empty, all."""
    min_confidence: float = 0.0
    leads: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"a confidence lies between 0 and 1, and {self.min_confidence} does not")

    @cached_property
    def edition_ids(self) -> list[str]:
        """In time order."""
        chosen = {find_edition(self.graph, name).id for name in self.editions}
        return [edition for edition in self.graph.editions if edition in chosen or not chosen]

    @property
    def is_whole(self) -> bool:
        return not (self.editions or self.min_confidence or self.leads)

    def chunks(self) -> Iterator[bytes]:
        """N-Triples in pieces of whole lines."""
        if self.is_whole:
            if not self.graph.is_current:
                raise InputError.at(self.graph.folder, "was built again since it was opened; open it anew")
            yield from read_chunks(self.graph.generation / TRIPLES, CHUNK_BYTES)
            return
        lines, count = iter(Excerpt(self.graph, set(self.edition_ids), self.min_confidence, self.leads)), 0
        while chunk := "".join(islice(lines, CHUNK_LINES)).encode():
            count += chunk.count(b"\n")
            yield chunk
        yield dataset.size(self.graph.iris, count).encode()

    def query(self, name: str) -> Result:
        """The rows of a query in `queries/` on the selected triples alone."""
        if self.is_whole:
            return self.graph.query(read_query(name))
        return Result.of(evaluate(self._store, read_query(name)))

    @cached_property
    def _store(self) -> pyoxigraph.Store:
        store = pyoxigraph.Store()
        for chunk in self.chunks():
            store.bulk_load(chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
        return store
