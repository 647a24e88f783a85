"""Serves pages from an index on disk: decides which terms are tried for a query, and how many pages each may bring."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice

from tantivy import Query

from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia import keys
from ingest.wikipedia.entities import with_superclasses
from ingest.wikipedia.lookup import TIMELESS, DocumentAddress, IndexTerm, Lookup, latitude_term
from ingest.wikipedia.near import MIN_KEY_LENGTH, NearNames
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import PageQuery
from ingest.wikipedia.store import PageStore

_NAME_WEIGHT, _SYNONYM_WEIGHT, _PART_WEIGHT, _PHONETIC_WEIGHT = 2.0, 1.0, 1.0, 0.5
_NEAR_CUTOFF, _GLOSS_CUTOFF, _ENDING_CUTOFF, _VARIANT_CUTOFF = 0.85, 0.85, 0.8, 0.75
_TIMELESS_BONUS, _LATITUDE_BONUS = 4.0, 10.0
_NEAR_NAMES, _NEAR_PAGES, _MEANING_PAGES = 15, 7, 7
_SHARE_FOR_PARTS = 0.25
_FEW_PAGES = 2
_MAX_GLOSS_LENGTH = 150
_MAX_KEYWORDS = 10
_STOP_WORD_SHARE, _MIN_STOP_WORD_PAGES = 0.04, 500
_MAX_BEARERS = 2000
"""A name with more bearers only ranks the pages that a rarer one finds, so that lookups do not grow with the index."""


class _Description:
    """Holds what ranks the pages for a query, apart from their names."""

    def __init__(self, lookup: Lookup, query: PageQuery) -> None:
        self._lookup, self.query = lookup, query
        self.traits = {TIMELESS: _TIMELESS_BONUS}
        if query.latitude is not None:
            self.traits |= {latitude_term(query.latitude + error): _LATITUDE_BONUS for error in (-0.5, 0.5)}

    @cached_property
    def keywords(self) -> Query:
        """Seek the description's words that some pages have, but not many: stop words cost most and tell least."""
        max_pages = max(self._lookup.size * _STOP_WORD_SHARE, _MIN_STOP_WORD_PAGES)
        name_words = keys.words(" ".join(self.query.names))
        words = (word for word in keys.words(self.query.description) if word not in name_words)
        keywords = (word for word in words if 0 < self._lookup.document_frequency("text", word) <= max_pages)
        return self._lookup.any_word(islice(keywords, _MAX_KEYWORDS))


