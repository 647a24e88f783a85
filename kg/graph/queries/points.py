"""The points of the map."""

from kg.graph.queries.hash_joins import with_hash_joins
from kg.graph.queries.results import Result, run_query
from kg.graph.store.graph import StoredGraph
from kg.graph.store.points import COLUMNS
from kg.resources import read_query

POINTS_QUERY = "internal/points"


def read_points(graph: StoredGraph) -> Result:
    """Read the points that the build set down. A graph of format 1 has only Wikidata's, and only in its triples."""
    if (rows := graph.notes.points()) is None:
        return run_query(graph, with_hash_joins(read_query(POINTS_QUERY)), {})
    return Result(COLUMNS, rows)
