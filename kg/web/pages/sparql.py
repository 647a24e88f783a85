"""The SPARQL 1.1 protocol and, for a browser, the editor."""

from dataclasses import replace

from flask import Blueprint, Response, abort, make_response, render_template, request
from werkzeug.urls import iri_to_uri

from ingest.errors import InputError
from kg.graph.queries import centrality
from kg.graph.queries.named import named_queries, named_query
from kg.web.protocol import MAX_MEGABYTES, RDF_FORMATS, RESULT_FORMATS, first_rows, serialise, status_of
from kg.web.site import graph, run_in_worker
from kg.web.tables import download_csv
from kg.web.workers import QueryStopped

SHOWN_ROWS = 500
MAX_ROWS = 1_000_000
"""A spreadsheet holds about this many."""
MAX_CHARACTERS = 100_000
FORM, DIRECT, UPDATE = "application/x-www-form-urlencoded", "application/sparql-query", "application/sparql-update"

pages = Blueprint("sparql", __name__)


@pages.route("/sparql", methods=["GET", "POST"])
def endpoint() -> Response:
    query = _read_request()
    if request.accept_mimetypes.best_match([*RESULT_FORMATS, *RDF_FORMATS, "text/html"]) == "text/html":
        response = _editor(query)
    elif query is None and request.method == "GET":
        response = Response(render_template("service.ttl", url=iri_to_uri(request.base_url)), mimetype="text/turtle")
    else:
        body, mimetype = run_in_worker(serialise, query or "", request.headers.get("Accept", ""))
        response = Response(body, mimetype=mimetype)
    response.vary.add("Accept")
    return response


@pages.post("/sparql.csv")
def for_spreadsheet() -> Response:
    """Unlike the protocol's CSV, which programs read, this one keeps text from being taken for a formula."""
    result = run_in_worker(first_rows, _read_request() or "", MAX_ROWS + 1)
    if len(result) > MAX_ROWS:
        raise QueryStopped(f"the answer was stopped at the limit of {MAX_ROWS:,} rows; `kg query` has none")
    return download_csv(result, "answer")


def _read_request() -> str | None:
    if request.mimetype == UPDATE or "update" in request.values:
        abort(403, "The graph is read-only: a query is SELECT, ASK, CONSTRUCT or DESCRIBE.")
    if request.method == "POST" and request.mimetype not in (FORM, DIRECT):
        abort(415, f"Send the query as {FORM} or {DIRECT}.")
    dataset = graph().iris.dataset
    if request.values.get("named-graph-uri") or request.values.get("default-graph-uri", "") not in ("", dataset):
        abort(400, "This endpoint has one graph, the default graph; name no other.")
    queries = request.values.getlist("query")
    if request.mimetype == DIRECT:
        try:
            queries.append(request.get_data().decode("utf-8-sig"))
        except UnicodeDecodeError:
            abort(400, "The query is not in UTF-8.")
    if len(queries) > 1 or (request.method == "POST" and not queries):
        abort(400, "Send exactly one query.")
    if queries and len(queries[0]) > MAX_CHARACTERS:
        abort(413, f"A query may have {MAX_CHARACTERS:,} characters.")
    return next(iter(queries), None)


def _editor(query: str | None) -> Response:
    result, problem, status = None, "", 200
    try:
        result = run_in_worker(first_rows, query, SHOWN_ROWS + 1) if query else None
    except InputError as error:
        problem, status = str(error), status_of(error)
    page = render_template(
        "sparql.html",
        query=query or named_query(request.args.get("example", "editions")).sparql,
        examples=[example for example in named_queries() if example.name != centrality.NAME],
        result=None if result is None else replace(result, rows=result.rows[:SHOWN_ROWS]),
        problem=problem,
        is_cut=result is not None and len(result) > SHOWN_ROWS,
        megabytes=MAX_MEGABYTES,
    )
    return make_response(page, status)
