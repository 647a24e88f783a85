"""The overview, and each of its charts as SVG and CSV."""

from concurrent.futures import Future, wait
from dataclasses import replace

from flask import Blueprint, Response, abort, render_template

from kg.web.answers import PATIENCE
from kg.web.charts import CHARTS
from kg.web.charts.records import Chart
from kg.web.downloads import download, spreadsheet
from kg.web.series import chosen_series, editions_of, is_one_series
from kg.web.site import graph, site

pages = Blueprint("overview", __name__, url_prefix="/overview")


@pages.get("")
def show() -> tuple[str, int]:
    futures = {name: _chart(name) for name in CHARTS}
    done, pending = wait(futures.values(), PATIENCE)
    charts = {name: future.result() for name, future in futures.items() if future in done and not future.exception()}
    problems = [
        f"{name}: {future.exception()}" for name, future in futures.items() if future in done and name not in charts
    ]
    return render_template(
        "overview.html", charts=charts, problems=problems, pending=len(pending)
    ), 202 if pending else 200


@pages.get("/<name>.<any(svg, csv):suffix>")
def save(name: str, suffix: str) -> Response:
    if name not in CHARTS:
        abort(404, "There is no such chart.")
    if not wait([future := _chart(name)], PATIENCE).done:
        abort(503, "The chart is still being worked out; ask again in a moment.")
    chart = future.result()
    if suffix == "csv":
        return download(spreadsheet(chart.data.columns, chart.data.rows), f"{name}.csv", "text/csv")
    if not chart.drawing.rows:
        abort(404, "There is nothing to draw for these editions.")
    if not is_one_series(editions_of(graph(), chosen_series())):
        chart = replace(chart, caveat=f"{chart.caveat} The works may differ in scope as well as in date.")
    return download(render_template(chart.drawing.template, chart=chart, alone=True), f"{name}.svg", "image/svg+xml")


def _chart(name: str) -> Future[Chart]:
    return site().answers.ask(graph(), CHARTS[name], tuple(editions_of(graph(), chosen_series())))
