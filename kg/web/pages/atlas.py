"""The map: its page, and the points and shorelines that its script draws."""

import json
from concurrent.futures import wait
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from flask import Blueprint, Response, render_template, request, send_file

from ingest.records import DivisionKey
from kg.graph.exports import geojson
from kg.graph.exports.selection import Selection
from kg.graph.graph import Graph
from kg.graph.iris import division_path
from kg.graph.queries.points import read_points
from kg.graph.store.formats import advice_on_rebuilding
from kg.web.cache import WAIT_SECONDS
from kg.web.shorelines import shorelines
from kg.web.site import graph, site

SHORELINE_CACHE_SECONDS = 24 * 3600

pages = Blueprint("map", __name__, url_prefix="/map")


class MapData(NamedTuple):
    points: bytes
    """They are JSON, as the script reads them."""
    counts: dict[str, int]
    """Each edition has so many points."""
    from_wikidata: int
    meridians: list[dict[str, Any]]


@pages.get("")
def show() -> tuple[str, int]:
    chosen = graph().find_edition(name).id if (name := request.args.get("edition")) else ""
    future = site().answers.submit(graph(), map_data)
    if not wait([future], WAIT_SECONDS).done:
        return render_template("map.html", pending=True), 202
    advice = advice_on_rebuilding(graph(), "coordinates")
    return render_template("map.html", data=future.result(), chosen=chosen, advice=advice), 200


@pages.get("/points.json")
def points() -> Response:
    return Response(site().answers.submit(graph(), map_data).result().points, mimetype="application/json")


@pages.get("/places.geojson")
def download() -> Response:
    content = site().answers.submit(graph(), as_geojson).result()
    return send_file(BytesIO(content), "application/geo+json", as_attachment=True, download_name="places.geojson")


@pages.get("/shorelines-<any(coarse, fine):resolution>.json")
def coast(resolution: str) -> Response:
    headers = {"Cache-Control": f"max-age={SHORELINE_CACHE_SECONDS}"}
    return Response(_shorelines_as_json(resolution), mimetype="application/json", headers=headers)


def map_data(graph: Graph) -> MapData:
    """List the points with the longest articles first, which are the first to be named."""
    rows = sorted(read_points(graph), key=lambda row: -row["length"])
    counts = dict.fromkeys(graph.editions, 0)
    for row in rows:
        counts[row["edition"]] += 1
    points = json.dumps([_point(row) for row in rows], ensure_ascii=False, separators=(",", ":")).encode()
    meridians = [] if advice_on_rebuilding(graph, "meridians") else list(graph.query("meridians"))
    return MapData(points, counts, sum(row["source"] == "Wikidata" for row in rows), meridians)


def _point(row: dict[str, Any]) -> tuple[object, ...]:
    """Lay out a point for the script. A position's address leads to its degrees in the article."""
    path = division_path(DivisionKey(row["edition"], row["entry"], row["number"]))
    address = f"/position/{path}" if row["source"] == "text" else f"/division/{path}"
    where = (row["longitude"], row["latitude"])
    return (*where, row["edition"], row["headword"], address, row["quote"], row["meridian"], row["remark"])


def as_geojson(graph: Graph) -> bytes:
    geojson.write(Selection(graph), stream := BytesIO())
    return stream.getvalue()


@cache
def _shorelines_as_json(resolution: str) -> str:
    polygons = [
        (line.is_lake, [round(degrees, 2) for point in line.points for degrees in point])
        for line in shorelines(resolution)
    ]
    return json.dumps(polygons, separators=(",", ":"))
