"""Finds where an edition prints a division's wording, or a name, with an inverted index of word shingles.

Time and memory are linear in the text, and a search for one division takes constant time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from align.arrays import Rows, Values
from align.history.batches import BatchMap
from ingest.batching import batched
from ingest.records import Article, DivisionKey
from ingest.text.folding import bare_letters, modern_type, words

Hashes = NDArray[np.uint64]

SHINGLE_WORDS = 3
OPENING_SHINGLES, LATER_SHINGLES = 20, 20
"""A division is sought by its first shingles, and by so many more from all over the rest."""
MAX_POSTINGS = 8
"""A shingle that stands more often in an edition is a formula there, and leads nowhere."""
BATCH_SHINGLES = 1 << 20
BATCH_TEXTS = 4000

_ROW_BITS = np.uint64(24)
_ROW_MASK = np.uint64((1 << 24) - 1)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_CONFUSED = str.maketrans("fjyv", "siiu")
"""OCR reads the long s as f, and old print does not tell the others apart."""
_DOUBLED = re.compile(r"([a-z])\1")


class Vocabulary(dict[str, int]):
    """Numbers words so that the likeliest misreadings and respellings of one get the same number."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._names: dict[str, tuple[int, ...]] = {}

    def __missing__(self, word: str) -> int:
        key = _DOUBLED.sub(r"\1", bare_letters(word).translate(_CONFUSED))
        self[word] = self._numbers.setdefault(key, len(self._numbers))
        return self[word]

    def encode(self, texts: "SplitTexts") -> NDArray[np.uint32]:
        numbers = np.fromiter(map(self.__getitem__, texts.words), np.uint32)
        return numbers[np.frombuffer(texts.stream, np.uint32)]

    def encode_name(self, name: str) -> tuple[int, ...]:
        if name not in self._names:
            self._names[name] = tuple(map(self.__getitem__, _words_of(name)))
        return self._names[name]


class SplitTexts(NamedTuple):
    """Some texts as one stream of words."""

    words: list[str]
    """Each word stands here once."""
    stream: bytes
    """It holds each word's place in that list, in 32 bits."""
    lengths: list[int]


def split_texts(texts: list[str]) -> SplitTexts:
    places: dict[str, int] = defaultdict(count().__next__)
    encoded = [np.fromiter(map(places.__getitem__, _words_of(text)), np.uint32) for text in texts]
    return SplitTexts(list(places), b"".join(each.tobytes() for each in encoded), list(map(len, encoded)))


def _words_of(text: str) -> list[str]:
    return words(modern_type(text))


class Overlap(NamedTuple):
    """How much of a sought division stands in a division of another edition.

    A shingle weighs the inverse of its frequency in its own edition, so "a town of France" counts for little.
    """

    sought: DivisionKey
    found: DivisionKey
    weight: float
    share: float
    """This is the share of the whole division's weight, or of its opening's if that is higher."""


class Mentions(NamedTuple):
    first: DivisionKey
    times: int


class _Sample(NamedTuple):
    """Some shingles of an edition's divisions, in the order of their hashes."""

    hashes: Hashes
    rows: NDArray[np.int32]
    weights: Values
    is_opening: NDArray[np.bool_]


