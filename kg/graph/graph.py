"""A built graph, open for reading."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.errors import InputError
from ingest.records import Edition
from kg.graph.iris import Iris
from kg.graph.lookup.editions import read_editions
from kg.graph.queries import centrality
from kg.graph.queries.arguments import Argument, read_arguments, to_term
from kg.graph.queries.named import named_query
from kg.graph.queries.results import Result
from kg.graph.queries.sparql import Answer, Term, evaluate
from kg.graph.store.folder import CORRECTIONS, GRAPH, NOTES
from kg.graph.store.triples import DAMAGE, TripleStore, connect_read_only
from kg.graph.vocabulary import VOID

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kg.graph.exports.selection import Selection
    from kg.graph.store.notes import Notes


class Graph:
    """Read-only, and safe to share between threads."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        while True:
            self.generation = GRAPH.current(self.folder)
            try:
                # Files that are open stay readable when a build replaces them.
                notes = self.generation / NOTES
                self._notes = connect_read_only(notes) if notes.is_file() else None
                self.store = TripleStore(self.generation)
            except (InputError, *DAMAGE):
                if self.is_current:
                    raise
            if self.is_current:
                return

    def __repr__(self) -> str:
        return f"<Graph {self.folder}>"

    @property
    def is_current(self) -> bool:
        """False once the folder has been built again. Opening it anew gives the new graph."""
        return GRAPH.current(self.folder) == self.generation

    @cached_property
    def iris(self) -> Iris:
        return Iris(self.store.objects(None, f"{VOID}uriSpace")[0])

    @cached_property
    def editions(self) -> dict[str, Edition]:
        """By id, in time order. Those without a year come last."""
        return read_editions(self.store)

    @cached_property
    def notes(self) -> "Notes":
        """Every link with all its candidates and evidence, and the candidates' leads."""
        from kg.graph.store.notes import Notes

        return Notes(self._notes, self.generation / NOTES)

    @property
    def corrections(self) -> Path:
        """Where a person's decisions go: the file that the build was given, else one in the graph's folder."""
        return (self.notes.corrections if self._notes else None) or self.folder / CORRECTIONS

    def query(
        self,
        query: str | Path,
        arguments: Mapping[str, Argument] | None = None,
        /,
        *,
        remote: bool = False,
        **more: Argument,
    ) -> Result:
        """Answer a named query, SPARQL, or the query in a file. Only if `remote` may it ask other hosts."""
        arguments = {**(arguments or {}), **more}
        if isinstance(query, Path):
            from ingest.storage.files import read_text

            query = read_text(query)
        elif re.fullmatch(r"[\w./\\:-]+", query):
            return self._answer(query, arguments)
        return self._run(query, {name: to_term(value) for name, value in arguments.items()}, remote)

    def evaluate(self, sparql: str) -> Answer:
        """pyoxigraph's own lazy answer, which can serialise itself in the standard formats."""
        return self.store.read(lambda engines: evaluate(engines.triples, sparql))

    def export(
        self,
        file: str | PathLike[str],
        *,
        editions: Iterable[str] = (),
        min_confidence: float = 0.0,
        leads: bool = False,
    ) -> None:
        """Write the graph in the format that the suffix names. Wikipedia's `leads` bring their licence with them."""
        from kg.graph.exports import export

        export(self._select(editions, min_confidence, leads), Path(file))

    def to_rdflib(self, *, editions: Iterable[str] = (), min_confidence: float = 0.0) -> "rdflib.Graph":
        from kg.graph.exports.rdf import to_rdflib

        return to_rdflib(self._select(editions, min_confidence))

    def to_networkx(self, *, editions: Iterable[str] = (), min_confidence: float = 0.0) -> "networkx.DiGraph":
        """Articles and concepts by IRI. An edge's `relation` is `about`, `refers to` or `reuses`."""
        from kg.graph.exports.network import to_networkx

        return to_networkx(self._select(editions, min_confidence))

    def _select(self, editions: Iterable[str], min_confidence: float, leads: bool = False) -> "Selection":
        from kg.graph.exports.selection import Selection

        return Selection(self, (editions,) if isinstance(editions, str) else tuple(editions), min_confidence, leads)

    def _answer(self, name: str, arguments: Mapping[str, Argument]) -> Result:
        query = named_query(name)
        parts = [self._run(query.sparql, terms) for terms in read_arguments(self, query, arguments)]
        if name == centrality.NAME:
            return centrality.rank(parts[0])
        if len(parts) == 1:
            return parts[0]
        return Result(parts[0].columns, list(dict.fromkeys(row for part in parts for row in part.rows)))

    def _run(self, sparql: str, arguments: Mapping[str, Term], remote: bool = False) -> Result:
        try:
            return self.store.read(lambda engines: Result.of(evaluate(engines.triples, sparql, arguments, remote)))
        except RuntimeError as error:
            raise InputError(f"the query cannot be answered: {error}") from error
