"""A batch of proposals laid out as rows of pairs, for features to be computed over."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from align.arrays import Values, best_other
from align.counterparts.passages import Proposal
from align.encoders.bags import Bags, bags, letter_bags
from align.kinds.model import load_model, words_of_division
from align.records import Kind
from ingest.records import Division
from ingest.text.spelling import name_key

SHORTLIST = 5
"""Among many namesakes, each is compared in full only with this many: those that share most of its wording."""
AT_ONCE = 256
"""Namesakes shortlisted together, which bounds the memory."""


class Pairs:
    """Row `i` compares `divisions[earlier[i]]` with `divisions[later[i]]`. All are in one language."""

    def __init__(self, proposals: Sequence[Proposal], language: str) -> None:
        self.language = language
        self.passages = [passage for proposal in proposals for passage in proposal.earlier + proposal.later]
        self.divisions = [passage.division for passage in self.passages]
        rows, start = [], 0
        for proposal in proposals:
            middle = start + len(proposal.earlier)
            end = middle + len(proposal.later)
            setting = (middle - start, end - middle, proposal.contested)
            rows += [pair + setting for pair in self._shortlist(range(start, middle), range(middle, end))]
            start = end
        self.earlier, self.later, self.earlier_namesakes, self.later_namesakes, self.contested = np.array(rows).T
        self.sides = [(self.divisions[row[0]], self.divisions[row[1]]) for row in rows]

    def each(self, measure: Callable[[Division, Division], float]) -> Values:
        return np.array([measure(*sides) for sides in self.sides], dtype=float)

    def both(self, holds: Iterable[object]) -> Values:
        """For each pair, whether something holds of both divisions, given whether it does of each."""
        each = np.array([bool(value) for value in holds], dtype=float)
        return np.asarray(each[self.earlier] * each[self.later])

    def cosine(self, texts: Iterable[str]) -> Values:
        """For each pair, how much two texts share, given one for each division."""
        wording = bags(texts, self.language)
        return wording.cosine(self.earlier, wording, self.later)

    def meet(self, sets: Sequence[set[str]], later_sets: Sequence[set[str]] | None = None) -> Values:
        """For each pair, whether two sets have a member in common, given one for each division."""
        rows = zip(self.earlier.tolist(), self.later.tolist(), strict=True)
        return np.array([not sets[one].isdisjoint((later_sets or sets)[other]) for one, other in rows], dtype=float)

    @cached_property
    def names(self) -> list[set[str]]:
        return [
            {name_key(name, self.language) for name in (division.word, *division.names)} for division in self.divisions
        ]

    @cached_property
    def openings(self) -> Bags:
        return bags((division.opening for division in self.divisions), self.language)

    @cached_property
    def overlap(self) -> Values:
        return self.openings.cosine(self.earlier, self.openings, self.later)

    @cached_property
    def letter_overlap(self) -> Values:
        letters = letter_bags([f"{division.qualifier} {division.opening[:250]}" for division in self.divisions])
        return letters.cosine(self.earlier, letters, self.later)

    @cached_property
    def same_field(self) -> Values:
        """`in Botany` agrees with `see Botany Index`, and so do two stubs with one target."""
        return np.sign(self.cosine(" ".join((division.qualifier, *division.see)) for division in self.divisions))

    @cached_property
    def lead(self) -> Values:
        """How far each pair's likeness is ahead of the best other partner of either side; 0 if there is none."""
        likeness = np.sqrt(self.overlap) + np.sqrt(self.letter_overlap)
        rival = np.maximum(best_other(likeness, self.earlier), best_other(likeness, self.later))
        return np.where(np.isfinite(rival), likeness - rival, 0)

    @cached_property
    def described(self) -> Values:
        """Whether both say more than where to look."""
        return self.both(not division.see for division in self.divisions)

    @cached_property
    def kinds(self) -> list[Kind]:
        return load_model().predict([words_of_division(division) for division in self.divisions])

    def _shortlist(self, earlier: range, later: range) -> list[tuple[int, int]]:
        if min(len(earlier), len(later)) <= SHORTLIST:
            return [(one, other) for one in earlier for other in later]
        texts = (
            f"{division.names[:1]} {division.qualifier} {division.opening}"
            for division in self.divisions[earlier.start : later.stop]
        )
        wording = bags(texts, self.language)
        rows, lengths = compact(wording.matrix), np.sqrt(np.maximum(wording.weights[: len(earlier)], 1e-9))
        earlier_rows, best = rows[: len(earlier)].T.tocsr(), []
        for start in range(len(earlier), rows.shape[0], AT_ONCE):
            overlap = (rows[start : start + AT_ONCE] @ earlier_rows).toarray() / lengths
            best += np.argsort(-overlap, kind="stable")[:, :SHORTLIST].tolist()
        return [(earlier[row], other) for other, chosen in zip(later, best, strict=True) for row in chosen]


def compact(rows: csr_array) -> csr_array:
    """Without the columns that no row uses, of which bags have billions."""
    used, columns = np.unique(rows.indices, return_inverse=True)
    return csr_array((rows.data, columns, rows.indptr), shape=(rows.shape[0], len(used) + 1))
