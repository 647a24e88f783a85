"""From many drawn labellings of a word's usages to the one that is expected to be most nearly right."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from align.encoders.protocol import Vectors
from align.senses.merging import Labels

GROUPS = (*range(1, 9), 12, 20)
"""Into how many groups the usages are tried."""
NOVEL_GROUPS = 8
SOLE_SENSES = 4
"""So many of the likeliest senses are tried for all usages at once."""


@dataclass(frozen=True, slots=True)
class Thresholds:
    grouping: float
    """What grouping the usages rightly is worth, where giving them the right old senses is worth 1."""
    novelty: float
    """Calling a usage novel is rewarded above this probability, and penalised below it."""
    stake: float
    """How much it is rewarded or penalised."""


@dataclass(frozen=True, slots=True)
class Prospects:
    """A word, as far as it can be taken without thresholds."""

    probabilities: Vectors
    """For each usage: of each old sense and, last, of any novel one."""
    together: Vectors
    """The probability that two usages have one sense."""
    labellings: Labels
    """Those worth considering, one a row."""
    expected_ari: Vectors
    expected_f1: Vectors

    def decide(self, thresholds: Thresholds) -> Labels:
        called_novel = self.labellings >= self.probabilities.shape[1] - 1
        reward = called_novel @ (self.probabilities[:, -1] - thresholds.novelty)
        worth = thresholds.grouping * self.expected_ari + self.expected_f1 + thresholds.stake * reward
        return np.asarray(self.labellings[worth.argmax()])


def prospects_of(drawn: Labels, old: int) -> Prospects:
    probabilities, sharing = _one_hot(drawn, old).mean(axis=0), _sharing(drawn)
    apart = 1 - sharing.mean(axis=0, dtype=float)
    labellings = np.unique(list(_labellings(probabilities, apart)), axis=0)
    ari, f1 = _expected_ari(_sharing(labellings), sharing), _expected_f1(labellings, drawn, old)
    return Prospects(probabilities, 1 - squareform(apart), labellings, ari, f1)


def _labellings(probabilities: Vectors, apart: Vectors) -> Iterator[Labels]:
    """One sense for all; and each way to group the usages, with more and more of the groups called novel."""
    count, old = len(probabilities), probabilities.shape[1] - 1
    yield from (np.full(count, sense) for sense in probabilities.sum(axis=0).argsort()[-SOLE_SENSES:])
    if count == 1:
        return
    tree = linkage(apart, "average")
    for most in {min(most, count) for most in (*GROUPS, count)}:
        groups = fcluster(tree, most, "maxclust") - 1
        means = np.stack([probabilities[groups == group].mean(axis=0) for group in range(groups.max() + 1)])
        if not old:
            yield groups
            continue
        for bar in (np.inf, *np.sort(means[:, old])[-NOVEL_GROUPS:]):
            is_novel = means[:, old] >= bar
            yield np.where(is_novel, old + is_novel.cumsum() - 1, means[:, :old].argmax(axis=1))[groups]


def _expected_ari(sharing: Vectors, drawn: Vectors) -> Vectors:
    """`scores.adjusted_rand` of every labelling against every drawn one, averaged over the latter."""
    both, in_own, in_drawn = sharing @ drawn.T, sharing.sum(axis=1, keepdims=True), drawn.sum(axis=1)
    by_chance = in_own * in_drawn / max(drawn.shape[1], 1)
    index = (both - by_chance) / np.maximum((in_own + in_drawn) / 2 - by_chance, 1e-6)
    return np.asarray(np.where((both == in_own) & (both == in_drawn), 1, index).mean(axis=1))


def _expected_f1(labellings: Labels, drawn: Labels, old: int) -> Vectors:
    """The same for `scores.old_sense_f1`."""
    kept = (drawn < old).astype(np.float32)
    found, true = _one_hot(labellings, old), _one_hot(drawn, old) * kept[..., None]
    hits = np.einsum("lus,dus->lds", found, true, optimize=True)
    mentions = np.einsum("lus,du->lds", found, kept, optimize=True) + true.sum(axis=1)
    f1 = (2 * hits / np.maximum(mentions, 1)).sum(axis=2) / np.maximum((mentions > 0).sum(axis=2), 1)
    return np.asarray(np.where(kept.any(axis=1), f1, (labellings >= old).all(axis=1, keepdims=True)).mean(axis=1))


def _one_hot(labellings: Labels, old: int) -> Vectors:
    return np.eye(old + 1, dtype=np.float32)[np.minimum(labellings, old)]


def _sharing(labellings: Labels) -> Vectors:
    """For each labelling and pair of usages, whether they have one sense."""
    first, second = np.triu_indices(labellings.shape[1], 1)
    narrow = labellings.astype(np.int16)
    return np.asarray(narrow[:, first] == narrow[:, second], np.float32)
