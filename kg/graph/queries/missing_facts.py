"""Says why a graph lacks Wikidata's facts, so that an empty answer is not taken for a finding."""

from kg.graph.queries.planning import planned_query
from kg.graph.queries.results import run_query
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG

USUAL_SHARE = 0.9
"""Wikidata itself has no class for a few of its items."""

_REMEDIES = {
    "asked": "Wikidata was asked, and has no more.",
    "failed": "Wikidata did not answer when the graph was built. Build it again to fetch the rest.",
    "not asked": (
        "Wikidata was not asked. Build again with --contact and your e-mail address to fetch the rest "
        "(for another wiki, also with --wikidata-api), or add Wikidata's dump to the index."
    ),
}


def needs_facts(sparql: str) -> bool:
    return "wdt:P" in sparql


def why_facts_are_missing(graph: StoredGraph) -> str:
    """Word the reason and the remedy. Return nothing if the classes of nearly all linked concepts are known."""
    if not graph.store.quads(None, f"{KG}link", None, limit=1):
        return "The graph was built without --wikipedia, so it has no classes or countries from Wikidata."
    [counts] = run_query(graph, planned_query("internal/facts"), {})
    pages_only, items, classified = counts["pages_only"], counts["items"], counts["classified"]
    if not (linked := pages_only + items):
        return "No article is linked to a page, so the graph has no classes or countries from Wikidata."
    if classified >= USUAL_SHARE * linked:
        return ""
    known = f"Wikidata's classes and countries are known for {classified:,} of {linked:,} linked concepts."
    if pages_only > items - classified:
        return (
            f"{known} The source names no Wikidata item for {pages_only:,} of them. "
            "CirrusSearch dumps and --wikipedia live name the items, and so does an index with Wikidata's dump."
        )
    # A graph of format 1 does not say.
    return f"{known} {_REMEDIES[graph.store.value(None, f'{KG}wikidata') or 'not asked']}"
