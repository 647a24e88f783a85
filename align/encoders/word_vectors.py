"""Encodes a text as a weighted sum of word vectors that were trained to bring old and modern wording together.

They tell senses apart as well as a small transformer does, at a hundredth of its cost. There is a file for English.
"""

import re
from array import array
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from align.encoders.packing import WordPacker
from align.encoders.protocol import Vectors, l2_normalise
from align.encoders.static import MAX_CHARACTERS, weighted_sums
from ingest.languages import primary
from ingest.storage.cache import files_digest
from ingest.storage.files import atomic_write
from ingest.text.stems import stem_of

WORD = re.compile(r"[^\W\d_]{2,}")
_LARGEST_BYTE = 127
_EXACT_SCALE = 2048
_BLOCK = 64
"""The products of so many texts with all words fit into the processor's cache."""


class Vocabulary:
    """Numbers stems. Each is listed as its commonest word."""

    def __init__(self, words: Sequence[str], language: str) -> None:
        self.words, self._language = words, language
        self._numbers = {stem_of(word, language): array("i", [number]).tobytes() for number, word in enumerate(words)}
        self._packer = WordPacker(self._look_up)

    def ids(self, text: str) -> bytes:
        """Return the packed numbers of the text's known words."""
        return self._packer(text[:MAX_CHARACTERS])

    def _look_up(self, piece: str) -> bytes:
        return b"".join([self._numbers.get(stem_of(word, self._language), b"") for word in WORD.findall(piece)])


class WordVectors:
    """A text without a known word gets zeros."""

    def __init__(self, vocabulary: Vocabulary, table: Vectors, identity: str) -> None:
        self.vocabulary, self._table, self.identity = vocabulary, table, identity

    def encode(self, texts: Sequence[str]) -> Vectors:
        return weighted_sums([self.vocabulary.ids(text) for text in texts], self._table)

    def defined_words(self, descriptions: Sequence[str], count: int) -> list[tuple[str, ...]]:
        """Find the words that each description defines best, as a reverse dictionary does."""
        vectors = self.encode(descriptions)
        blocks = (vectors[start : start + _BLOCK] for start in range(0, len(vectors), _BLOCK))
        return [words for block in blocks for words in self._nearest_words(block, count)]

    def _nearest_words(self, vectors: Vectors, count: int) -> list[tuple[str, ...]]:
        products = _whole_numbers(vectors) @ self._directions.T
        rows = np.arange(len(vectors))
        is_known = [bool(vector.any()) for vector in vectors]
        best = []
        for _ in range(count):
            best.append(products.argmax(axis=1))
            products[rows, best[-1]] = -np.inf
        found = zip(np.column_stack(best).tolist(), is_known, strict=True)
        return [tuple([self.vocabulary.words[number] for number in numbers if known]) for numbers, known in found]

    @cached_property
    def _directions(self) -> Vectors:
        return _whole_numbers(l2_normalise(self._table))


def _whole_numbers(unit_vectors: Vectors) -> Vectors:
    """Scale and round, so that BLAS multiplies exactly, whatever a row's place in the batch."""
    return np.asarray(np.round(unit_vectors * _EXACT_SCALE), np.float32)


def file_of(language: str) -> Path:
    return Path(__file__).with_name(f"word_vectors.{primary(language)}.npz")


@cache
def load_word_vectors(language: str) -> WordVectors | None:
    """Load the bundled vectors of a language, if there are any."""
    if not (file := file_of(language)).is_file():
        return None
    with np.load(file) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        table = stored["bytes"] * stored["scales"][:, None].astype(np.float32)
    return WordVectors(Vocabulary(words, language), table, files_digest([file]))


def save_word_vectors(words: Sequence[str], table: Vectors, file: Path, command: str) -> None:
    """Store each vector as signed bytes and a scale."""
    scales = (np.abs(table).max(axis=1) / _LARGEST_BYTE).astype(np.float16)
    quantised = np.clip(np.round(table / scales[:, None]), -_LARGEST_BYTE, _LARGEST_BYTE).astype(np.int8)
    listed = np.frombuffer("\n".join(words).encode(), np.uint8)
    with atomic_write(file) as draft, draft.open("wb") as stream:
        np.savez_compressed(stream, words=listed, bytes=quantised, scales=scales, command=np.array(command))
