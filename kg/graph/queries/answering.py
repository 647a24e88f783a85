"""Answer a named query, once for each meaning of its arguments."""

from collections.abc import Mapping

from kg.graph.queries import centrality
from kg.graph.queries.arguments import Argument, read_arguments
from kg.graph.queries.named import named_query
from kg.graph.queries.results import Result, run_query
from kg.graph.store.graph import StoredGraph


def answer_named_query(graph: StoredGraph, name: str, arguments: Mapping[str, Argument]) -> Result:
    query = named_query(name)
    first, *others = (run_query(graph, query.sparql, terms) for terms in read_arguments(graph, query, arguments))
    if name == centrality.NAME:
        return centrality.rank(first)
    if not others:
        return first
    distinct_rows = dict.fromkeys(row for result in (first, *others) for row in result.rows)
    return Result(first.columns, list(distinct_rows))
