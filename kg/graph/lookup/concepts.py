"""A concept's articles through the editions, and what is known where it has none."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from align.records import Counterpart
from ingest.errors import InputError
from ingest.records import Edition, Target
from kg.graph.iris import article_key, division_key
from kg.graph.lookup.articles import ArticleView, DivisionView, read_article, read_divisions, read_target
from kg.graph.register.forwarding import current_iri, follow, own_iri
from kg.graph.search import find_senses
from kg.graph.store.graph import StoredGraph
from kg.graph.store.triples import Description
from kg.graph.vocabulary import KG, ONTOLEX, SKOS

Standing = Literal[
    "article",
    "same wording, other article",
    "same word, other concept",
    "mentioned inside another article",
    "not found",
    "outside coverage",
    "not sought",
]
TRACES: dict[str, Standing] = {
    "printedIn": "same wording, other article",
    "homonymIn": "same word, other concept",
    "mentionedIn": "mentioned inside another article",
}


@dataclass(frozen=True, slots=True)
class Presence:
    edition: Edition
    standing: Standing
    divisions: tuple[DivisionView, ...] = ()
    instead: ArticleView | None = None
    """This is the article that has the same wording or word, or that mentions it."""


@dataclass(frozen=True, slots=True)
class ConceptView:
    iri: str
    label: str
    target: Target | None
    born: int | None
    died: int | None
    divisions: tuple[DivisionView, ...]
    presences: tuple[Presence, ...]
    """Each edition of the graph has one. They and the divisions are in time order."""
    counterparts: tuple[Counterpart, ...]


def find_concepts(graph: StoredGraph, name: str) -> list[str]:
    """Find the IRIs of the concepts that an IRI, a Wikidata id or a word names, or raise InputError."""
    if iri := own_iri(graph, name):
        return [follow(graph, iri, "concept")]
    if qid := re.fullmatch(r"(?:wd:)?(Q[0-9]+)", name):
        # An id asks for the item, and not for what was once linked to it.
        if not graph.store.objects(iri := graph.iris.concept_of(Target("", None, qid[1])), f"{SKOS}prefLabel"):
            raise InputError(f"the graph has no concept {name}")
        return [iri]
    concepts = (graph.store.value(sense, f"{ONTOLEX}isLexicalizedSenseOf") for sense in find_senses(graph, name))
    return list(dict.fromkeys(filter(None, concepts)))


def read_concept(graph: StoredGraph, iri: str) -> ConceptView | None:
    if not (current := current_iri(graph, iri)):
        return None
    about = graph.store.describe(current)
    parts = graph.store.subjects(f"{KG}concept", current)
    divisions = read_divisions(graph, parts)
    target = read_target(graph, about, f"{SKOS}closeMatch", divisions[0].edition.language)
    item = about.one(f"{SKOS}closeMatch")
    return ConceptView(
        current,
        about.one(f"{SKOS}prefLabel"),
        target,
        item and graph.store.value(item, f"{KG}born"),
        item and graph.store.value(item, f"{KG}died"),
        divisions,
        tuple(_presence(graph, edition, about, divisions) for edition in graph.editions.values()),
        tuple(_counterpart(graph, pair) for part in parts for pair in graph.store.subjects(f"{KG}later", part)),
    )


def _presence(graph: StoredGraph, edition: Edition, about: Description, divisions: Iterable[DivisionView]) -> Presence:
    if own := tuple(division for division in divisions if division.key.edition == edition.id):
        return Presence(edition, "article", own)
    work = graph.iris.edition(edition.id)
    for name, entry in map(article_key, about[f"{KG}trace"]):
        if name == edition.id:
            standing = next(standing for term, standing in TRACES.items() if work in about[KG + term])
            return Presence(edition, standing, instead=read_article(graph, name, entry))
    if about[f"{KG}scrapsOnly"]:
        return Presence(edition, "not sought")
    return Presence(edition, "not found" if work in about[f"{KG}absentFrom"] else "outside coverage")


def _counterpart(graph: StoredGraph, iri: str) -> Counterpart:
    about = graph.store.describe(iri)
    return Counterpart(
        division_key(about.one(f"{KG}earlier")),
        division_key(about.one(f"{KG}later")),
        about.one(f"{KG}confidence"),
        about.one(f"{KG}reuse", 0.0),
        by_person=about.one(f"{KG}method") == "person",
    )
