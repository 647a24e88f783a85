"""Which part of a graph is exported."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pyoxigraph

from ingest.errors import InputError
from kg.graph.exports.excerpt import Excerpt
from kg.graph.provenance import Provenance
from kg.graph.queries.ordering import in_reading_order
from kg.graph.queries.planning import planned_query
from kg.graph.queries.results import Result, run_query
from kg.graph.queries.sparql import evaluate
from kg.graph.store.folder import TRIPLES, read_chunks
from kg.graph.store.graph import StoredGraph
from kg.graph.triples.dataset import encode_with_count
from kg.resources import read_query

CHUNK_BYTES = 4 << 20
RELATIONS = ("about", "refers to", "reuses")


@dataclass(frozen=True)
class Selection:
    graph: StoredGraph
    editions: tuple[str, ...] = ()
    """Naming none selects all."""
    min_confidence: float = 0.0
    leads: bool = False
    relation: str | None = None
    """A network keeps only these edges."""

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"a confidence lies between 0 and 1, and {self.min_confidence} does not")
        if self.relation not in (None, *RELATIONS):
            raise InputError(f"there is no relation {self.relation!r}; choose from {', '.join(map(repr, RELATIONS))}")

    @cached_property
    def edition_ids(self) -> list[str]:
        """List the selected editions in time order."""
        chosen = {self.graph.find_edition(name).id for name in self.editions}
        return [edition for edition in self.graph.editions if edition in chosen or not chosen]

    @property
    def is_whole(self) -> bool:
        return not (self.editions or self.min_confidence or self.leads)

    def provenance(self, needed: str) -> Provenance:
        """Say what the graph was made from, or else that it must be built again to record what is needed."""
        if not (provenance := self.graph.notes.provenance):
            raise InputError(f"this graph was built by an earlier release; build it again to record {needed}")
        return provenance

    def chunks(self) -> Iterator[bytes]:
        """Yield N-Triples in chunks of whole lines."""
        if self.is_whole:
            if not self.graph.is_current:
                raise InputError.at(self.graph.folder, "was built again since it was opened; open it anew")
            yield from read_chunks(self.graph.generation / TRIPLES, CHUNK_BYTES)
            return
        excerpt = Excerpt(self.graph, set(self.edition_ids), self.min_confidence, self.leads)
        yield from encode_with_count(self.graph.iris, excerpt)

    def query(self, name: str) -> Result:
        """Run a query in `queries/` on the selected triples alone."""
        sparql = planned_query(name)
        result = run_query(self.graph, sparql, {}) if self.is_whole else Result.of(evaluate(self._store, sparql))
        return in_reading_order(result, read_query(name))

    @cached_property
    def _store(self) -> pyoxigraph.Store:
        store = pyoxigraph.Store()
        for chunk in self.chunks():
            store.bulk_load(chunk, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
        return store
