"""Prepares the queries that read most of the graph, for which the store's own plan is slow."""

from kg.graph.queries.hash_joins import with_hash_joins
from kg.graph.queries.ordering import without_final_order
from kg.resources import read_query

WHOLE_GRAPH = frozenset(
    {
        *("articles", "centuries", "changes", "comparison", "concepts", "copies", "divisions", "fields", "forgotten"),
        *("kind", "kinds", "links", "lives", "overlap", "places", "regions", "reuse", "revisions", "senses"),
        *("statements", "unique", "women", "internal/edges", "internal/facts", "internal/forwards", "internal/lemmas"),
        *("internal/manners", "internal/mappings", "internal/members", "internal/nodes"),
    }
)


def planned_query(name: str, has_arguments: bool = False) -> str:
    """Give the SPARQL to run for a file in `queries/`. Its rows still need `in_reading_order`."""
    if name not in WHOLE_GRAPH:
        return read_query(name)
    sparql = without_final_order(read_query(name))
    return sparql if has_arguments else with_hash_joins(sparql)
