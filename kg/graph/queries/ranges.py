"""The values that a parameter can usefully take in the graph at hand."""

from collections.abc import Iterable
from typing import get_args

from pyoxigraph import Literal, NamedNode

from align.records import Kind
from ingest.statements.properties import WIKIDATA
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG, SKOS
from kg.graph.years import format_year

CENTURIES = range(-50, 22)
SHARE_RANGE = "from 0 to 1, such as 0.9 or 90%"


def choices_of(graph: StoredGraph, parameter: str) -> list[str] | None:
    """List the values that the graph has, or return None if the parameter takes a number or a name."""
    from kg.graph.queries.choices import CHOICES

    match parameter:
        case "edition" | "other":
            return list(graph.editions)
        case "series":
            return list(dict.fromkeys(edition.series for edition in graph.editions.values() if edition.series))
        case "kind":
            return _in_use(graph, f"{KG}kind", get_args(Kind))
        case "property":
            return _in_use(graph, f"{KG}property", sorted(WIKIDATA))
        case "field":
            return _in_use(graph, f"{SKOS}notation", CHOICES["field"])
        case "century":
            return [*_in_use(graph, f"{KG}century", CENTURIES), "unknown"]
    return list(CHOICES[parameter]) if parameter in CHOICES else None


def range_of(graph: StoredGraph, parameter: str) -> str:
    """Word the range of a parameter that takes a number. Any other has none."""
    if parameter in ("since", "until"):
        return years_of_editions(graph)
    return SHARE_RANGE if parameter == "share" else ""


def years_of_editions(graph: StoredGraph) -> str:
    years = dict.fromkeys(format_year(each.year) for each in graph.editions.values() if each.year is not None)
    return f"the editions are of {', '.join(years)}" if years else "no edition has a year"


def _in_use(graph: StoredGraph, predicate: str, values: Iterable[str | int]) -> list[str]:
    def is_used(value: str | int) -> bool:
        pattern = (None, NamedNode(predicate), Literal(value))
        return graph.store.read(lambda indexes: any(indexes.triples.quads_for_pattern(*pattern)))

    return [str(value) for value in values if is_used(value)]
