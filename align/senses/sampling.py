"""Samples labellings of a word's usages from a Chinese restaurant process that seats them by a conditional logit.

The usages come in a random order. Each chooses an old sense, a novel sense that an earlier usage founded, or a further
novel sense, by its own features and by the usages already there. So one model settles old against novel, which sense,
and how many novel senses there are.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from align.encoders.protocol import Vectors
from align.senses.features import WordFeatures, off_diagonal_mean
from align.senses.merging import Labels
from align.senses.similarity import FeatureMatrices

WeightsByName = Mapping[str, float]

MAX_NOVEL_SENSES = 12
MIN_SAMPLES, MAX_SAMPLES = 100, 1000
CHOICES_PER_WORD = 12_000
"""A word gets as many samples as come to about this many choices."""


class SenseTotals(NamedTuple):
    """Holds sums over the earlier usages that have a sense, with a row for each choice and a column for each sense."""

    members: Vectors
    affinity: Vectors
    odds: Vectors


def sample_labellings(word: WordFeatures, pair_weights: WeightsByName, weights: WeightsByName) -> Labels:
    """Sample labellings, one a row. They are drawn side by side, each choice by the Gumbel-max trick."""
    rng = np.random.default_rng(0)
    n_samples = min(max(CHOICES_PER_WORD // word.n_usages, MIN_SAMPLES), MAX_SAMPLES)
    n_senses = word.n_old + min(word.n_usages, MAX_NOVEL_SENSES)
    columns = np.minimum(np.arange(n_senses), word.n_old)
    every_use = _weighted_sum(word.every_use, weights)[:, columns]
    first_use = _weighted_sum(word.first_use, weights)[:, columns]
    affinity, mean_affinity = _centred_affinity(word, pair_weights)
    orders = rng.random((n_samples, word.n_usages)).argsort(axis=1)
    samples, labels = np.arange(n_samples), np.zeros_like(orders)
    for turn in range(word.n_usages):
        usages, earlier = orders[:, turn], orders[:, :turn]
        totals = _totals(labels[samples[:, None], earlier], affinity[usages[:, None], earlier], n_senses)
        scores = every_use[usages] + first_use[usages] * (totals.members == 0)
        scores += _weighted_sum(_seating_features(word, mean_affinity, totals), weights)
        scores[~_is_available(totals.members, word.n_old)] = -np.inf
        labels[samples, usages] = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    return labels


def teacher_forced_features(
    word: WordFeatures, pair_weights: WeightsByName, order: Labels, chosen: Labels
) -> tuple[FeatureMatrices, Labels]:
    """Compute the features of every option, and each usage's number of options, if the usages in `order` choose so."""
    n_senses = max(word.n_old, chosen.max() + 1) + 1
    columns = np.minimum(np.arange(n_senses), word.n_old)
    affinity, mean_affinity = _centred_affinity(word, pair_weights)
    is_earlier = np.tri(len(order), k=-1, dtype=bool)
    totals = _totals(np.where(is_earlier, chosen, n_senses), affinity[np.ix_(order, order)], n_senses)
    features = {name: values[order][:, columns] for name, values in word.every_use.items()}
    features |= {name: values[order][:, columns] * (totals.members == 0) for name, values in word.first_use.items()}
    features |= _seating_features(word, mean_affinity, totals)
    is_available = _is_available(totals.members, word.n_old)
    return {name: values[is_available] for name, values in features.items()}, is_available.sum(axis=1)


def _weighted_sum(features: FeatureMatrices, weights: WeightsByName) -> Vectors:
    return np.asarray(sum(weights[name] * values for name, values in features.items()), np.float32)


def _centred_affinity(word: WordFeatures, pair_weights: WeightsByName) -> tuple[Vectors, float]:
    """Return the log odds that two usages have one sense, less their mean over the word; and that mean."""
    affinity = _weighted_sum(word.pairs, pair_weights)
    mean = off_diagonal_mean(affinity)
    return affinity - mean, mean


def _totals(labels: Labels, affinity: Vectors, n_senses: int) -> SenseTotals:
    """Sum each row by sense. The spare label `n_senses` marks a usage whose turn is yet to come, and is left out."""
    n_rows, width = len(labels), n_senses + 1
    cells = (labels + width * np.arange(n_rows)[:, None]).ravel()
    amounts = (None, affinity.ravel(), np.exp(affinity.ravel()))
    sums = np.array([np.bincount(cells, amount, n_rows * width) for amount in amounts], np.float32)
    return SenseTotals(*sums.reshape(-1, n_rows, width)[..., :n_senses])


def _is_available(members: Vectors, n_old: int) -> Labels:
    """Mark the old senses, the novel ones so far, and one more."""
    n_novel = (members[:, n_old:] > 0).sum(axis=1, keepdims=True)
    return np.asarray(np.arange(members.shape[1]) <= n_old + n_novel)


def _seating_features(word: WordFeatures, mean_affinity: float, totals: SenseTotals) -> FeatureMatrices:
    """Compute the features that depend on the earlier usages' choices."""
    in_use = (totals.members > 0).astype(np.float32)
    is_novel = np.arange(in_use.shape[1]) >= word.n_old
    is_further = is_novel * (1 - in_use)
    size = np.maximum(totals.members, 1)
    log_turn = np.log1p(totals.members.sum(axis=1, keepdims=True))
    n_in_use = in_use.sum(axis=1, keepdims=True)
    n_novel = in_use[:, word.n_old :].sum(axis=1, keepdims=True)
    return {
        "sense in use: bias": in_use,
        "sense in use: turn": in_use * log_turn,
        "sense in use: number of usages": in_use * np.float32(np.log(word.n_usages)),
        "sense in use: size": np.log(size),
        "sense in use: size if novel": np.log(size) * is_novel,
        "sense in use: affinity": totals.affinity / size,
        "sense in use: affinity and size": totals.affinity / size * np.log(size),
        "sense in use: affinity to the nearest": np.log(totals.odds / size + (1 - in_use)),
        "sense in use: usages alike": in_use * mean_affinity,
        "sense in use: senses so far": in_use * np.log(np.maximum(n_in_use, 1)),
        "further novel sense: turn": is_further * log_turn,
        "further novel sense: novel senses so far": is_further * np.log1p(n_novel),
        "further novel sense: only novel ones so far": is_further * (n_in_use == n_novel) * (log_turn > 0),
    }
