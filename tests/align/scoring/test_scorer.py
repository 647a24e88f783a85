from dataclasses import dataclass

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from align.scoring.fitting import ChoiceSets, Prior, fit_conditional_logit, fit_logistic_regression
from align.scoring.model_files import read_model, write_model
from align.scoring.scores import Score

FEATURES = np.random.default_rng(0).normal(size=(200, 2))
LABELS = FEATURES @ [2, -1] + np.random.default_rng(1).logistic(size=200) > 0.5


def test_logistic_regression_agrees_with_scikit_learn():
    sample_weights = np.linspace(0.5, 2, 200)
    weights, bias = fit_logistic_regression(FEATURES, LABELS, sample_weights, Prior(np.zeros(2), 0.25))
    expected = LogisticRegression(C=4, tol=1e-8).fit(FEATURES, LABELS, sample_weights)
    assert [*weights, bias] == pytest.approx([*expected.coef_[0], *expected.intercept_], abs=1e-3)


def test_a_bounded_weight_is_weakened_but_never_turned_round():
    weights, _ = fit_logistic_regression(FEATURES, LABELS, np.ones(200), Prior(np.ones(2), 1.0, [True, True]))
    assert weights[0] > 1
    assert weights[1] == 0


def test_a_conditional_logit_learns_the_odds_and_keeps_the_prior_of_an_unseen_feature():
    features = np.array([[1.0, 0], [0, 0], [0, 0]] * 2)
    choices = ChoiceSets(features, np.array([3, 3]), np.array([0, 2]), np.array([3.0, 1.0]))
    weights = fit_conditional_logit(choices, Prior(np.array([0, 1.5]), 1e-6))
    assert weights == pytest.approx([np.log(6), 1.5], abs=1e-3)


@dataclass
class Fitted:
    format: int
    command: str
    weights: dict[str, list[float]]


def test_a_model_file_has_one_feature_a_line_and_reads_back(tmp_path):
    model = Fitted(1, "kg train kinds", {"größe": [1.0, -2.5], 'a "b"': []})
    write_model(file := tmp_path / "model.json", model)
    assert '  "größe": [1.0, -2.5],' in file.read_text(encoding="utf-8").splitlines()
    assert read_model(file, Fitted, 1, "kinds") == model


def test_a_score_counts_true_made_and_right_findings():
    score = Score.of([True, True, True, False], [True, False, False, True])
    assert (score.precision, score.recall, score.f1) == (1 / 2, 1 / 3, 2 / 5)
