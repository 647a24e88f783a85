"""The default inducer's model of a word: its usages come in a random order, and each in turn chooses a sense.

A usage may choose an old sense, a novel sense that an earlier usage founded, or a further novel sense. It goes by its
own evidence and by the company that it would keep there. So old against novel, which sense, and how many novel senses
are one decision. Each choice is a conditional logit, whose weights `fitting` finds.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from align.encoders.protocol import Vectors
from align.senses.evidence import Evidence, mean_of_pairs
from align.senses.likeness import Features
from align.senses.merging import Labels

Weights = Mapping[str, float]

MAX_NOVEL = 12
"""Senses of one word."""


class Choices(NamedTuple):
    """Choices that were really made."""

    names: list[str]
    options: Vectors
    """A row of features for each option of each choice."""
    sizes: Labels
    """How many options each choice had."""
    chosen: Labels
    importances: Vectors


def weigh(features: Features, weights: Weights) -> Vectors:
    return np.asarray(sum(weights[name] * values for name, values in features.items()), np.float32)


def affinities(evidence: Evidence, weights: Weights) -> tuple[Vectors, float]:
    """How much more two usages are alike than the word's usages are on average; and that average."""
    affinity = weigh(evidence.pairs, weights)
    mean = mean_of_pairs(affinity)
    return affinity - mean, mean


def draw_labellings(evidence: Evidence, likeness: Weights, weights: Weights, draws: int) -> Labels:
    """So many labellings of the usages, each as probable as the model has it. All are drawn side by side."""
    chance, each = np.random.default_rng(0), np.arange(draws)[:, None]
    senses = np.arange(evidence.old + min(evidence.count, MAX_NOVEL))
    columns = np.minimum(senses, evidence.old)
    always, at_first = weigh(evidence.always, weights)[:, columns], weigh(evidence.at_first, weights)[:, columns]
    affinity, cohesion = affinities(evidence, likeness)
    orders = chance.random((draws, evidence.count)).argsort(axis=1)
    labels = np.zeros_like(orders)
    for turn in range(evidence.count):
        usages, earlier = orders[:, turn], orders[:, :turn]
        tallies = _tally(labels[each, earlier], affinity[usages[:, None], earlier], len(senses))
        scores = always[usages] + at_first[usages] * (tallies[0] == 0)
        scores += weigh(_company(evidence, cohesion, tallies), weights)
        scores[~_open(tallies[0], evidence.old)] = -np.inf
        labels[each[:, 0], usages] = (scores + chance.gumbel(size=scores.shape)).argmax(axis=1)
    return labels


def replay(evidence: Evidence, likeness: Weights, truth: Labels, order: Labels, importance: float) -> Choices:
    """The choices that lead to the true labels if the usages come in this order."""
    numbers = {sense: sense for sense in range(evidence.old)}
    chosen = np.array([numbers.setdefault(label, len(numbers)) for label in truth[order]])
    columns = np.minimum(np.arange(len(numbers) + 1), evidence.old)
    affinity, cohesion = affinities(evidence, likeness)
    # Those whose turn is yet to come are tallied under a spare label.
    earlier = np.where(np.tri(len(order), k=-1, dtype=bool), chosen, len(columns))
    tallies = _tally(earlier, affinity[np.ix_(order, order)], len(columns) + 1)[..., :-1]
    features = {name: values[order][:, columns] for name, values in evidence.always.items()}
    features |= {name: values[order][:, columns] * (tallies[0] == 0) for name, values in evidence.at_first.items()}
    features |= _company(evidence, cohesion, tallies)
    is_open = _open(tallies[0], evidence.old)
    options = np.stack(list(features.values()), axis=-1, dtype=np.float32)[is_open]
    return Choices(list(features), options, is_open.sum(axis=1), chosen, np.full(len(order), importance, np.float32))


def _tally(labels: Labels, affinity: Vectors, senses: int) -> Vectors:
    """For each row and sense: the earlier usages that have it, and the sums of their affinities and of the odds."""
    cells = (labels + senses * np.arange(len(labels))[:, None]).ravel()
    amounts = (None, affinity.ravel(), np.exp(affinity.ravel()))
    sums = [np.bincount(cells, amount, len(labels) * senses) for amount in amounts]
    return np.array(sums, np.float32).reshape(3, len(labels), senses)


def _open(members: Vectors, old: int) -> Labels:
    """The old senses, the novel ones so far, and one more."""
    return np.asarray(np.arange(members.shape[1]) <= old + (members[:, old:] > 0).sum(axis=1, keepdims=True))


def _company(evidence: Evidence, cohesion: float, tallies: Vectors) -> Features:
    members, affinity, odds = tallies
    in_use, is_novel = (members > 0).astype(np.float32), np.arange(members.shape[1]) >= evidence.old
    further, divisor = is_novel * (1 - in_use), np.maximum(members, 1)
    size, turn = np.log(divisor), np.log1p(members.sum(axis=1, keepdims=True))
    all_so_far, novel_so_far = in_use.sum(axis=1, keepdims=True), in_use[:, evidence.old :].sum(axis=1, keepdims=True)
    return {
        "sense in use: bias": in_use,
        "sense in use: turn": in_use * turn,
        "sense in use: number of usages": in_use * np.float32(np.log(evidence.count)),
        "sense in use: size": size,
        "sense in use: size if novel": size * is_novel,
        "sense in use: affinity": affinity / divisor,
        "sense in use: affinity and size": affinity / divisor * size,
        "sense in use: affinity to the nearest": np.log(odds / divisor + (1 - in_use)),
        "sense in use: usages alike": in_use * cohesion,
        "sense in use: senses so far": in_use * np.log(np.maximum(all_so_far, 1)),
        "further novel sense: turn": further * turn,
        "further novel sense: novel senses so far": further * np.log1p(novel_so_far),
        "further novel sense: only novel ones so far": further * (all_so_far == novel_so_far) * (turn > 0),
    }
