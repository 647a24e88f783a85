"""What a name that a user types may stand for in statements: concepts, and values as they are printed."""

from collections import defaultdict
from functools import lru_cache

from pyoxigraph import Literal, NamedNode

from ingest.errors import InputError
from ingest.text.folding import fold
from kg.graph.lookup.concepts import find_concepts
from kg.graph.queries.results import run_query
from kg.graph.queries.sparql import Term
from kg.graph.register.forwarding import own_iri
from kg.graph.search import closest, not_found
from kg.graph.store.graph import StoredGraph
from kg.resources import read_query

MAX_COMPARED = 200
"""Spelling keys take long to make, so only the likest names get one."""


def find_named(graph: StoredGraph, text: str) -> list[Term]:
    """List the ways in which statements print a name, and the concepts that it means, or raise InputError.

    The works' own use comes first, so that `Bretagne` does not bring in the article `BRETAGNE (Grande-)`.
    """
    if own_iri(graph, text):
        return [NamedNode(iri) for iri in find_concepts(graph, text)]
    values: list[Term] = [Literal(value) for value in sorted(_printed_forms(graph, text))]
    meant = {
        row["object"] for value in values for row in run_query(graph, read_query("internal/objects"), {"value": value})
    }
    if meant:
        return [*values, *map(NamedNode, sorted(meant))]
    try:
        return [*values, *map(NamedNode, find_concepts(graph, text))] or [Literal(text)]
    except InputError:
        if values:
            return values
        suggestions = closest(text, _values_by_name(graph))
        problem = not_found("article or statement with the name", text, suggestions)
        raise problem if suggestions else InputError(f"{problem}; a search of the text may still find it") from None


def _printed_forms(graph: StoredGraph, text: str) -> set[str]:
    from rapidfuzz import fuzz, process

    from align.concepts.objects.namesakes import spelling_key

    values = _values_by_name(graph)
    keys = {edition.language: spelling_key(text, edition.language) for edition in graph.editions.values()}
    likest = process.extract(text, list(values), scorer=fuzz.ratio, processor=fold, limit=MAX_COMPARED)
    names = (name for name, *_ in likest if any(spelling_key(name, language) == keys[language] for language in keys))
    return {value for name in names for value in values[name]}


@lru_cache(maxsize=1)
def _values_by_name(graph: StoredGraph) -> dict[str, set[str]]:
    """Map each name to the values that bear it. A person also goes by the last word: `Herman Boerhaave`."""
    from align.concepts.objects.mentions import OF_PERSONS, OF_PLACES

    values = defaultdict(set)
    for property in sorted(OF_PLACES | OF_PERSONS):
        for row in run_query(graph, read_query("internal/values"), {"property": Literal(property)}):
            value = row["value"]
            values[value].add(value)
            if property in OF_PERSONS:
                values[value.rpartition(" ")[2]].add(value)
    return dict(values)
