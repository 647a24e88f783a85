"""Keeps an answer to the rows that have certain values in certain columns."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ingest.errors import InputError
from kg.graph.queries.results import Result, facet_value
from kg.graph.store.graph import StoredGraph

_PAIRED_EDITION = {"overlap": "other", "comparison": "other", "revisions": "against"}
"""The rows of these queries pair two editions, and a series must hold both."""


def allowed_values(
    graph: StoredGraph, query: str, columns: Sequence[str], only: Mapping[str, str]
) -> dict[str, Collection[str]]:
    """Map columns to the values that they may have. `series` stands for its editions where it is no column itself."""
    allowed: dict[str, Collection[str]] = {column: [value] for column, value in only.items()}
    if "series" in only and "series" not in columns and "edition" in columns:
        del allowed["series"]
        editions = [edition.id for edition in graph.editions.values() if edition.series == only["series"]]
        if not editions:
            raise InputError(f"the graph has no series {only['series']!r}")
        for column in ("edition", _PAIRED_EDITION.get(query, "edition")):
            allowed[column] = [edition for edition in editions if only.get(column, edition) == edition]
    for column in allowed:
        if column not in columns:
            raise InputError(f"the answer has no column {column!r}; it has {', '.join(columns)}")
    return allowed


def narrow(graph: StoredGraph, query: str, result: Result, only: Mapping[str, str]) -> Result:
    """Keep the rows that have these values. If that leaves none, the note says so."""
    rows = result.rows
    for column, values in allowed_values(graph, query, result.columns, only).items():
        place = result.columns.index(column)
        rows = [row for row in rows if facet_value(row[place]) in values]
    if rows or not result.rows:
        return replace(result, rows=rows, triples=None)
    wanted = " and ".join(f"`{column}` {value}" for column, value in only.items())
    return replace(result, rows=[], triples=None, note=f"The answer has rows, but none with {wanted}. Narrow it less.")
