"""Picks the labelling with the best expected scores against sampled ones, by minimum Bayes risk decoding."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from align.arrays import Values
from align.encoders.protocol import Vectors
from align.senses.merging import Labels
from align.senses.profiles import profile_shares
from align.senses.scores import adjusted_rand_of_pairs, old_sense_f1, one_hot

CLUSTER_COUNTS = (*range(1, 9), 12, 20)
MAX_NOVELTY_CUTOFFS = 8
SINGLE_SENSE_CANDIDATES = 4
"""This many of the likeliest senses are each tried for all usages at once."""


@dataclass(frozen=True, slots=True)
class Thresholds:
    """Defines a labelling's utility: `grouping` * ARI + F1 + `stake` * the reward for the usages called novel."""

    grouping: float
    novelty: float
    """Calling a usage novel is rewarded above this probability, and penalised below it."""
    stake: float


@dataclass(frozen=True, slots=True)
class Posterior:
    """Holds what the samples say of a word, so that it can be decoded quickly under any thresholds."""

    probabilities: Vectors
    """Each usage has a row, with a column for each old sense and a last one for any novel sense."""
    candidates: Labels
    """Each row is a labelling, and has an entry in the two arrays below."""
    expected_ari: Vectors
    expected_f1: Vectors
    profile_shares: Values

    def decode(self, thresholds: Thresholds) -> Labels:
        n_old = self.probabilities.shape[1] - 1
        reward = (self.candidates >= n_old) @ (self.probabilities[:, n_old] - thresholds.novelty)
        utility = thresholds.grouping * self.expected_ari + self.expected_f1 + thresholds.stake * reward
        return np.asarray(self.candidates[utility.argmax()])


def posterior_of(samples: Labels, n_old: int) -> Posterior:
    probabilities = one_hot(samples, n_old).mean(axis=1).T.copy()
    sample_pairs = _same_sense(samples)
    distances = 1 - sample_pairs.mean(axis=0, dtype=float)
    candidates = np.unique(list(_candidates(probabilities, distances)), axis=0)
    candidate_pairs = _same_sense(candidates)
    in_both = candidate_pairs @ sample_pairs.T
    in_candidate, in_sample = candidate_pairs.sum(axis=1, keepdims=True), sample_pairs.sum(axis=1)
    ari = adjusted_rand_of_pairs(in_both, in_candidate, in_sample, len(distances))
    f1 = old_sense_f1(samples, candidates, n_old)
    return Posterior(probabilities, candidates, ari.mean(axis=1), f1.mean(axis=1), profile_shares(samples, n_old))


def _candidates(probabilities: Vectors, distances: Vectors) -> Iterator[Labels]:
    """Yield one sense for all usages, then each cut of an average-linkage tree with ever more clusters called novel."""
    n_usages, n_old = len(probabilities), probabilities.shape[1] - 1
    for sense in probabilities.sum(axis=0).argsort()[-SINGLE_SENSE_CANDIDATES:]:
        yield np.full(n_usages, sense)
    if n_usages == 1:
        return
    tree = linkage(distances, "average")
    for n_clusters in {min(count, n_usages) for count in (*CLUSTER_COUNTS, n_usages)}:
        clusters = fcluster(tree, n_clusters, "maxclust") - 1
        if not n_old:
            yield clusters
            continue
        means = np.stack([probabilities[clusters == cluster].mean(axis=0) for cluster in range(clusters.max() + 1)])
        best_old, novelty = means[:, :n_old].argmax(axis=1), means[:, n_old]
        for cutoff in (np.inf, *np.sort(novelty)[-MAX_NOVELTY_CUTOFFS:]):
            is_novel = novelty >= cutoff
            senses = np.where(is_novel, n_old + is_novel.cumsum() - 1, best_old)
            yield senses[clusters]


def _same_sense(labellings: Labels) -> Vectors:
    """Tell, for each labelling (a row) and each pair of usages (a column), whether the two have one sense."""
    first, second = np.triu_indices(labellings.shape[1], 1)
    compact = labellings.astype(np.int16)
    return np.asarray(compact[:, first] == compact[:, second], np.float32)
