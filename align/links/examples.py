"""A person's labels on divisions, as examples to fit the linker on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from align.arrays import Rows, Values
from align.links.batch import CandidateBatch
from align.links.features import FEATURES
from align.scoring.features import Feature, feature_matrix
from ingest.records import DivisionKey
from ingest.tables.gold import is_named_by
from ingest.wikipedia.records import Page


@dataclass(frozen=True, slots=True)
class Label:
    """Names the right page or some wrong ones, by title or by item. If it names none, there is no page."""

    right: str | None = None
    wrong: frozenset[str] = frozenset()

    def allows(self, page: Page) -> bool:
        if self.right:
            return is_named_by(self.right, page.title, page.qid)
        return bool(self.wrong) and self.wrong.isdisjoint((page.title, page.qid))


@dataclass(frozen=True, slots=True)
class LinkExamples:
    """Has the rows of a `CandidateBatch`. Unlabelled homographs are among them, since they compete for the pages."""

    features: Values
    division: Rows
    homograph_group: Rows
    allowed: Values
    """For each row, 1 if the label allows this page. "That link is wrong" allows all the others."""
    no_match_allowed: Values
    sample_weights: Values
    has_word_vectors: NDArray[np.bool_]
    """These three have a value for each division. One without a label has the weight 0."""

    @property
    def is_labelled(self) -> NDArray[np.bool_]:
        return self.sample_weights[self.division] > 0

    @classmethod
    def concatenate(cls, parts: Sequence["LinkExamples"]) -> "LinkExamples":
        divisions = np.cumsum([0, *(len(part.sample_weights) for part in parts)])
        rows = np.cumsum([0, *(len(part.allowed) for part in parts)])
        return cls(
            np.vstack([part.features for part in parts]),
            np.concatenate([part.division + start for part, start in zip(parts, divisions, strict=False)]),
            np.concatenate([part.homograph_group + start for part, start in zip(parts, rows, strict=False)]),
            np.concatenate([part.allowed for part in parts]),
            np.concatenate([part.no_match_allowed for part in parts]),
            np.concatenate([part.sample_weights for part in parts]),
            np.concatenate([part.has_word_vectors for part in parts]),
        )


def link_examples(
    batch: CandidateBatch,
    labels_by_key: Mapping[DivisionKey, Label],
    features: Sequence[Feature[CandidateBatch]] = FEATURES,
) -> LinkExamples:
    labels = [labels_by_key.get(division.key) for division in batch.divisions]
    rows = [(labels[division], batch.pages[page]) for division, page in zip(batch.division, batch.page, strict=True)]
    allowed = np.array([bool(label and label.allows(page)) for label, page in rows], float)
    # Where the right page is no candidate, "no match" is the best that the linker can say.
    found = np.bincount(batch.division, allowed, len(labels)) > 0
    no_match = 1.0 - found * np.array([bool(label and label.right) for label in labels])
    sample_weights = np.array([label is not None for label in labels], float)
    values = feature_matrix(features, batch) if batch.pages else np.zeros((0, len(features)))
    has_vectors = np.full(len(labels), bool(batch.word_vectors))
    return LinkExamples(values, batch.division, batch.homograph_group, allowed, no_match, sample_weights, has_vectors)
