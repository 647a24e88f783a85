"""The linker's arithmetic: a weighted sum of the features, plus a few units that let them interact.

No weight is negative, so more of what speaks for a page never lowers its score.
"""

from dataclasses import dataclass

import numpy as np

from align.arrays import Rows, Values


@dataclass(frozen=True, slots=True)
class Network:
    typical: Values
    """Each feature's mean among the candidates that it was fitted on."""
    inputs: Values
    """A row a feature: its weight in the sum, and then in each unit."""
    biases: Values
    """Of the sum, and then of each unit."""
    outputs: Values
    """Each unit's weight in the score."""

    def scores(self, features: Values) -> Values:
        """The log odds of each row against "no match"."""
        # Not BLAS, whose rounding depends on a row's place in the batch.
        return self.from_sums(np.einsum("rf,fu->ru", features - self.typical, self.inputs) + self.biases)

    def from_sums(self, sums: Values) -> Values:
        return np.asarray(sums[..., 0] + (np.tanh(sums[..., 1:]) * self.outputs).sum(axis=-1))


def probabilities(scores: Values, division: Rows) -> Values:
    """A division's candidates and "no match", whose score is 0, share a probability of one."""
    odds = np.exp(np.clip(scores, -50, 50))
    return np.asarray(odds / (1 + np.bincount(division, odds))[division])
