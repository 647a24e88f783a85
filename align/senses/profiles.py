"""Tells from a table's unlabelled words which training table it was sampled like.

A labelling's *profile* is how many old senses it uses and how many novel ones. Tables differ in that far more than in
how a usage resembles its sense: one holds whatever words a dictionary has, and another only those that changed.
The shares of the profiles are not estimated freely, by EM, since that runs away on text of another kind.
"""

from collections.abc import Sequence

import numpy as np

from align.arrays import Values
from align.senses.merging import Labels

MAX_OLD, MAX_NOVEL = 2, 3
"""A profile counts up to so many senses."""
N_PROFILES = (MAX_OLD + 1) * (MAX_NOVEL + 1)
MIN_LOG_BAYES_FACTOR = 3.0
"""The words must be about twenty times as likely under one training table's shares as under those of all."""


def profile_shares(labellings: Labels, n_old: int) -> Values:
    """Give each profile its share of the labellings, which are the rows."""
    is_used = np.zeros((len(labellings), max(n_old, labellings.max() + 1)), bool)
    np.put_along_axis(is_used, labellings, True, axis=1)
    old, novel = is_used[:, :n_old].sum(axis=1), is_used[:, n_old:].sum(axis=1)
    profiles = np.minimum(old, MAX_OLD) * (MAX_NOVEL + 1) + np.minimum(novel, MAX_NOVEL)
    return np.bincount(profiles, minlength=N_PROFILES) / len(labellings)


def most_similar_table(
    by_word: Sequence[Values], pooled: Sequence[float], tables: Sequence[Sequence[float]]
) -> int | None:
    """Find the training table whose shares explain the words clearly better than the `pooled` shares of all do.

    The words' shares are posteriors under the pooled prior, so their ratio to it is a likelihood.
    """
    log_bayes_factors = [np.log(np.array(by_word) @ np.divide(shares, pooled)).sum() for shares in tables]
    is_clear = max(log_bayes_factors, default=0) >= MIN_LOG_BAYES_FACTOR
    return int(np.argmax(log_bayes_factors)) if is_clear else None
