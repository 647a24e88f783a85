"""A person's labels on divisions, as examples to fit the linker on."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from align.links.batch import CandidateBatch
from align.links.features import FEATURES
from align.links.fitting import Examples
from align.links.model import measure
from ingest.records import DivisionKey
from ingest.wikipedia.records import Page


@dataclass(frozen=True, slots=True)
class Label:
    """Pages are named by title or by item."""

    right: str | None = None
    wrong: frozenset[str] = frozenset()
    """If neither a right page nor a wrong one is named, there is none."""

    def allows(self, page: Page) -> bool:
        if self.right:
            return self.right in (page.title, page.qid)
        return bool(self.wrong) and self.wrong.isdisjoint((page.title, page.qid))


def examples_of(batch: CandidateBatch, labels: Mapping[DivisionKey, Label]) -> Examples:
    own = [labels.get(division.key) for division in batch.divisions]
    rows = zip(batch.division.tolist(), batch.page.tolist(), strict=True)
    allowed = np.array([bool((label := own[one]) and label.allows(batch.pages[page])) for one, page in rows], float)
    # Where the right page is no candidate, "no match" is the best that the linker can say.
    found = np.bincount(batch.division, allowed, len(own)) > 0
    no_match = 1.0 - found * np.array([bool(label and label.right) for label in own])
    weights = np.array([label is not None for label in own], float)
    return Examples(measure(FEATURES, batch), batch.division, batch.contest, allowed, no_match, weights)
