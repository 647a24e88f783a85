"""Rules out most candidates at a glance, so that the costly features are measured for the few that may be right."""

import numpy as np

from align.arrays import Values
from align.links.batch import CandidateBatch
from align.links.features.names import above, title_is_the_full_name
from align.links.features.statements import page_is_on_something_recent
from ingest.wikipedia.source import has_lead

MOST_KEPT = 5
MARGIN = 0.2
"""A page is dropped if another promises this much more."""
NAME_WEIGHT, TITLE_WEIGHT, RECENT_WEIGHT = 0.25, 0.05, 0.1


def screened(batch: CandidateBatch) -> CandidateBatch:
    """Keep each division's most promising pages, that with its very name as the title, and any that has no lead."""
    promise = _promise(batch)
    ranked = np.lexsort((-promise, batch.division))
    first_rows = np.searchsorted(batch.division, batch.division)
    ranks = np.argsort(ranked) - first_rows
    is_promising = (ranks < MOST_KEPT) & (promise >= promise[ranked[first_rows]] - MARGIN)
    is_bare = batch.of_page([not subject.qualifier for subject in batch.page_subjects])
    is_main_meaning = is_bare * title_is_the_full_name(batch) > 0
    lacks_lead = batch.of_page([not has_lead(page) for page in batch.pages]) > 0
    return batch.narrowed(is_promising | is_main_meaning | lacks_lead)


def _promise(batch: CandidateBatch) -> Values:
    meaning = batch.cosine("description", "opening", batch.word_vectors or batch.encoder)
    name = above(np.maximum(batch.similarity("all_keys", "keys"), batch.similarity("keys", "title_keys")), 0.6)
    by_name = NAME_WEIGHT * name + TITLE_WEIGHT * title_is_the_full_name(batch)
    return np.asarray(meaning + by_name - RECENT_WEIGHT * page_is_on_something_recent(batch))
