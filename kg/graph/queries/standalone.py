"""A named query with its arguments written in, which any SPARQL store answers with the same rows."""

import re
from collections.abc import Mapping

from pyoxigraph import Literal, QuerySolutions, Store

from kg.graph.queries import centrality
from kg.graph.queries.arguments import Argument, read_arguments
from kg.graph.queries.named import named_query
from kg.graph.queries.sparql import SLOT, Term, evaluate
from kg.graph.store.graph import StoredGraph

_OUTER_SELECT = re.compile(r"^(?=SELECT )", re.MULTILINE)


def standalone_query(
    graph: StoredGraph, name: str, arguments: Mapping[str, Argument], only: Mapping[str, str] | None = None
) -> str:
    """Write the query. `only` keeps to the rows that have these texts in these columns.

    An argument with several meanings gets them all. For `central`, this is the query for the references that it ranks.
    """
    query = named_query(name)
    meanings = read_arguments(graph, query, arguments)
    values = {variable: dict.fromkeys(terms[variable] for terms in meanings) for variable in arguments}
    written = {variable: " ".join(map(_serialise, terms)) for variable, terms in values.items()}
    sparql = SLOT.sub(lambda slot: f"VALUES ?{slot[1]} {{ {written.get(slot[1], slot[2])} }}", query.sparql)
    return _narrow(sparql, only) if only and name != centrality.NAME else sparql


def _serialise(term: Term) -> str:
    """Write a term as N-Triples does, which SPARQL reads alike, but a number in its short form."""
    is_number = isinstance(term, Literal) and term.datatype.value.endswith(("#integer", "#decimal"))
    return term.value if is_number and re.fullmatch(r"-?[0-9]*\.?[0-9]+", term.value) else str(term)


def _narrow(sparql: str, only: Mapping[str, str]) -> str:
    answer = evaluate(Store(), sparql)
    assert isinstance(answer, QuerySolutions)
    columns = answer.variables
    filters = [f"  FILTER (STR({each}) = {Literal(only[each.value])})" for each in columns if each.value in only]
    if not filters:
        return sparql
    prologue, select = _OUTER_SELECT.split(sparql, maxsplit=1)
    inner = [f"    {line}" for line in select.strip().split("\n")]
    lines = [f"SELECT {' '.join(map(str, columns))} WHERE {{", "  {", *inner, "  }", *filters, "}"]
    return prologue + "\n".join(lines) + "\n"
