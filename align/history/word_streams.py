"""Holds an edition's text as a stream of numbered words, and finds names in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from align.arrays import Rows
from align.history.batches import BatchMap
from ingest.batching import batched
from ingest.records import Article, DivisionKey
from ingest.text.folding import bare_letters, modern_type, words

Hashes = NDArray[np.uint64]

BATCH_TEXTS = 4000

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


class Mentions(NamedTuple):
    first: DivisionKey
    times: int


class WordStream:
    """Holds one edition's words. A division's row is its place in `keys`, and `bounds` tells where each begins."""

    def __init__(self, articles: Sequence[Article], vocabulary: Vocabulary, map_batches: BatchMap = map) -> None:
        self.keys = [division.key for article in articles for division in article.divisions]
        self._vocabulary = vocabulary
        texts = (article.text_of(division) for article in articles for division in article.divisions)
        encoded, lengths = [np.zeros(0, np.uint32)], [0]
        for batch in map_batches(split_texts, batched(texts, BATCH_TEXTS)):
            encoded.append(vocabulary.encode(batch))
            lengths += batch.lengths
        self.bounds = np.cumsum(lengths)
        self.words = np.concatenate(encoded)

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
        frequency = np.bincount(self.words, minlength=len(self._vocabulary)).tolist()
        by_form: dict[tuple[int, int], list[str]] = defaultdict(list)
        for name, numbers in encoded.items():
            counts = [frequency[number] for number in numbers]
            if min(counts):
                by_form[len(numbers), counts.index(min(counts))].append(name)
        for (length, rarest), group in by_form.items():
            sought = np.array([encoded[name] for name in group], np.uint32)
            is_anchor = np.zeros(len(frequency), bool)
            is_anchor[sought[:, rarest]] = True
            starts = np.flatnonzero(is_anchor[self.words[rarest : len(self.words) - length + rarest + 1]])
            hashes = hash_runs(self.words, starts, length)
            order = np.argsort(hashes, kind="stable")
            hashes, rows = hashes[order], self.rows_at(starts[order])
            sought_hashes = hash_runs(sought.ravel(), np.arange(len(group)) * length, length)
            firsts, ends = (np.searchsorted(hashes, sought_hashes, side).tolist() for side in ("left", "right"))
            for name, first, end in zip(group, firsts, ends, strict=True):
                if first < end:
                    yield name, rows[first:end]

    def rows_at(self, places: Rows) -> Rows:
        """Tell in which divisions these places of the stream lie."""
        return np.searchsorted(self.bounds, places, "right") - 1


def hash_runs(numbers: NDArray[np.uint32], starts: Rows, length: int) -> Hashes:
    """Hash the runs of words that begin at these places, by a polynomial hash."""
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(length):
        hashes += numbers[starts + offset]
        hashes *= _MULTIPLIER
    return hashes
