"""Evidence from what the article and the page say of their subjects."""

import numpy as np

from align.arrays import Values
from align.encoders.bags import bags
from align.links.batch import CandidateBatch
from align.links.features import names
from align.scoring.features import speaks_against, speaks_for

STRETCH = 2.5
"""Similarities seldom pass .4. Stretched, they span as much as the other features, and are penalised alike."""
MAX_REFERENCES = 8
UNRELATED = 0.35
"""The cosine below which two texts are more often on different things."""


@speaks_for()
def words_in_common(batch: CandidateBatch) -> Values:
    return np.log1p(batch.overlap("description", "description").shared)


@speaks_for()
def words_in_common_further_on(batch: CandidateBatch) -> Values:
    return np.log1p(batch.overlap("description", "whole").shared)


@speaks_for()
def similar_first_words(batch: CandidateBatch) -> Values:
    shared, article, lead = batch.overlap("gist", "gist", letters=True)
    return STRETCH * np.sqrt(shared / np.sqrt((article + 3) * (lead + 3)))


@speaks_for()
def similar_meaning(batch: CandidateBatch) -> Values:
    return STRETCH * _detail(batch) * (batch.cosine("description", "description", batch.encoder) - UNRELATED)


@speaks_for()
def similar_meaning_under_the_same_name(batch: CandidateBatch) -> Values:
    return STRETCH * batch.cosine("description", "description", batch.encoder) * (names.best_similarity(batch) == 1)


@speaks_for()
def similar_definition(batch: CandidateBatch) -> Values:
    return STRETCH * batch.cosine("gist", "gist", batch.encoder)


@speaks_against()
def no_telling_word_in_common(batch: CandidateBatch) -> Values:
    return _detail(batch) * (batch.overlap("description", "description").shared < 1.5)


@speaks_against()
def words_that_differ(batch: CandidateBatch) -> Values:
    shared, article, lead = batch.overlap("description", "description")
    return np.log1p(np.clip(np.minimum(article, lead) - shared, 0, 10))


@speaks_against()
def lead_is_on_much_else(batch: CandidateBatch) -> Values:
    shared, _, lead = batch.overlap("description", "description")
    return np.log1p(np.maximum(lead - shared, 0)) / 2


@speaks_for()
def long_article_under_the_same_title(batch: CandidateBatch) -> Values:
    """What was worth a long article then is likely to be what the name means now."""
    lengths = np.minimum([division.end - division.start for division in batch.divisions], 1200)
    return names.title_is_the_full_name(batch) * batch.of_division(np.log1p(lengths / 300))


@speaks_for(prior=0.5)
def qualifier_of_the_title_fits(batch: CandidateBatch) -> Values:
    shared, _, qualifier = batch.overlap("description", "qualifier")
    return shared / (qualifier + 0.5)


@speaks_against()
def qualifier_of_the_title_is_not_in_the_article(batch: CandidateBatch) -> Values:
    shared, _, qualifier = batch.overlap("description", "qualifier")
    return _detail(batch) * (qualifier > 0) * (shared == 0)


@speaks_against()
def several_pages_may_be_meant(batch: CandidateBatch) -> Values:
    """Namesakes that their qualifier rules out do not count, or no link would survive a whole Wikipedia's crowds."""
    ruled_out = qualifier_of_the_title_is_not_in_the_article(batch) > 0
    possible = names.page_bears_the_name(batch) * ~ruled_out
    count = np.maximum(np.bincount(batch.division, possible, len(batch.divisions)), 1)
    return batch.of_division(np.log(count)) * (1 - names.main_meaning_of_the_name(batch))


@speaks_for(prior=0.5)
def lead_names_the_cross_references(batch: CandidateBatch) -> Values:
    labels = [
        " ".join([reference.label for reference in article.references[:MAX_REFERENCES]]) for article in batch.articles
    ]
    references = bags(labels, batch.language)
    shared = references.shared(batch.division, batch.bags("page", "description", False), batch.page)
    return shared / (batch.of_division(references.weights) + 1)


def _detail(batch: CandidateBatch) -> Values:
    """Rate from 0 to 1 how much the briefer side says. If it says next to nothing, disagreement is no surprise."""
    _, article, lead = batch.overlap("description", "description")
    return np.minimum(np.minimum(article, lead) / 8, 1)
