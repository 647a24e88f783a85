"""Fits the default inducer's weights to words whose senses are known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from align.arrays import Values
from align.scoring.fitting import ChoiceSets, Prior, fit_conditional_logit, fit_logistic_regression
from align.senses.features import WordFeatures
from align.senses.merging import Labels
from align.senses.model import SenseModel
from align.senses.sampling import WeightsByName, teacher_forced_features
from align.senses.scores import to_labels
from ingest.batching import sample_evenly

TableGroup = tuple[int, ...]
"""These are the numbers of some tables that are fitted together."""

ORDERS_PER_WORD = 3
MAX_CHOICES, MAX_PAIRS, DAMPING_EXPONENT = 40, 150, 0.3
"""These keep a few frequent words from speaking for all."""
PAIR_L2_PENALTY, POOLED_L2_PENALTY, TABLE_L2_PENALTY = 1 / 3, 30, 40
MIN_SCALE = 0.01
"""This keeps a feature that hardly varies in training from taking a weight that is huge elsewhere."""


@dataclass(frozen=True, slots=True)
class TrainingExample:
    features: WordFeatures
    truth: Labels
    weight: float


def fit_pair_weights(examples: Sequence[TrainingExample]) -> dict[str, float]:
    """Fit a logistic regression of "these two usages have one sense", centred and balanced within each word."""
    names = list(examples[0].features.pairs)
    rows, labels, sample_weights = [], [], []
    for example in examples:
        first, second = np.triu_indices(example.features.n_usages, 1)
        sample = sample_evenly(range(len(first)), MAX_PAIRS)
        first, second = first[sample], second[sample]
        same = example.truth[first] == example.truth[second]
        if same.any() and not same.all():
            features = np.column_stack([example.features.pairs[name][first, second] for name in names])
            class_sizes = np.where(same, same.sum(), (~same).sum())
            rows.append(features - features.mean(axis=0))
            labels.append(same)
            sample_weights.append(np.sqrt(example.features.n_usages) / 2 / class_sizes)
    if not rows:
        return dict.fromkeys(names, 0.0)
    prior = Prior(np.zeros(len(names)), PAIR_L2_PENALTY)
    weights, _ = fit_logistic_regression(np.vstack(rows), np.hstack(labels), np.hstack(sample_weights), prior)
    return _by_name(names, weights)


def fit_choice_weights(
    tables: Sequence[tuple[str, Sequence[TrainingExample]]], pair_weights: WeightsByName, base: SenseModel | None
) -> dict[TableGroup, dict[str, float]]:
    """Fit a conditional logit to each language's tables together and, if they are several, to each of them.

    A table's prior is centred on its language's weights, and theirs on the base model's or on those of all tables.
    """
    observed = [_observed_choices(examples, pair_weights) for _, examples in tables]
    names, _ = observed[0]
    by_table = [choices for _, choices in observed]
    pooled = _concatenate(by_table)
    scales = np.maximum(pooled.features.std(axis=0, dtype=float), MIN_SCALE).astype(np.float32)

    def fit(choices: ChoiceSets, mean: WeightsByName, l2_penalty: float) -> dict[str, float]:
        standardised = replace(choices, features=choices.features / scales)
        prior = Prior(np.array([mean.get(name, 0.0) for name in names]) * scales, l2_penalty)
        return _by_name(names, fit_conditional_logit(standardised, prior, tolerance=1.0) / scales)

    general = {} if base else fit(pooled, {}, POOLED_L2_PENALTY)
    weights = {}
    for language, group in tables_by_language([language for language, _ in tables]).items():
        mean = base.parameters(language).weights if base else general
        weights[group] = fit(_concatenate([by_table[number] for number in group]), mean, TABLE_L2_PENALTY)
        if len(group) > 1:
            weights |= {(number,): fit(by_table[number], weights[group], TABLE_L2_PENALTY) for number in group}
    return weights


def tables_by_language(languages: Sequence[str]) -> dict[str, TableGroup]:
    return {tag: tuple(number for number, own in enumerate(languages) if own == tag) for tag in languages}


def _observed_choices(examples: Sequence[TrainingExample], pair_weights: WeightsByName) -> tuple[list[str], ChoiceSets]:
    """Return the features' names, and the choices that lead to the true labels in a few random orders of the usages."""
    rng, parts = np.random.default_rng(0), []
    for example in examples:
        for _ in range(ORDERS_PER_WORD):
            order = rng.permutation(example.features.n_usages)[:MAX_CHOICES]
            chosen = to_labels(range(example.features.n_old), example.truth[order])
            features, sizes = teacher_forced_features(example.features, pair_weights, order, chosen)
            options = np.stack(list(features.values()), axis=1, dtype=np.float32)
            sample_weights = np.full(len(order), example.weight / len(order) ** DAMPING_EXPONENT, np.float32)
            parts.append(ChoiceSets(options, sizes, chosen, sample_weights))
    return list(features), _concatenate(parts)


def _concatenate(parts: Sequence[ChoiceSets]) -> ChoiceSets:
    fields = [(part.features, part.sizes, part.chosen, part.sample_weights) for part in parts]
    return ChoiceSets(*map(np.concatenate, zip(*fields, strict=True)))


def _by_name(names: Sequence[str], weights: Values) -> dict[str, float]:
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
