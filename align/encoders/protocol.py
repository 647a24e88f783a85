"""Defines what the rest of the product knows of an encoder."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Vectors = NDArray[np.float32]
Span = tuple[int, int]


class Encoder(Protocol):
    @property
    def identity(self) -> str:
        """Name the model's revision and every setting that bears on a vector."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return a unit row for each text, which depends on that text alone."""


class SpanEncoder(Encoder, Protocol):
    def encode_spans(self, texts: Sequence[str], spans: Sequence[Span]) -> tuple[Vectors, Vectors]:
        """Return unit rows for each text, and for the word in it from one character offset to another."""


def l2_normalise(vectors: Vectors) -> Vectors:
    """Scale vectors to length one along the last axis. Zeros stay zeros."""
    lengths = np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True))
    return np.asarray(vectors / np.maximum(lengths, np.float32(1e-12)), dtype=np.float32)
