"""Counts over the whole graph. They are kept in its generation, so that only a build's first server works them out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version

import msgspec

from ingest.errors import InputError
from ingest.storage.cache import text_digest
from ingest.storage.files import atomic_write
from kg.graph.graph import Graph
from kg.graph.queries.answering import count_rows
from kg.graph.queries.ordering import in_reading_order
from kg.graph.queries.planning import planned_query
from kg.graph.queries.results import Result, run_query
from kg.graph.store.folder import GRAPH
from kg.graph.values import Value
from kg.resources import read_query
from kg.web.reloading import file_version

FOLDER = "summaries"

_Table = tuple[tuple[str, ...], list[tuple[Value, ...]]]


def summary(graph: Graph, name: str) -> Result:
    """Answer a file in `queries/` that has few rows."""
    return _kept(graph, name, lambda: in_reading_order(run_query(graph, planned_query(name), {}), read_query(name)))


def row_counts(graph: Graph, name: str, by: tuple[str, ...], arguments: Mapping[str, str]) -> Result:
    return _kept(graph, name, lambda: count_rows(graph, name, by, arguments), by, arguments)


def damage_counts(graph: Graph) -> Result:
    return row_counts(graph, "damage", ("edition", "damage"), {})


def _kept(graph: Graph, name: str, work_out: Callable[[], Result], *inputs: object) -> Result:
    """Read an answer, or work it out if it is missing or damaged. A read-only folder keeps nothing."""
    # A folder that is deleted and built again has a generation of the same name, but another stamp.
    build = file_version(GRAPH.stamp(graph.folder))
    digest = text_digest(repr((build, version("encyclograph"), read_query(name), inputs)), 24)
    file = graph.generation / FOLDER / f"{digest}.json"
    with suppress(OSError, ValueError):
        return Result(*msgspec.json.decode(file.read_bytes(), type=_Table))
    result = work_out()
    with suppress(OSError, InputError):
        file.parent.mkdir(exist_ok=True)
        with atomic_write(file) as draft:
            draft.write_bytes(msgspec.json.encode((result.columns, result.rows)))
    return result
