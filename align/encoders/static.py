"""Encodes a text cheaply, as a weighted sum of its tokens' distilled static vectors."""

import re
from array import array
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array

from align.encoders.models import FORMAT, ConvertedModel, converted, member_names
from align.encoders.packing import WordPacker
from align.encoders.protocol import DEFAULT_MODEL, Vectors, l2_normalise
from align.encoders.tokens import tokenizer_of

MAX_CHARACTERS = 2000
HALF_WEIGHT_POSITION = 16
"""An article says first what its subject is, so a token counts for less the later it comes."""
WORD = re.compile(r"[^\W_]+")


def load_static(model: str = DEFAULT_MODEL) -> "StaticEncoder":
    """Load the static vectors of a model, or of an ensemble's first. A process has one encoder for each model."""
    return _cached_encoder(converted(member_names(model)[0]))


def position_weights(lengths: Sequence[int]) -> Vectors:
    """Weigh the tokens of texts of these lengths, one text after another."""
    starts = np.cumsum(lengths, dtype=int) - lengths
    positions = np.arange(sum(lengths)) - np.repeat(starts, np.asarray(lengths, int))
    return np.asarray(1 / (1 + positions / HALF_WEIGHT_POSITION), np.float32)


def weighted_sums(texts: Sequence[bytes], table: Vectors) -> Vectors:
    """Add up the table's rows for each text's packed token ids, into a unit vector."""
    ids = np.frombuffer(b"".join(texts), np.intc)
    lengths = [len(text) // ids.itemsize for text in texts]
    counts = csr_array((position_weights(lengths), ids, np.cumsum([0, *lengths])), shape=(len(texts), len(table)))
    return l2_normalise(counts @ table)


class StaticEncoder:
    """Encodes sentences and single words alike, into a space of its own. A text without a word gets zeros."""

    def __init__(self, model: ConvertedModel) -> None:
        self._model = model
        self.identity = f"{model.manifest.revision}, format {FORMAT}, static"
        # Tokenising costs far more than adding vectors, and words recur.
        self._token_ids = WordPacker(self._tokenise, keeps_case=True)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return weighted_sums([self._token_ids(text[:MAX_CHARACTERS]) for text in texts], self._table)

    def _tokenise(self, piece: str) -> bytes:
        return b"".join(map(self._tokenise_word, WORD.findall(piece)))

    def _tokenise_word(self, word: str) -> bytes:
        # A word in capitals would fall apart into letters.
        word = word.capitalize() if word.isupper() else word
        return array("i", tokenizer_of(self._model.folder).encode(word, add_special_tokens=False).ids).tobytes()

    @cached_property
    def _table(self) -> Vectors:
        return np.asarray(np.load(self._model.folder / "static.npy", mmap_mode="r"))


_cached_encoder = lru_cache(maxsize=4)(StaticEncoder)
