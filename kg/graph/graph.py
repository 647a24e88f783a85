"""A built graph, open for reading."""

import logging
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.storage.files import read_text
from kg.graph.queries.answering import answer_named_query
from kg.graph.queries.arguments import Argument, to_term
from kg.graph.queries.results import Result, run_query
from kg.graph.queries.sparql import Answer, evaluate
from kg.graph.queries.terms import misspelt_terms
from kg.graph.store.graph import StoredGraph

if TYPE_CHECKING:
    import networkx
    import rdflib

    from kg.graph.audit.auditing import Audit
    from kg.graph.audit.records import Subject
    from kg.graph.exports.selection import Selection

log = logging.getLogger(__name__)


class Graph(StoredGraph):
    """Answers queries and writes exports. It is read-only, and safe to share between threads."""

    def __repr__(self) -> str:
        return f"<Graph {self.folder}>"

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
            query = read_text(query)
        elif re.fullmatch(r"[\w./\\:-]+", query):
            return answer_named_query(self, query, arguments)
        result = run_query(self, query, {name: to_term(value) for name, value in arguments.items()}, remote)
        for warning in misspelt_terms(self, query):
            log.warning("Warning: %s", warning)
        return result

    def search(
        self,
        text: str,
        *,
        edition: str | None = None,
        kind: str | None = None,
        field: str | None = None,
        form: str | None = None,
        exact: bool = False,
        frequencies: bool = False,
        limit: int | None = None,
    ) -> Result:
        """List each occurrence of words and "phrases" in its context, or their `frequencies` in each edition."""
        from kg.graph.queries.fulltext.concordance import Concordance
        from kg.graph.queries.fulltext.narrowing import Narrowing

        narrowing = Narrowing(*(str(value or "") for value in (edition, kind, field, form)))
        concordance = Concordance(self, text, narrowing, exact)
        return concordance.frequency_table() if frequencies else concordance.result(limit)

    def audit(
        self,
        subject: "Subject",
        *,
        sample: int | None = None,
        seed: int | None = None,
        edition: str | None = None,
        property: str | None = None,
    ) -> "Audit":
        """Draw a random sample of `links`, `statements` or `changes`, with its verdicts and error rates so far.

        It may keep to an `edition`, and to the statements of a `property`. An empty string takes that back.
        """
        from kg.graph.audit.auditing import open_audit

        edition = edition and self.find_edition(edition).id
        return open_audit(self, subject, size=sample, seed=seed, edition=edition, property=property)

    def evaluate(self, sparql: str) -> Answer:
        """Return pyoxigraph's own lazy answer, which can serialise itself in the standard formats."""
        return self.store.read(lambda indexes: evaluate(indexes.triples, sparql))

    def export(
        self,
        file: str | PathLike[str],
        *,
        editions: Iterable[str] = (),
        min_confidence: float = 0.0,
        leads: bool = False,
        relation: str | None = None,
        example_base: bool = False,
    ) -> None:
        """Write the graph in the format that the suffix names. Wikipedia's `leads` bring their licence with them.

        A network may keep to one `relation`. Only with `example_base` may a release have the placeholder's IRIs.
        """
        from kg.graph.exports import export

        export(self._select(editions, min_confidence, leads, relation), Path(file), example_base)

    def to_rdflib(self, *, editions: Iterable[str] = (), min_confidence: float = 0.0) -> "rdflib.Graph":
        from kg.graph.exports.rdf import to_rdflib

        return to_rdflib(self._select(editions, min_confidence))

    def to_networkx(
        self, *, editions: Iterable[str] = (), min_confidence: float = 0.0, relation: str | None = None
    ) -> "networkx.DiGraph":
        """The nodes are articles and concepts, by IRI. An edge's `relation` is `about`, `refers to` or `reuses`."""
        from kg.graph.exports.network import to_networkx

        return to_networkx(self._select(editions, min_confidence, relation=relation))

    def _select(
        self, editions: Iterable[str], min_confidence: float, leads: bool = False, relation: str | None = None
    ) -> "Selection":
        from kg.graph.exports.selection import Selection

        names = (editions,) if isinstance(editions, str) else tuple(editions)
        return Selection(self, names, min_confidence, leads, relation and relation.replace("-", " "))
