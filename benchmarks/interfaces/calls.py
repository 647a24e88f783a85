"""The named queries, the exports and the public methods of a graph, called from Python."""

import inspect
from collections.abc import Callable, Iterator, Sized
from functools import partial
from pathlib import Path

import kg
from benchmarks.interfaces.jobs import ARGUMENTS, SEARCHED, Job, NotTimed, Workspace
from kg.graph.exports import NEVER_COMPRESSED, WRITERS
from kg.graph.queries.named import NamedQuery, named_queries

HEADWORDS = "SELECT ?headword { [] kg:headword ?headword }"


def jobs(workspace: Workspace) -> Iterator[Job]:
    graph = kg.open(workspace.graph)
    for query in named_queries():
        yield Job(f"query {query.name}", partial(_query, graph, query), is_repeatable=True)
    for suffix in (*WRITERS, *NEVER_COMPRESSED):
        yield Job(f"export {suffix}", partial(_export, graph, workspace.scratch / f"all{suffix}"))
    editions = list(graph.editions)[:2]
    for suffix in (".ttl", ".csv"):
        yield Job(
            f"export {suffix}, two editions", partial(_export, graph, workspace.scratch / f"two{suffix}", editions)
        )
    yield Job("Python kg.open", lambda: len(kg.open(workspace.graph).editions), is_repeatable=True)
    for name in public_methods():
        yield Job(f"Python Graph.{name}", partial(_call, graph, name, workspace.scratch))


def public_methods() -> list[str]:
    return [name for name, _ in inspect.getmembers(kg.Graph, inspect.isfunction) if not name.startswith("_")]


def required_arguments(query: NamedQuery) -> dict[str, str]:
    required = [parameter.name for parameter in query.parameters if parameter.required]
    if missing := [name for name in required if name not in ARGUMENTS]:
        raise NotTimed(f"the corpus has no value for `{missing[0]}`")
    return {name: ARGUMENTS[name] for name in required}


def _query(graph: kg.Graph, query: NamedQuery) -> int:
    return len(graph.query(query.name, required_arguments(query)))


def _export(graph: kg.Graph, file: Path, editions: list[str] | None = None) -> int:
    graph.export(file, editions=editions or ())
    return file.stat().st_size


CALLS: dict[str, Callable[[kg.Graph, Path], Sized]] = {
    "audit": lambda graph, _: graph.audit("statements").findings,
    "evaluate": lambda graph, _: kg.Result.of(graph.evaluate(HEADWORDS)),
    "export": lambda graph, scratch: range(_export(graph, scratch / "all.nt.gz")),
    "find_edition": lambda graph, _: [graph.find_edition("1823")],
    "query": lambda graph, _: graph.query(HEADWORDS),
    "search": lambda graph, _: graph.search(SEARCHED),
    "to_networkx": lambda graph, _: graph.to_networkx(),
    "to_rdflib": lambda graph, _: graph.to_rdflib(editions=["1771"]),
}


def _call(graph: kg.Graph, name: str, scratch: Path) -> int:
    if name not in CALLS:
        raise NotTimed("add its arguments to CALLS")
    return len(CALLS[name](graph, scratch))
