"""Finds where an edition prints a division's wording, with an inverted index of word shingles.

Time and memory are linear in the text, and a search for one division takes constant time.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from align.arrays import Rows, Values
from align.history.word_streams import Hashes, WordStream, hash_runs
from ingest.records import DivisionKey

SHINGLE_WORDS = 3
OPENING_SHINGLES, LATER_SHINGLES = 20, 20
"""A division is sought by its first shingles, and by so many more from all over the rest."""
MAX_POSTINGS = 8
"""A shingle that stands more often in an edition is a formula there, and leads nowhere."""
BATCH_SHINGLES = 1 << 20

_ROW_BITS = np.uint64(24)
_ROW_MASK = np.uint64((1 << 24) - 1)


class Overlap(NamedTuple):
    """How much of a sought division stands in a division of another edition.

    A shingle weighs the inverse of its frequency in its own edition, so "a town of France" counts for little.
    """

    sought: DivisionKey
    found: DivisionKey
    weight: float
    share: float
    """This is the share of the whole division's weight, or of its opening's if that is higher."""


class _Sample(NamedTuple):
    """Some shingles of an edition's divisions, in the order of their hashes."""

    hashes: Hashes
    rows: NDArray[np.int32]
    weights: Values
    is_opening: NDArray[np.bool_]


class WordingIndex:
    """Holds one edition's shingles. Indexes whose streams share a vocabulary can be searched for each other's texts."""

    def __init__(self, stream: WordStream) -> None:
        self.keys = stream.keys
        self._stream = stream
        self._row_of = {key: row for row, key in enumerate(self.keys)}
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

    def _sorted_postings(self) -> Hashes:
        """Pack each shingle's hash and its division's row into one number, and sort those without repeats."""
        postings = np.empty(max(len(self._stream.words) - SHINGLE_WORDS + 1, 0), np.uint64)
        for start, end in pairwise([*range(0, len(postings), BATCH_SHINGLES), len(postings)]):
            starts = np.arange(start, end)
            postings[start:end] = self._shingles(starts) | self._stream.rows_at(starts).astype(np.uint64)
        postings.sort()
        is_first = np.ones(len(postings), bool)
        is_first[1:] = postings[1:] != postings[:-1]
        return postings[is_first]

    def _sample_shingles(self) -> _Sample:
        lengths = np.maximum(np.diff(self._stream.bounds) - SHINGLE_WORDS + 1, 0)
        counts = np.minimum(lengths, OPENING_SHINGLES + LATER_SHINGLES)
        rows = np.repeat(np.arange(len(self.keys), dtype=np.int32), counts)
        offsets = _ranks(counts)
        is_opening = offsets < OPENING_SHINGLES
        strides = np.maximum((lengths - OPENING_SHINGLES) // LATER_SHINGLES, 1)
        offsets += np.maximum(offsets - OPENING_SHINGLES, 0) * (strides[rows] - 1)
        hashes = self._shingles(self._stream.bounds[rows] + offsets)
        # Looking hashes up in their order is several times as fast, since it reads the postings from end to end.
        order = np.argsort(hashes)
        hashes = hashes[order]
        _, frequencies = self._ranges(hashes)
        return _Sample(hashes, rows[order], 1 / frequencies.astype(np.float32), is_opening[order])

    def _shingles(self, starts: Rows) -> Hashes:
        return hash_runs(self._stream.words, starts, SHINGLE_WORDS) >> _ROW_BITS << _ROW_BITS

    def _ranges(self, hashes: Hashes) -> tuple[Rows, Rows]:
        """Find each shingle's first posting, and count its postings."""
        first = np.searchsorted(self._postings, hashes)
        return first, np.searchsorted(self._postings, hashes | _ROW_MASK, "right") - first


def _ranks(counts: Rows) -> Rows:
    """Count from 0 up to each count in turn: 2, 3 gives 0, 1, 0, 1, 2."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
