"""Evidence from the word vectors that were trained on old and modern wording. A language without them gives none."""

import numpy as np

from align.arrays import Values
from align.links.batch import CandidateBatch
from align.links.features import names, sounds
from align.links.subjects import TextField
from align.scoring.features import speaks_against, speaks_for

STRETCH = 4
"""Stretched, cosines span as much as the other features, and are penalised alike."""
UNRELATED, RELATED = 0.25, 0.4
"""Texts on different things seldom pass the first cosine, and texts on one thing mostly pass the second."""


@speaks_for()
def same_subject_matter(batch: CandidateBatch) -> Values:
    return _above(batch, "description", "description", UNRELATED)


@speaks_for()
def very_near_subject_matter(batch: CandidateBatch) -> Values:
    return _above(batch, "description", "description", RELATED)


@speaks_for()
def same_subject_matter_under_a_near_name(batch: CandidateBatch) -> Values:
    """Either alone is common among strangers, and both together are not."""
    return same_subject_matter(batch) * sounds.name_is_spelt_a_little_otherwise(batch)


@speaks_against()
def other_subject_matter(batch: CandidateBatch) -> Values:
    return _below(batch, "description", "description", RELATED)


@speaks_against()
def thing_of_other_subject_matter(batch: CandidateBatch) -> Values:
    """Two texts on one town or person may well tell different stories. Those on one thing or notion seldom do."""
    return other_subject_matter(batch) * _is_common_noun(batch)


@speaks_against()
def thing_defined_otherwise(batch: CandidateBatch) -> Values:
    return _below(batch, "definition", "definition", RELATED) * _is_common_noun(batch)


@speaks_for()
def names_and_definitions_agree(batch: CandidateBatch) -> Values:
    """All towns are defined alike, so this says nothing of a place."""
    is_place = batch.of_division([kind == "location" for kind in batch.kinds])
    return _above(batch, "gist", "gist", UNRELATED) * (1 - is_place)


@speaks_for()
def title_means_the_headword(batch: CandidateBatch) -> Values:
    return _above(batch, "name", "name", UNRELATED) * (names.best_similarity(batch) < 1)


@speaks_against()
def article_is_not_on_what_qualifies_the_title(batch: CandidateBatch) -> Values:
    return _below(batch, "description", "qualifier", UNRELATED)


@speaks_against()
def lead_is_outside_the_field_of_the_article(batch: CandidateBatch) -> Values:
    return _below(batch, "qualifier", "opening", UNRELATED)


@speaks_for()
def like_sort_of_thing(batch: CandidateBatch) -> Values:
    return _above(batch, "types", "types", UNRELATED)


@speaks_against()
def unlike_sort_of_thing(batch: CandidateBatch) -> Values:
    return _below(batch, "types", "types", RELATED)


@speaks_for()
def same_part_of_the_world(batch: CandidateBatch) -> Values:
    return _above(batch, "proper_names", "proper_names", UNRELATED)


@speaks_against()
def other_part_of_the_world(batch: CandidateBatch) -> Values:
    return _below(batch, "places", "proper_names", RELATED)


def _is_common_noun(batch: CandidateBatch) -> Values:
    return batch.of_division([kind in ("object", "abstract") for kind in batch.kinds])


def _above(batch: CandidateBatch, of_division: TextField, of_page: TextField, floor: float) -> Values:
    return STRETCH * np.maximum(_cosine(batch, of_division, of_page) - floor, 0)


def _below(batch: CandidateBatch, of_division: TextField, of_page: TextField, ceiling: float) -> Values:
    """A text without a known word has the cosine 0, and is no objection."""
    cosine = _cosine(batch, of_division, of_page)
    return STRETCH * np.maximum(ceiling - cosine, 0) * (cosine != 0)


def _cosine(batch: CandidateBatch, of_division: TextField, of_page: TextField) -> Values:
    if not batch.word_vectors:
        return np.zeros(len(batch.page))
    return batch.cosine(of_division, of_page, batch.word_vectors)
