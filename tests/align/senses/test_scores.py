import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, f1_score

from align.senses.decoding import Thresholds, posterior_of
from align.senses.scores import adjusted_rand, intervals, labels_in, most_frequent_sense, old_sense_f1, pool, score
from align.senses.tuning import GRID, GridTallies, best_thresholds
from benchmarks.senses import trimmed_novel_f1
from ingest.tables.usages import KnownSense, Word, read_usage_table

OLD = 2
pairs_of_labellings = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=9).map(
    np.transpose
)


def f1_of(true, found):
    return old_sense_f1(true[None], found[None], OLD).item()


@settings(deadline=None)
@given(pairs_of_labellings)
def test_scores_agree_with_scikit_learn(labellings):
    true, found = labellings
    assert adjusted_rand(true, found) == pytest.approx(adjusted_rand_score(true, found))
    if (kept := true < OLD).any():
        expected = f1_score(true[kept], np.minimum(found[kept], OLD), average="macro")
        assert f1_of(true, found) == pytest.approx(expected)


@pytest.mark.parametrize(("found", "f1"), [([2, 3], 1), ([2, 0], 0)])
def test_a_word_with_only_novel_usages_scores_by_whether_an_old_sense_was_predicted(found, f1):
    assert f1_of(np.array([2, 2]), np.array(found)) == f1


def test_novel_f1_pools_usages_and_f1_skips_words_without_old_senses():
    words = [Word("a", (KnownSense("1", ""),), ()), Word("b", (), ())]
    scores = score(words, [np.array([0, 1, 1]), np.array([0])], [np.array([0, 0, 1]), np.array([0])])
    assert (scores.f1, scores.novel_f1) == (1, 0.8)


@settings(deadline=None)
@given(pairs_of_labellings)
def test_expected_scores_are_the_mean_scores_against_the_drawn_labellings(drawn):
    posterior = posterior_of(drawn, OLD)
    for labels, ari, f1 in zip(posterior.candidates, posterior.expected_ari, posterior.expected_f1, strict=True):
        assert ari == pytest.approx(np.mean([adjusted_rand(true, labels) for true in drawn]), abs=1e-5)
        assert f1 == pytest.approx(np.mean([f1_of(true, labels) for true in drawn]), abs=1e-5)


def test_the_novelty_threshold_decides_a_doubtful_usage():
    posterior = posterior_of(np.array([[0, 0, 0], [0, 0, 1]]), n_old=1)
    assert posterior.decode(Thresholds(1, novelty=0.2, stake=5)).tolist() == [0, 0, 1]
    assert posterior.decode(Thresholds(1, novelty=0.8, stake=5)).tolist() == [0, 0, 0]


def test_the_baseline_has_its_published_ari(shared):
    table = read_usage_table(shared / "sets/axolotl/axolotl.dev.fi.tsv")
    scores = score(table.words, labels_in(table, table), [most_frequent_sense(word) for word in table.words])
    assert scores.ari == pytest.approx(0.614, abs=0.001)


def test_a_score_that_one_word_makes_has_an_interval_from_zero_and_is_trimmed_away():
    tallies = np.array([[1, 1, 30, 60]] + [[1, 1, 0, 1]] * 59, float)
    low, high = intervals(tallies)
    assert (low.novel_f1, trimmed_novel_f1(tallies), low.ari) == (0, 0, 1)
    assert 0.5 < pool(tallies).novel_f1 < high.novel_f1


def test_thresholds_that_fall_below_the_baseline_lose_to_any_that_do_not():
    by_thresholds = np.zeros((len(GRID), 5, 4))
    by_thresholds[3], by_thresholds[7] = [0.9, 0.5, 1, 2], [0.4, 0.6, 0, 2]
    baseline = np.tile([0.3, 0.6, 0, 1], (5, 1))
    assert best_thresholds([GridTallies(by_thresholds, baseline, np.arange(5))]) == GRID[7]
