"""What a graph of format 1 lacks, since it was built before statements were read."""

from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG

ADDED_SINCE = {
    **dict.fromkeys(
        ("statements", "statement-changes", "related", "within"),
        "what each article states, the concepts that it names, and what changed between editions",
    ),
    **dict.fromkeys(("fields", "field"), "the articles' subject fields"),
    **dict.fromkeys(("lives", "centuries"), "the lives of real individuals, told from figures of myth"),
    **dict.fromkeys(("meridians", "coordinates"), "the positions that the articles print"),
}
"""These named queries have no answer in such a graph."""


def advice_on_rebuilding(graph: StoredGraph, query: str) -> str:
    """Say what a new build would add for a named query, or nothing if the graph can answer it."""
    if query not in ADDED_SINCE or graph.store.value(graph.iris.dataset, f"{KG}format"):
        return ""
    return f"this graph was built before statements were read; a new build adds {ADDED_SINCE[query]}"
