"""Represents texts as weighted bags of stems, by the hashing trick, and measures how much two bags share.

A word's weight is its rarity in the modern language, not in the works at hand, so the overlap of two texts is
the same whatever else is built with them.
"""

import math
import struct
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy.sparse import csr_array
from wordfreq import available_languages, get_frequency_dict

from align.arrays import Rows, Values
from align.encoders.packing import WordPacker
from ingest.languages import primary
from ingest.text.folding import words
from ingest.text.spelling import name_key
from ingest.text.stems import stemmer

FUNCTION_WORD_FREQUENCY = 1e-3
"""A word at least this frequent weighs nothing; each tenfold rarity adds 1, up to `MAX_WEIGHT`."""
MAX_WEIGHT = 3.0
MIN_WORD_LENGTH = 3
NGRAM_LENGTH = 4
_WEIGHT_STEP = 1 / 64
_COLUMNS = 2**31 - 1
_CELL = np.dtype([("column", np.int32), ("weight", np.float32)])


@dataclass(frozen=True, slots=True)
class Bags:
    """Has a row for each text. A cell is the square root of a stem's weight, so a product of rows adds up weights."""

    matrix: csr_array
    weights: Values
    """These are the weights of the whole texts."""

    def shared(self, rows: Rows, other: "Bags", other_rows: Rows) -> Values:
        """Return the weight of the stems that each pair of texts has in common."""
        return np.asarray(self.matrix[rows].multiply(other.matrix[other_rows]).sum(axis=1))

    def cosine(self, rows: Rows, other: "Bags", other_rows: Rows) -> Values:
        lengths = np.sqrt(self.weights[rows] * other.weights[other_rows])
        return np.asarray(self.shared(rows, other, other_rows) / np.maximum(lengths, 1e-9))


def bags(texts: Iterable[str], language: str) -> Bags:
    return _from_cells(list(map(_stem_packer(primary(language)), texts)))


def letter_bags(texts: Sequence[str]) -> Bags:
    """Make bags of character n-grams, which find a word in a compound, or under another ending or spelling."""
    return _from_cells(list(map(_ngram_packer(), texts)))


@cache
def _stem_packer(language: str) -> WordPacker:
    frequencies = get_frequency_dict(language, "small") if language in available_languages("small") else {}
    stem = stemmer(language)

    def stem_cell(word: str) -> bytes:
        weight = _weight(word, frequencies.get(word.casefold()))
        return _cell(name_key(stem(word), language), weight) if weight else b""

    return WordPacker(lambda piece: b"".join(map(stem_cell, words(piece))))


def _weight(word: str, frequency: float | None) -> float:
    if word.isdigit():
        return min(len(word), MAX_WEIGHT)
    if len(word) < MIN_WORD_LENGTH:
        return 0
    rarity = math.log10(FUNCTION_WORD_FREQUENCY / frequency) if frequency else MAX_WEIGHT
    return min(max(round(rarity / _WEIGHT_STEP) * _WEIGHT_STEP, 0), MAX_WEIGHT)


@cache
def _ngram_packer() -> WordPacker:
    return WordPacker(_ngram_cells)


def _ngram_cells(piece: str) -> bytes:
    keys = [f" {name_key(word, 'und')}" for word in words(piece) if len(word) >= NGRAM_LENGTH]
    ngrams = (key[start : start + NGRAM_LENGTH] for key in keys for start in range(len(key) - NGRAM_LENGTH + 1))
    return b"".join(map(_ngram_cell, ngrams))


@lru_cache(1 << 16)
def _ngram_cell(ngram: str) -> bytes:
    return _cell(ngram, 1)


def _cell(feature: str, weight: float) -> bytes:
    # Not scikit-learn's FeatureHasher: with its import in each worker, a small build took 40% more CPU time.
    return struct.pack("if", zlib.crc32(feature.encode()) % _COLUMNS, weight)


def _from_cells(texts: Sequence[bytes]) -> Bags:
    cells = np.frombuffer(b"".join(texts), _CELL)
    bounds = np.cumsum([0, *map(len, texts)]) // _CELL.itemsize
    shape = len(texts), _COLUMNS
    occurrences = csr_array((cells["weight"].astype(float), cells["column"].astype(np.intp), bounds), shape)
    occurrences.sort_indices()
    rows, columns = np.repeat(np.arange(len(texts)), np.diff(bounds)), occurrences.indices
    firsts = np.flatnonzero(np.diff(rows, prepend=-1) | np.diff(columns, prepend=-1))
    # Of the forms of one stem, the commonest says how rare the stem is.
    weights = np.minimum.reduceat(occurrences.data, firsts)
    matrix = csr_array((np.sqrt(weights), columns[firsts], np.searchsorted(firsts, bounds)), shape)
    return Bags(matrix, np.bincount(rows[firsts], weights, len(texts)).astype(float))
