"""Answer a named query, once for each meaning of its arguments."""

from collections.abc import Mapping
from dataclasses import replace
from operator import itemgetter

from ingest.errors import InputError
from kg.graph.queries import centrality
from kg.graph.queries.arguments import Argument, read_arguments
from kg.graph.queries.missing_facts import needs_facts, why_facts_are_missing
from kg.graph.queries.named import named_query
from kg.graph.queries.results import Result, run_query
from kg.graph.store.formats import advice_on_rebuilding
from kg.graph.store.graph import StoredGraph

OF_STATEMENTS = ("statements", "statement-changes", "related", "within")


def answer_named_query(graph: StoredGraph, name: str, arguments: Mapping[str, Argument]) -> Result:
    query = named_query(name)
    if advice := advice_on_rebuilding(graph, name):
        raise InputError(advice)
    first, *others = (run_query(graph, query.sparql, terms) for terms in read_arguments(graph, query, arguments))
    if name == centrality.NAME:
        return centrality.rank(first)
    note = why_facts_are_missing(graph) if needs_facts(query.sparql) else ""
    if not others:
        return replace(first, note=note)
    distinct_rows = dict.fromkeys(row for result in (first, *others) for row in result.rows)
    if name in OF_STATEMENTS:
        # The spellings of a name are one thing to the reader, so their rows are not kept apart.
        order = itemgetter(first.columns.index("edition"), first.columns.index("headword"))
        return Result(first.columns, sorted(distinct_rows, key=order))
    return Result(first.columns, list(distinct_rows), note=note)
