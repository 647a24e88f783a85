"""The overview, and each of its charts as SVG and CSV."""

from collections.abc import Collection
from concurrent.futures import Future, wait
from dataclasses import replace
from io import BytesIO

from flask import Blueprint, Response, abort, render_template, request, send_file

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.queries.details import Details
from kg.web.cache import WAIT_SECONDS
from kg.web.charts import CHARTS
from kg.web.charts.records import Chart
from kg.web.site import Site, chosen_editions, graph, is_one_series, site
from kg.web.tables import download_csv

pages = Blueprint("overview", __name__, url_prefix="/overview")


@pages.get("")
def show() -> tuple[str, int]:
    futures = submit_charts(site(), graph(), chosen_editions())
    done, pending = wait(futures.values(), WAIT_SECONDS)
    finished = {name: future for name, future in futures.items() if future in done}
    charts = {name: future.result() for name, future in finished.items() if not future.exception()}
    problems = [f"{name}: {future.exception()}" for name, future in finished.items() if future.exception()]
    series = request.args.get("series") or None
    details = {name: Details.of(chart.details_query, series=series) for name, chart in charts.items()}
    page = render_template("overview.html", charts=charts, details=details, problems=problems, pending=len(pending))
    return page, 202 if pending else 200


@pages.get("/<name>.<any(svg, csv):suffix>")
def save(name: str, suffix: str) -> Response:
    if name not in CHARTS:
        abort(404, "There is no such chart.")
    if not wait([future := submit_charts(site(), graph(), chosen_editions())[name]], WAIT_SECONDS).done:
        abort(503, "The chart is still being worked out; ask again in a moment.")
    chart = future.result()
    if suffix == "csv":
        return download_csv(chart.data, name)
    if not chart.drawing.rows:
        abort(404, "There is nothing to draw for these editions.")
    if not is_one_series(chosen_editions()):
        chart = replace(chart, caveat=f"{chart.caveat} The works may differ in scope as well as in date.")
    svg = render_template(chart.drawing.template, chart=chart, alone=True).encode()
    return send_file(BytesIO(svg), "image/svg+xml", as_attachment=True, download_name=f"{name}.svg")


def submit_charts(site: Site, graph: Graph, editions: Collection[Edition]) -> dict[str, Future[Chart]]:
    return {name: site.answers.submit(graph, chart, tuple(editions)) for name, chart in CHARTS.items()}
