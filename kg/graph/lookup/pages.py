"""The pages and items that a person may link to: those of the graph's source, and those in the graph itself."""

from contextlib import suppress
from functools import cache, cached_property

from ingest.errors import InputError
from ingest.records import Target
from ingest.text.folding import fold
from ingest.wikipedia.resolving import find_page
from ingest.wikipedia.source import PageSource
from kg.graph.iris import item_iri
from kg.graph.lookup.articles import read_target
from kg.graph.search import suggest
from kg.graph.store.graph import StoredGraph
from kg.graph.store.memory import Memory
from kg.graph.vocabulary import KG


class Pages:
    def __init__(self, graph: StoredGraph, memory: Memory) -> None:
        self._graph, self._memory = graph, memory
        self.index = cache(self._open_index)
        self.complete = cache(self._complete)

    def source(self, language: str) -> PageSource | None:
        """Open the source that the graph was built with, if it is still at hand."""
        if live := self._memory.live.get(language):
            from ingest.wikipedia.live.location import LiveLocation

            return LiveLocation(*live).open()
        return self.index(language)

    def had_source(self, language: str) -> bool:
        if self._graph.notes.proposals:
            return language in self._memory.indexes or language in self._memory.live
        return language in self._linked_languages

    def has_items(self) -> bool:
        """Tell whether the source gave items, which a list of pages need not."""
        store = self._graph.store
        return any(
            store.value(quad.subject.value, f"{KG}page") for quad in store.quads(None, f"{KG}item", None, limit=100)
        )

    def in_graph(self, target: Target) -> Target | None:
        """Find a page or item among the links and their runners-up."""
        if target.qid:
            found = self._graph.store.quads(None, f"{KG}item", item_iri(target.qid), limit=20)
        else:
            page = self._graph.iris.page(target.language, target.title or "")
            found = self._graph.store.quads(None, f"{KG}page", page, limit=20)
        links = (self._graph.store.describe(quad.subject.value) for quad in found if "/link/" in quad.subject.value)
        named = (read_target(self._graph, link, f"{KG}item", target.language) for link in links)
        return next((each for each in named if each and each.title and each.language == target.language), None)

    def misspelt_names(self, target: Target) -> list[str]:
        """List the names in a linked graph from which a title differs by one slip, unless it is one of them."""
        from rapidfuzz.distance import OSA

        if not target.title or not self.had_source(target.language):
            return []
        slips = {name: OSA.distance(fold(name), fold(target.title)) for name in suggest(self._graph, target.title)}
        return [] if 0 in slips.values() else [name for name in slips if slips[name] == 1]

    def lead(self, target: Target) -> str:
        index = self.index(target.language)
        return page.text if index and (page := find_page(index, target)) else ""

    def _complete(self, target: Target) -> Target:
        """Complete a target as a build would, but never ask the network for it."""
        if not (index := self.index(target.language)):
            return (self.had_source(target.language) and self.in_graph(target)) or target
        page = find_page(index, target)
        return Target(target.language, page.title, page.qid) if page else target

    def _open_index(self, language: str) -> PageSource | None:
        from ingest.wikipedia.index import index_location

        with suppress(InputError):
            if location := self._memory.indexes.get(language):
                return index_location(location.find(self._graph.folder), language).open()
        return None

    @cached_property
    def _linked_languages(self) -> set[str]:
        """A graph of format 1 does not name its source, but its candidates show that it had one."""
        return self._graph.notes.languages_of_leads()
