"""Texts as weighted bags of stems, and how much two bags share.

A word's weight is its rarity in the modern language, not in the works at hand, so the overlap of two texts is
the same whatever else is built with them.
"""

import math
import zlib
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from Stemmer import Stemmer
from wordfreq import available_languages, get_frequency_dict

from align.arrays import Rows, Values
from ingest.languages import primary
from ingest.text.folding import words
from ingest.text.spelling import name_key

FUNCTION_WORD = 1e-3
"""A word at least this frequent weighs nothing; each tenfold rarity adds 1, up to `HEAVIEST`."""
HEAVIEST = 3.0
RUN = 4
_STEPS = 64
_COLUMNS = 2**31 - 1
_REMEMBERED = 150_000


class Vocabulary(dict[str, int]):
    """Lower-case words, each packed as its stem's column and, in the lowest byte, its weight."""

    def __init__(self, language: str) -> None:
        self.language = language = primary(language)
        self.frequencies = get_frequency_dict(language, "small") if language in available_languages("small") else {}
        try:
            self.stem = Stemmer(language, 0).stemWord
        except KeyError:
            self.stem = str

    def __missing__(self, word: str) -> int:
        if len(self) > _REMEMBERED:
            self.clear()
        frequency = self.frequencies.get(word.casefold(), 1e-9)
        weight = min(max(math.log10(FUNCTION_WORD / frequency), 0), HEAVIEST)
        if word.isdigit():
            weight = min(len(word), HEAVIEST)
        elif len(word) < 3:
            weight = 0
        self[word] = packed = _pack(name_key(self.stem(word), self.language), weight)
        return packed


vocabulary = cache(Vocabulary)


@dataclass(frozen=True, slots=True)
class Bags:
    """One row a text. A cell is the square root of a stem's weight, so that a product of rows adds up weights."""

    matrix: csr_array
    weights: Values
    """Of each whole text."""

    def shared(self, rows: Rows, other: "Bags", other_rows: Rows) -> Values:
        """The weight of the stems that each pair of texts has in common."""
        return np.asarray(self.matrix[rows].multiply(other.matrix[other_rows]).sum(axis=1))

    def cosine(self, rows: Rows, other: "Bags", other_rows: Rows) -> Values:
        lengths = np.sqrt(self.weights[rows] * other.weights[other_rows])
        return np.asarray(self.shared(rows, other, other_rows) / np.maximum(lengths, 1e-9))


def bags(texts: Iterable[str], language: str) -> Bags:
    rows = [words(text) for text in texts]
    packed = np.fromiter(map(vocabulary(language).__getitem__, chain.from_iterable(rows)), np.int64)
    return _bags(packed, [len(row) for row in rows])


def letter_bags(texts: Sequence[str]) -> Bags:
    """Bags of runs of letters, which find a word in a compound, or under another ending or spelling."""
    rows = [b"".join(map(_runs, text.split())) for text in texts]
    return _bags(np.frombuffer(b"".join(rows), np.int64), [len(row) // 8 for row in rows])


@lru_cache(_REMEMBERED)
def _runs(token: str) -> bytes:
    spelt = [f" {name_key(word, 'und')}" for word in words(token) if len(word) > 3]
    runs = (word[start : start + RUN] for word in spelt for start in range(len(word) - RUN + 1))
    return array("q", [_pack(run, 1) for run in runs]).tobytes()


def _pack(stem: str, weight: float) -> int:
    return zlib.crc32(stem.encode()) % _COLUMNS << 8 | round(weight * _STEPS)


def _bags(packed: NDArray[np.int64], lengths: Sequence[int]) -> Bags:
    rows = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
    cells = np.sort((rows << 39 | packed)[packed & 255 > 0])
    # Of the forms of one stem, the commonest says how rare the stem is.
    cells = cells[np.diff(cells >> 8, prepend=-1) > 0]
    weights, rows = (cells & 255) / _STEPS, cells >> 39
    starts = np.searchsorted(rows, np.arange(len(lengths) + 1))
    matrix = csr_array((np.sqrt(weights), cells >> 8 & _COLUMNS, starts), shape=(len(lengths), _COLUMNS))
    return Bags(matrix, np.bincount(rows, weights, len(lengths)).astype(float))
