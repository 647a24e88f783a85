"""Places on a map of the world, or of the part of it where they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, radians, sqrt
from typing import Any

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.queries.details import Details
from kg.graph.queries.points import read_points
from kg.graph.queries.results import Result
from kg.graph.store.formats import advice_on_rebuilding
from kg.web.charts.records import Chart, Count, Dot, Map, chosen_series, rows_of_editions
from kg.web.filters import sentence
from kg.web.shorelines import shorelines
from kg.web.summaries import summary

WIDTH, HEIGHT = Map.width, Map.height
MIN_LATITUDE_SPAN = 30
"""The coastline is too coarse for a closer look than this many degrees."""
FILLED_SHARE = 0.8
MIN_RADIUS = 1.5
MAX_NAMES = 24
LETTER_WIDTH, LINE_HEIGHT = 8, 14
SPOT = 4
"""A square with a side of so many pixels holds one dot, which bounds the size of the drawing."""


@dataclass(frozen=True, slots=True)
class Projection:
    """This is an equirectangular projection that is true at its middle."""

    latitude: float
    longitude: float
    scale: float

    @classmethod
    def around(cls, points: list[tuple[float, float]]) -> "Projection":
        (south, north), (west, east) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        latitude = (south + north) / 2
        across = max((east - west) * cos(radians(latitude)), 1)
        down = max(north - south, MIN_LATITUDE_SPAN)
        return cls(latitude, (west + east) / 2, FILLED_SHARE * min(HEIGHT / down, WIDTH / across))

    def project(self, latitude: float, longitude: float) -> tuple[float, float]:
        x = (longitude - self.longitude) * cos(radians(self.latitude)) * self.scale
        return round(WIDTH / 2 + x, 1), round(HEIGHT / 2 - (latitude - self.latitude) * self.scale, 1)


def places(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = rows_of_editions(read_points(graph), editions)
    advice = advice_on_rebuilding(graph, "coordinates")
    series = chosen_series(graph, editions)
    meridians = Result((), []) if advice else rows_of_editions(summary(graph, "meridians"), editions)
    finding = _plotted(meridians, series)
    caveat = sentence(advice) if advice else _caveat(meridians)
    if recorded := sum(row["source"] == "Wikidata" for row in data):
        listed = Details.of("places", series=series, source="Wikidata", placed_by_text=False)
        finding += (Count(recorded, listed), f" {'stands' if recorded == 1 else 'stand'} where Wikidata says. ")
    details = "places" if advice or recorded else "coordinates"
    if not data:
        return Chart("Places", caveat, details, data, Map("", []), finding)
    rows = sorted(data, key=lambda row: -row["length"])
    projection = Projection.around([(row["latitude"], row["longitude"]) for row in rows])
    drawing = Map("".join(_land(projection)), list(_dots(rows, projection)))
    caveat = f"{caveat} A dot grows with the longest article there.".lstrip()
    return Chart("Places", caveat, details, data, drawing, finding)


def _plotted(meridians: Result, series: str | None) -> tuple[str | Count, ...]:
    if not meridians:
        return ()
    plotted = Count(
        sum(row["plotted"] for row in meridians), Details.of("coordinates", series=series, outcome="plotted")
    )
    printed = Count(sum(row["printed"] for row in meridians), Details.of("coordinates", series=series))
    return (plotted, " of the ", printed, " places that print degrees stand where those put them. ")


def _caveat(meridians: Result) -> str:
    if not meridians:
        return "No article's degrees were read."
    unknown = [row["edition"] for row in meridians if not row["meridian"]]
    return f"The meridian of {', '.join(unknown)} is unknown; a kg.toml can name it." if unknown else ""


def _dots(rows: list[dict[str, Any]], projection: Projection) -> Iterator[Dot]:
    """Yield one dot for each spot of the sheet, named where the name has room. The longest articles come first."""
    spots: dict[tuple[float, float], tuple[float, float, dict[str, Any]]] = {}
    for row in rows:
        x, y = projection.project(row["latitude"], row["longitude"])
        spots.setdefault((x // SPOT, y // SPOT), (x, y, row))
    longest = max(rows[0]["length"], 1)
    max_radius = 9 if len(spots) < 500 else 5
    named: list[tuple[float, float, float]] = []
    for x, y, row in spots.values():
        name = row["headword"].partition(",")[0]
        right = x + LETTER_WIDTH * (len(name) + 2)
        is_free = len(named) < MAX_NAMES and all(
            abs(y - at) > LINE_HEIGHT or x > end or right < start for start, end, at in named
        )
        if is_free:
            named.append((x, right, y))
        radius = max(max_radius * sqrt(row["length"] / longest), MIN_RADIUS)
        yield Dot(x, y, round(radius, 1), name, is_free)


def _land(projection: Projection) -> Iterator[str]:
    for shoreline in shorelines("coarse"):
        outline = [projection.project(latitude, longitude) for longitude, latitude in shoreline.points]
        if not shoreline.is_lake and any(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in outline):
            yield f"M{' '.join(f'{x:g},{y:g}' for x, y in outline)}Z"
