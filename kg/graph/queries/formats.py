"""The named queries that a graph of format 1 cannot answer, since it was built before statements were read."""

from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG

ADDED_SINCE = {
    **dict.fromkeys(("fields", "field"), "the articles' subject fields"),
    **dict.fromkeys(("lives", "centuries"), "the lives of real individuals, told from figures of myth"),
    **dict.fromkeys(("meridians", "coordinates"), "the positions that the articles print"),
}


def advice_on_rebuilding(graph: StoredGraph, query: str) -> str:
    """Say what a new build would add for a named query, or nothing if the graph can answer it."""
    if query not in ADDED_SINCE or graph.store.value(graph.iris.dataset, f"{KG}format"):
        return ""
    return f"this graph was built by an earlier release; build it again to add {ADDED_SINCE[query]}"
