"""Weights from words whose senses are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from align.encoders.protocol import Vectors
from align.senses.choices import Choices, Weights, replay
from align.senses.evidence import Evidence
from align.senses.merging import Labels
from align.senses.reading import spread

ORDERS = 3
"""In which each word's usages are replayed."""
MAX_TURNS = 40
MAX_PAIRS = 150
"""So that a few frequent words do not speak for all."""
STEPS = (0.5, 0.7, 1, 1, 1, 1, 1)
"""Of Newton's method, which may overshoot at first."""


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
        sample = spread(range(len(first)), MAX_PAIRS)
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


def fit_choices(lessons: Sequence[Lesson], likeness: Weights, start: Weights, stiffness: float) -> dict[str, float]:
    """A conditional logit, held near the starting weights as firmly as `stiffness` says."""
    chance = np.random.default_rng(0)
    replays = [
        (replay(own.evidence, likeness, own.truth, chance.permutation(own.evidence.count)[:MAX_TURNS]), own.importance)
        for own in lessons
        for _ in range(ORDERS)
    ]
    names = replays[0][0].names
    choices = Choices(names, *(np.concatenate([own[part] for own, _ in replays]) for part in (1, 2, 3)))
    importances = np.hstack([np.full(len(own.sizes), share / len(own.sizes) ** 0.3) for own, share in replays])
    # The floor keeps a feature that hardly varies here from taking a weight that is huge elsewhere.
    penalty = stiffness * np.maximum(choices.options.var(axis=0, dtype=float), 1e-4)
    anchor = np.array([start.get(name, 0.0) for name in names])
    weights = anchor.copy()
    for step in STEPS:
        slope, curvature = _derivatives(choices, importances.astype(np.float32), weights.astype(np.float32))
        weights -= step * np.linalg.solve(curvature + np.diag(penalty), slope + penalty * (weights - anchor))
    return _named(names, weights)


def _derivatives(choices: Choices, importances: Vectors, weights: Vectors) -> tuple[Vectors, Vectors]:
    """Of the negative log-likelihood."""
    starts = choices.sizes.cumsum() - choices.sizes
    choice = np.repeat(np.arange(len(starts)), choices.sizes)
    scores = choices.options @ weights
    odds = np.exp(scores - np.maximum.reduceat(scores, starts)[choice])
    probabilities = odds / np.add.reduceat(odds, starts)[choice]
    expected = np.add.reduceat(choices.options * probabilities[:, None], starts)
    deviations = (choices.options - expected[choice]) * np.sqrt(probabilities * importances[choice])[:, None]
    return importances @ (expected - choices.options[starts + choices.chosen]), deviations.T @ deviations


def _named(names: Sequence[str], weights: Vectors) -> dict[str, float]:
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
