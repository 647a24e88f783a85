import warnings

import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning

from align.senses.merging import cluster, clusters_of, merge_senses

AXES = np.eye(8, dtype=np.float32)


def around(*centres, each=4):
    noise = np.random.default_rng(0).normal(scale=0.02, size=(len(centres) * each, 8))
    return (np.repeat(centres, each, axis=0) + noise).astype(np.float32)


def test_clusters_take_the_nearest_old_sense_or_found_a_novel_one():
    assert merge_senses(AXES[:2], around(AXES[1], AXES[5], AXES[0])).tolist() == [1] * 4 + [2] * 4 + [0] * 4


def test_merging_gives_an_old_sense_to_many_clusters_but_the_baseline_to_one():
    clusters = clusters_of([AXES[:1]], around(AXES[0] + AXES[1], AXES[0] + 2 * AXES[2]))
    assert clusters.merge(0.3).tolist() == [0] * 8
    assert clusters.match_greedily(0.3).tolist() == [0] * 4 + [1] * 4


def test_the_second_pass_merges_novel_clusters_that_are_near_each_other():
    labels = merge_senses(AXES[:1], around(AXES[1] + AXES[2], AXES[1] + AXES[3], AXES[5]))
    assert labels[0] == labels[4] != labels[8]
    assert set(labels) == {1, 2}


def test_an_old_sense_is_as_near_as_its_nearest_example():
    assert clusters_of([AXES[3:4] + AXES[4], AXES[:5]], AXES[4:5]).merge(0.3).tolist() == [1]


@pytest.mark.parametrize(
    ("old", "usages", "labels"),
    [
        (AXES[:2], AXES[1:2], [1]),
        (AXES[:0], AXES[:1], [0]),
        (AXES[:2], AXES[:0], []),
        (AXES[:1], AXES[[0] * 3], [0] * 3),
    ],
)
def test_a_word_may_have_one_usage_none_equal_ones_or_no_old_sense(old, usages, labels):
    assert merge_senses(old, usages).tolist() == labels


def test_clustering_that_never_converges_gives_one_cluster(monkeypatch):
    def diverge(similarity, **options):
        warnings.warn("no convergence", ConvergenceWarning, stacklevel=1)
        return [], [-1] * len(similarity)

    monkeypatch.setattr("sklearn.cluster.affinity_propagation", diverge)
    assert cluster(around(AXES[0], AXES[1])).tolist() == [0] * 8


def test_ten_thousand_usages_get_their_senses():
    assert merge_senses(AXES[:1], around(AXES[0], AXES[1], each=5000)).tolist() == [0] * 5000 + [1] * 5000


def test_the_order_of_the_usages_does_not_matter():
    usages = np.random.default_rng(1).normal(size=(40, 8)).astype(np.float32)
    assert merge_senses(AXES[:2], usages[::-1]).tolist() == merge_senses(AXES[:2], usages)[::-1].tolist()
