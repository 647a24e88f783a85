"""Answer a named query, once for each meaning of its arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ingest.errors import InputError
from kg.graph.queries import centrality
from kg.graph.queries.arguments import Argument, read_arguments
from kg.graph.queries.empty_answers import why_empty
from kg.graph.queries.missing_facts import needs_facts, why_facts_are_missing
from kg.graph.queries.named import NamedQuery, named_query
from kg.graph.queries.ordering import FINAL_ORDER, in_reading_order
from kg.graph.queries.planning import planned_query
from kg.graph.queries.results import Result, run_query
from kg.graph.queries.searched_pages import why_standings_are_unknown
from kg.graph.queries.sparql import OUTER_SELECT, Term
from kg.graph.store.formats import advice_on_rebuilding
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG

_FULLER_SINCE_FORMAT_1 = ("damage", "meanings", "revisions")


def answer_named_query(graph: StoredGraph, name: str, arguments: Mapping[str, Argument]) -> Result:
    query = named_query(name)
    if advice := advice_on_rebuilding(graph, name):
        raise InputError(advice)
    meanings = read_arguments(graph, query, arguments)
    sparql = query.sparql if name == centrality.NAME else planned_query(name, bool(arguments))
    result, *others = (run_query(graph, sparql, terms) for terms in meanings)
    if others:
        distinct_rows = dict.fromkeys(row for each in (result, *others) for row in each.rows)
        result = Result(result.columns, list(distinct_rows))
    result = centrality.rank(result) if name == centrality.NAME else in_reading_order(result, query.sparql)
    return replace(result, note=_note(graph, query, meanings, result))


def count_rows(graph: StoredGraph, name: str, by: Sequence[str], arguments: Mapping[str, Argument]) -> Result:
    """Count a named query's `rows` for each combination of values in some columns, without reading them out."""
    (terms,) = read_arguments(graph, named_query(name), arguments)
    prologue, select = OUTER_SELECT.split(FINAL_ORDER.sub("", planned_query(name)), maxsplit=1)
    groups = " ".join(f"?{column}" for column in by)
    counting = f"{prologue}SELECT {groups} (COUNT(*) AS ?rows) WHERE {{ {select} }} GROUP BY {groups}"
    return run_query(graph, counting, terms)


def _note(graph: StoredGraph, query: NamedQuery, meanings: list[dict[str, Term]], result: Result) -> str:
    if query.name in _FULLER_SINCE_FORMAT_1 and not graph.store.value(graph.iris.dataset, f"{KG}format"):
        return "This graph was built by an earlier release, which did not record all of this. Build it again."
    if result and query.name == "forgotten":
        return why_standings_are_unknown(graph, result)
    missing = why_facts_are_missing(graph) if needs_facts(query.sparql) else ""
    return missing if result else f"{why_empty(graph, query, meanings)} {missing}".rstrip()
