"""Answers that the build has counted already. For a graph that lacks them, the queries are run."""

from collections import Counter
from contextlib import suppress

from pyoxigraph import Literal

from ingest.errors import InputError
from kg.graph.queries.results import Result, run_query
from kg.graph.store.graph import StoredGraph
from kg.resources import read_query

SUMMARIES = ("coverage", "overlap", "kinds", "women", "centuries", "fields")
CHANGE_COLUMNS = ("edition", "against", "standing", "caveat")


def read_summary(graph: StoredGraph, name: str) -> Result:
    """Answer a query in `queries/` for the whole graph."""
    kept = _kept(graph, name)
    return run_query(graph, read_query(name), {}) if kept is None else kept


def count_changes(graph: StoredGraph, series: str | None) -> Result:
    """Count the rows of the query `changes` by their editions and standing."""
    if (kept := _kept(graph, "changes", f"series {series}" if series else "all")) is not None:
        return kept
    rows = run_query(graph, read_query("changes"), {"series": Literal(series)} if series else {})
    counts = Counter(tuple(row[column] for column in CHANGE_COLUMNS) for row in rows)
    return Result((*CHANGE_COLUMNS, "concepts"), [(*key, count) for key, count in counts.items()])


def _kept(graph: StoredGraph, name: str, counted: str = "") -> Result | None:
    with suppress(InputError):  # The triples still answer if the notes are lost.
        if answer := graph.notes.summary(read_query(name), counted):
            return Result(*answer)
    return None
