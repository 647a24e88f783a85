"""A batch of proposals laid out as rows of pairs, for features to be computed over."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from align.counterparts.passages import Passage, Proposal
from align.wording import Bags, Values, bags

SHORTLIST = 4
"""Among many namesakes, each is compared in full only with this many: those that share most of its wording."""


class Pairs:
    """Row `i` compares `passages[earlier[i]]` with `passages[later[i]]`. All are in one language."""

    def __init__(self, proposals: Sequence[Proposal], language: str) -> None:
        self.language = language
        self.passages = [passage for proposal in proposals for passage in proposal.earlier + proposal.later]
        rows, start = [], 0
        for proposal in proposals:
            middle = start + len(proposal.earlier)
            end = middle + len(proposal.later)
            shape = (middle - start, end - middle, proposal.contested)
            rows += [(*pair, *shape) for pair in self._shortlist(range(start, middle), range(middle, end))]
            start = end
        columns = np.array(rows, dtype=np.intp).reshape(-1, 5).T
        self.earlier, self.later, self.earlier_namesakes, self.later_namesakes, self.contested = columns
        self.sides = [(self.passages[row[0]], self.passages[row[1]]) for row in rows]

    def each(self, measure: Callable[[Passage, Passage], float]) -> Values:
        return np.array([measure(*sides) for sides in self.sides], dtype=float)

    def best_rival(self, values: Values) -> Values:
        """For each pair, the highest value that either side has with another partner in its proposal, or 0."""
        return np.maximum(_best_other(values, self.earlier), _best_other(values, self.later))

    @cached_property
    def openings(self) -> Bags:
        return bags((passage.division.opening for passage in self.passages), self.language)

    @cached_property
    def overlap(self) -> Values:
        return self.openings.cosine(self.earlier, self.openings, self.later)

    def _shortlist(self, earlier: range, later: range) -> list[tuple[int, int]]:
        if min(len(earlier), len(later)) <= SHORTLIST:
            return [(one, other) for one in earlier for other in later]
        rows = compact(self.openings.matrix[earlier.start : later.stop])
        lengths = np.sqrt(np.maximum(self.openings.weights[earlier], 1e-9))
        overlap = (rows[: len(earlier)] @ rows[len(earlier) :].T).toarray() / lengths[:, None]
        best = np.argsort(-overlap, axis=0, kind="stable")[:SHORTLIST]
        return [(earlier[row], other) for other, rows in zip(later, best.T, strict=True) for row in rows]


def compact(rows: csr_array) -> csr_array:
    """Without the columns that no row uses, of which bags have billions."""
    used, columns = np.unique(rows.indices, return_inverse=True)
    return csr_array((rows.data, columns, rows.indptr), shape=(rows.shape[0], len(used) + 1))


def _best_other(values: Values, owners: NDArray[np.intp]) -> Values:
    size = owners.max(initial=0) + 1
    first, second = np.zeros(size), np.zeros(size)
    np.maximum.at(first, owners, values)
    leads = values >= first[owners]
    tied = np.bincount(owners, leads, size)[owners] > 1
    np.maximum.at(second, owners[~leads], values[~leads])
    return np.where(leads & ~tied, second[owners], first[owners])
