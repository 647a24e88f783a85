"""A batch of divisions and their candidates, laid out as rows for features to be computed over."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import wraps
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from align.arrays import Rows, SetComparison, Values, compare_sets
from align.encoders.bags import Bags, bags, letter_bags
from align.encoders.protocol import Encoder, Vectors
from align.encoders.word_vectors import load_word_vectors
from align.kinds.model import KindModel
from align.links.subjects import DivisionSubject, KeyField, PageSubject, Subject, TextField
from align.records import Kind
from ingest.records import Article, DivisionKey, Facts
from ingest.wikipedia.records import Item, Page

BatchFunction = TypeVar("BatchFunction", bound=Callable[..., object])
Side = Literal["division", "page"]


class Overlap(NamedTuple):
    """The weights of the stems, or runs of letters, that both texts have, and that each has."""

    shared: Values
    division: Values
    page: Values


def cached(function: BatchFunction) -> BatchFunction:
    """Keep a function's results in the batch that it is called on, since several features need them."""

    @wraps(function)
    def look_up(batch: "CandidateBatch", *arguments: object, **options: object) -> object:
        key = (function, *arguments, *options.items())
        if key not in batch.cache:
            batch.cache[key] = function(batch, *arguments, **options)
        return batch.cache[key]

    return cast(BatchFunction, look_up)


