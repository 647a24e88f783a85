"""The linker's arithmetic: a weighted sum of the features, plus a few hidden units that let them interact.

No weight is negative, so more of what speaks for a page never lowers its score.
"""

from dataclasses import dataclass

import numpy as np

from align.arrays import Rows, Values


@dataclass(frozen=True, slots=True)
class Network:
    means: Values
    """Each feature's mean among the candidates that it was fitted on."""
    inputs: Values
    """Each feature's row holds its weight in the sum, and then in each hidden unit."""
    biases: Values
    """The bias of the sum, and then of each hidden unit."""
    outputs: Values
    """Each unit's weight in the score."""

    def scores(self, features: Values) -> Values:
        """Compute the log odds of each row against "no match"."""
        # Not BLAS, whose rounding depends on a row's place in the batch.
        return self.from_sums(np.einsum("rf,fu->ru", features - self.means, self.inputs) + self.biases)

    def from_sums(self, sums: Values) -> Values:
        return np.asarray(sums[..., 0] + (np.tanh(sums[..., 1:]) * self.outputs).sum(axis=-1))


def probabilities(scores: Values, division: Rows) -> Values:
    """Take the softmax over each division's candidates and "no match", whose score is 0."""
    odds = np.exp(np.clip(scores, -50, 50))
    return np.asarray(odds / (1 + np.bincount(division, odds))[division])
