"""Keeps an answer to the rows that have certain values in certain columns."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ingest.errors import InputError
from kg.graph.queries.results import Result, rows_with, values_meant
from kg.graph.store.graph import StoredGraph

_PAIRED_EDITION = {"overlap": "other", "comparison": "other", "revisions": "against"}
"""The rows of these queries pair two editions, and a series must hold both."""


def allowed_values(
    graph: StoredGraph, query: str, columns: Sequence[str], only: Mapping[str, str]
) -> dict[str, Collection[str]]:
    """Map columns to the values that they may have. `series` stands for its editions where it is no column itself."""
    if "series" not in only or "series" in columns or "edition" not in columns:
        return values_meant(columns, only)
    editions = [edition.id for edition in graph.editions.values() if edition.series == only["series"]]
    if not editions:
        raise InputError(f"the graph has no series {only['series']!r}")
    allowed = values_meant(columns, {column: text for column, text in only.items() if column != "series"})
    for column in ("edition", _PAIRED_EDITION.get(query, "edition")):
        allowed[column] = [edition for edition in editions if only.get(column, edition) == edition]
    return allowed


def narrow(graph: StoredGraph, query: str, result: Result, only: Mapping[str, str]) -> Result:
    """Keep the rows that have these values. If that leaves none, the note says so."""
    rows = rows_with(result, allowed_values(graph, query, result.columns, only))
    if rows or not result.rows:
        return replace(result, rows=rows, triples=None)
    wanted = " and ".join(f"`{column}` {value}" for column, value in only.items())
    return replace(result, rows=[], triples=None, note=f"The answer has rows, but none with {wanted}. Narrow it less.")
