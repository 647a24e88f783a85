"""Labels usages by similarity-based cluster merging (Brückner, Zhang and Pecina 2024), or by its greedy baseline.

Both work on one word's vectors and give each usage a label. A label below the number of old senses is that old sense;
the others are novel senses, numbered on from there without gaps.
"""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from align.encoders.protocol import Vectors, l2_normalise

Labels = NDArray[np.intp]

THRESHOLD = 0.3
SEEDS = range(5)
DAMPINGS = (0.5, 0.9)
MAX_CLUSTERED = 600
"""Affinity Propagation is quadratic in time and memory, so beyond this it sees a sample."""


@dataclass(frozen=True, slots=True)
class Clusters:
    """Holds the clusters of one word's usages, so that they can be labelled quickly under any threshold."""

    cluster_of_usage: Labels
    centres: Vectors
    cosine_to_old: Vectors
    """This has a row for each centre and a column for each old sense."""

    def merge(self, threshold: float) -> Labels:
        """Give each cluster its nearest old sense if that is near enough; then merge the others among themselves."""
        from scipy.sparse.csgraph import connected_components

        senses = np.array([row.argmax() if (row >= threshold).any() else -1 for row in self.cosine_to_old], np.intp)
        novel = self.centres[senses < 0]
        _, components = connected_components(novel @ novel.T >= threshold)
        senses[senses < 0] = self.cosine_to_old.shape[1] + components
        return senses[self.cluster_of_usage]

    def match_greedily(self, threshold: float) -> Labels:
        """Give each old sense to one cluster at most, nearest pairs first. Every other cluster is a novel sense."""
        senses, similarity = np.full(len(self.centres), -1), self.cosine_to_old.copy()
        while (similarity >= threshold).any():
            centre, sense = np.unravel_index(similarity.argmax(), similarity.shape)
            senses[centre] = sense
            similarity[centre, :] = similarity[:, sense] = -np.inf
        senses[senses < 0] = self.cosine_to_old.shape[1] + np.arange((senses < 0).sum())
        return senses[self.cluster_of_usage]


def merge_senses(old: Vectors, usages: Vectors, threshold: float = THRESHOLD) -> Labels:
    """Label the rows of `usages`, given one row of `old` for each old sense. Either may have no rows."""
    return clusters_of([row[None] for row in old], usages).merge(threshold) if len(usages) else np.zeros(0, np.intp)


def clusters_of(old: Sequence[Vectors], usages: Vectors) -> Clusters:
    """Cluster the usages. An old sense may have a row for each of its examples, and the nearest of them counts."""
    members = cluster(usages)
    centres = l2_normalise(np.stack([usages[members == number].mean(axis=0) for number in range(members.max() + 1)]))
    to_old = np.array([(centres @ l2_normalise(rows).T).max(axis=1) for rows in old], np.float32)
    return Clusters(members, centres, to_old.reshape(len(old), len(centres)).T)


def cluster(usages: Vectors) -> Labels:
    """Cluster by Affinity Propagation on cosine similarity, with a vote of five seeds, whatever the rows' order."""
    # Sorting the distinct rows takes their order away, and spares the algorithm the ties on which it oscillates.
    distinct, positions = np.unique(l2_normalise(usages), axis=0, return_inverse=True)
    steps = np.linspace(0, len(distinct) - 1, min(len(distinct), MAX_CLUSTERED))
    sample = distinct[steps.round().astype(int)]
    exemplars = sample[list(_vote_on_exemplars(sample @ sample.T))]
    nearest = (distinct @ exemplars.T).argmax(axis=1)
    _, clusters = np.unique(nearest, return_inverse=True)
    return clusters[positions.ravel()]


def _vote_on_exemplars(similarity: Vectors) -> tuple[int, ...]:
    """Find the exemplars that most seeds agree on. If no seed converges, even when damped, there is one cluster."""
    from sklearn.cluster import affinity_propagation
    from sklearn.exceptions import ConvergenceWarning

    for damping in DAMPINGS:
        votes: Counter[tuple[int, ...]] = Counter()
        for seed in SEEDS:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                exemplars, _ = affinity_propagation(similarity, damping=damping, random_state=seed)
            if not any(issubclass(warning.category, ConvergenceWarning) for warning in caught):
                votes[tuple(exemplars)] += 1
        if votes:
            return votes.most_common(1)[0][0]
    return (0,)