class WordingIndex:
    """Holds one edition's words. Indexes that share a vocabulary can be searched for each other's divisions."""

    def __init__(self, articles: Sequence[Article], vocabulary: Vocabulary, map_batches: BatchMap = map) -> None:
        self.keys = [division.key for article in articles for division in article.divisions]
        self._row_of = {key: row for row, key in enumerate(self.keys)}
        self._vocabulary = vocabulary
        texts = (article.text_of(division) for article in articles for division in article.divisions)
        encoded, lengths = [np.zeros(0, np.uint32)], [0]
        for batch in map_batches(split_texts, batched(texts, BATCH_TEXTS)):
            encoded.append(vocabulary.encode(batch))
            lengths += batch.lengths
        self._bounds = np.cumsum(lengths)
        self._words = np.concatenate(encoded)
        del encoded
        self._postings = self._sorted_postings()
        self._sample = self._sample_shingles()

    def overlaps(self, source: "WordingIndex", sought: Iterable[DivisionKey], min_weight: float) -> Iterator[Overlap]:
        """Yield the divisions here that share at least this weight of shingles with one that is sought."""
        sample, size = source._sample, len(source.keys)
        is_sought = np.zeros(size, bool)
        is_sought[[source._row_of[key] for key in sought]] = True
        probes = np.flatnonzero(is_sought[sample.rows])
        first, counts = self._ranges(sample.hashes[probes])
        counts[counts > MAX_POSTINGS] = 0
        hit_rows = (self._postings[np.repeat(first, counts) + _ranks(counts)] & _ROW_MASK).astype(np.intp)
        hits = np.repeat(probes, counts)
        pairs, pair_of_hit = np.unique(sample.rows[hits].astype(np.intp) * len(self.keys) + hit_rows, False, True)
        rows, found_rows = np.divmod(pairs, max(len(self.keys), 1))

        def weigh(weights: Values) -> tuple[NDArray[Any], Values]:
            shared = np.bincount(pair_of_hit, weights[hits], len(pairs))
            whole = np.bincount(sample.rows[probes], weights[probes], size)
            return shared, shared / np.maximum(whole[rows], min_weight)

        weights, shares = weigh(sample.weights)
        _, opening_shares = weigh(sample.weights * sample.is_opening)
        shares = np.maximum(shares, opening_shares)
        for pair in np.flatnonzero(weights >= min_weight):
            yield Overlap(source.keys[rows[pair]], self.keys[found_rows[pair]], weights[pair], shares[pair])

    def mentions(self, names: Iterable[str]) -> dict[str, Mentions]:
        """Find where the text first has each name, and how often."""
        return {name: Mentions(self.keys[rows[0]], len(rows)) for name, rows in self._occurrences(names)}

    def divisions_with(self, names: Iterable[str]) -> dict[str, list[DivisionKey]]:
        """List the divisions whose text has each name."""
        return {name: [self.keys[row] for row in np.unique(rows)] for name, rows in self._occurrences(names)}

    def _occurrences(self, names: Iterable[str]) -> Iterator[tuple[str, Rows]]:
        """Yield the names that the text has, each with the rows of its occurrences in order.

        A name is tried only where its rarest word stands.
        """
        encoded = {name: numbers for name in names if (numbers := self._vocabulary.encode_name(name))}
        frequency = np.bincount(self._words, minlength=len(self._vocabulary)).tolist()
        by_form: dict[tuple[int, int], list[str]] = defaultdict(list)
        for name, numbers in encoded.items():
            counts = [frequency[number] for number in numbers]
            if min(counts):
                by_form[len(numbers), counts.index(min(counts))].append(name)
        for (length, rarest), group in by_form.items():
            sought = np.array([encoded[name] for name in group], np.uint32)
            is_anchor = np.zeros(len(frequency), bool)
            is_anchor[sought[:, rarest]] = True
            starts = np.flatnonzero(is_anchor[self._words[rarest : len(self._words) - length + rarest + 1]])
            hashes = _hashes(self._words, starts, length)
            order = np.argsort(hashes, kind="stable")
            hashes, rows = hashes[order], self._rows_at(starts[order])
            sought_hashes = _hashes(sought.ravel(), np.arange(len(group)) * length, length)
            firsts, ends = (np.searchsorted(hashes, sought_hashes, side).tolist() for side in ("left", "right"))
            for name, first, end in zip(group, firsts, ends, strict=True):
                if first < end:
                    yield name, rows[first:end]

    def _sorted_postings(self) -> Hashes:
        """Pack each shingle's hash and its division's row into one number, and sort those without repeats."""
        postings = np.empty(max(len(self._words) - SHINGLE_WORDS + 1, 0), np.uint64)
        for start, end in pairwise([*range(0, len(postings), BATCH_SHINGLES), len(postings)]):
            starts = np.arange(start, end)
            postings[start:end] = self._shingles(starts) | self._rows_at(starts).astype(np.uint64)
        postings.sort()
        is_first = np.ones(len(postings), bool)
        is_first[1:] = postings[1:] != postings[:-1]
        return postings[is_first]

    def _sample_shingles(self) -> _Sample:
        lengths = np.maximum(np.diff(self._bounds) - SHINGLE_WORDS + 1, 0)
        counts = np.minimum(lengths, OPENING_SHINGLES + LATER_SHINGLES)
        rows = np.repeat(np.arange(len(self.keys), dtype=np.int32), counts)
        offsets = _ranks(counts)
        is_opening = offsets < OPENING_SHINGLES
        strides = np.maximum((lengths - OPENING_SHINGLES) // LATER_SHINGLES, 1)
        offsets += np.maximum(offsets - OPENING_SHINGLES, 0) * (strides[rows] - 1)
        hashes = self._shingles(self._bounds[rows] + offsets)
        # Looking hashes up in their order is several times as fast, since it reads the postings from end to end.
        order = np.argsort(hashes)
        hashes = hashes[order]
        _, frequencies = self._ranges(hashes)
        return _Sample(hashes, rows[order], 1 / frequencies.astype(np.float32), is_opening[order])

    def _shingles(self, starts: Rows) -> Hashes:
        return _hashes(self._words, starts, SHINGLE_WORDS) >> _ROW_BITS << _ROW_BITS

    def _ranges(self, hashes: Hashes) -> tuple[Rows, Rows]:
        """Find each shingle's first posting, and count its postings."""
        first = np.searchsorted(self._postings, hashes)
        return first, np.searchsorted(self._postings, hashes | _ROW_MASK, "right") - first

    def _rows_at(self, places: Rows) -> Rows:
        return np.searchsorted(self._bounds, places, "right") - 1


def _hashes(numbers: NDArray[np.uint32], starts: Rows, length: int) -> Hashes:
    """Hash the runs of words that begin at these places, by a polynomial hash."""
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(length):
        hashes += numbers[starts + offset]
        hashes *= _MULTIPLIER
    return hashes


def _ranks(counts: Rows) -> Rows:
    """Count from 0 up to each count in turn: 2, 3 gives 0, 1, 0, 1, 2."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
