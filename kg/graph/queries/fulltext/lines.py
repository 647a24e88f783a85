"""An occurrence as a keyword in context, with its citation."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from align.senses.contexts import window
from ingest.errors import InputError
from kg.graph.lookup.articles import ArticleView, count_headwords, read_article
from kg.graph.queries.fulltext.occurrences import Occurrences
from kg.graph.store.graph import StoredGraph
from kg.graph.store.text_index import TOKEN, with_headword

CONTEXT_CHARACTERS = 70
MANY_ARTICLES = 200
"""After so many, it pays to read all of an edition's headwords at once."""


class Line(NamedTuple):
    edition: str
    entry: str
    headword: str
    left: str
    match: str
    right: str
    citation: str
    year: int | None
    number: int
    kind: str | None
    field: str | None
    start: int
    end: int
    """These two are the match's offsets in the article's text. A headword that stands before it has 0 for both."""
    reading: str | None
    """Where an f in the match is taken for a long s, these are the words that are meant."""


class LineReader:
    """Reads lines in order. The index has no offsets, so the words of a line's passage are found again."""

    def __init__(self, graph: StoredGraph) -> None:
        self._graph, self._index = graph, graph.text_index
        self._article = lru_cache(maxsize=1)(self._read_article)
        self._tokens = lru_cache(maxsize=2)(self._find_tokens)
        self._headwords = lru_cache(maxsize=1)(partial(count_headwords, graph))

    def read(self, found: Occurrences, row: int) -> Line:
        passages = self._index.passages
        first = found.starts[row]
        last = first + np.int32(len(found.words) - 1)
        passage, last_passage = self._index.passages_at(np.array([first, last])).tolist()
        start, _ = self._span(passage, first)
        _, end = self._span(last_passage, last)
        article, text, citation = self._article(int(passages.article[passage]))
        before, after = window(text, start, end, CONTEXT_CHARACTERS)
        pieces = text[before:start], text[start:end], text[end:after]
        offset = len(text) - len(article.text)
        left, match, right = (piece.replace("\n", " ") for piece in pieces)
        spellings = [word.spellings[codes[row]] for word, codes in zip(found.words, found.codes, strict=True)]
        is_misread = any(spelling.reading for spelling in spellings)
        stratum = self._index.strata[passages.stratum[passage]]
        return Line(
            *(article.edition.id, article.id, article.headword, left, match, right, citation, article.edition.year),
            number=int(passages.number[passage]),
            kind=stratum.kind or None,
            field=stratum.field or None,
            start=max(start - offset, 0),
            end=max(end - offset, 0),
            reading=" ".join(each.reading or each.printed for each in spellings) if is_misread else None,
        )

    def _read_article(self, number: int) -> tuple[ArticleView, str, str]:
        edition, entry = self._index.article(number)
        headwords = self._headwords(edition) if self._article.cache_info().misses > MANY_ARTICLES else None
        if not (article := read_article(self._graph, edition, entry, headwords)):
            raise InputError.at(self._graph.folder, "was built again since it was opened; open it anew")
        return article, with_headword(article.headword, article.text), article.citation

    def _span(self, passage: int, position: np.int32) -> tuple[int, int]:
        """Find the word at a position of the index, reading its passage only so far."""
        found, rest = self._tokens(passage)
        place = int(position - self._index.passages.position[passage])
        found.extend(islice(rest, max(place + 1 - len(found), 0)))
        return found[place].span()

    def _find_tokens(self, passage: int) -> tuple[list[re.Match[str]], Iterator[re.Match[str]]]:
        passages = self._index.passages
        _, text, _ = self._article(int(passages.article[passage]))
        return [], TOKEN.finditer(text, passages.start[passage], passages.end[passage])
