"""The editions of a graph."""

from typing import TYPE_CHECKING

from ingest.errors import InputError
from ingest.records import Edition
from kg.graph.store.triples import TripleStore
from kg.graph.vocabulary import DCTERMS, KG, LEXICOG, RDF

if TYPE_CHECKING:
    from kg.graph.graph import Graph


def read_editions(store: TripleStore) -> dict[str, Edition]:
    editions = [_edition(store, iri) for iri in store.subjects(f"{RDF}type", f"{LEXICOG}LexicographicResource")]
    editions.sort(key=lambda edition: (edition.year is None, edition.year, edition.id))
    return {edition.id: edition for edition in editions}


def find_edition(graph: "Graph", name: str) -> Edition:
    """By its id, or by its year if no other has that."""
    of_year = [edition for edition in graph.editions.values() if str(edition.year) == name]
    if edition := graph.editions.get(name) or (of_year[0] if len(of_year) == 1 else None):
        return edition
    raise InputError(f"the graph has no edition {name!r}; it has {', '.join(graph.editions)}")


def _edition(store: TripleStore, iri: str) -> Edition:
    # Not `describe`, which would read the list of all its articles.
    required = (f"{DCTERMS}identifier", f"{DCTERMS}title", f"{DCTERMS}language")
    optional = (f"{KG}year", f"{KG}lastYear", f"{KG}series")
    name, title, language = (store.objects(iri, predicate)[0] for predicate in required)
    year, last_year, series = (next(iter(store.objects(iri, predicate)), None) for predicate in optional)
    stretches = map(store.describe, store.objects(iri, f"{KG}coverage"))
    coverage = sorted((stretch.one(f"{KG}firstKey", ""), stretch.one(f"{KG}lastKey", "")) for stretch in stretches)
    return Edition(name, title, language, year, last_year, series, tuple(coverage))
