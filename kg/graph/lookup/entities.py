"""A concept as another program's list of names meets it: its names, its kinds, and the values of its properties."""

from functools import cached_property
from textwrap import shorten

from align.records import Kind
from ingest.statements.properties import WIKIDATA
from kg.graph.iris import division_key
from kg.graph.lookup.annotations import read_span, read_statements
from kg.graph.lookup.articles import read_article, read_headword
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG, SCHEMA, SKOS, WD

PropertyValue = str | int | float

PROPERTIES = {
    "wikidata": "Wikidata id",
    "wikipedia": "Wikipedia title",
    "edition": "Edition",
    "headword": "Headword",
    "citation": "Citation",
    **{name: f"Stated: {name.replace('_', ' ')}" for name in WIKIDATA},
}
"""These are the properties' names, by their ids."""
DESCRIPTION_CHARACTERS = 140


class Entity:
    """Reads only what is asked for, since most candidates for a name are soon dropped."""

    def __init__(self, graph: StoredGraph, iri: str) -> None:
        self.iri = iri
        self._graph = graph
        order = list(graph.editions)
        keys = map(division_key, graph.store.subjects(f"{KG}concept", iri))
        self.divisions = sorted(keys, key=lambda key: (order.index(key.edition), key))

    @cached_property
    def label(self) -> str:
        return str(self._graph.store.value(self.iri, f"{SKOS}prefLabel"))

    @cached_property
    def names(self) -> set[str]:
        return {self.label, *self.headwords, *self._of_divisions(f"{SKOS}altLabel")}

    @cached_property
    def kinds(self) -> list[Kind]:
        return list(dict.fromkeys(self._of_divisions(f"{KG}kind")))  # type: ignore[arg-type]

    @cached_property
    def openings(self) -> list[str]:
        """List how its divisions begin, in time order."""
        store, iris = self._graph.store, self._graph.iris
        openings = []
        for key in self.divisions:
            start, end = read_span(store.describe(iris.division(key)))
            text = store.value(iris.article(key.edition, key.entry), f"{KG}text")
            openings.append(text[start:end][: 2 * DESCRIPTION_CHARACTERS])
        return openings

    @property
    def description(self) -> str:
        """Give its editions, and the words with which the first of its fuller articles begins."""
        editions = (self._graph.editions[key.edition] for key in self.divisions)
        dates = ", ".join(dict.fromkeys(str(edition.year or edition.id) for edition in editions))
        opening = max(self.openings, key=lambda text: min(len(text), DESCRIPTION_CHARACTERS))
        return f"{dates}: {shorten(opening, DESCRIPTION_CHARACTERS, placeholder=' …')}"

    def values(self, property: str) -> list[PropertyValue]:
        """List a property's values. Editions may disagree, and so the earliest comes first."""
        graph = self._graph
        found: list[PropertyValue]
        match property:
            case "wikidata":
                found = [item.removeprefix(WD) for item in graph.store.objects(self.iri, f"{SKOS}closeMatch")]
            case "wikipedia":
                found = [
                    graph.store.value(page, f"{SCHEMA}name") for page in graph.store.objects(self.iri, f"{KG}page")
                ]
            case "edition":
                found = [key.edition for key in self.divisions]
            case "headword":
                found = [*self.headwords]
            case "citation":
                articles = (read_article(graph, key.edition, key.entry) for key in self.divisions)
                found = [article.citation for article in articles if article]
            case _:
                stated = (statement for key in self.divisions for statement in read_statements(graph, key))
                found = [statement.value for statement in stated if statement.property == property]
        return list(dict.fromkeys(found))

    @cached_property
    def headwords(self) -> list[str]:
        return [read_headword(self._graph, key.edition, key.entry) for key in self.divisions]

    def _of_divisions(self, predicate: str) -> list[str]:
        iris = map(self._graph.iris.division, self.divisions)
        return [value for iri in iris for value in self._graph.store.objects(iri, predicate)]
