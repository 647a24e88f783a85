"""A batch of divisions and their candidates, laid out as rows for features to be computed over."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from rapidfuzz.process import cpdist

from align.encoders.protocol import Encoder
from align.links.subjects import Subject, subject_of_division, subject_of_page
from align.wording import Bags, Rows, Values, bags, letter_bags
from ingest.records import Article
from ingest.wikipedia.records import Page


class Choices:
    """Row `i` weighs `pages[page[i]]` for `divisions[division[i]]`. A division's rows stand together.

    All articles are of one edition and language, and those with one headword are in one batch.
    """

    def __init__(
        self, articles: Sequence[Article], candidates: Sequence[Sequence[Page]], year: int | None, encoder: Encoder
    ) -> None:
        self.language, self.year, self.encoder = articles[0].language, year, encoder
        self.divisions = [division for article in articles for division in article.divisions]
        words = [article.divisions[0].word for article in articles for _ in article.divisions]
        self.word = np.unique(words, return_inverse=True)[1]
        self.pages = list({page.title: page for page in chain.from_iterable(candidates)}.values())
        places = {page.title: place for place, page in enumerate(self.pages)}
        self.division = np.repeat(np.arange(len(candidates)), [len(pages) for pages in candidates])
        self.page = np.array([places[page.title] for page in chain.from_iterable(candidates)], np.intp)
        self.old = [subject_of_division(division, self.language) for division in self.divisions]
        self.new = [subject_of_page(page, self.language) for page in self.pages]
        self._bags: dict[tuple[str, str, bool], Bags] = {}

    def each(self, measure: Callable[[Subject, Subject], float]) -> Values:
        return np.fromiter(map(measure, *self._sides), float, len(self.page))

    def of_division(self, values: Sequence[float | None] | Values) -> Values:
        """A value for each division as one for each row. None becomes NaN, with which every comparison is false."""
        return np.asarray(values, float)[self.division]

    def of_page(self, values: Sequence[float | None] | Values) -> Values:
        return np.asarray(values, float)[self.page]

    def weights(self, old: str, new: str, letters: bool = False) -> tuple[Values, Values, Values]:
        """The weight that a field of the division shares with a field of the page, and the weight of each."""
        one, other = self._bag("old", old, letters), self._bag("new", new, letters)
        return one.shared(self.division, other, self.page), one.weights[self.division], other.weights[self.page]

    def likeness(self, old: str, new: str, scorer: Callable[..., float]) -> Values:
        """How alike the nearest two of the names in two fields are; 0 if either has none."""
        ones, one_counts, one_starts = _flat([getattr(subject, old) for subject in self.old], self.division)
        others, other_counts, other_starts = _flat([getattr(subject, new) for subject in self.new], self.page)
        row = np.repeat(np.arange(len(self.page)), sizes := one_counts * other_counts)
        one, other = np.divmod(np.arange(len(row)) - (np.cumsum(sizes) - sizes)[row], other_counts[row])
        scores = cpdist(ones[one_starts[row] + one].tolist(), others[other_starts[row] + other].tolist(), scorer=scorer)
        return highest(scores.astype(float), row, len(self.page))

    @cached_property
    def _sides(self) -> tuple[list[Subject], list[Subject]]:
        return [self.old[row] for row in self.division.tolist()], [self.new[row] for row in self.page.tolist()]

    def _bag(self, side: str, field: str, letters: bool) -> Bags:
        if (side, field, letters) not in self._bags:
            texts = [getattr(subject, field) for subject in getattr(self, side)]
            self._bags[side, field, letters] = letter_bags(texts) if letters else bags(texts, self.language)
        return self._bags[side, field, letters]


def highest(values: Values, groups: Rows, size: int) -> Values:
    """Of each group, or 0 if that is higher."""
    best = np.zeros(size)
    np.maximum.at(best, groups, values)
    return best


def _flat(names: Sequence[Sequence[str]], rows: Rows) -> tuple[np.ndarray, Rows, Rows]:
    counts = np.array([len(own) for own in names], np.intp)
    return np.array(list(chain.from_iterable(names)), object), counts[rows], (np.cumsum(counts) - counts)[rows]
