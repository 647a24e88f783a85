"""Similarity-based cluster merging (Brückner, Zhang and Pecina 2024), and the greedy baseline that it improves on.

Both work on one word's vectors and give each usage a label. A label below the number of old senses is that old sense;
the others are novel senses, numbered on from there without gaps.
"""

import warnings
from collections import Counter

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Labels = NDArray[np.intp]

THRESHOLD = 0.3
SEEDS = range(5)
MAX_CLUSTERED = 600
"""Affinity Propagation is quadratic in time and memory, so beyond this it sees a sample."""


def merge_senses(old: Vectors, usages: Vectors, threshold: float = THRESHOLD) -> Labels:
    """Label the rows of `usages`, given one row of `old` for each old sense. Either may have no rows."""
    return merge_clusters(old, usages, cluster(usages), threshold)


def merge_clusters(old: Vectors, usages: Vectors, clusters: Labels, threshold: float) -> Labels:
    """Give each cluster its nearest old sense if that is near enough; then merge the others among themselves."""
    from scipy.sparse.csgraph import connected_components

    if not len(usages):
        return clusters
    centres = _centres(usages, clusters)
    senses = np.full(len(centres), -1)
    if len(old):
        similarity = centres @ unit(old).T
        senses = np.where(similarity.max(axis=1) >= threshold, similarity.argmax(axis=1), -1)
    novel = senses < 0
    senses[novel] = len(old) + connected_components(centres[novel] @ centres[novel].T >= threshold)[1]
    return senses[clusters]


def match_greedily(old: Vectors, usages: Vectors, clusters: Labels, threshold: float) -> Labels:
    """Give each old sense to one cluster at most, nearest pairs first. Every other cluster is a novel sense."""
    if not len(usages):
        return clusters
    centres = _centres(usages, clusters)
    senses = np.full(len(centres), -1)
    if len(old):
        similarity = centres @ unit(old).T
        for _ in range(min(similarity.shape)):
            centre, sense = np.unravel_index(similarity.argmax(), similarity.shape)
            if similarity[centre, sense] >= threshold:
                senses[centre] = sense
            similarity[centre, :] = similarity[:, sense] = -np.inf
    novel = senses < 0
    senses[novel] = len(old) + np.arange(novel.sum())
    return senses[clusters]


def cluster(usages: Vectors) -> Labels:
    """Affinity Propagation on cosine similarity, by a vote of five seeds. The order of the rows does not matter."""
    if not len(usages):
        return np.zeros(0, dtype=np.intp)
    # Sorting the distinct rows takes their order away, and spares the algorithm the ties on which it oscillates.
    distinct, positions = np.unique(unit(usages), axis=0, return_inverse=True)
    sample = distinct[np.linspace(0, len(distinct) - 1, min(len(distinct), MAX_CLUSTERED)).round().astype(int)]
    exemplars = sample[list(_vote_on_exemplars(sample @ sample.T))]
    return np.unique((distinct @ exemplars.T).argmax(axis=1), return_inverse=True)[1][positions.ravel()]


def unit(vectors: Vectors) -> Vectors:
    """The rows at length 1; rows of zeros stay so."""
    return (vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)).astype(np.float32)


def _vote_on_exemplars(similarity: Vectors) -> tuple[int, ...]:
    """The exemplars that most seeds agree on. If no seed converges, even when damped, there is one cluster."""
    from sklearn.cluster import affinity_propagation
    from sklearn.exceptions import ConvergenceWarning

    for damping in (0.5, 0.9):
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


def _centres(usages: Vectors, clusters: Labels) -> Vectors:
    return unit(np.stack([usages[clusters == number].mean(axis=0) for number in range(clusters.max() + 1)]))
