"""Fitting the matcher's weights: logistic regression, with each weight tied to its expected sign and size."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from align.arrays import Values
from align.counterparts.matcher import lay_out
from align.counterparts.model import EXPECTED, Model, Regression, Relation
from align.counterparts.passages import Proposal
from align.counterparts.proposals import propose
from benchmarks.pair_data import Source
from ingest.records import Division
from ingest.text.spelling import name_key

FOLDS = 5
PULL = 1.0
"""Towards the expected weights."""


class Example(NamedTuple):
    source: str
    folds: set[int]
    """Of both headwords."""
    evidence: Values
    same: bool
    weight: float


def fold(division: Division) -> int:
    """By the start of the word, so that its other spellings mostly fall with it."""
    return zlib.crc32(name_key(division.word, "und")[:5].encode()) % FOLDS


def examples(sources: Iterable[Source]) -> dict[Relation, list[Example]]:
    found = defaultdict(list)
    for source in sources:
        proposals = [proposal for proposal in propose(source.editions, source.articles) if _labelled(proposal, source)]
        for relation, pairs in lay_out(proposals):
            evidence = np.column_stack([feature(pairs) for feature in EXPECTED[relation]])
            for (one, other), row in zip(pairs.sides, evidence, strict=True):
                if (same := source.label(one.key, other.key)) is not None:
                    found[relation].append(Example(source.name, {fold(one), fold(other)}, row, same, source.weight))
    return found


def fit(found: dict[Relation, list[Example]], without_fold: int | None = None) -> Model:
    regressions = {
        relation: _regress(relation, [example for example in found[relation] if without_fold not in example.folds])
        for relation in EXPECTED
    }
    return Model("python -m benchmarks.pairs --fit", regressions)


def _labelled(proposal: Proposal, source: Source) -> bool:
    keys = ((one.division.key, other.division.key) for one in proposal.earlier for other in proposal.later)
    return any(source.label(*pair) is not None for pair in keys)


def _regress(relation: Relation, examples: Sequence[Example]) -> Regression:
    evidence = np.array([[*example.evidence, 1] for example in examples])
    same, weight = np.array([(example.same, example.weight) for example in examples]).T
    expected = np.array([*EXPECTED[relation].values(), 0])
    pull = PULL * (expected != 0)

    def loss(weights: Values) -> tuple[float, Values]:
        odds, drift = evidence @ weights, weights - expected
        value = weight @ (np.logaddexp(0, odds) - same * odds) + pull @ drift**2 / 2
        return value, evidence.T @ (weight * (expit(odds) - same)) + pull * drift

    signs = [(0 if value > 0 else None, 0 if value < 0 else None) for value in expected]
    *weights, bias = minimize(loss, expected, jac=True, bounds=signs).x.round(2).tolist()
    return Regression(
        bias, {feature.__name__: value for feature, value in zip(EXPECTED[relation], weights, strict=True)}
    )
