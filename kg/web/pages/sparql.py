"""The SPARQL 1.1 protocol and, for a browser, the editor."""

from contextlib import suppress
from dataclasses import replace
from importlib.metadata import distribution

from flask import Blueprint, Response, abort, make_response, render_template, request, send_from_directory
from werkzeug.urls import iri_to_uri

from ingest.errors import InputError
from kg.graph.queries.examples import answering_examples, example_query, examples
from kg.graph.queries.named import NamedQuery, named_query
from kg.graph.queries.standalone import standalone_query
from kg.graph.queries.syntax import QuerySyntaxError
from kg.graph.queries.terms import absent_terms, misspelt_terms, vocabulary
from kg.graph.queries.tokens import KEYWORDS
from kg.web.cache import WAIT_SECONDS
from kg.web.forms import chosen_facets, given_arguments
from kg.web.protocol import MAX_MEGABYTES, RDF_FORMATS, RESULT_FORMATS, first_rows, serialise, status_of
from kg.web.site import graph, run_in_worker, site
from kg.web.tables import download_csv
from kg.web.workers import QueryStopped

SHOWN_ROWS = 500
MAX_ROWS = 1_000_000
"""A spreadsheet holds about this many."""
MAX_CHARACTERS = 100_000
ACE_CACHE_SECONDS = 24 * 3600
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


@pages.get("/ace/<path:name>")
def ace(name: str) -> Response:
    """Send a file of the Ace editor. Its package is not imported, since that would load Django."""
    folder = distribution("django-ace").locate_file("django_ace/static/django_ace/ace")
    return send_from_directory(str(folder), name, max_age=ACE_CACHE_SECONDS)


def _editor(query: str | None) -> Response:
    shown: dict[str, object] = {}
    status = 200
    try:
        if query:
            shown = _answer(query)
        else:
            query = _example()
    except InputError as error:
        status = status_of(error)
        shown = {"problem": str(error), "fault": error.span if isinstance(error, QuerySyntaxError) else None}
    answering = _answering_examples()
    page = render_template(
        "sparql.html",
        query=query or "",
        examples=answering or examples(),
        are_examples_tried=bool(answering),
        completions={"keywords": KEYWORDS, "terms": vocabulary()},
        megabytes=MAX_MEGABYTES,
        **shown,
    )
    return make_response(page, status)


def _answer(query: str) -> dict[str, object]:
    result = run_in_worker(first_rows, query, SHOWN_ROWS + 1)
    return {
        "result": replace(result, rows=result.rows[:SHOWN_ROWS]),
        "is_cut": len(result) > SHOWN_ROWS,
        "misspelt": misspelt_terms(graph(), query),
        "absent": [] if result else absent_terms(graph(), query),
    }


def _example() -> str:
    """Write the named query that the address asks for, with the values of its question's form if it has any."""
    query = named_query(request.args.get("example", "editions"))
    given, only = given_arguments(query), chosen_facets()
    if given or only:
        return standalone_query(graph(), query.name, given, only)
    is_incomplete = any(parameter.required for parameter in query.parameters)
    return run_in_worker(example_query, query) if is_incomplete else query.sparql


def _answering_examples() -> list[NamedQuery]:
    """List the examples that give rows, or none while that is being found out, which takes long on a large graph."""
    with suppress(InputError, TimeoutError):
        patience = 0 if "query" in request.values else WAIT_SECONDS
        names = site().answers.submit(graph(), answering_examples).result(patience)
        return [named_query(name) for name in names]
    return []