class CandidateBatch:
    """Row `i` weighs `pages[page[i]]` for `divisions[division[i]]`. A division's rows stand together.

    All articles are of one edition and language, and those under one word are in one batch.
    """

    def __init__(
        self,
        articles: Sequence[Article],
        candidates: Sequence[Sequence[Page]],
        fetch_items: Callable[[list[str]], Mapping[str, Item]],
        kinds: Mapping[DivisionKey, Kind],
        kind_model: KindModel,
        encoder: Encoder,
        edition_year: int | None,
    ) -> None:
        self.language, self.edition_year, self.encoder = articles[0].language, edition_year or np.inf, encoder
        self.articles = [article for article in articles for _ in article.divisions]
        self.divisions = [division for article in articles for division in article.divisions]
        self.pages = list({page.title: page for page in chain.from_iterable(candidates)}.values())
        self._fetch_items = fetch_items
        positions = {page.title: position for position, page in enumerate(self.pages)}
        self.division = np.repeat(np.arange(len(candidates)), [len(pages) for pages in candidates])
        self.page = np.array([positions[page.title] for page in chain.from_iterable(candidates)], np.intp)
        self.division_subjects = [DivisionSubject(division, self.language) for division in self.divisions]
        self.page_subjects = [PageSubject(page, self.language) for page in self.pages]
        self.kinds, self.kind_model = [kinds[division.key] for division in self.divisions], kind_model
        self.word_vectors = load_word_vectors(self.language)
        self.ruled_out: list[list[Page]] = [[] for _ in self.divisions]
        """Each division's candidates that have no row any more."""
        self.cache: dict[object, object] = {}

    def narrowed(self, is_kept: NDArray[np.bool_], ranked: Rows) -> "CandidateBatch":
        """Keep some of the rows, and all divisions. The others are listed as ruled out, in the order of `ranked`."""
        batch = copy(self)
        kept_pages, batch.page = np.unique(self.page[is_kept], return_inverse=True)
        batch.division = self.division[is_kept]
        batch.pages = [self.pages[position] for position in kept_pages]
        batch.page_subjects = [self.page_subjects[position] for position in kept_pages]
        batch.ruled_out = [list(pages) for pages in self.ruled_out]
        dropped = ranked[~is_kept[ranked]]
        for division, page in zip(self.division[dropped].tolist(), self.page[dropped].tolist(), strict=True):
            batch.ruled_out[division].append(self.pages[page])
        batch.cache = {}
        return batch

    def of_division(self, values: Sequence[float | None] | NDArray[Any]) -> Values:
        """Repeat each division's value for its rows. None becomes NaN, with which every comparison is false."""
        return np.asarray(values, float)[self.division]

    def of_page(self, values: Sequence[float | None] | NDArray[Any]) -> Values:
        return np.asarray(values, float)[self.page]

    def compare_sets(self, of_divisions: Sequence[set[Any]], of_pages: Sequence[set[Any]]) -> SetComparison:
        return compare_sets(of_divisions, self.division, of_pages, self.page)

    @cached
    def overlap(self, of_division: TextField, of_page: TextField, letters: bool = False) -> Overlap:
        divisions, pages = self.bags("division", of_division, letters), self.bags("page", of_page, letters)
        shared = divisions.shared(self.division, pages, self.page)
        return Overlap(shared, divisions.weights[self.division], pages.weights[self.page])

    @cached
    def bags(self, side: Side, field: TextField, letters: bool) -> Bags:
        texts = self._texts(side, field)
        return letter_bags(texts) if letters else bags(texts, self.language)

    @cached
    def cosine(self, of_division: TextField, of_page: TextField, encoder: Encoder) -> Values:
        """Measure how near two texts are in meaning. It is 0 if either has no word that the encoder knows."""
        divisions, pages = self.vectors("division", of_division, encoder), self.vectors("page", of_page, encoder)
        return np.asarray(np.einsum("ij,ij->i", divisions[self.division], pages[self.page]), float)

    @cached
    def vectors(self, side: Side, field: TextField, encoder: Encoder) -> Vectors:
        return encoder.encode(self._texts(side, field))

    @cached
    def similarity(
        self, of_division: KeyField, of_page: KeyField, scorer: Callable[..., float] = Indel.normalized_similarity
    ) -> Values:
        """Measure how alike each row's nearest two names are, from 0 to 1. It is 0 if either side has none."""
        names, counts, starts = _flatten(self.division_subjects, of_division, self.division)
        page_names, page_counts, page_starts = _flatten(self.page_subjects, of_page, self.page)
        sizes = counts * page_counts
        row = np.repeat(np.arange(len(sizes)), sizes)
        position_in_row = np.arange(len(row)) - (sizes.cumsum() - sizes)[row]
        name, page_name = np.divmod(position_in_row, page_counts[row])
        left, right = names[starts[row] + name], page_names[page_starts[row] + page_name]
        best = np.zeros(len(sizes))
        np.maximum.at(best, row, cpdist(left.tolist(), right.tolist(), scorer=scorer, dtype=np.float64))
        return best

    @property
    @cached
    def items(self) -> list[Item | None]:
        """Fetch each page's facts from Wikidata. That waits until most pages are ruled out."""
        items = self._fetch_items(sorted({page.qid for page in self.pages if page.qid}))
        return [items.get(page.qid) if page.qid else None for page in self.pages]

    @property
    def page_facts(self) -> list[Facts]:
        return [subject.facts for subject in self.page_subjects]

    @property
    @cached
    def homograph_group(self) -> Rows:
        """Number the groups of rows in which divisions under one headword compete for one page.

        The headword counts as printed, since `Egypt (History)` and `Egypt (Geography)` may both have the page.
        """
        headwords = [f"{article.divisions[0].word}\n{article.headword.casefold()}" for article in self.articles]
        _, word = np.unique(headwords, return_inverse=True)
        _, group = np.unique(word[self.division] * len(self.pages) + self.page, return_inverse=True)
        return group

    def _texts(self, side: Side, field: TextField) -> list[str]:
        subjects: Sequence[Subject] = self.page_subjects if side == "page" else self.division_subjects
        return [getattr(subject, field) for subject in subjects]


def _flatten(subjects: Sequence[Subject], field: KeyField, rows: Rows) -> tuple[NDArray[np.object_], Rows, Rows]:
    """Put all names in one array, and say for each row how many it has and where they start."""
    names = [getattr(subject, field) for subject in subjects]
    counts = np.array([len(keys) for keys in names], np.intp)
    starts = counts.cumsum() - counts
    return np.array(list(chain.from_iterable(names)), object), counts[rows], starts[rows]
