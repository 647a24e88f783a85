"""A named query with its arguments written in, which any SPARQL store answers with the same rows."""

import re
from collections.abc import Collection, Mapping

from pyoxigraph import Literal

from kg.graph.queries import centrality
from kg.graph.queries.arguments import Argument, read_arguments
from kg.graph.queries.facets import allowed_values
from kg.graph.queries.named import named_query
from kg.graph.queries.ordering import FINAL_ORDER
from kg.graph.queries.results import BLANK
from kg.graph.queries.sparql import OUTER_SELECT, SLOT, Term, columns_of
from kg.graph.store.graph import StoredGraph

_INNER_GROUPING = re.compile(r"^ +GROUP BY ", re.MULTILINE)


def standalone_query(
    graph: StoredGraph, name: str, arguments: Mapping[str, Argument], only: Mapping[str, str] | None = None
) -> str:
    """Write the query. `only` keeps to the rows that have these texts in these columns.

    An argument with several meanings gets them all. For `central`, this is the query for the references that it ranks.
    """
    query = named_query(name)
    prologue, select = OUTER_SELECT.split(query.sparql, maxsplit=1)
    meanings = read_arguments(graph, query, arguments)
    columns = columns_of(query.sparql)
    only = only if only and name != centrality.NAME else {}
    allowed = allowed_values(graph, name, columns, {each: only[each] for each in only if each in (*columns, "series")})
    filters = [_filter(column, values) for column, values in allowed.items()]
    # Meanings are answered one by one, so an inner aggregate must not run across them.
    groups = [[terms] for terms in meanings] if _INNER_GROUPING.search(select) else [meanings]
    selects = [_fill(select, group) for group in groups]
    written = _enclose(selects, columns, filters) if filters or len(selects) > 1 else selects[0]
    if len(meanings) > 1 and not written.startswith("SELECT DISTINCT"):
        written = written.replace("SELECT", "SELECT DISTINCT", 1)
    return prologue + written


def _filter(column: str, values: Collection[str]) -> str:
    text = f"COALESCE(STR(?{column}), {Literal(BLANK)})" if BLANK in values else f"STR(?{column})"
    return f"FILTER ({text} IN ({', '.join(str(Literal(value)) for value in values)}))"


def _fill(select: str, meanings: list[dict[str, Term]]) -> str:
    """Put the terms in place of the parameters' defaults."""

    def filled(slot: re.Match[str]) -> str:
        terms = dict.fromkeys(meaning[slot[1]] for meaning in meanings if slot[1] in meaning)
        return f"VALUES ?{slot[1]} {{ {' '.join(map(_serialise, terms))} }}" if terms else slot[0]

    return SLOT.sub(filled, select)


def _serialise(term: Term) -> str:
    """Write a term as N-Triples does, which SPARQL reads alike, but a number in its short form."""
    is_number = isinstance(term, Literal) and term.datatype.value.endswith(("#integer", "#decimal"))
    return term.value if is_number and re.fullmatch(r"-?[0-9]*\.?[0-9]+", term.value) else str(term)


def _enclose(selects: list[str], columns: list[str], filters: list[str]) -> str:
    """Write a query for the rows of all these queries that pass the filters."""
    inner = "  } UNION {\n".join("".join(f"    {line}\n" for line in each.strip().split("\n")) for each in selects)
    conditions = "".join(f"  {condition}\n" for condition in filters)
    order = "".join(f"{line}\n" for line in FINAL_ORDER.findall(selects[0]))
    variables = " ".join(f"?{column}" for column in columns)
    return f"SELECT {variables} WHERE {{\n  {{\n{inner}  }}\n{conditions}}}\n{order}"
