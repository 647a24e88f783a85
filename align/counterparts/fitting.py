"""Fitting the matcher to labelled pairs. Each weight keeps its sign, and stays near its prior where data are few."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from align.arrays import Values
from align.counterparts.features import FEATURES
from align.counterparts.matcher import FORMAT, Matcher, Regression
from align.counterparts.pairs import batches_by_relation
from align.counterparts.passages import Proposal, Relation
from align.scoring.features import feature_matrix
from align.scoring.fitting import Prior, fit_logistic_regression
from ingest.records import Division, DivisionKey

L2_PENALTY = 1.0

PairLabel = Callable[[DivisionKey, DivisionKey], bool | None]
"""Says whether two divisions are about the same thing, or None if that is unknown."""


@dataclass(frozen=True, slots=True)
class PairExample:
    divisions: tuple[Division, Division]
    relation: Relation
    features: Values
    same: bool
    sample_weight: float


def pair_examples(proposals: Iterable[Proposal], label: PairLabel, sample_weight: float) -> Iterator[PairExample]:
    def has_label(proposal: Proposal) -> bool:
        passages = product(proposal.earlier, proposal.later)
        return any(label(one.division.key, other.division.key) is not None for one, other in passages)

    for relation, pairs in batches_by_relation(filter(has_label, proposals)):
        for (one, other), features in zip(pairs.sides, feature_matrix(FEATURES[relation], pairs), strict=True):
            if (same := label(one.key, other.key)) is not None:
                yield PairExample((one, other), relation, features, same, sample_weight)


def fit_matcher(examples: Sequence[PairExample], command: str = "") -> Matcher:
    regressions = {}
    for relation, features in FEATURES.items():
        rows = [(one.features, one.same, one.sample_weight) for one in examples if one.relation == relation]
        matrix, labels, sample_weights = map(np.array, zip(*rows, strict=True))
        prior = Prior(np.array([feature.prior for feature in features]), L2_PENALTY, [True] * len(features))
        weights, bias = fit_logistic_regression(matrix, labels, sample_weights, prior)
        by_name = {feature.name: weight for feature, weight in zip(features, weights.round(2).tolist(), strict=True)}
        regressions[relation] = Regression(round(bias, 2), by_name)
    return Matcher(FORMAT, command, regressions)
