"""The scores of the AXOLOTL-24 shared task, and the F1 of "this usage has a novel sense", which it lacks.

Labels are as in `merging`: those below the number of old senses are old senses, the others novel ones.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from align.senses.merging import Labels
from ingest.errors import InputError
from ingest.tables.usages import UsageTable, Word

COLUMNS = ("ARI", "F1", "novel F1")


class Scores(NamedTuple):
    ari: float
    f1: float
    """NaN if no word has an old sense."""
    novel_f1: float

    def cells(self) -> list[str | None]:
        return [None if np.isnan(value) else f"{value:.3f}" for value in self]


def score(words: Sequence[Word], truth: Sequence[Labels], predicted: Sequence[Labels]) -> Scores:
    cases = list(zip([len(word.senses) for word in words], truth, predicted, strict=True))
    is_novel = np.concatenate([true >= old for old, true, _ in cases])
    called_novel = np.concatenate([found >= old for old, _, found in cases])
    f1 = [old_sense_f1(true, found, old) for old, true, found in cases if old]
    return Scores(
        ari=float(np.mean([adjusted_rand(true, found) for _, true, found in cases])),
        f1=float(np.mean(f1)) if f1 else np.nan,
        novel_f1=float(2 * (is_novel & called_novel).sum() / max(is_novel.sum() + called_novel.sum(), 1)),
    )


def adjusted_rand(true: Labels, found: Labels) -> float:
    """As scikit-learn's, whose checks of its input would take most of the time of a search for thresholds."""
    both, in_true, in_found = (_pairs(labels) for labels in (true * (found.max() + 1) + found, true, found))
    if both == in_true == in_found:
        return 1.0
    by_chance = in_true * in_found / (len(true) * (len(true) - 1) / 2)
    return (both - by_chance) / ((in_true + in_found) / 2 - by_chance)


def old_sense_f1(true: Labels, found: Labels, old: int) -> float:
    """Macro-F1 over the usages whose true sense is old, with all novel senses as one more label."""
    kept = true < old
    if not kept.any():
        return float((found >= old).all())
    true, found = true[kept], np.minimum(found[kept], old)
    mentions = np.bincount(np.concatenate([true, found]), minlength=old + 1)
    hits = np.bincount(true[true == found], minlength=old + 1)
    return float(np.mean(2 * hits[mentions > 0] / mentions[mentions > 0]))


def one_sense(word: Word) -> Labels:
    """The baseline: every usage gets the old sense with the most examples."""
    commonest = np.argmax([len(sense.examples) for sense in word.senses]) if word.senses else 0
    return np.full(len(word.usages), commonest)


def labels_in(table: UsageTable, gold: UsageTable) -> list[Labels]:
    """The senses that a table gives to the new usages of each of the gold table's words. Rows may be in any order."""
    for lemma in sorted(table.new_rows.keys() | gold.new_rows.keys()):
        own, wanted = ([row["example"].split() for row in each.new_rows.get(lemma, ())] for each in (table, gold))
        if own != wanted:
            raise InputError.at(
                table.file, f"its {len(own)} new rows of {lemma!r} are not the {len(wanted)} in {gold.file}"
            )
    return [_numbered(word, table.answers(word)) for word in gold.words]


def _numbered(word: Word, sense_ids: Iterable[str]) -> Labels:
    numbers = {sense.id: number for number, sense in enumerate(word.senses)}
    return np.array([numbers.setdefault(id, len(numbers)) for id in sense_ids])


def _pairs(labels: Labels) -> int:
    """How many pairs of usages share a label."""
    sizes = np.unique(labels, return_counts=True)[1]
    return int((sizes * (sizes - 1)).sum()) // 2
