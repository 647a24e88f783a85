"""Distils static token vectors from a sentence model, by ridge regression and partial PCA whitening.

The model's raw token embeddings go through the linear map that best imitates what the whole network makes of a
token alone. That ranks pages better than either the raw embeddings or the network's own output for each token.
"""

from collections.abc import Callable, Sequence

import numpy as np

from align.encoders.protocol import Vectors

SAMPLE_SIZE = 5000
WIDTH = 128
L2_PENALTY = 1e-4
"""The penalty is this share of the embeddings' mean variance."""
WHITENING_EXPONENT = 0.35
"""At 0 the few strongest directions drown the rest; at .5 all are alike, noise included."""
HALF_WEIGHT_RANK = 3000
"""Vocabularies list their tokens roughly by frequency, and the commonest say least."""


def distil(embeddings: Vectors, encode_tokens: Callable[[Sequence[int]], Vectors]) -> Vectors:
    """Return a row for each token, whose length is the token's weight in a text."""
    sample = np.unique(np.linspace(0, len(embeddings) - 1, SAMPLE_SIZE).astype(int))
    centre = embeddings[sample].mean(axis=0)
    inputs = (embeddings[sample] - centre).astype(np.float64)
    outputs = encode_tokens(sample.tolist())

    gram = inputs.T @ inputs
    ridge = L2_PENALTY * gram.diagonal().mean() * np.eye(len(gram))
    coefficients = np.linalg.solve(gram + ridge, inputs.T @ (outputs - outputs.mean(axis=0)))
    variances, axes = np.linalg.eigh(np.cov(inputs @ coefficients, rowvar=False))
    variances, axes = variances[::-1][:WIDTH], axes[:, ::-1][:, :WIDTH]
    # An axis may come out either way round, and machines that work together must agree.
    largest_loadings = axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]
    axes = axes * np.sign(largest_loadings)
    scales = np.maximum(variances, variances[0] * 1e-6) ** WHITENING_EXPONENT
    projection = (coefficients @ axes / scales).astype(np.float32)

    ranks = np.arange(1, len(embeddings) + 1, dtype=np.float32)[:, None]
    return np.asarray((embeddings @ projection - centre @ projection) * (ranks / (ranks + HALF_WEIGHT_RANK)))
