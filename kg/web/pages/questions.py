"""The named queries as forms, and their answers as tables."""

import tomllib
from concurrent.futures import wait
from functools import partial
from importlib.resources import files
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ingest.errors import InputError
from kg.graph.graph import Graph
from kg.graph.queries.details import Details, details_of
from kg.graph.queries.facets import narrow
from kg.graph.queries.named import NamedQuery, named_queries, named_query, query_names
from kg.graph.queries.results import Result
from kg.web.cache import WAIT_SECONDS
from kg.web.forms import FACET_PREFIX, chosen_facets, form_fields, given_arguments
from kg.web.protocol import status_of
from kg.web.site import graph, run_in_worker, site
from kg.web.tables import download_csv, paginate

pages = Blueprint("questions", __name__, url_prefix="/questions")


@pages.get("")
def index() -> str:
    groups = tomllib.loads((files("kg.web") / "questions.toml").read_text(encoding="utf-8"))
    queries = {query.name: query for query in named_queries()}
    grouped = {title: [queries.pop(name) for name in names] for title, names in groups.items()}
    return render_template("questions.html", groups=grouped | {"Plain tables": list(queries.values())})


@pages.get("/<name>")
def question(name: str) -> ResponseReturnValue:
    if name not in query_names():
        abort(404, "There is no such question.")
    query = named_query(name)
    given, only = given_arguments(query), chosen_facets()
    page = partial(render_template, "question.html", query=query, fields=form_fields(query, given), only=only)
    if any(parameter.required and parameter.name not in given for parameter in query.parameters):
        return page()
    try:
        if (whole := _result(query, given)) is None:
            return page(pending=True), 202
        result = narrow(graph(), name, whole, only)
    except InputError as error:
        return page(problem=str(error)), status_of(error)
    table = paginate(result, only, request.args.get("sort", ""), request.args.get("page", 1, type=int))
    if request.args.get("format") == "csv":
        return download_csv(table.result, name)
    return page(table=table, total=len(whole), note=result.note, details=partial(details_of, name, given=given))


@pages.app_template_global()
def details_href(details: Details) -> str:
    facets = {FACET_PREFIX + column: value for column, value in details.only.items()}
    parameters = urlencode(details.arguments | facets)
    return url_for("questions.question", name=details.query) + (parameters and f"?{parameters}")


def _result(query: NamedQuery, given: dict[str, str]) -> Result | None:
    """Return the answer if it is ready. A question on one thing does not queue behind those on the whole graph."""
    arguments = tuple(given.items())
    if any(parameter.required for parameter in query.parameters) or "word" in given:
        return run_in_worker(answer, query.name, arguments)
    future = site().answers.submit(graph(), answer, query.name, arguments)
    return future.result() if wait([future], WAIT_SECONDS).done else None


def answer(graph: Graph, name: str, arguments: tuple[tuple[str, str], ...]) -> Result:
    return graph.query(name, dict(arguments))
