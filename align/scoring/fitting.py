"""Penalised maximum likelihood, and the conditional logit and logistic regression that are fitted by it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from align.arrays import Rows, Values

MAX_ITERATIONS = 200


@dataclass(frozen=True, slots=True)
class Prior:
    """A Gaussian prior: the L2 penalty pulls the weights towards the mean."""

    mean: Values
    l2_penalty: float | Values
    non_negative: Sequence[bool] = ()
    """For each weight, whether it is bounded by zero. If this is empty, none is."""


@dataclass(frozen=True, slots=True)
class ChoiceSets:
    """Observed choices, each of one option among several."""

    features: Values
    """A row for each option. The options of one choice stand together."""
    sizes: Rows
    """How many options each choice had."""
    chosen: Rows
    """The chosen option's position among those of its choice."""
    sample_weights: Values


def fit_penalised(loss: Callable[[Values], tuple[float, Values]], prior: Prior, start: Values, **solver: Any) -> Values:
    """Minimise a negative log likelihood plus the prior's penalty. `loss` also returns its gradient.

    The solver is L-BFGS-B, unless `solver` has other arguments for SciPy's `minimize`.
    """
    from scipy.optimize import minimize

    def penalised(weights: Values) -> tuple[float, Values]:
        value, gradient = loss(weights)
        deviation = weights - prior.mean
        pull = prior.l2_penalty * deviation
        return float(pull @ deviation / 2 + value), gradient + pull

    bounds = [(0 if bounded else None, None) for bounded in prior.non_negative]
    solver = {"method": "L-BFGS-B", "options": {"maxiter": MAX_ITERATIONS}} | solver
    return np.asarray(minimize(penalised, start, jac=True, bounds=bounds or None, **solver).x)


def fit_conditional_logit(choices: ChoiceSets, prior: Prior, tolerance: float | None = None) -> Values:
    """Fit the weights of a softmax over each choice's options, by Newton's method unless the prior has bounds."""
    features, sample_weights = choices.features, choices.sample_weights
    starts = choices.sizes.cumsum() - choices.sizes
    choice = np.repeat(np.arange(len(starts)), choices.sizes)
    chosen = starts + choices.chosen

    def log_probabilities(weights: Values) -> Values:
        scores = (features @ weights.astype(features.dtype)).astype(float)
        return np.asarray(scores - np.logaddexp.reduceat(scores, starts)[choice])

    def loss(weights: Values) -> tuple[float, Values]:
        logs = log_probabilities(weights)
        errors = np.exp(logs) * sample_weights[choice]
        errors[chosen] -= sample_weights
        return -float(sample_weights @ logs[chosen]), errors.astype(features.dtype) @ features

    def hessian(weights: Values) -> Values:
        probabilities = np.exp(log_probabilities(weights)).astype(features.dtype)[:, None]
        expected = np.add.reduceat(features * probabilities, starts)
        deviations = (features - expected[choice]) * np.sqrt(probabilities * sample_weights[choice, None])
        return np.asarray(prior.l2_penalty * np.eye(len(weights)) + deviations.T @ deviations)

    newton = {} if prior.non_negative else {"method": "trust-exact", "hess": hessian}
    return fit_penalised(loss, prior, prior.mean, tol=tolerance, **newton)


def fit_logistic_regression(
    features: Values, labels: ArrayLike, sample_weights: ArrayLike, prior: Prior
) -> tuple[Values, float]:
    """Fit weights and an unpenalised bias, as a choice between "no", whose score is 0, and "yes"."""
    count, width = features.shape
    options = np.zeros((2 * count, width + 1))
    options[1::2] = np.column_stack([features, np.ones(count)])
    choices = ChoiceSets(options, np.full(count, 2), np.asarray(labels, np.intp), np.asarray(sample_weights, float))
    penalties = np.append(np.broadcast_to(prior.l2_penalty, width), 0)
    non_negative = prior.non_negative and [*prior.non_negative, False]
    fitted = fit_conditional_logit(choices, Prior(np.append(prior.mean, 0), penalties, non_negative))
    return fitted[:-1], float(fitted[-1])
