"""Evidence from what the article and the page call their subjects."""

import re

import numpy as np
from rapidfuzz.distance import JaroWinkler

from align.arrays import SetComparison, Values
from align.encoders.bags import MAX_WEIGHT
from align.links.batch import CandidateBatch, cached
from align.scoring.features import ROMAN_NUMERAL, speaks_against, speaks_for

INITIAL = re.compile(r"\b([A-Z])[a-z]{0,2}\.")
INITIALS_WITHIN = 40


@speaks_for()
def title_is_the_full_name(batch: CandidateBatch) -> Values:
    return 1.0 * (batch.similarity("full_key", "full_key") == 1)


@speaks_for()
def page_bears_the_name(batch: CandidateBatch) -> Values:
    return 1.0 * (batch.similarity("keys", "keys") == 1)


@speaks_for()
def page_bears_a_rare_name(batch: CandidateBatch) -> Values:
    """Two things seldom share one by chance."""
    rarity = np.minimum(batch.bags("division", "name", False).weights / MAX_WEIGHT, 1)
    return page_bears_the_name(batch) * batch.of_division(rarity)


@speaks_for()
def page_bears_a_synonym(batch: CandidateBatch) -> Values:
    return above(_synonym_similarity(batch), 0.8)


@speaks_for()
def page_bears_the_name_of_a_stub(batch: CandidateBatch) -> Values:
    """A stub has no words to agree with the page, and that should not count against it."""
    is_stub = batch.of_division([bool(division.see) for division in batch.divisions])
    return is_stub * title_is_the_full_name(batch)


@speaks_for()
def similar_title(batch: CandidateBatch) -> Values:
    return above(batch.similarity("keys", "full_key"), 0.6)


@speaks_for()
def names_begin_alike(batch: CandidateBatch) -> Values:
    to_title = batch.similarity("keys", "full_key", JaroWinkler.normalized_similarity)
    to_words = batch.similarity("full_key", "other_keys", JaroWinkler.normalized_similarity)
    return above(np.maximum(to_title, to_words), 0.7)


@speaks_for()
def name_is_in_the_title(batch: CandidateBatch) -> Values:
    """An alias counts too, wholly or by one of its words, and the spelling may differ a little."""
    return above(np.maximum(batch.similarity("keys", "other_keys"), best_similarity(batch)), 0.6)


@speaks_against()
def no_name_in_common(batch: CandidateBatch) -> Values:
    return 1.0 * (name_is_in_the_title(batch) < 0.3)


@speaks_for()
def page_spells_out_the_headword(batch: CandidateBatch) -> Values:
    shared, headword, _ = batch.overlap("name", "gist", letters=True)
    return (shared + 0.01) / (headword + 0.01)


@speaks_against()
def headword_has_other_words(batch: CandidateBatch) -> Values:
    shared, headword, _ = batch.overlap("name", "name")
    return np.log1p(np.maximum(headword - shared, 0)) * (batch.similarity("full_key", "keys") < 1)


@speaks_against()
def title_has_other_words(batch: CandidateBatch) -> Values:
    shared, _, title = batch.overlap("description", "name")
    unexplained = title - shared - batch.overlap("name", "name").shared
    return np.log1p(np.maximum(unexplained, 0)) * (1 - above(best_similarity(batch), 0.8))


@speaks_against()
def title_has_other_syllables(batch: CandidateBatch) -> Values:
    shared, _, title = batch.overlap("gist", "name", letters=True)
    return np.log1p(np.maximum(title - shared, 0)) / 2


@speaks_against()
def title_is_of_something_that_belongs_to_it(batch: CandidateBatch) -> Values:
    """The headword ends the title after a word like `of`: `Canton of Arcis`, `Transport in Armenia`."""
    titles = [subject.name.split() for subject in batch.page_subjects]
    owners = [{words[-1].lower()} if len(words) > 2 and words[-2].islower() else set() for words in titles]
    return batch.compare_sets([{subject.name.lower()} for subject in batch.division_subjects], owners).agree


@speaks_for(prior=0.5)
def initial_fits_the_forename(batch: CandidateBatch) -> Values:
    initials = [set(INITIAL.findall(division.opening, 0, INITIALS_WITHIN)) for division in batch.divisions]
    forenames = [{subject.name[0]} if " " in subject.name else set() for subject in batch.page_subjects]
    return batch.compare_sets(initials, forenames).agree


@speaks_for(prior=1)
def same_regnal_number(batch: CandidateBatch) -> Values:
    return _regnal_numbers(batch).agree


@speaks_against(prior=2)
def other_regnal_number(batch: CandidateBatch) -> Values:
    return _regnal_numbers(batch).conflict


@speaks_for(prior=1)
def main_meaning_of_the_name(batch: CandidateBatch) -> Values:
    """Wikipedia gives the bare title to what most readers mean, and qualifiers to the namesakes."""
    pages = zip(batch.pages, batch.page_subjects, strict=True)
    is_bare = batch.of_page([page.title == subject.name for page, subject in pages])
    bearers = np.bincount(batch.division, page_bears_the_name(batch), len(batch.divisions))
    return is_bare * title_is_the_full_name(batch) * batch.of_division(bearers > 1)


@speaks_against()
def only_other_pages_bear_the_name(batch: CandidateBatch) -> Values:
    bears = best_similarity(batch) == 1
    return batch.of_division(np.bincount(batch.division, bears, len(batch.divisions)) > 0) * ~bears


def best_similarity(batch: CandidateBatch) -> Values:
    return np.maximum(batch.similarity("keys", "keys"), _synonym_similarity(batch))


def _synonym_similarity(batch: CandidateBatch) -> Values:
    """A stub that refers to several articles is the same as none of them."""
    is_one = [len(division.see) < 2 for division in batch.divisions]
    return batch.similarity("other_keys", "keys") * batch.of_division(is_one)


@cached
def _regnal_numbers(batch: CandidateBatch) -> SetComparison:
    divisions = zip(batch.division_subjects, batch.divisions, strict=True)
    names = [f"{subject.name} {division.opening.partition(' ')[0]}" for subject, division in divisions]
    in_titles = [set(ROMAN_NUMERAL.findall(subject.name)) for subject in batch.page_subjects]
    return batch.compare_sets([set(ROMAN_NUMERAL.findall(name)) for name in names], in_titles)


def above(similarity: Values, floor: float) -> Values:
    """Rescale a similarity so that the floor, which unrelated names reach by chance, becomes 0."""
    return np.maximum(similarity - floor, 0) / (1 - floor)
