"""The linker's arithmetic: a weighted sum of the features, plus a few hidden units that let them interact.

No weight is negative, so more of what speaks for a page never lowers its score.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import msgspec
import numpy as np

from align.arrays import Rows, Values
from align.scoring.features import Feature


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


class StoredNetwork(msgspec.Struct):
    biases: list[float]
    outputs: list[float]
    features: dict[str, list[float]]
    """Each feature's mean, its weight in the sum, and its weight in each hidden unit."""

    @classmethod
    def of(cls, network: Network, features: Sequence[Feature[Any]]) -> Self:
        rows = np.column_stack([network.means, network.inputs]).round(4).tolist()
        by_name = {feature.name: row for feature, row in zip(features, rows, strict=True) if any(row[1:])}
        return cls(network.biases.round(4).tolist(), network.outputs.round(4).tolist(), by_name)

    def restored(self, features: Sequence[Feature[Any]]) -> Network:
        """Make the network for these features. One that the file lacks has no weight."""
        if unknown := self.features.keys() - {feature.name for feature in features}:
            raise ValueError(f"it weighs the unknown feature {min(unknown)!r}")
        absent = [0.0] * (1 + len(self.biases))
        rows = np.array([self.features.get(feature.name, absent) for feature in features])
        if not rows.shape[1] - 1 == len(self.biases) == len(self.outputs) + 1:
            raise ValueError("its lists differ in length")
        return Network(rows[:, 0], rows[:, 1:], np.array(self.biases), np.array(self.outputs))


def probabilities(scores: Values, division: Rows) -> Values:
    """Take the softmax over each division's candidates and "no match", whose score is 0."""
    odds = np.exp(np.clip(scores, -50, 50))
    return np.asarray(odds / (1 + np.bincount(division, odds))[division])
