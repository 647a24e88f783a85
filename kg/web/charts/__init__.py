"""The overview's charts. Each is a function from a graph and some of its editions to a `Chart`."""

from collections.abc import Callable, Sequence

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.web.charts import contents, coverage, places
from kg.web.charts.records import Chart

CHARTS: dict[str, Callable[[Graph, Sequence[Edition]], Chart]] = {
    "alphabet": coverage.alphabet,
    "overlap": coverage.overlap,
    "concepts": coverage.concepts,
    "changes": coverage.changes,
    "kinds": contents.kinds,
    "women": contents.women,
    "places": places.places,
}
