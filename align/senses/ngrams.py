"""Compares texts by the TF-IDF of their character n-grams, which sees through inflection and spelling."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from align.encoders.protocol import Vectors

CACHED_WORDS = 50_000


def ngram_cosine(texts: Sequence[str], n_rows: int, lengths: tuple[int, int]) -> Vectors:
    """Compare the first `n_rows` texts with all of them, by sublinear term frequency and smoothed IDF.

    This is scikit-learn's `char_wb` analysis. Importing that would cost a build's workers more than all their checks.
    """
    ngrams = [[*chain.from_iterable(_ngrams(word, *lengths) for word in text.lower().split())] for text in texts]
    column_of: dict[str, int] = {}
    columns = np.array([column_of.setdefault(ngram, len(column_of)) for own in ngrams for ngram in own], np.intp)
    bounds = np.cumsum([0, *map(len, ngrams)])
    counts = csr_array((np.ones(len(columns)), columns, bounds), shape=(len(texts), len(column_of) + 1))
    counts.sum_duplicates()
    document_frequency = np.bincount(counts.indices)
    idf = 1 + np.log((1 + len(texts)) / (1 + document_frequency))
    weights = (1 + np.log(counts.data)) * idf[counts.indices]
    rows = np.repeat(np.arange(len(texts)), np.diff(counts.indptr))
    counts.data = weights / np.sqrt(np.bincount(rows, weights**2))[rows]
    return np.asarray((counts[:n_rows] @ counts.T).toarray(), np.float32)


@lru_cache(maxsize=CACHED_WORDS)
def _ngrams(word: str, shortest: int, longest: int) -> list[str]:
    padded = f" {word} "
    lengths = range(shortest, min(longest, len(padded)) + 1)
    return [padded[start : start + length] for length in lengths for start in range(len(padded) - length + 1)]