class OfflineSource:
    searches_quickly = True

    def __init__(self, store: PageStore, lookup: Lookup, language: str) -> None:
        self._store, self._lookup, self._language = store, lookup, language
        self._titles_only = store.has_titles_only()
        self._forwards, self._backwards = NearNames(lookup, "forwards"), NearNames(lookup, "backwards")
        self._all_under = lru_cache(1 << 12)(lookup.all_under)
        # A batch is asked by name and then searched, and both need the same keywords.
        self._describe = lru_cache(1 << 10)(partial(_Description, lookup))

    def named(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        return self._pages([self._named(self._describe(query), limit) for query in queries], limit)

    def search(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        search = self._search_titles if self._titles_only else self._search_leads
        return self._pages([search(self._describe(query)) for query in queries], limit)

    def page_of(self, qid: str) -> Page | None:
        return self._store.page_of(qid)

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        return with_superclasses(qids, self._store.items)

    def _named(self, description: _Description, limit: int) -> list[DocumentAddress]:
        """Find pages by name. Beside bearers of the whole name, those with it as a part must fit the description."""
        query = description.query
        wholes = self._terms("whole", query.synonyms, _SYNONYM_WEIGHT) | self._terms("whole", query.names, _NAME_WEIGHT)
        parts = self._terms("part", keys.name_parts(" ".join(query.names)), _PART_WEIGHT)
        for_parts = max(int(limit * _SHARE_FOR_PARTS), 1)
        if not self._titles_only and (found := self._best(wholes, description, max(limit - for_parts, 1))):
            return found + self._best(parts, description, for_parts, require_word=True)
        stems = [stem for stem in map(phonetic_key, query.names) if len(stem) >= MIN_KEY_LENGTH]
        phonetic = {("forwards", keys.phonetic_term(stem)): _PHONETIC_WEIGHT for stem in stems}
        return self._best(wholes | parts | phonetic, description, limit if self._titles_only else limit // 2)

    def _terms(self, field: str, names: Iterable[str], weight: float) -> dict[IndexTerm, float]:
        return {(field, name_key(name, self._language)): weight for name in names}

    def _search_leads(self, description: _Description) -> list[DocumentAddress]:
        """Find pages with a near name or the same stem, those whose lead has the name, and those of that meaning."""
        query = description.query
        # A latitude picks among more names than a few words can.
        cutoff = _NEAR_CUTOFF if query.latitude is None else _VARIANT_CUTOFF
        near = self._forwards.nearest((*query.names, *query.synonyms), cutoff, each=_NEAR_NAMES)
        stems = {("stem", keys.stem_key(name, self._language)): _PART_WEIGHT for name in query.names}
        in_text = {("text", name.lower()): _PART_WEIGHT for name in (*query.names, *query.synonyms)}
        return [
            *self._best(near | stems, description, _NEAR_PAGES),
            *self._best(in_text, description, _FEW_PAGES, require_word=True),
            *self._best(self._terms("whole", query.meanings, _PHONETIC_WEIGHT), description, _MEANING_PAGES),
        ]

    def _search_titles(self, description: _Description) -> list[DocumentAddress]:
        """Find titles that are somewhat near a name, or near one that a short gloss gives, as `today Rimini` does."""
        query = description.query
        names = (*query.names, *query.synonyms, *keys.name_parts(" ".join(query.names)))
        found = self._best(self._forwards.nearest(names, _VARIANT_CUTOFF, each=8), description, limit=12)
        for name in query.names:
            found += self._best(self._backwards.nearest([name], _ENDING_CUTOFF, each=3), description, limit=3)
            found += self._best(self._forwards.compounds(name), description, _FEW_PAGES)
        glossed = keys.name_parts(query.description) if len(query.description) <= _MAX_GLOSS_LENGTH else []
        for name in glossed:
            found += self._best(self._forwards.nearest([name], _GLOSS_CUTOFF, each=3), description, limit=3)
        for name in glossed:
            same_ending = self._backwards.nearest([name], _GLOSS_CUTOFF, each=1) | self._backwards.compounds(name)
            found += self._best(same_ending, description, _FEW_PAGES)
        return found

    def _best(
        self, weights: dict[IndexTerm, float], description: _Description, limit: int, require_word: bool = False
    ) -> list[DocumentAddress]:
        """Return all pages under the terms if they are few; else the best, by weight times IDF and by description."""
        counts = {term: count for term in weights if (count := self._lookup.document_frequency(*term))}
        if sum(counts.values()) <= (_FEW_PAGES if require_word else limit):
            return [hit for term in counts for hit in self._all_under(term, counts[term])]
        rare = [term for term in counts if counts[term] <= _MAX_BEARERS] or [min(counts, key=counts.__getitem__)]
        scores = {term: weights[term] * math.log(1 + self._lookup.size / count) for term, count in counts.items()}
        among = {term: scores.pop(term) for term in rare}
        return self._lookup.best(among, scores | description.traits, description.keywords, limit, require_word)

    def _pages(self, found: list[list[DocumentAddress]], limit: int) -> list[list[Page]]:
        found = [list(dict.fromkeys(hits))[:limit] for hits in found]
        distinct = sorted({hit for hits in found for hit in hits})
        numbers = dict(zip(distinct, self._lookup.numbers(distinct), strict=True))
        pages = self._store.pages(numbers.values())
        return [[pages[numbers[hit]] for hit in hits] for hits in found]
