"""Keeping to one series, so that a difference of genre is not read as a change in time."""

from flask import request

from ingest.errors import InputError
from ingest.records import Edition
from kg.graph.graph import Graph


def chosen_series() -> str:
    return request.args.get("series", "")


def editions_of(graph: Graph, series: str) -> list[Edition]:
    """All of them if no series is named."""
    editions = [edition for edition in graph.editions.values() if not series or edition.series == series]
    if series and not editions:
        raise InputError(f"the graph has no series {series!r}")
    return editions
