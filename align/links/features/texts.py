"""Evidence from what the article and the page say of their subjects."""

import numpy as np

from align.links.choices import Choices
from align.links.features import names
from align.links.features.feature import speaks_against, speaks_for
from align.wording import Values, bags

STRETCH = 2.5
"""Similarities seldom pass .4. Stretched, they span as much as the other features, and are penalised alike."""
UNRELATED = 0.35
"""The cosine below which two texts are more often on different things."""


@speaks_for()
def words_in_common(choices: Choices) -> Values:
    return np.log1p(choices.overlap("description", "description").shared)


@speaks_for()
def similar_first_words(choices: Choices) -> Values:
    shared, old, new = choices.overlap("gist", "gist", letters=True)
    return STRETCH * np.sqrt(shared / np.sqrt((old + 3) * (new + 3)))


@speaks_for()
def similar_meaning(choices: Choices) -> Values:
    return STRETCH * _telling(choices) * (choices.cosine("description") - UNRELATED)


@speaks_for()
def similar_meaning_under_the_same_name(choices: Choices) -> Values:
    return STRETCH * choices.cosine("description") * (names.best_likeness(choices) == 1)


@speaks_for()
def similar_definition(choices: Choices) -> Values:
    return STRETCH * choices.cosine("gist")


@speaks_against()
def no_telling_word_in_common(choices: Choices) -> Values:
    return _telling(choices) * (choices.overlap("description", "description").shared < 1.5)


@speaks_against()
def words_that_differ(choices: Choices) -> Values:
    shared, old, new = choices.overlap("description", "description")
    return np.log1p(np.clip(np.minimum(old, new) - shared, 0, 10))


@speaks_against()
def lead_is_on_much_else(choices: Choices) -> Values:
    shared, _, new = choices.overlap("description", "description")
    return np.log1p(np.maximum(new - shared, 0)) / 2


@speaks_for()
def long_article_under_the_same_title(choices: Choices) -> Values:
    """What was worth a long article then is likely to be what the name means now."""
    lengths = np.minimum([division.end - division.start for division in choices.divisions], 1200)
    return names.title_is_the_full_name.measure(choices) * choices.of_division(np.log1p(lengths / 300))


@speaks_for(prior=0.5)
def qualifier_of_the_title_fits(choices: Choices) -> Values:
    shared, _, qualifier = choices.overlap("description", "qualifier")
    return shared / (qualifier + 0.5)


@speaks_against()
def qualifier_of_the_title_is_not_in_the_article(choices: Choices) -> Values:
    shared, _, qualifier = choices.overlap("description", "qualifier")
    return _telling(choices) * (qualifier > 0) * (shared == 0)


@speaks_against()
def several_pages_may_be_meant(choices: Choices) -> Values:
    """Namesakes that their qualifier rules out do not count, or no link would survive a whole Wikipedia's crowds."""
    possible = names.page_bears_the_name.measure(choices) * (
        qualifier_of_the_title_is_not_in_the_article.measure(choices) == 0
    )
    count = np.maximum(np.bincount(choices.division, possible, len(choices.divisions)), 1)
    return choices.of_division(np.log(count)) * (1 - names.main_meaning_of_the_name.measure(choices))


@speaks_for(prior=0.5)
def lead_names_the_cross_references(choices: Choices) -> Values:
    labels = [" ".join([reference.label for reference in article.references[:8]]) for article in choices.articles]
    references = bags(labels, choices.language)
    shared = references.shared(choices.division, choices.bags("new", "description"), choices.page)
    return shared / (choices.of_division(references.weights) + 1)


def _telling(choices: Choices) -> Values:
    """From 0 to 1. Where one side says next to nothing, it is no surprise that they do not agree."""
    _, old, new = choices.overlap("description", "description")
    return np.minimum(np.minimum(old, new) / 8, 1)
