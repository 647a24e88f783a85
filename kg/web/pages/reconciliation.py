"""The Reconciliation Service API, version 0.2, through which OpenRefine matches names to concepts. It only reads."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, get_args

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from align.records import Kind
from ingest.errors import InputError
from kg.graph.lookup.concepts import read_concept
from kg.graph.lookup.entities import PROPERTIES, Entity, PropertyValue
from kg.graph.lookup.reconciling import MAX_NAME_CHARACTERS, complete, identified, identifier_space, reconcile
from kg.graph.vocabulary import DCTERMS, ONTOLEX
from kg.web.origins import admit_origins
from kg.web.reconciliation_requests import BATCH_SIZE, Extension, Query, requested_extension, requested_queries
from kg.web.site import graph
from kg.web.urls import href

Json = dict[str, Any]

ANY_TYPE = "concept"
TYPES = {ANY_TYPE: "Anything", **{kind: kind.capitalize() for kind in get_args(Kind)}}
SUGGESTIONS = 10
MAX_CURSOR = 500
PREVIEW_SIZE = {"width": 430, "height": 240}

pages = Blueprint("reconciliation", __name__, url_prefix="/reconcile")
pages.after_request(admit_origins)


@pages.route("", methods=["GET", "POST"], strict_slashes=False)
def endpoint() -> Json:
    if "queries" in request.values:
        return {key: {"result": _candidates(query)} for key, query in requested_queries().items()}
    if "extend" in request.values:
        return _extend(requested_extension())
    if request.method == "POST":
        raise InputError("send a form with the field `queries` or `extend`")
    return _manifest()


@pages.get("/suggest/entity")
def suggest_entity() -> Json:
    prefix, cursor = _prefix_and_cursor()
    entities = complete(graph(), prefix, cursor + SUGGESTIONS)[cursor:]
    return {"result": [{**_describe(entity), "notable": _types_of(entity)} for entity in entities]}


@pages.get("/suggest/type")
def suggest_type() -> Json:
    return _suggest_among(TYPES)


@pages.get("/suggest/property")
def suggest_property() -> Json:
    return _suggest_among(PROPERTIES)


@pages.get("/properties")
def propose_properties() -> Json:
    proposed = [{"id": key, "name": name} for key, name in PROPERTIES.items()]
    if (limit := request.args.get("limit", 0, type=int)) > 0:
        return {"type": request.args.get("type", ANY_TYPE), "limit": limit, "properties": proposed[:limit]}
    return {"type": request.args.get("type", ANY_TYPE), "properties": proposed}


@pages.get("/view")
def view() -> ResponseReturnValue:
    return redirect(str(href(_requested_entity().iri)), 303)


@pages.get("/preview")
def preview() -> str:
    return render_template("preview.html", concept=read_concept(graph(), _requested_entity().iri))


def _manifest() -> Json:
    address = url_for(".endpoint", _external=True)
    if request.headers.get("X-Forwarded-Proto") == "https":
        address = address.replace("http://", "https://", 1)
    suggested = ("entity", "type", "property")
    return {
        "versions": ["0.2"],
        "name": graph().store.value(graph().iris.dataset, f"{DCTERMS}title"),
        "identifierSpace": identifier_space(graph()),
        "schemaSpace": f"{ONTOLEX}LexicalConcept",
        "serviceVersion": version("encyclograph"),
        "defaultTypes": [{"id": key, "name": name} for key, name in TYPES.items()],
        "batchSize": BATCH_SIZE,
        "view": {"url": address + "/view?id={{id}}"},
        "preview": {"url": address + "/preview?id={{id}}", **PREVIEW_SIZE},
        "suggest": {what: {"service_url": address, "service_path": f"/suggest/{what}"} for what in suggested},
        "extend": {"propose_properties": {"service_url": address, "service_path": "/properties"}},
    }


def _candidates(query: Query) -> list[Json]:
    if unknown := set(query.types) - set(TYPES):
        raise InputError(f"there is no type {min(unknown)!r}; choose from {', '.join(TYPES)}")
    kinds = [] if ANY_TYPE in query.types else query.types
    best = reconcile(graph(), query.query or "", kinds, query.constraints)[: int(query.limit)]
    return [
        {**_describe(each.entity), "type": _types_of(each.entity), "score": each.score, "match": each.is_match}
        for each in best
    ]


def _extend(extension: Extension) -> Json:
    columns = [column.id for column in extension.properties]
    entities = {key: identified(graph(), key) for key in extension.ids}
    rows = {
        key: {column: list(map(_cell, entity.values(column))) if entity else [] for column in columns}
        for key, entity in entities.items()
    }
    return {"meta": [{"id": column, "name": PROPERTIES[column]} for column in columns], "rows": rows}


def _cell(value: PropertyValue) -> Json:
    return {type(value).__name__: value}


def _describe(entity: Entity) -> Json:
    key = entity.iri.removeprefix(identifier_space(graph()))
    return {"id": key, "name": entity.label, "description": entity.description}


def _types_of(entity: Entity) -> list[Json]:
    """Give the general type too. Else OpenRefine proposes to keep a mixed list to its commonest kind."""
    return [{"id": key, "name": TYPES[key]} for key in (ANY_TYPE, *entity.kinds)]


def _suggest_among(names: Mapping[str, str]) -> Json:
    prefix, cursor = _prefix_and_cursor()
    fitting = [{"id": key, "name": name} for key, name in names.items() if prefix.lower() in f"{key} {name}".lower()]
    return {"result": fitting[cursor:]}


def _prefix_and_cursor() -> tuple[str, int]:
    if not 0 <= (cursor := request.args.get("cursor", 0, type=int)) <= MAX_CURSOR:
        raise InputError(f"the cursor lies between 0 and {MAX_CURSOR}")
    return request.args.get("prefix", "").strip()[:MAX_NAME_CHARACTERS], cursor


def _requested_entity() -> Entity:
    return identified(graph(), request.args.get("id", "")) or abort(404, "The graph has no concept with that id.")
