"""A concept's articles through the editions, and what is known where it has none."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from align.records import Counterpart
from ingest.errors import InputError
from ingest.records import Edition, Target
from ingest.wikipedia.records import Item
from kg.graph.iris import article_key, division_key
from kg.graph.lookup.articles import ArticleView, DivisionView, read_article, read_divisions, read_target
from kg.graph.search import find_words
from kg.graph.store.triples import Description
from kg.graph.vocabulary import DCTERMS, GEO, KG, ONTOLEX, RDFS, SKOS, WD, WDT

if TYPE_CHECKING:
    from kg.graph.graph import Graph

Standing = Literal[
    "article", "same word, other concept", "mentioned inside another article", "not found", "outside coverage"
]


@dataclass(frozen=True, slots=True)
class Presence:
    edition: Edition
    standing: Standing
    divisions: tuple[DivisionView, ...] = ()
    instead: ArticleView | None = None
    """The article that has the same word, or that mentions it."""


@dataclass(frozen=True, slots=True)
class ConceptView:
    iri: str
    label: str
    target: Target | None
    item: Item | None
    divisions: tuple[DivisionView, ...]
    presences: tuple[Presence, ...]
    """One for each edition of the graph. Both are in time order."""
    counterparts: tuple[Counterpart, ...]


def current_iri(graph: "Graph", iri: str) -> str | None:
    """The concept that an IRI leads to: itself, or the one that it was merged into."""
    if graph.store.objects(iri, f"{SKOS}prefLabel"):
        return iri
    return next(iter(graph.store.subjects(f"{DCTERMS}replaces", iri)), None)


def find_concepts(graph: "Graph", name: str) -> list[str]:
    """The IRIs of the concepts that an IRI, a Wikidata id or a word names. If there is none, the error says so."""
    if qid := re.fullmatch(r"(?:wd:)?(Q[0-9]+)", name):
        iri = graph.iris.concept_of(Target("", None, qid[1]))
    elif not (iri := name.strip("<>")).startswith(graph.iris.base):
        senses = [sense for word in find_words(graph, name) for sense in graph.store.objects(word, f"{ONTOLEX}sense")]
        concepts = [each for sense in senses for each in graph.store.objects(sense, f"{ONTOLEX}isLexicalizedSenseOf")]
        return list(dict.fromkeys(concepts))
    if not (concept := current_iri(graph, iri)):
        raise InputError(f"the graph has no concept {name}")
    return [concept]


def read_concept(graph: "Graph", iri: str) -> ConceptView | None:
    if not (current := current_iri(graph, iri)):
        return None
    about, parts = graph.store.describe(current), graph.store.subjects(f"{KG}concept", current)
    divisions = read_divisions(graph, parts)
    target = read_target(graph, about, f"{SKOS}closeMatch", divisions[0].article.edition.language)
    return ConceptView(
        current,
        about.one(f"{SKOS}prefLabel"),
        target,
        read_item(graph, target.qid) if target and target.qid else None,
        divisions,
        tuple(presence_in(graph, edition, about, divisions) for edition in graph.editions.values()),
        tuple(_counterpart(graph, pair) for part in parts for pair in graph.store.subjects(f"{KG}later", part)),
    )


def read_item(graph: "Graph", qid: str) -> Item | None:
    if not (about := graph.store.describe(WD + qid)):
        return None
    classes, above, countries = (
        tuple(sorted(iri.removeprefix(WD) for iri in about[predicate]))
        for predicate in (f"{WDT}P31", f"{KG}fallsUnder", f"{WDT}P17")
    )
    return Item(
        qid,
        about.one(f"{RDFS}label", ""),
        classes,
        above,
        born=about.one(f"{KG}born"),
        died=about.one(f"{KG}died"),
        gender=about.one(f"{KG}gender"),
        coordinates=(about.one(f"{GEO}lat"), about.one(f"{GEO}long")) if about[f"{GEO}lat"] else None,
        country=next(iter(countries), None),
        gnd=about.one(f"{WDT}P227"),
    )


def presence_in(graph: "Graph", edition: Edition, about: Description, divisions: tuple[DivisionView, ...]) -> Presence:
    if own := tuple(division for division in divisions if division.key.edition == edition.id):
        return Presence(edition, "article", own)
    work = graph.iris.edition(edition.id)
    for name, entry in map(article_key, about[f"{KG}trace"]):
        if name == edition.id:
            homonym = work in about[f"{KG}homonymIn"]
            standing: Standing = "same word, other concept" if homonym else "mentioned inside another article"
            return Presence(edition, standing, instead=read_article(graph, name, entry))
    return Presence(edition, "not found" if work in about[f"{KG}absentFrom"] else "outside coverage")


def _counterpart(graph: "Graph", iri: str) -> Counterpart:
    about = graph.store.describe(iri)
    return Counterpart(
        division_key(about.one(f"{KG}earlier")),
        division_key(about.one(f"{KG}later")),
        about.one(f"{KG}confidence"),
        about.one(f"{KG}reuse", 0.0),
        by_person=about.one(f"{KG}method") == "person",
    )
