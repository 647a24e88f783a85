"""A search's answer: its lines as keywords in context, and their counts."""

import io
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from align.arrays import Rows
from ingest.errors import InputError
from kg.graph.queries.fulltext.forms import Spelling, WordForms
from kg.graph.queries.fulltext.inflections import plain
from kg.graph.queries.fulltext.lines import Line, LineReader
from kg.graph.queries.fulltext.narrowing import Facet, Narrowing, StratumFilter
from kg.graph.queries.fulltext.occurrences import Mask, Occurrences
from kg.graph.queries.fulltext.terms import read_terms
from kg.graph.queries.results import Result
from kg.graph.store.graph import StoredGraph

PER_WORDS = 1_000_000
BATCH_LINES = 1000


class Frequency(NamedTuple):
    edition: str
    year: int | None
    lines: int
    words: int
    per_million: float | None


class Concordance:
    """Finds the articles that have all the words and phrases of a text. Each occurrence of one there is a line."""

    def __init__(self, graph: StoredGraph, text: str, narrowing: Narrowing, exact: bool = False) -> None:
        self.terms = read_terms(text)
        self.graph, self.exact = graph, exact
        self._index = graph.text_index
        self.narrowing = narrowing.resolve(graph)
        self._filter = StratumFilter(self._index.strata, self.narrowing)
        self._words = {word: WordForms(self._index, word, exact) for word in set().union(*self.terms)}
        alone = [Occurrences.find(self._index, [self._words[word] for word in term]) for term in self.terms]
        self.absent = [term for term, found in zip(self.terms, alone, strict=True) if not len(found.starts)]
        """These terms stand in no article at all."""
        self._everywhere = _in_common_articles(alone)
        self._of_form = [_of_form(found, self.narrowing.form) for found in self._everywhere]
        self._shown = list(map(self._in_strata, self._of_form))

    def __len__(self) -> int:
        return sum(len(found.starts) for found in self._shown)

    @property
    def without_narrowing(self) -> int:
        return sum(len(found.starts) for found in self._everywhere)

    def count_articles(self) -> int:
        # A term's articles are in order.
        articles = np.sort(np.concatenate([found.articles() for found in self._shown]), kind="stable")
        return int(np.count_nonzero(np.diff(articles, prepend=-1)))

    def counts(self, facet: Facet) -> Counter[str]:
        """Count the lines that each edition, kind or field would give, with the rest of the narrowing as it is."""
        return self._filter.totals(facet, self._by_stratum)

    def frequencies(self) -> list[Frequency]:
        """Set each edition's lines against its words. Both are counted within the chosen kind and field."""
        lines = self.counts("edition")
        words = self._filter.totals("edition", np.array([stratum.words for stratum in self._index.strata], np.intp))
        return [
            Frequency(name, edition.year, lines[name], words[name], _per_million(lines[name], words[name]))
            for name, edition in self.graph.editions.items()
        ]

    def forms(self) -> Counter[Spelling]:
        """Count the lines that have each spelling."""
        counts: Counter[Spelling] = Counter()
        for found in self._shown:
            counts.update(_count_forms(found))
        return +counts

    def passed_over(self) -> Counter[str]:
        """Count, for a single word, where the whole graph has a real word with f that is taken at its face value."""
        counts: Counter[str] = Counter()
        if len(self._words) == 1 and len(self.terms[0]) == 1:
            (word,) = self._words.values()
            for form in word.doubtful:
                counts[plain(form.printed)] += int(
                    np.count_nonzero(word.codes_at(self._index.positions([form.number])) == 0)
                )
        return +counts

    def lines(self, first: int = 0, last: int | None = None) -> Iterator[Line]:
        """Yield the lines by edition, headword and place in the article."""
        reader = LineReader(self.graph)
        heads = [found.starts[:last] for found in self._shown]
        bounds = np.cumsum([0, *map(len, heads)])
        for place in np.argsort(np.concatenate(heads), kind="stable")[first:last]:
            term = int(bounds.searchsorted(place, "right")) - 1
            yield reader.read(self._shown[term], int(place - bounds[term]))

    def result(self, limit: int | None = None) -> Result:
        if limit and limit < 0:
            raise InputError("the limit cannot be negative")
        return Result(Line._fields, list(self.lines(0, limit)))

    def frequency_table(self) -> Result:
        rows = (row for row in self.frequencies() if self.narrowing.edition in ("", row.edition))
        return Result(Frequency._fields, list(rows))

    def csv_chunks(self, limit: int | None = None) -> Iterator[str]:
        """Yield the header and then the lines in batches, so that memory does not grow with them."""
        lines, header = self.lines(0, limit), _csv([])
        yield header
        while batch := list(islice(lines, BATCH_LINES)):
            yield _csv(batch).removeprefix(header)

    @cached_property
    def _by_stratum(self) -> Rows:
        return np.asarray(sum(found.count_by_stratum() for found in self._of_form))

    def _in_strata(self, found: Occurrences) -> Occurrences:
        is_admitted = self._filter.admitted()
        if is_admitted.all():
            return found
        passages, _ = found.by_passage
        return found.in_passages(is_admitted.take(self._index.passages.stratum[passages]))


def _csv(lines: list[Line]) -> str:
    Result(Line._fields, list(lines)).write_csv(text := io.StringIO())
    return text.getvalue()


def _in_common_articles(terms: list[Occurrences]) -> list[Occurrences]:
    if len(terms) == 1:
        return terms
    size = terms[0].index.passages.article.max() + 1
    is_common = np.logical_and.reduce([np.bincount(found.articles(), minlength=size) > 0 for found in terms])
    return [found.in_passages(is_common.take(found.articles())) for found in terms]


def _of_form(found: Occurrences, label: str) -> Occurrences:
    return found.where(_has_form(found, label)) if label else found


def _has_form(found: Occurrences, label: str) -> Mask:
    has_form = np.zeros(len(found.starts), bool)
    for word, codes in zip(found.words, found.codes, strict=True):
        for code, spelling in enumerate(word.spellings):
            if spelling.label == label:
                has_form |= codes == code
    return has_form


def _count_forms(found: Occurrences) -> dict[Spelling, int]:
    """Count the occurrences that have each spelling. A phrase may have one twice, as `from sea to sea` has."""
    counts: dict[Spelling, int] = {}
    for word, codes in zip(found.words, found.codes, strict=True):
        totals = np.bincount(codes, minlength=len(word.spellings)).tolist()
        for spelling, total in zip(word.spellings[1:], totals[1:], strict=True):
            is_repeated = spelling in counts
            counts[spelling] = int(np.count_nonzero(_has_form(found, spelling.label))) if is_repeated else total
    return counts


def _per_million(lines: int, words: int) -> float | None:
    return round(PER_WORDS * lines / words, 1) if words else None
