"""An index on disk as a page source: which terms are tried for a query, and how many pages each may bring."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia import keys
from ingest.wikipedia.entities import with_superclasses
from ingest.wikipedia.lookup import DocumentAddress, IndexTerm, Lookup
from ingest.wikipedia.near import NearNames
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import Query
from ingest.wikipedia.store import PageStore

_FEW = 2
_MIN_STEM = 4
_MAX_GLOSS = 150
_MAX_WORDS = 24
_CROWD = 2000
"""A name with more bearers only ranks the pages that a rarer one finds, so that lookups do not grow with the index."""


class OfflineSource:
    def __init__(self, store: PageStore, lookup: Lookup, language: str) -> None:
        self._store, self._lookup, self._language = store, lookup, language
        self._bare = store.is_bare()
        self._forwards, self._backwards = NearNames(lookup, "forwards"), NearNames(lookup, "backwards")
        self._count = lru_cache(1 << 16)(lookup.count)
        self._all = lru_cache(1 << 12)(lookup.all)

    def named(self, queries: Sequence[Query], limit: int) -> list[list[Page]]:
        return self._read([self._named(query, limit) for query in queries], limit)

    def search(self, queries: Sequence[Query], limit: int) -> list[list[Page]]:
        return self._read([(self._guess if self._bare else self._search)(query) for query in queries], limit)

    def page_of(self, qid: str) -> Page | None:
        return self._store.page_of(qid)

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        return with_superclasses(qids, self._store.items)

    def _named(self, query: Query, limit: int) -> list[DocumentAddress]:
        """Where pages bear the whole name, one with the name as a part of its own must also fit the description."""
        wholes = {("whole", name_key(name, self._language)): 1.0 for name in query.synonyms}
        wholes |= {("whole", name_key(name, self._language)): 2.0 for name in query.names}
        parts = {("part", name_key(part, self._language)): 1.0 for name in query.names for part in keys.parts(name)}
        for_parts = max(limit // 5, 1)
        if not self._bare and (found := self._best(wholes, query, max(limit - for_parts, 1))):
            return found + self._best(parts, query, for_parts, fitting=True)
        stems = {
            ("forwards", keys.filed(stem)): 0.5 for stem in map(phonetic_key, query.names) if len(stem) >= _MIN_STEM
        }
        return self._best(wholes | parts | stems, query, limit)

    def _search(self, query: Query) -> list[DocumentAddress]:
        """Pages with a very near name, and pages whose lead has the name."""
        near = {term: weight for name in query.names for term, weight in self._forwards.of(name, 0.92, 2).items()}
        in_text = {("text", name.lower()): 1.0 for name in (*query.names, *query.synonyms)}
        return self._best(near, query, 4) + self._best(in_text, query, _FEW, fitting=True)

    def _guess(self, query: Query) -> list[DocumentAddress]:
        """Among bare titles: somewhat near names, and those that a short gloss gives, as `today Rimini` does."""
        names = (*query.names, *query.synonyms, *(part for name in query.names for part in keys.parts(name)))
        near = {term: weight for name in names for term, weight in self._forwards.of(name, 0.75, 8).items()}
        found = self._best(near, query, 12)
        glossed = keys.parts(query.description) if len(query.description) <= _MAX_GLOSS else []
        for name in query.names:
            found += self._best(self._backwards.of(name, 0.8, 3), query, 3)
            found += self._best(self._forwards.compounds(name), query, _FEW)
        for name in glossed:
            found += self._best(self._forwards.of(name, 0.85, 3), query, 3)
        for name in glossed:
            found += self._best(self._backwards.of(name, 0.85, 1) | self._backwards.compounds(name), query, _FEW)
        return found

    def _best(
        self, terms: dict[IndexTerm, float], query: Query, limit: int, fitting: bool = False
    ) -> list[DocumentAddress]:
        """All pages under the terms if they are few; else the best, by the terms' weights and the description."""
        counts = {term: count for term in terms if (count := self._count(term))}
        if sum(counts.values()) <= (_FEW if fitting else limit):
            return [hit for term in counts for hit in self._all(term, counts[term])]
        among = [term for term in counts if counts[term] <= _CROWD] or [min(counts, key=counts.__getitem__)]
        bonus = {term: terms[term] * self._lookup.rarity(count) for term, count in counts.items()}
        return self._lookup.best(among, bonus, self._telling_words(query), limit, fitting)

    def _telling_words(self, query: Query) -> list[str]:
        """Those of the description that some pages have, but not many: those cost most and tell least."""
        common, own = max(self._lookup.size // 50, 500), keys.words(" ".join(query.names))
        words = (word for word in keys.words(query.description) if word not in own)
        return [word for word in words if 0 < self._count(("text", word)) <= common][:_MAX_WORDS]

    def _read(self, found: list[list[DocumentAddress]], limit: int) -> list[list[Page]]:
        found = [list(dict.fromkeys(hits))[:limit] for hits in found]
        distinct = sorted({hit for hits in found for hit in hits})
        numbers = dict(zip(distinct, self._lookup.numbers(distinct), strict=True))
        pages = self._store.pages(numbers.values())
        return [[pages[numbers[hit]] for hit in hits] for hits in found]
