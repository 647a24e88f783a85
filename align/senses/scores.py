"""Computes the scores of the AXOLOTL-24 shared task, and the F1 of "this usage has a novel sense", which it lacks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from align.arrays import Values
from align.encoders.protocol import Vectors
from align.senses.merging import Labels
from ingest.errors import InputError
from ingest.tables.usages import UsageTable, Word

COLUMNS = ("ARI", "F1", "novel F1")
BOOTSTRAP_DRAWS = 1000


class SenseScores(NamedTuple):
    ari: float
    f1: float
    """This is NaN if no word has an old sense."""
    novel_f1: float

    def cells(self) -> list[str | None]:
        return [None if np.isnan(value) else f"{value:.3f}" for value in self]


def score(words: Sequence[Word], truth: Sequence[Labels], predicted: Sequence[Labels]) -> SenseScores:
    return pool(tally(words, truth, predicted))


def tally(words: Sequence[Word], truth: Sequence[Labels], predicted: Sequence[Labels]) -> Values:
    """Give each word a row: its ARI, its F1, its usages rightly called novel, and those novel plus those called so."""
    rows = []
    for word, true, found in zip(words, truth, predicted, strict=True):
        n_old = len(word.senses)
        f1 = old_sense_f1(true[None], found[None], n_old).item() if n_old else np.nan
        is_novel, called_novel = true >= n_old, found >= n_old
        hits, mentions = (is_novel & called_novel).sum(), is_novel.sum() + called_novel.sum()
        rows.append((adjusted_rand(true, found), f1, hits, mentions))
    return np.array(rows, float)


def pool(tallies: Values) -> SenseScores:
    ari, f1, hits, mentions = tallies.T
    f1 = f1[~np.isnan(f1)]
    novel_f1 = 2 * hits.sum() / max(mentions.sum(), 1)
    return SenseScores(float(ari.mean()), float(f1.mean()) if len(f1) else np.nan, float(novel_f1))


def intervals(tallies: Values) -> tuple[SenseScores, SenseScores]:
    """Find the bounds of each score's 95% interval, by a bootstrap over words."""
    draws = np.random.default_rng(0).integers(len(tallies), size=(BOOTSTRAP_DRAWS, len(tallies)))
    low, high = np.percentile([pool(tallies[rows]) for rows in draws], [2.5, 97.5], axis=0)
    return SenseScores(*low), SenseScores(*high)


def adjusted_rand(true: Labels, found: Labels) -> float:
    """Compute the adjusted Rand index without scikit-learn, whose input checks would slow the search for thresholds."""
    joint = true * (found.max() + 1) + found
    sizes = [np.unique(labels, return_counts=True)[1] for labels in (joint, found, true)]
    in_both, in_found, in_true = (size @ (size - 1) / 2 for size in sizes)
    return adjusted_rand_of_pairs(in_both, in_found, in_true, len(true) * (len(true) - 1) // 2).item()


def adjusted_rand_of_pairs(in_both: Vectors, in_found: Vectors, in_true: Vectors, n_pairs: int) -> Vectors:
    """Compute the index from how many pairs of usages share a sense in both labellings, and in each of them."""
    by_chance = in_found * in_true / max(n_pairs, 1)
    index = (in_both - by_chance) / np.maximum((in_found + in_true) / 2 - by_chance, 1e-6)
    return np.where((in_both == in_found) & (in_both == in_true), 1, index)


def old_sense_f1(true: Labels, found: Labels, n_old: int) -> Vectors:
    """Compute macro-F1 over the usages whose true sense is old, with all novel senses as one more label.

    Both arguments have a labelling in each row. The result has a row for each found one and a column for each true one.
    """
    is_old = (true < n_old).astype(np.float32)
    is_found, is_true = one_hot(found, n_old), one_hot(true, n_old) * is_old
    hits = is_found @ is_true.swapaxes(1, 2)
    mentions = is_found @ is_old.T + is_true.sum(axis=2)[:, None]
    f1_by_sense = 2 * hits / np.maximum(mentions, 1)
    macro_f1 = f1_by_sense.sum(axis=0) / np.maximum((mentions > 0).sum(axis=0), 1)
    all_called_novel = (found >= n_old).all(axis=1, keepdims=True)
    return np.where(is_old.any(axis=1), macro_f1, all_called_novel)


def one_hot(labellings: Labels, n_old: int) -> Vectors:
    """Encode labellings by sense, labelling and usage, with all novel senses as the last sense."""
    return np.asarray(np.equal.outer(np.arange(n_old + 1), np.minimum(labellings, n_old)), np.float32)


def most_frequent_sense(word: Word) -> Labels:
    """Give every usage the old sense with the most examples, as a baseline."""
    commonest = np.argmax([len(sense.examples) for sense in word.senses]) if word.senses else 0
    return np.full(len(word.usages), commonest)


def labels_in(table: UsageTable, gold: UsageTable) -> list[Labels]:
    """Read the senses that a table gives to the new usages of each of the gold table's words, in any order of rows."""
    for lemma in sorted(table.new_rows.keys() | gold.new_rows.keys()):
        own, wanted = ([row["example"].split() for row in each.new_rows.get(lemma, ())] for each in (table, gold))
        if own != wanted:
            cause = f"its {len(own)} new rows of {lemma!r} are not the {len(wanted)} in {gold.file}"
            raise InputError.at(table.file, cause)
    return [to_labels([sense.id for sense in word.senses], table.answers(word)) for word in gold.words]


def to_labels(old_senses: Iterable[object], senses: Iterable[object]) -> Labels:
    """Number the old senses as they are listed, and any others in the order of their first use."""
    labels = {sense: label for label, sense in enumerate(old_senses)}
    return np.array([labels.setdefault(sense, len(labels)) for sense in senses])
