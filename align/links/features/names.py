"""Evidence from what the article and the page call their subjects."""

import re

import numpy as np
from rapidfuzz.distance import JaroWinkler

from align.arrays import Values
from align.links.batch import CandidateBatch
from align.scoring.features import speaks_against, speaks_for

INITIAL = re.compile(r"\b([A-Z])[a-z]{0,2}\.")
NUMERAL = re.compile(r"\b[IVX]+\b")


@speaks_for()
def title_is_the_full_name(batch: CandidateBatch) -> Values:
    return 1.0 * (batch.likeness("full_key", "full_key") == 1)


@speaks_for()
def page_bears_the_name(batch: CandidateBatch) -> Values:
    return 1.0 * (batch.likeness("keys", "keys") == 1)


@speaks_for()
def page_bears_a_rare_name(batch: CandidateBatch) -> Values:
    """Two things seldom share one by chance."""
    rarity = np.minimum(batch.bags("old", "name").weights / 3, 1)
    return page_bears_the_name.measure(batch) * batch.of_division(rarity)


@speaks_for()
def page_bears_a_synonym(batch: CandidateBatch) -> Values:
    return _above(_synonym_likeness(batch), 0.8)


@speaks_for()
def page_bears_the_name_of_a_stub(batch: CandidateBatch) -> Values:
    """A stub has no words to agree with the page, and that should not count against it."""
    is_stub = batch.of_division([bool(division.see) for division in batch.divisions])
    return is_stub * title_is_the_full_name.measure(batch)


@speaks_for()
def similar_title(batch: CandidateBatch) -> Values:
    return _above(batch.likeness("keys", "full_key"), 0.6)


@speaks_for()
def names_begin_alike(batch: CandidateBatch) -> Values:
    scorer = JaroWinkler.normalized_similarity
    return _above(
        np.maximum(batch.likeness("keys", "full_key", scorer), batch.likeness("full_key", "other_keys", scorer)),
        0.7,
    )


@speaks_for()
def name_is_in_the_title(batch: CandidateBatch) -> Values:
    """Or in an alias, wholly or as one of its words, and perhaps spelt a little differently."""
    return _above(np.maximum(batch.likeness("keys", "other_keys"), best_likeness(batch)), 0.6)


@speaks_against()
def no_name_in_common(batch: CandidateBatch) -> Values:
    return 1.0 * (name_is_in_the_title.measure(batch) < 0.3)


@speaks_for()
def page_spells_out_the_headword(batch: CandidateBatch) -> Values:
    shared, headword, _ = batch.overlap("name", "gist", letters=True)
    return (shared + 0.01) / (headword + 0.01)


@speaks_against()
def headword_has_other_words(batch: CandidateBatch) -> Values:
    shared, headword, _ = batch.overlap("name", "name")
    return np.log1p(np.maximum(headword - shared, 0)) * (batch.likeness("full_key", "keys") < 1)


@speaks_against()
def title_has_other_words(batch: CandidateBatch) -> Values:
    shared, _, title = batch.overlap("description", "name")
    left = title - shared - batch.overlap("name", "name").shared
    return np.log1p(np.maximum(left, 0)) * (1 - _above(best_likeness(batch), 0.8))


@speaks_against()
def title_has_other_syllables(batch: CandidateBatch) -> Values:
    shared, _, title = batch.overlap("gist", "name", letters=True)
    return np.log1p(np.maximum(title - shared, 0)) / 2


@speaks_against()
def title_is_of_something_that_belongs_to_it(batch: CandidateBatch) -> Values:
    """The headword ends the title after a word like `of`: `Canton of Arcis`, `Transport in Armenia`."""
    titles = [subject.name.lower().split() for subject in batch.new]
    owners = [
        {words[-1]} if len(words) > 2 and subject.name.split()[-2].islower() else set()
        for words, subject in zip(titles, batch.new, strict=True)
    ]
    return batch.meet([{subject.name.lower()} for subject in batch.old], owners)[0]


@speaks_for(prior=0.5)
def initial_fits_the_forename(batch: CandidateBatch) -> Values:
    initials = [set(INITIAL.findall(division.opening, 0, 40)) for division in batch.divisions]
    forenames = [{subject.name[0]} if " " in subject.name else set() for subject in batch.new]
    return batch.meet(initials, forenames)[0]


@speaks_for(prior=1)
def same_regnal_number(batch: CandidateBatch) -> Values:
    return _numerals(batch)[0]


@speaks_against(prior=2)
def other_regnal_number(batch: CandidateBatch) -> Values:
    return _numerals(batch)[1]


@speaks_for(prior=1)
def main_meaning_of_the_name(batch: CandidateBatch) -> Values:
    """Wikipedia gives the bare title to what most readers mean, and qualifiers to the namesakes."""
    is_bare = batch.of_page([page.title == one.name for page, one in zip(batch.pages, batch.new, strict=True)])
    bearers = np.bincount(batch.division, page_bears_the_name.measure(batch), len(batch.divisions))
    return is_bare * title_is_the_full_name.measure(batch) * batch.of_division(bearers > 1)


@speaks_against()
def only_other_pages_bear_the_name(batch: CandidateBatch) -> Values:
    bears = best_likeness(batch) == 1
    return batch.of_division(np.bincount(batch.division, bears, len(batch.divisions)) > 0) * ~bears


def best_likeness(batch: CandidateBatch) -> Values:
    return np.maximum(batch.likeness("keys", "keys"), _synonym_likeness(batch))


def _synonym_likeness(batch: CandidateBatch) -> Values:
    """A stub that refers to several articles is the same as none of them."""
    is_one = [len(division.see) < 2 for division in batch.divisions]
    return batch.likeness("other_keys", "keys") * batch.of_division(is_one)


def _numerals(batch: CandidateBatch) -> tuple[Values, Values]:
    def compare() -> tuple[Values, Values]:
        sides = zip(batch.old, batch.divisions, strict=True)
        old = [
            set(NUMERAL.findall(f"{subject.name} {division.opening.partition(' ')[0]}")) for subject, division in sides
        ]
        return batch.meet(old, [set(NUMERAL.findall(subject.name)) for subject in batch.new])

    return batch.once(("numerals",), compare)


def _above(likeness: Values, floor: float) -> Values:
    """Unrelated names are alike up to the floor."""
    return np.maximum(likeness - floor, 0) / (1 - floor)
