"""Fitting the linker to labelled divisions, by penalised maximum likelihood."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import minimize

from align.arrays import Rows, Values
from align.links.features import FEATURES, RIVALRY
from align.links.model import Linker, with_rivalry
from align.links.network import Network, probabilities
from align.scoring.features import Feature

UNITS = 6
STARTS = 3
"""Fits from different random starts disagree on the closest calls, so their scores are averaged."""
PENALTY = 3.0
REFIT_PENALTY = 10.0
"""A user's few decisions should adjust the bundled weights, and not replace them."""


@dataclass(frozen=True, slots=True)
class Examples:
    """Rows as in `Choices`. Unlabelled homographs are among them, since they compete for the pages."""

    features: Values
    division: Rows
    contest: Rows
    allowed: Values
    """For each row, 1 if the label allows this page. "That link is wrong" allows all the others."""
    no_match_allowed: Values
    """For each division."""
    weights: Values
    """For each division; 0 if it has no label."""

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        divisions = np.cumsum([0, *(len(part.weights) for part in parts)])
        rows = np.cumsum([0, *(len(part.allowed) for part in parts)])
        return cls(
            np.vstack([part.features for part in parts]),
            np.concatenate([part.division + start for part, start in zip(parts, divisions, strict=False)]),
            np.concatenate([part.contest + start for part, start in zip(parts, rows, strict=False)]),
            np.concatenate([part.allowed for part in parts]),
            np.concatenate([part.no_match_allowed for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )


def fit_linker(examples: Examples, start: Linker | None = None) -> Linker:
    """From the features' priors or, given a linker, keeping near to it."""
    first = _fit(examples, FEATURES, start.first if start else _random(examples, 0, 0), is_refit=bool(start))
    examples = replace(examples, features=with_rivalry(examples.features, first, examples.division, examples.contest))
    starts = [start.second] if start else [_random(examples, UNITS, seed) for seed in range(STARTS)]
    return Linker(first, _mean([_fit(examples, FEATURES + RIVALRY, own, is_refit=bool(start)) for own in starts]))


def _fit(examples: Examples, features: Sequence[Feature[Any]], initial: Network, is_refit: bool) -> Network:
    rows = examples.weights[examples.division] > 0
    values, allowed = examples.features[rows], examples.allowed[rows]
    labelled, division = np.unique(examples.division[rows], return_inverse=True)
    no_match, weights = examples.no_match_allowed[labelled], examples.weights[labelled]

    prior = initial if is_refit else _prior(initial, features)
    centre, centred = _flatten(prior), values - initial.typical
    ones = replace(initial, inputs=np.ones_like(initial.inputs), outputs=np.ones_like(initial.outputs))
    is_weight = _flatten(replace(ones, biases=np.zeros_like(initial.biases)))
    penalties = REFIT_PENALTY if is_refit else PENALTY * is_weight

    def loss(parameters: Values) -> tuple[float, Values]:
        network = _unflatten(parameters, initial)
        sums = centred @ network.inputs + network.biases
        shares = probabilities(network.from_sums(sums), division)
        likelihood = np.bincount(division, shares * allowed) + no_match * (1 - np.bincount(division, shares)) + 1e-12
        errors = weights[division] * shares * (1 - allowed / likelihood[division])
        activity = np.tanh(sums[:, 1:])
        by_sum = np.column_stack([errors, errors[:, None] * network.outputs * (1 - activity**2)])
        gradient = _flatten(Network(network.typical, centred.T @ by_sum, by_sum.sum(axis=0), activity.T @ errors))
        pull = penalties * (parameters - centre)
        return float(pull @ (parameters - centre) / 2 - weights @ np.log(likelihood)), gradient + pull

    bounds = [(0 if weight else None, None) for weight in is_weight]
    fitted = minimize(loss, _flatten(initial), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 200})
    return _unflatten(fitted.x, initial)


def _mean(networks: Sequence[Network]) -> Network:
    """One network with all their units, whose score is the mean of theirs."""
    sums = np.mean([network.inputs[:, :1] for network in networks], axis=0)
    bias = np.mean([network.biases[:1] for network in networks], axis=0)
    return Network(
        networks[0].typical,
        np.hstack([sums, *(network.inputs[:, 1:] for network in networks)]),
        np.concatenate([bias, *(network.biases[1:] for network in networks)]),
        np.concatenate([network.outputs for network in networks]) / len(networks),
    )


def _random(examples: Examples, units: int, seed: int) -> Network:
    random, typical = (
        np.random.default_rng(seed),
        examples.features[examples.weights[examples.division] > 0].mean(axis=0),
    )
    inputs = np.abs(random.normal(0, 0.3, (len(typical), 1 + units)))
    return Network(typical, inputs, random.normal(0, 1, 1 + units), np.full(units, 0.3))


def _prior(shape: Network, features: Sequence[Feature[Any]]) -> Network:
    inputs = np.zeros_like(shape.inputs)
    inputs[:, 0] = [feature.prior for feature in features]
    return replace(shape, inputs=inputs, outputs=np.zeros_like(shape.outputs))


def _flatten(network: Network) -> Values:
    return np.concatenate([network.inputs.ravel(), network.biases, network.outputs])


def _unflatten(parameters: Values, shape: Network) -> Network:
    inputs, biases, outputs = np.split(parameters, np.cumsum([shape.inputs.size, shape.biases.size]))
    return Network(shape.typical, inputs.reshape(shape.inputs.shape), biases, outputs)
