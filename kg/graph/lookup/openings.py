"""The beginnings of a stored graph's divisions, among which decisions are placed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from align.concepts.placing import Placer
from ingest.tables.anchors import READ_CHARACTERS, Opening, Openings
from kg.graph.iris import article_key, division_key
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG, LEXICOG

CACHED_ARTICLES = 1 << 12


def placer_of(graph: StoredGraph) -> Placer:
    return Placer(StoredOpenings(graph), {edition.id: edition.language for edition in graph.editions.values()})


class StoredOpenings(Openings):
    def __init__(self, graph: StoredGraph) -> None:
        super().__init__()
        self._graph = graph
        self._of_article = lru_cache(CACHED_ARTICLES)(self._read)

    def of_article(self, edition: str, entry: str) -> Sequence[Opening]:
        return self._of_article(edition, entry)

    def articles(self, edition: str) -> Iterable[tuple[str, str]]:
        if self._graph.notes.proposals:
            return self._graph.notes.headwords(edition)
        quads = self._graph.store.quads(None, f"{KG}headword", None)
        keyed = ((article_key(quad.subject.value), quad.object.value) for quad in quads)
        return ((entry, headword) for (name, entry), headword in keyed if name == edition)

    def _read(self, edition: str, entry: str) -> list[Opening]:
        store = self._graph.store
        about = store.describe(self._graph.iris.article(edition, entry))
        headword, text = about.one(f"{KG}headword"), about.one(f"{KG}text")
        openings = []
        for part in about[f"{LEXICOG}subComponent"]:
            start, length = store.value(part, f"{KG}start"), store.value(part, f"{KG}length")
            openings.append(Opening(division_key(part), headword, text[start : start + min(length, READ_CHARACTERS)]))
        return sorted(openings)
