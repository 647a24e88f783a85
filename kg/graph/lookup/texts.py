"""A stored graph's articles as records again, with what was read from their texts, for deciding on it."""

from collections.abc import Sequence
from functools import cache, lru_cache

from align.concepts.placing import Placer
from ingest.records import Article, Division, Statement
from kg.graph.iris import article_key, division_key
from kg.graph.lookup.annotations import read_placed_references, read_span
from kg.graph.lookup.openings import CACHED_ARTICLES, StoredOpenings
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG, LEXICOG


def text_placer_of(graph: StoredGraph) -> Placer:
    """Make a placer that can also place decisions on texts."""
    languages = {edition.id: edition.language for edition in graph.editions.values()}
    return Placer(StoredOpenings(graph), languages, StoredEntries(graph).as_printed)


class StoredEntries:
    """Reads articles. Their divisions lack words, names and openings, which no decision on a text looks at."""

    def __init__(self, graph: StoredGraph) -> None:
        self._graph = graph
        self.as_printed = lru_cache(CACHED_ARTICLES)(self._as_printed)
        self._places = cache(self._places_in_file)

    def _as_printed(self, edition: str, entry: str) -> Sequence[Article]:
        store, iri = self._graph.store, self._graph.iris.article(edition, entry)
        host = store.value(iri, f"{KG}host") or iri
        recovered = store.subjects(f"{KG}host", host)
        if len(recovered) > 1:
            recovered.sort(key=lambda each: self._places(edition)[article_key(each)[1]])
        return [self._article(each) for each in (host, *recovered)]

    def _places_in_file(self, edition: str) -> dict[str, int]:
        return {entry: place for place, (entry, _) in enumerate(self._graph.notes.headwords(edition))}

    def _article(self, iri: str) -> Article:
        about, (edition, entry) = self._graph.store.describe(iri), article_key(iri)
        divisions = sorted(map(self._division, about[f"{LEXICOG}subComponent"]), key=lambda division: division.key)
        references = sorted(read_placed_references(self._graph, iri), key=lambda reference: reference.span or ())
        host = about.one(f"{KG}host")
        return Article(
            edition,
            entry,
            about.one(f"{KG}headword"),
            self._graph.editions[edition].language,
            about.one(f"{KG}text"),
            tuple(divisions),
            about.one(f"{KG}form"),
            tuple(references),
            host=host and article_key(host)[1],
        )

    def _division(self, iri: str) -> Division:
        about = self._graph.store.describe(iri)
        statements = map(self._statement, sorted(about[f"{KG}statement"]))
        in_order = tuple(sorted(statements, key=lambda statement: statement.start))
        return Division(division_key(iri), *read_span(about), word="", names=(), opening="", statements=in_order)

    def _statement(self, iri: str) -> Statement:
        about = self._graph.store.describe(iri)
        return Statement(
            about.one(f"{KG}property"), about.one(f"{KG}value"), *read_span(about), about.one(f"{KG}confidence")
        )
