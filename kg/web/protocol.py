"""What a worker does with a user's SPARQL: answer in the format that the client asks for, up to a size."""

import io
from collections.abc import Collection
from typing import Any

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, serialize
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from ingest.errors import InputError
from kg.graph.graph import Graph
from kg.graph.queries.results import Result, run_query
from kg.graph.queries.sparql import reporting_failure
from kg.graph.vocabulary import PREFIXES
from kg.web.workers import QueryStopped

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


class _BoundedBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() > MAX_MEGABYTES << 20:
            raise QueryStopped(f"the answer was stopped at the size limit of {MAX_MEGABYTES} MB; `kg query` has none")
        return super().write(data)


def negotiate(accept: str, formats: Collection[str]) -> str:
    """Choose a media type. Its parameters, such as a charset, are no reason to refuse it."""
    wanted = MIMEAccept((name.partition(";")[0], weight) for name, weight in parse_accept_header(accept or "*/*"))
    if not (mimetype := wanted.best_match(formats)):
        raise NotAcceptable(f"this answer comes as {', '.join(formats)}")
    return mimetype


def status_of(error: InputError) -> int:
    return {QueryStopped: 503, NotAcceptable: 406}.get(type(error), 400)


def serialise(graph: Graph, query: str, accept: str) -> tuple[bytes, str]:
    """Return the answer and its media type."""
    body = _BoundedBuffer()
    with reporting_failure():
        if isinstance(answer := graph.evaluate(query), QueryTriples):
            mimetype = negotiate(accept, RDF_FORMATS)
            serialize(answer, body, RDF_FORMATS[mimetype], prefixes=PREFIXES)
        else:
            mimetype = negotiate(accept, RESULT_FORMATS)
            answer.serialize(body, RESULT_FORMATS[mimetype])
    return body.getvalue(), mimetype


def first_rows(graph: Graph, query: str, limit: int) -> Result:
    result = run_query(graph, query, {}, limit=limit)
    return Result(result.columns, result.rows)
