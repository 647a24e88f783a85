"""The decision on a pair of divisions: a logistic regression for each relation between their words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from align.arrays import Values
from align.counterparts.features import FEATURES
from align.counterparts.pairs import PairBatch, batches_by_relation
from align.counterparts.passages import Proposal, Relation
from align.counterparts.reuse import reuse
from align.records import SAME_FROM, Counterpart
from align.scoring.features import feature_matrix

FORMAT = 1
BUNDLED = Path(__file__).with_name("weights.json")
SYNONYM_FROM = 0.8
"""The least confidence at which a stub is taken for a synonym. A pointer that is merged misleads more than a miss."""
REUSE_FROM = 0.25
"""The overlap of two openings below which their texts are not searched for reuse."""


class Regression(msgspec.Struct, frozen=True):
    bias: float
    weights: dict[str, float]


class Matcher(msgspec.Struct, frozen=True):
    format: int
    command: str
    relations: dict[Relation, Regression]

    def confidences(self, relation: Relation, pairs: PairBatch) -> Values:
        regression, features = self.relations[relation], FEATURES[relation]
        weights = [regression.weights[feature.name] for feature in features]
        log_odds = (feature_matrix(features, pairs) * weights).sum(axis=1) + regression.bias
        return np.asarray(1 / (1 + np.exp(-log_odds)))


@cache
def bundled_matcher() -> Matcher:
    return msgspec.json.decode(BUNDLED.read_bytes(), type=Matcher)


def compare(proposals: Sequence[Proposal], matcher: Matcher | None = None) -> list[Counterpart]:
    """Find the pairs that are probably about the same thing. A proposal's result does not depend on the others."""
    matcher = matcher or bundled_matcher()
    counterparts = []
    for relation, pairs in batches_by_relation(proposals):
        confidences = matcher.confidences(relation, pairs).round(3)
        threshold = SYNONYM_FROM if relation == "stub" else SAME_FROM
        for row in np.flatnonzero((confidences >= threshold) & ~pairs.traced[pairs.later]):
            earlier, later = pairs.passages[pairs.earlier[row]], pairs.passages[pairs.later[row]]
            share = reuse(earlier.text, later.text) if relation != "stub" and pairs.overlap[row] >= REUSE_FROM else 0.0
            counterparts.append(Counterpart(earlier.division.key, later.division.key, float(confidences[row]), share))
    return counterparts
