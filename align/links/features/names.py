"""Evidence from what the article and the page call their subjects."""

import numpy as np

from align.links.choices import Choices
from align.links.features.feature import speaks_against, speaks_for
from align.wording import Values


@speaks_for()
def title_is_the_full_name(choices: Choices) -> Values:
    return 1.0 * (choices.likeness("full_key", "full_key") == 1)


@speaks_for()
def page_bears_the_name(choices: Choices) -> Values:
    return 1.0 * (choices.likeness("keys", "keys") == 1)


@speaks_for()
def page_bears_a_rare_name(choices: Choices) -> Values:
    """Two things seldom share one by chance."""
    rarity = np.minimum(choices.bags("old", "name").weights / 3, 1)
    return page_bears_the_name.measure(choices) * choices.of_division(rarity)


@speaks_for()
def similar_name(choices: Choices) -> Values:
    return _above(choices.likeness("keys", "keys"), 0.6)


@speaks_for()
def similar_title(choices: Choices) -> Values:
    return _above(choices.likeness("keys", "full_key"), 0.6)


@speaks_for()
def similar_full_name(choices: Choices) -> Values:
    return choices.likeness("full_key", "keys")


@speaks_for()
def name_is_part_of_the_title(choices: Choices) -> Values:
    return _above(np.maximum(choices.likeness("keys", "other_keys"), choices.likeness("keys", "keys")), 0.6)


@speaks_for()
def page_bears_a_synonym(choices: Choices) -> Values:
    refers = choices.of_division([bool(division.see) for division in choices.divisions])
    return _above(choices.likeness("other_keys", "keys"), 0.8) * (1 - refers)


@speaks_for()
def article_refers_to_the_page_alone(choices: Choices) -> Values:
    alone = [
        len(set(old.other_keys)) == 1 and bool(own.see) for own, old in zip(choices.divisions, choices.old, strict=True)
    ]
    return _above(choices.likeness("other_keys", "keys"), 0.8) * choices.of_division(alone)


@speaks_for()
def page_confirms_the_synonym(choices: Choices) -> Values:
    """It bears the synonym, and names the headword too."""
    named = np.maximum(headword_is_in_the_lead.measure(choices), page_bears_the_name.measure(choices))
    return _above(choices.likeness("other_keys", "keys"), 0.8) * named


@speaks_for()
def title_is_in_the_article(choices: Choices) -> Values:
    shared, _, title = choices.overlap("opening", "name")
    return shared / (title + 0.5)


@speaks_for()
def headword_is_in_the_lead(choices: Choices) -> Values:
    shared, headword, _ = choices.overlap("name", "opening")
    return shared / (headword + 0.5)


@speaks_for()
def article_spells_out_the_title(choices: Choices) -> Values:
    shared, _, title = choices.overlap("gist", "name", letters=True)
    return (shared + 0.01) / (title + 0.01)


@speaks_for()
def page_spells_out_the_headword(choices: Choices) -> Values:
    shared, headword, _ = choices.overlap("name", "gist", letters=True)
    return (shared + 0.01) / (headword + 0.01)


@speaks_against()
def title_has_other_words(choices: Choices) -> Values:
    shared, _, title = choices.overlap("gist", "name")
    return np.log1p(np.maximum(title - shared, 0))


@speaks_against()
def title_has_other_syllables(choices: Choices) -> Values:
    shared, _, title = choices.overlap("gist", "name", letters=True)
    return np.log1p(np.maximum(title - shared, 0)) / 2


@speaks_against()
def several_pages_bear_the_name(choices: Choices) -> Values:
    bearers = np.bincount(choices.division, page_bears_the_name.measure(choices), len(choices.divisions))
    return choices.of_division(np.log(np.maximum(bearers, 1)))


def _above(likeness: Values, floor: float) -> Values:
    """Unrelated names are alike up to the floor."""
    return np.maximum(likeness - floor, 0) / (1 - floor)
