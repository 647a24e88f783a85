"""Chooses the decoder's thresholds by grid search, on posteriors from cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from align.arrays import Rows, Values
from align.scoring.folds import FOLDS
from align.senses.decoding import Posterior, Thresholds
from align.senses.merging import Labels
from align.senses.scores import most_frequent_sense, pool, tally
from ingest.tables.usages import Word

GROUPINGS, STAKES = (1, 1.5), (0.03, 0.05, 0.07, 0.1, 0.14, 0.2, 0.3)
NOVELTIES = (0.15, 0.2, 0.3)
"""A call raises F1 if its probability is above half of that F1, and novel F1 is seldom above .6."""
GRID = [Thresholds(*row) for row in product(GROUPINGS, NOVELTIES, STAKES)]
NOVEL_F1_WEIGHT = 1 / 4
"""Novel F1 pools all usages, so a few frequent words can make it. It counts for less than the means over words."""
SHORTFALL_WEIGHT = 20
"""What a score lacks of the one-sense baseline's counts so many times over."""


@dataclass(frozen=True, slots=True)
class GridTallies:
    """Holds how each word of a table scores under each of the grid's thresholds, and under the baseline."""

    by_thresholds: Values
    baseline: Values
    folds: Rows

    def objectives(self, without_fold: int | None) -> Values:
        is_kept = self.folds != without_fold
        scores = np.nan_to_num([pool(tallies[is_kept]) for tallies in self.by_thresholds])
        shortfalls = np.maximum(np.nan_to_num(pool(self.baseline[is_kept])) - scores, 0)
        return np.asarray(scores @ [1, 1, NOVEL_F1_WEIGHT] - SHORTFALL_WEIGHT * shortfalls.sum(axis=1))


def tally_on_grid(word: Word, truth: Labels, posterior: Posterior, representatives: Labels) -> Values:
    """Give a row for each of the grid's thresholds. Most of them lead to the same few labellings."""
    labellings, of_thresholds = np.unique([posterior.decode(each) for each in GRID], axis=0, return_inverse=True)
    count = len(labellings)
    return np.asarray(tally([word] * count, [truth] * count, list(labellings[:, representatives]))[of_thresholds])


def baseline_tallies(words: Sequence[Word], truth: Sequence[Labels]) -> Values:
    return tally(words, truth, [most_frequent_sense(word) for word in words])


def best_thresholds(tables: Sequence[GridTallies]) -> Thresholds:
    return GRID[_best_row(tables, None)]


def held_out_tallies(table: GridTallies, tuning: Sequence[GridTallies]) -> Values:
    """Score each word under the thresholds that suit the tuning tables' other folds."""
    rows = np.array([_best_row(tuning, fold) for fold in range(FOLDS)])
    return np.asarray(table.by_thresholds[rows[table.folds], np.arange(len(table.folds))])


def _best_row(tables: Sequence[GridTallies], without_fold: int | None) -> int:
    return int(np.sum([table.objectives(without_fold) for table in tables], axis=0).argmax())
