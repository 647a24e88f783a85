"""Evidence from what the article and the page call their subjects."""

import re

import numpy as np
from rapidfuzz.distance import JaroWinkler

from align.links.choices import Choices
from align.links.features.feature import speaks_against, speaks_for
from align.wording import Values

INITIAL = re.compile(r"\b([A-Z])[a-z]{0,2}\.")
NUMERAL = re.compile(r"\b[IVX]+\b")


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
def page_bears_a_synonym(choices: Choices) -> Values:
    return _above(_synonym_likeness(choices), 0.8)


@speaks_for()
def page_bears_the_name_of_a_stub(choices: Choices) -> Values:
    """A stub has no words to agree with the page, and that should not count against it."""
    is_stub = choices.of_division([bool(division.see) for division in choices.divisions])
    return is_stub * title_is_the_full_name.measure(choices)


@speaks_for()
def similar_title(choices: Choices) -> Values:
    return _above(choices.likeness("keys", "full_key"), 0.6)


@speaks_for()
def names_begin_alike(choices: Choices) -> Values:
    scorer = JaroWinkler.normalized_similarity
    return _above(
        np.maximum(choices.likeness("keys", "full_key", scorer), choices.likeness("full_key", "other_keys", scorer)),
        0.7,
    )


@speaks_for()
def name_is_in_the_title(choices: Choices) -> Values:
    """Or in an alias, wholly or as one of its words, and perhaps spelt a little differently."""
    return _above(np.maximum(choices.likeness("keys", "other_keys"), best_likeness(choices)), 0.6)


@speaks_against()
def no_name_in_common(choices: Choices) -> Values:
    return 1.0 * (name_is_in_the_title.measure(choices) < 0.3)


@speaks_for()
def page_spells_out_the_headword(choices: Choices) -> Values:
    shared, headword, _ = choices.overlap("name", "gist", letters=True)
    return (shared + 0.01) / (headword + 0.01)


@speaks_against()
def headword_has_other_words(choices: Choices) -> Values:
    shared, headword, _ = choices.overlap("name", "name")
    return np.log1p(np.maximum(headword - shared, 0)) * (choices.likeness("full_key", "keys") < 1)


@speaks_against()
def title_has_other_words(choices: Choices) -> Values:
    shared, _, title = choices.overlap("description", "name")
    left = title - shared - choices.overlap("name", "name").shared
    return np.log1p(np.maximum(left, 0)) * (1 - _above(best_likeness(choices), 0.8))


@speaks_against()
def title_has_other_syllables(choices: Choices) -> Values:
    shared, _, title = choices.overlap("gist", "name", letters=True)
    return np.log1p(np.maximum(title - shared, 0)) / 2


@speaks_against()
def title_is_of_something_that_belongs_to_it(choices: Choices) -> Values:
    """The headword ends the title after a word like `of`: `Canton of Arcis`, `Transport in Armenia`."""
    titles = [subject.name.lower().split() for subject in choices.new]
    owners = [
        {words[-1]} if len(words) > 2 and subject.name.split()[-2].islower() else set()
        for words, subject in zip(titles, choices.new, strict=True)
    ]
    return choices.meet([{subject.name.lower()} for subject in choices.old], owners)[0]


@speaks_for(prior=0.5)
def initial_fits_the_forename(choices: Choices) -> Values:
    initials = [set(INITIAL.findall(division.opening, 0, 40)) for division in choices.divisions]
    forenames = [{subject.name[0]} if " " in subject.name else set() for subject in choices.new]
    return choices.meet(initials, forenames)[0]


@speaks_for(prior=1)
def same_regnal_number(choices: Choices) -> Values:
    return _numerals(choices)[0]


@speaks_against(prior=2)
def other_regnal_number(choices: Choices) -> Values:
    return _numerals(choices)[1]


@speaks_for(prior=1)
def main_meaning_of_the_name(choices: Choices) -> Values:
    """Wikipedia gives the bare title to what most readers mean, and qualifiers to the namesakes."""
    is_bare = choices.of_page([page.title == one.name for page, one in zip(choices.pages, choices.new, strict=True)])
    bearers = np.bincount(choices.division, page_bears_the_name.measure(choices), len(choices.divisions))
    return is_bare * title_is_the_full_name.measure(choices) * choices.of_division(bearers > 1)


@speaks_against()
def only_other_pages_bear_the_name(choices: Choices) -> Values:
    bears = best_likeness(choices) == 1
    return choices.of_division(np.bincount(choices.division, bears, len(choices.divisions)) > 0) * ~bears


def best_likeness(choices: Choices) -> Values:
    return np.maximum(choices.likeness("keys", "keys"), _synonym_likeness(choices))


def _synonym_likeness(choices: Choices) -> Values:
    """A stub that refers to several articles is the same as none of them."""
    is_one = [len(division.see) < 2 for division in choices.divisions]
    return choices.likeness("other_keys", "keys") * choices.of_division(is_one)


def _numerals(choices: Choices) -> tuple[Values, Values]:
    def compare() -> tuple[Values, Values]:
        sides = zip(choices.old, choices.divisions, strict=True)
        old = [
            set(NUMERAL.findall(f"{subject.name} {division.opening.partition(' ')[0]}")) for subject, division in sides
        ]
        return choices.meet(old, [set(NUMERAL.findall(subject.name)) for subject in choices.new])

    return choices.once(("numerals",), compare)


def _above(likeness: Values, floor: float) -> Values:
    """Unrelated names are alike up to the floor."""
    return np.maximum(likeness - floor, 0) / (1 - floor)
