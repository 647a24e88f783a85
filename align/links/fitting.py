"""Fitting the linker to labelled divisions, by penalised maximum likelihood."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from align.arrays import Values
from align.links.examples import LinkExamples
from align.links.features import FEATURES, OF_THE_SENTENCE_MODEL, OF_WORD_VECTORS, RIVALRY
from align.links.model import Linker, Scorer, with_rivalry
from align.links.network import Network, probabilities
from align.scoring.features import Feature
from align.scoring.fitting import Prior, fit_penalised

HIDDEN_UNITS = 6
INITIAL_WEIGHT = 0.3
RANDOM_STARTS = 6
"""Fits from different random starts disagree on the closest calls, so their scores are averaged."""
BORROWED_WEIGHT = 0.3
"""The general scorer learns about real namesakes from English examples, but never serves English."""
L2_PENALTY = 3.0
REFIT_L2_PENALTY = 7.0
"""A user's few decisions should adjust the bundled weights, and not replace them."""


def fit_linker(examples: LinkExamples, start: Linker | None = None) -> Linker:
    """Fit the general scorer on all examples, and the other on those in a language with word vectors."""
    weights = examples.sample_weights * np.where(examples.has_word_vectors, BORROWED_WEIGHT, 1)
    general = fit_scorer(_without(OF_WORD_VECTORS, examples, weights), start.general if start else None)
    with_vectors = _without(OF_THE_SENTENCE_MODEL, examples, examples.sample_weights * examples.has_word_vectors)
    if not with_vectors.is_labelled.any():
        return Linker(general, start.with_word_vectors if start else None)
    return Linker(general, fit_scorer(with_vectors, start.scorer(has_word_vectors=True) if start else None))


def fit_scorer(examples: LinkExamples, start: Scorer | None = None) -> Scorer:
    """Fit both passes. The penalty pulls towards the features' priors or, given a scorer, towards its weights."""
    first = _fit(examples, FEATURES, start.first, is_refit=True) if start else fit_sum(examples, FEATURES)
    features = with_rivalry(examples.features, first, examples.division, examples.homograph_group)
    examples = replace(examples, features=features)
    starts = [start.second] if start else [_random(examples, HIDDEN_UNITS, seed) for seed in range(RANDOM_STARTS)]
    seconds = [_fit(examples, FEATURES + RIVALRY, initial, is_refit=bool(start)) for initial in starts]
    return Scorer(first, _mean(seconds))


def fit_sum(examples: LinkExamples, features: Sequence[Feature[Any]]) -> Network:
    """Fit a network without hidden units, which is a conditional logit."""
    return _fit(examples, features, _random(examples, 0, seed=0), is_refit=False)


def _without(features: Sequence[Feature[Any]], examples: LinkExamples, sample_weights: Values) -> LinkExamples:
    is_kept = [feature not in features for feature in FEATURES]
    return replace(examples, features=examples.features * is_kept, sample_weights=sample_weights)


def _fit(examples: LinkExamples, features: Sequence[Feature[Any]], initial: Network, is_refit: bool) -> Network:
    rows = examples.is_labelled
    centred, allowed = examples.features[rows] - initial.means, examples.allowed[rows]
    labelled, division = np.unique(examples.division[rows], return_inverse=True)
    no_match_allowed, sample_weights = examples.no_match_allowed[labelled], examples.sample_weights[labelled]

    def loss(parameters: Values) -> tuple[float, Values]:
        """Compute the negative log likelihood of what the labels allow, and backpropagate its gradient."""
        network = _unflatten(parameters, initial)
        sums = centred @ network.inputs + network.biases
        shares = probabilities(network.from_sums(sums), division)
        no_match = 1 - np.bincount(division, shares)
        likelihood = np.bincount(division, shares * allowed) + no_match_allowed * no_match + 1e-12
        errors = sample_weights[division] * shares * (1 - allowed / likelihood[division])
        activations = np.tanh(sums[:, 1:])
        by_sum = np.column_stack([errors, errors[:, None] * network.outputs * (1 - activations**2)])
        gradient = Network(network.means, centred.T @ by_sum, by_sum.sum(axis=0), activations.T @ errors)
        return -float(sample_weights @ np.log(likelihood)), _flatten(gradient)

    return _unflatten(fit_penalised(loss, _prior(initial, features, is_refit), _flatten(initial)), initial)


def _prior(initial: Network, features: Sequence[Feature[Any]], is_refit: bool) -> Prior:
    """No weight may be negative. The biases may, and only a refit penalises them."""
    is_weight = [True] * initial.inputs.size + [False] * initial.biases.size + [True] * initial.outputs.size
    if is_refit:
        return Prior(_flatten(initial), REFIT_L2_PENALTY, is_weight)
    mean = _unflatten(np.zeros(len(is_weight)), initial)
    mean.inputs[:, 0] = [feature.prior for feature in features]
    return Prior(_flatten(mean), L2_PENALTY * np.array(is_weight, float), is_weight)


def _mean(networks: Sequence[Network]) -> Network:
    """Make one network with all their hidden units, whose score is the mean of theirs."""
    sums = np.mean([network.inputs[:, :1] for network in networks], axis=0)
    bias = np.mean([network.biases[:1] for network in networks], axis=0)
    return Network(
        networks[0].means,
        np.hstack([sums, *(network.inputs[:, 1:] for network in networks)]),
        np.concatenate([bias, *(network.biases[1:] for network in networks)]),
        np.concatenate([network.outputs for network in networks]) / len(networks),
    )


def _random(examples: LinkExamples, units: int, seed: int) -> Network:
    random = np.random.default_rng(seed)
    means = examples.features[examples.is_labelled].mean(axis=0)
    inputs = np.abs(random.normal(0, INITIAL_WEIGHT, (len(means), 1 + units)))
    inputs[~examples.features.any(axis=0)] = 0  # The penalty alone would never bring these quite to zero.
    return Network(means, inputs, random.normal(0, 1, 1 + units), np.full(units, INITIAL_WEIGHT))


def _flatten(network: Network) -> Values:
    return np.concatenate([network.inputs.ravel(), network.biases, network.outputs])


def _unflatten(parameters: Values, shape: Network) -> Network:
    inputs, biases, outputs = np.split(parameters, np.cumsum([shape.inputs.size, shape.biases.size]))
    return Network(shape.means, inputs.reshape(shape.inputs.shape), biases, outputs)
