"""Evidence from what the article and the page say of their subjects."""

import numpy as np

from align.links.choices import Choices, Overlap
from align.links.features.feature import speaks_against, speaks_for
from align.wording import Values, bags


@speaks_for()
def words_in_common(choices: Choices) -> Values:
    return np.log1p(choices.overlap("description", "description").shared)


@speaks_for()
def share_of_words_in_common(choices: Choices) -> Values:
    return _share(choices.overlap("description", "description"), 1)


@speaks_for()
def similar_first_words(choices: Choices) -> Values:
    return _share(choices.overlap("gist", "gist", letters=True), 3)


@speaks_for()
def similar_meaning(choices: Choices) -> Values:
    return choices.cosine("description")


@speaks_for()
def similar_definition(choices: Choices) -> Values:
    return choices.cosine("gist")


@speaks_against()
def words_that_differ(choices: Choices) -> Values:
    """Where one side says next to nothing, it is no surprise that they share nothing."""
    shared, old, new = choices.overlap("description", "description")
    return np.log1p(np.clip(np.minimum(old, new) - shared, 0, 10))


@speaks_against()
def lead_is_on_much_else(choices: Choices) -> Values:
    shared, _, new = choices.overlap("description", "description")
    return np.log1p(np.maximum(new - shared, 0)) / 2


@speaks_for()
def full_article(choices: Choices) -> Values:
    """What was worth a long article then is likely to be the main meaning now."""
    return np.log1p(choices.overlap("description", "description").old) / 2


@speaks_for()
def qualifier_of_the_title_fits(choices: Choices) -> Values:
    shared, _, qualifier = choices.overlap("gist", "qualifier", letters=True)
    return shared / (qualifier + 1)


@speaks_against()
def qualifier_of_the_title_is_not_in_the_article(choices: Choices) -> Values:
    qualified = choices.of_page([bool(subject.qualifier) for subject in choices.new])
    return qualified * (qualifier_of_the_title_fits.measure(choices) < 0.15)


@speaks_for(prior=1)
def field_of_the_article_fits(choices: Choices) -> Values:
    shared, qualifier, _ = choices.overlap("qualifier", "opening")
    return shared / (qualifier + 0.5)


@speaks_against()
def field_of_the_article_is_not_in_the_lead(choices: Choices) -> Values:
    shared, qualifier, _ = choices.overlap("qualifier", "opening")
    return 1.0 * ((qualifier > 0) & (shared == 0))


@speaks_for(prior=0.5)
def lead_names_the_cross_references(choices: Choices) -> Values:
    labels = [" ".join([reference.label for reference in article.references[:8]]) for article in choices.articles]
    references = bags(labels, choices.language)
    shared = references.shared(choices.division, choices.bags("new", "description"), choices.page)
    return shared / (choices.of_division(references.weights) + 1)


def _share(overlap: Overlap, damping: float) -> Values:
    """The damping keeps a single word in a text of two from counting as half."""
    return np.sqrt(overlap.shared / np.sqrt((overlap.old + damping) * (overlap.new + damping)))
