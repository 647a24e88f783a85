"""A batch of divisions and their candidates, laid out as rows for features to be computed over."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from align.arrays import Rows, Values
from align.encoders.bags import Bags, bags, letter_bags
from align.encoders.protocol import Encoder
from align.links.subjects import Subject, subject_of_division, subject_of_page
from align.records import Kind
from ingest.records import Article, DivisionKey, Facts
from ingest.statements.facts import NO_FACTS, read_facts
from ingest.wikipedia.records import Item, Page

T = TypeVar("T")
_has_digit = re.compile(r"\d").search
Text = Literal["name", "qualifier", "opening", "description", "gist"]
Keys = Literal["full_key", "keys", "other_keys", "sounds", "part_sounds"]


@dataclass(frozen=True, slots=True)
class LinkingContext:
    """What is known besides the articles and the pages."""

    year: int | None
    """Of the edition."""
    encoder: Encoder
    kinds: Mapping[DivisionKey, Kind]
    items: Mapping[str, Item] = field(default_factory=dict)


class Overlap(NamedTuple):
    """Weights of stems or of runs of letters."""

    shared: Values
    old: Values
    new: Values


class CandidateBatch:
    """Row `i` weighs `pages[page[i]]` for `divisions[division[i]]`. A division's rows stand together.

    All articles are of one edition and language, and those under one word are in one batch.
    """

    def __init__(
        self, articles: Sequence[Article], candidates: Sequence[Sequence[Page]], background: LinkingContext
    ) -> None:
        self.language, self.background = articles[0].language, background
        self.articles = [article for article in articles for _ in article.divisions]
        self.divisions = [division for article in articles for division in article.divisions]
        self.pages = list({page.title: page for page in chain.from_iterable(candidates)}.values())
        places = {page.title: place for place, page in enumerate(self.pages)}
        self.division = np.repeat(np.arange(len(candidates)), [len(pages) for pages in candidates])
        self.page = np.array([places[page.title] for page in chain.from_iterable(candidates)], np.intp)
        self.old = [subject_of_division(division, self.language) for division in self.divisions]
        self.new = [subject_of_page(page, self.language) for page in self.pages]
        self._known: dict[tuple[object, ...], object] = {}

    def of_division(self, values: Sequence[float | None] | NDArray[Any]) -> Values:
        """A value for each division as one for each row. None becomes NaN, with which every comparison is false."""
        return np.asarray(values, float)[self.division]

    def of_page(self, values: Sequence[float | None] | NDArray[Any]) -> Values:
        return np.asarray(values, float)[self.page]

    def meet(self, old: Sequence[set[T]], new: Sequence[set[T]]) -> tuple[Values, Values]:
        """Where a division's set and a page's have something in common, and where both have only other things."""
        both = self.of_division([bool(own) for own in old]) * self.of_page([bool(own) for own in new])
        agree, rows = np.zeros(len(both)), np.flatnonzero(both)
        sides = zip(self.division[rows].tolist(), self.page[rows].tolist(), strict=True)
        agree[rows] = [not old[one].isdisjoint(new[other]) for one, other in sides]
        return agree, both - agree

    def overlap(self, old: Text, new: Text, letters: bool = False) -> Overlap:
        def measure() -> Overlap:
            one, other = self.bags("old", old, letters), self.bags("new", new, letters)
            shared = one.shared(self.division, other, self.page)
            return Overlap(shared, one.weights[self.division], other.weights[self.page])

        return self.once(("overlap", old, new, letters), measure)

    def bags(self, side: Literal["old", "new"], part: Text, letters: bool = False) -> Bags:
        def fill() -> Bags:
            texts = [getattr(subject, part) for subject in getattr(self, side)]
            return letter_bags(texts) if letters else bags(texts, self.language)

        return self.once(("bags", side, part, letters), fill)

    def cosine(self, part: Text) -> Values:
        def measure() -> Values:
            encode = self.background.encoder.encode
            old, new = (encode([getattr(subject, part) for subject in side]) for side in (self.old, self.new))
            return np.asarray(np.einsum("ij,ij->i", old[self.division], new[self.page]), float)

        return self.once(("cosine", part), measure)

    def likeness(self, old: Keys, new: Keys, scorer: Callable[..., float] = Indel.normalized_similarity) -> Values:
        """How alike the nearest two names are, from 0 to 1; 0 if either side has none."""

        def measure() -> Values:
            ones, one_counts, one_starts = _flat(self.old, old, self.division)
            others, other_counts, other_starts = _flat(self.new, new, self.page)
            row = np.repeat(np.arange(len(self.page)), sizes := one_counts * other_counts)
            one, other = np.divmod(np.arange(len(row)) - (np.cumsum(sizes) - sizes)[row], other_counts[row])
            pairs = ones[one_starts[row] + one].tolist(), others[other_starts[row] + other].tolist()
            best = np.zeros(len(self.page))
            np.maximum.at(best, row, cpdist(*pairs, scorer=scorer, dtype=np.float64))
            return best

        return self.once(("likeness", old, new, scorer), measure)

    def once(self, name: tuple[object, ...], measure: Callable[[], T]) -> T:
        """For what several features need."""
        if name not in self._known:
            self._known[name] = measure()
        return self._known[name]  # type: ignore[return-value]

    @cached_property
    def items(self) -> list[Item | None]:
        return [self.background.items.get(page.qid) if page.qid else None for page in self.pages]

    @cached_property
    def page_facts(self) -> list[Facts]:
        """Without a capital or a digit after its first letter, a text has no name, place or date."""
        texts = [subject.opening for subject in self.new]
        return [
            NO_FACTS if text[2:].islower() and not _has_digit(text) else read_facts(text, self.language)
            for text in texts
        ]

    @cached_property
    def contest(self) -> Rows:
        """A number that the rows share in which divisions under one headword weigh one page.

        The headword counts as printed, since `Egypt (History)` and `Egypt (Geography)` may both have the page.
        """
        headwords = [f"{article.divisions[0].word}\n{article.headword.casefold()}" for article in self.articles]
        word = np.unique(headwords, return_inverse=True)[1]
        return np.unique(word[self.division] * len(self.pages) + self.page, return_inverse=True)[1]


def _flat(subjects: Sequence[Subject], part: Keys, rows: Rows) -> tuple[NDArray[np.object_], Rows, Rows]:
    """All names in one array, and for each row how many are its own and where they start."""
    names = [getattr(subject, part) for subject in subjects]
    counts = np.array([len(own) for own in names], np.intp)
    return np.array(list(chain.from_iterable(names)), object), counts[rows], (np.cumsum(counts) - counts)[rows]
