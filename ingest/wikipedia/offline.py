"""An index on disk as a page source."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ingest.wikipedia import keys
from ingest.wikipedia.entities import with_superclasses
from ingest.wikipedia.lookup import Lookup, Term
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import Query
from ingest.wikipedia.store import Store

_WORDS = re.compile(r"[^\W_]{2,}")


class OfflineSource:
    def __init__(self, store: Store, lookup: Lookup, language: str) -> None:
        self._store, self._lookup, self._language = store, lookup, language
        self._count = lru_cache(1 << 16)(lookup.count)
        self._all = lru_cache(1 << 12)(lookup.all)

    def named(self, queries: Sequence[Query], limit: int) -> list[list[Page]]:
        return self._read([self._best(self._name_terms(query), query, limit) for query in queries])

    def search(self, queries: Sequence[Query], limit: int) -> list[list[Page]]:
        return self._read(
            [self._best({("near", keys.skeleton(n)): 1 for n in query.names}, query, limit) for query in queries]
        )

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        return with_superclasses(qids, self._store.items)

    def _name_terms(self, query: Query) -> dict[Term, float]:
        terms = {("whole", keys.whole(name, self._language)): 2.0 for name in (*query.names, *query.synonyms)}
        return terms | {
            ("part", keys.whole(part, self._language)): 1.0 for name in query.names for part in keys.parts(name)
        }

    def _best(self, terms: dict[Term, float], query: Query, limit: int) -> list[int]:
        counts = {term: count for term in terms if (count := self._count(term))}
        if sum(counts.values()) <= limit:
            return list(dict.fromkeys(number for term in counts for number in self._all(term, limit)))
        bonus = {term: terms[term] * self._lookup.rarity(count) for term, count in counts.items()}
        return self._lookup.best(counts, bonus, dict.fromkeys(_WORDS.findall(query.description.lower())), limit)

    def _read(self, found: list[list[int]]) -> list[list[Page]]:
        pages = self._store.pages({number for numbers in found for number in numbers})
        return [[pages[number] for number in numbers] for numbers in found]
