"""Weights from words whose senses are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from align.encoders.protocol import Vectors
from align.senses.choices import Choices, Weights, replay
from align.senses.evidence import Evidence
from align.senses.merging import Labels
from ingest.batching import sample_evenly

ORDERS = 3
"""In which each word's usages are replayed."""
MAX_TURNS = 40
MAX_PAIRS = 150
"""So that a few frequent words do not speak for all."""


@dataclass(frozen=True, slots=True)
class Lesson:
    evidence: Evidence
    truth: Labels
    importance: float


def fit_likeness(lessons: Sequence[Lesson]) -> dict[str, float]:
    """A logistic regression of "these two usages have one sense", within each word."""
    from sklearn.linear_model import LogisticRegression

    names = list(lessons[0].evidence.pairs)
    rows, answers, importances = [], [], []
    for lesson in lessons:
        first, second = np.triu_indices(lesson.evidence.count, 1)
        sample = sample_evenly(range(len(first)), MAX_PAIRS)
        first, second = first[sample], second[sample]
        same = lesson.truth[first] == lesson.truth[second]
        if same.any() and not same.all():
            features = np.stack([lesson.evidence.pairs[name][first, second] for name in names], axis=1)
            rows.append(features - features.mean(axis=0))
            answers.append(same)
            importances.append(np.sqrt(lesson.evidence.count) / 2 / np.where(same, same.sum(), (~same).sum()))
    if not rows:
        return dict.fromkeys(names, 0.0)
    regression = LogisticRegression(C=3).fit(np.vstack(rows), np.hstack(answers), np.hstack(importances))
    return _named(names, regression.coef_[0])


def rehearse(lessons: Sequence[Lesson], likeness: Weights) -> Choices:
    chance = np.random.default_rng(0)
    replays = []
    for lesson in lessons:
        for _ in range(ORDERS):
            order = chance.permutation(lesson.evidence.count)[:MAX_TURNS]
            importance = lesson.importance / len(order) ** 0.3
            replays.append(replay(lesson.evidence, likeness, lesson.truth, order, importance))
    return joined(replays)


def joined(parts: Sequence[Choices]) -> Choices:
    return Choices(parts[0].names, *map(np.concatenate, zip(*(part[1:] for part in parts), strict=True)))


def scales_of(choices: Choices) -> Vectors:
    """The floor keeps a feature that hardly varies here from taking a weight that is huge elsewhere."""
    return np.asarray(np.maximum(choices.options.std(axis=0, dtype=float), 0.01), np.float32)


def fit_choices(choices: Choices, scales: Vectors, start: Weights, stiffness: float) -> dict[str, float]:
    """A conditional logit. `stiffness` holds the weights, as measured in `scales`, near the starting ones."""
    from scipy.optimize import minimize

    options, importances = choices.options / scales, choices.importances
    anchor = np.array([start.get(name, 0.0) for name in choices.names]) * scales
    starts = choices.sizes.cumsum() - choices.sizes
    choice, chosen = np.repeat(np.arange(len(starts)), choices.sizes), starts + choices.chosen

    def log_probabilities(weights: Vectors) -> Vectors:
        scores = (options @ weights.astype(np.float32)).astype(float)
        return np.asarray(scores - np.logaddexp.reduceat(scores, starts)[choice])

    def loss_and_slope(weights: Vectors) -> tuple[float, Vectors]:
        logs, strain = log_probabilities(weights), weights - anchor
        errors = np.exp(logs) * importances[choice]
        errors[chosen] -= importances
        loss = stiffness * strain @ strain / 2 - importances @ logs[chosen]
        return loss, stiffness * strain + errors.astype(np.float32) @ options

    def curvature(weights: Vectors) -> Vectors:
        probabilities = np.exp(log_probabilities(weights)).astype(np.float32)[:, None]
        expected = np.add.reduceat(options * probabilities, starts)
        deviations = (options - expected[choice]) * np.sqrt(probabilities * importances[choice, None])
        return np.asarray(stiffness * np.eye(len(weights)) + deviations.T @ deviations)

    found = minimize(loss_and_slope, anchor, method="trust-exact", jac=True, hess=curvature, tol=1.0)
    return _named(choices.names, found.x / scales)


def _named(names: Sequence[str], weights: Vectors) -> dict[str, float]:
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
