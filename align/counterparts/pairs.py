"""A batch of proposals laid out as rows of pairs, for features to be computed over."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from align.arrays import SetComparison, Values, best_other, compare_sets
from align.counterparts.passages import Proposal, Relation
from align.encoders.bags import Bags, bags, letter_bags
from ingest.records import Division
from ingest.text.spelling import name_key

SHORTLIST = 5
"""Among many namesakes, each is compared in full only with this many: those that share most of its wording."""
SHORTLIST_BATCH = 256
"""So many namesakes are shortlisted together, which bounds the memory."""
PLAIN_OVERLAP = 0.7
MIN_WORD_REMOVED = 4
"""A shorter word stands inside too many others to be taken out of a text."""


class PairBatch:
    """Row `i` compares `divisions[earlier[i]]` with `divisions[later[i]]`. All are in one language."""

    def __init__(self, proposals: Sequence[Proposal], language: str) -> None:
        self.language = language
        self.passages = [passage for proposal in proposals for passage in proposal.earlier + proposal.later]
        self.divisions = [passage.division for passage in self.passages]
        self.kinds = [passage.kind for passage in self.passages]
        self.traced = np.array(
            [one.division.key in proposal.traced for proposal in proposals for one in proposal.earlier + proposal.later]
        )
        rows, start = [], 0
        for proposal in proposals:
            middle = start + len(proposal.earlier)
            end = middle + len(proposal.later)
            of_proposal = (*_count_namesakes(proposal), proposal.contested)
            rows += [pair + of_proposal for pair in self._shortlist(range(start, middle), range(middle, end))]
            start = end
        self.earlier, self.later, self.namesakes, self.namesake_articles, self.contested = np.array(rows).T
        self.sides = [(self.divisions[earlier], self.divisions[later]) for earlier, later, *_ in rows]

    def each(self, measure: Callable[[Division, Division], float]) -> Values:
        return np.array([measure(*sides) for sides in self.sides], dtype=float)

    def both(self, holds: Iterable[object]) -> Values:
        """Say for each pair whether something holds of both divisions, given whether it does of each."""
        each = np.array([bool(value) for value in holds], dtype=float)
        return np.asarray(each[self.earlier] * each[self.later])

    def cosine(self, texts: Iterable[str]) -> Values:
        """Measure how much each pair's texts share, given a text for each division."""
        wording = bags(texts, self.language)
        return wording.cosine(self.earlier, wording, self.later)

    def compare_sets(self, sets: Sequence[set[Any]], later_sets: Sequence[set[Any]] | None = None) -> SetComparison:
        return compare_sets(sets, self.earlier, later_sets or sets, self.later)

    def keys(self, names: Iterable[str]) -> set[str]:
        return {name_key(name, self.language) for name in names}

    @cached_property
    def word_keys(self) -> list[tuple[str, str]]:
        return [(name_key(one.word, self.language), name_key(other.word, self.language)) for one, other in self.sides]

    @cached_property
    def names(self) -> list[set[str]]:
        return [self.keys((division.word, *division.names)) for division in self.divisions]

    @cached_property
    def descriptions(self) -> list[str]:
        """These are the openings without their own word, which homonyms repeat as often as counterparts do."""
        return [_without_word(division) for division in self.divisions]

    @cached_property
    def openings(self) -> Bags:
        return bags(self.descriptions, self.language)

    @cached_property
    def overlap(self) -> Values:
        return self.openings.cosine(self.earlier, self.openings, self.later)

    @cached_property
    def letter_overlap(self) -> Values:
        """A reprint without rivals needs no second measure, so its overlap of words stands in for this."""
        is_plain = (self.overlap >= PLAIN_OVERLAP) & (self.namesakes == 1)
        texts = [""] * len(self.divisions)
        for row in np.union1d(self.earlier[~is_plain], self.later[~is_plain]).tolist():
            texts[row] = f"{self.divisions[row].qualifier} {self.descriptions[row]}"
        letters = letter_bags(texts)
        return np.where(is_plain, self.overlap, letters.cosine(self.earlier, letters, self.later))

    @cached_property
    def same_field(self) -> Values:
        """`in Botany` agrees with `see Botany Index`, and so do two stubs with one target."""
        return np.sign(self.cosine(" ".join((division.qualifier, *division.see)) for division in self.divisions))

    @cached_property
    def lead(self) -> Values:
        """Measure how far each pair is ahead of the best other partner of either side. It is 0 if there is none."""
        similarity = np.sqrt(self.overlap) + np.sqrt(self.letter_overlap)
        rival = np.maximum(best_other(similarity, self.earlier), best_other(similarity, self.later))
        return np.where(np.isfinite(rival), similarity - rival, 0)

    @cached_property
    def described(self) -> Values:
        """This is 1 where both say more than where to look."""
        return self.both(not division.see for division in self.divisions)

    def _shortlist(self, earlier: range, later: range) -> list[tuple[int, int]]:
        if min(len(earlier), len(later)) <= SHORTLIST:
            return [(one, other) for one in earlier for other in later]
        divisions = self.divisions[earlier.start : later.stop]
        wording = bags((f"{one.names[:1]} {one.qualifier} {one.opening}" for one in divisions), self.language)
        rows = compact(wording.matrix)
        earlier_rows = rows[: len(earlier)].T.tocsr()
        lengths = np.sqrt(np.maximum(wording.weights[: len(earlier)], 1e-9))
        best = []
        for start in range(len(earlier), rows.shape[0], SHORTLIST_BATCH):
            overlap = (rows[start : start + SHORTLIST_BATCH] @ earlier_rows).toarray() / lengths
            best += np.argsort(-overlap, kind="stable")[:, :SHORTLIST].tolist()
        return [(earlier[row], other) for other, chosen in zip(later, best, strict=True) for row in chosen]


def batches_by_relation(proposals: Iterable[Proposal]) -> Iterator[tuple[Relation, PairBatch]]:
    groups: dict[tuple[Relation, str], list[Proposal]] = defaultdict(list)
    for proposal in proposals:
        groups[proposal.relation, proposal.later[0].language].append(proposal)
    return ((relation, PairBatch(group, language)) for (relation, language), group in groups.items())


def _count_namesakes(proposal: Proposal) -> tuple[int, int]:
    """Count the divisions, and the articles, of the side that has more. Fragments are no namesakes."""
    divisions = articles = 1
    for side in (proposal.earlier, proposal.later):
        if len(side) > 1:
            entries = [passage.division.key.entry for passage in side if not passage.is_fragment]
            divisions, articles = max(divisions, len(entries)), max(articles, len(set(entries)))
    return divisions, articles


def _without_word(division: Division) -> str:
    opening = division.opening.lower()
    return opening.replace(division.word.lower(), " ") if len(division.word) >= MIN_WORD_REMOVED else opening


def compact(rows: csr_array) -> csr_array:
    """Drop the columns that no row uses, of which bags have billions."""
    used, columns = np.unique(rows.indices, return_inverse=True)
    return csr_array((rows.data, columns, rows.indptr), shape=(rows.shape[0], len(used) + 1))
