"""Keeping to one series, so that a difference of genre is not read as a change in time."""

from collections.abc import Collection

from flask import request

from ingest.errors import InputError
from ingest.records import Edition
from kg.graph.graph import Graph


def chosen_series() -> str:
    return request.args.get("series", "")


def is_one_series(editions: Collection[Edition]) -> bool:
    series = {edition.series for edition in editions}
    return len(editions) < 2 or (len(series) == 1 and None not in series)


def editions_of(graph: Graph, series: str) -> list[Edition]:
    """All of them if no series is named."""
    editions = [edition for edition in graph.editions.values() if not series or edition.series == series]
    if series and not editions:
        raise InputError(f"the graph has no series {series!r}")
    return editions
