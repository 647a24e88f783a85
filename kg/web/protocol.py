"""What a worker does with a user's SPARQL: answer in the format that the client asks for, up to a size."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

from pyoxigraph import QueryBoolean, QueryResultsFormat, QuerySolutions, QueryTriples, RdfFormat, serialize
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from ingest.errors import InputError
from kg.graph.graph import Graph
from kg.graph.queries.results import Result
from kg.graph.values import to_python
from kg.graph.vocabulary import PREFIXES
from kg.web.workers import Stopped

MAX_MEGABYTES = 200
RESULT_FORMATS = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
}
RDF_FORMATS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/rdf+xml": RdfFormat.RDF_XML,
}


class NotAcceptable(InputError):
    """The client takes none of the formats that the answer has."""


class _Bounded(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() > MAX_MEGABYTES << 20:
            raise Stopped(f"the answer was stopped at the size limit of {MAX_MEGABYTES} MB; `kg query` has none")
        return super().write(data)


def negotiate(accept: str, formats: Mapping[str, Any]) -> str:
    """A type's parameters, such as its charset, are no reason to refuse it."""
    wanted = MIMEAccept((name.partition(";")[0], weight) for name, weight in parse_accept_header(accept or "*/*"))
    if not (mimetype := wanted.best_match(formats)):
        raise NotAcceptable(f"this answer comes as {', '.join(formats)}")
    return mimetype


def serialised(query: str, accept: str, graph: Graph) -> tuple[bytes, str]:
    """The answer and its media type."""
    body = _Bounded()
    with _evaluating():
        if isinstance(answer := graph.evaluate(query), QueryTriples):
            mimetype = negotiate(accept, RDF_FORMATS)
            serialize(answer, body, RDF_FORMATS[mimetype], prefixes=PREFIXES)
        else:
            mimetype = negotiate(accept, RESULT_FORMATS)
            answer.serialize(body, RESULT_FORMATS[mimetype])
    return body.getvalue(), mimetype


def first_rows(query: str, limit: int, graph: Graph) -> Result:
    """The rest are never worked out."""
    with _evaluating():
        if isinstance(answer := graph.evaluate(query), QueryBoolean):
            return Result.of(answer)
        rows = [tuple(map(to_python, row)) for row in islice(answer, limit)]
        if isinstance(answer, QuerySolutions):
            return Result(tuple(variable.value for variable in answer.variables), rows)
        return Result(("subject", "predicate", "object"), rows)


@contextmanager
def _evaluating() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, OSError) as error:
        raise InputError(f"the query cannot be answered: {error}") from error
