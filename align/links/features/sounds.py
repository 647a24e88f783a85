"""Evidence from how names sound, which outlasts their way through Greek, Latin and the vernaculars."""

from functools import cache, partial

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler

from align.arrays import Values
from align.links.batch import CandidateBatch, cached
from align.links.features.names import above
from align.scoring.features import speaks_against, speaks_for
from ingest.text.folding import WORD
from ingest.text.phonetics import consonant_skeleton, phonetic_key
from ingest.wikipedia.keys import name_parts

SEARCHED_CHARACTERS = 200
ONE_SLIP = 0.8
"""Two names of five letters that differ in one are so alike."""
_nearest = partial(process.extractOne, scorer=JaroWinkler.similarity, score_cutoff=0.92)


@speaks_for()
def name_sounds_the_same(batch: CandidateBatch) -> Values:
    return 1.0 * (batch.similarity("sounds", "sounds") == 1)


@speaks_for()
def name_sounds_alike(batch: CandidateBatch) -> Values:
    """The division's name is compared with the page's, and with each word of its title."""
    nearest = np.maximum(batch.similarity("sounds", "sounds"), batch.similarity("sounds", "part_sounds"))
    return above(nearest, 0.6)


@speaks_for()
def name_is_spelt_a_little_otherwise(batch: CandidateBatch) -> Values:
    """Old print has `Alchymy` and `Thrashing`. Only a longer name is so near another by more than chance."""
    likeness = batch.similarity("keys", "keys", OSA.normalized_similarity)
    return 1.0 * ((likeness >= ONE_SLIP) & (likeness < 1))


@speaks_for()
def name_has_the_same_consonants(batch: CandidateBatch) -> Values:
    sides = batch.division_subjects, batch.page_subjects
    skeletons = [[{consonant_skeleton(sound) for sound in subject.sounds} for subject in side] for side in sides]
    return batch.compare_sets(*skeletons).agree


@speaks_for()
def article_has_every_name_in_the_title(batch: CandidateBatch) -> Values:
    names, found, _ = _names_found(batch)
    return 1.0 * ((names > 1) & (found == names))


@speaks_for()
def article_has_further_names_of_the_title(batch: CandidateBatch) -> Values:
    """These are names besides the headword: a forename, a see, or a father in the qualifier."""
    _, found, found_in_qualifier = _names_found(batch)
    return np.clip(found + found_in_qualifier - 1, 0, 3) * (name_sounds_alike(batch) > 0.99)


@speaks_against()
def article_lacks_a_name_in_the_title(batch: CandidateBatch) -> Values:
    names, found, _ = _names_found(batch)
    return np.minimum(names - found, 2) * (1 - name_sounds_the_same(batch))


@cached
def _names_found(batch: CandidateBatch) -> Values:
    """Count the title's capitalised words, those of them that the article has, and those of the qualifier's."""

    @cache
    def sounds_in(division: int) -> set[str]:
        subject = batch.division_subjects[division]
        words = WORD.findall(f"{subject.name} {subject.opening[:SEARCHED_CHARACTERS]}")
        return {*subject.sounds, *(phonetic_key(word) for word in words if len(word) > 3)}

    qualifiers = [tuple(map(phonetic_key, name_parts(subject.qualifier))) for subject in batch.page_subjects]
    counts = []
    for division, page in zip(batch.division.tolist(), batch.page.tolist(), strict=True):
        title, sounds = batch.page_subjects[page].part_sounds, sounds_in(division)
        counts.append((len(title), _count_among(title, sounds), _count_among(qualifiers[page], sounds)))
    return np.array(counts, float).T


def _count_among(sought: tuple[str, ...], sounds: set[str]) -> int:
    return sum([sound in sounds or (len(sound) > 3 and bool(_nearest(sound, sounds))) for sound in sought])
