"""Where a word or a phrase stands in the stream."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from align.arrays import Rows
from kg.graph.queries.fulltext.forms import Codes, WordForms
from kg.graph.store.text_index import Integers, TextIndex

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Occurrences:
    index: TextIndex
    words: list[WordForms]
    starts: Integers
    """These are the positions of the first word, in order."""
    codes: list[Codes]
    """For each word, they tell the spelling in each occurrence."""

    @classmethod
    def find(cls, index: TextIndex, words: list[WordForms]) -> "Occurrences":
        """Take the places of the rarest word, and keep those where the stream has the others around it."""
        rarest, *others = sorted(range(len(words)), key=lambda offset: words[offset].frequency)
        starts = words[rarest].positions() - np.int32(rarest)
        for offset in others:
            starts = starts.compress(words[offset].codes_at(starts + offset) > 0)
        return cls(index, words, starts, [word.own_codes_at(starts + offset) for offset, word in enumerate(words)])

    @cached_property
    def by_passage(self) -> tuple[Rows, Rows]:
        """List the passages in which occurrences begin, and count these. The shorter list is sought in the longer."""
        bounds = self.index.passages.position
        if len(self.starts) < len(bounds):
            return np.unique(self.index.passages_at(self.starts), return_counts=True)
        counts = np.diff(self.starts.searchsorted(bounds))
        passages = np.flatnonzero(counts > 0)
        return passages, counts[passages]

    def count_by_stratum(self) -> Rows:
        passages, counts = self.by_passage
        return np.bincount(self.index.passages.stratum[passages], counts, len(self.index.strata)).astype(np.intp)

    def articles(self) -> Integers:
        passages, _ = self.by_passage
        return self.index.passages.article[passages]

    def in_passages(self, is_kept: Mask) -> "Occurrences":
        """Keep the occurrences of those passages of `by_passage` that are marked."""
        passages, counts = self.by_passage
        kept = self.where(np.repeat(is_kept, counts))
        # This fills the cache, since counting again would take as long as all else.
        vars(kept)["by_passage"] = passages.compress(is_kept), counts.compress(is_kept)
        return kept

    def where(self, is_kept: Mask) -> "Occurrences":
        return replace(self, starts=self.starts[is_kept], codes=[codes[is_kept] for codes in self.codes])
