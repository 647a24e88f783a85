"""Evidence from how names sound, which outlasts their way through Greek, Latin and the vernaculars."""

from functools import cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from align.arrays import Values
from align.links.batch import CandidateBatch
from align.scoring.features import speaks_against, speaks_for
from ingest.text.folding import WORD
from ingest.text.phonetics import phonetic_key
from ingest.wikipedia.keys import parts

REACH = 200
"""Characters of the opening in which the words of a title are sought."""
ALIKE = 0.92


@speaks_for()
def name_sounds_the_same(batch: CandidateBatch) -> Values:
    return 1.0 * (batch.likeness("sounds", "sounds") == 1)


@speaks_for()
def name_sounds_alike(batch: CandidateBatch) -> Values:
    """The page's name, or a word of its title."""
    nearest = np.maximum(batch.likeness("sounds", "sounds"), batch.likeness("sounds", "part_sounds"))
    return np.maximum(nearest - 0.6, 0) / 0.4


@speaks_for()
def article_has_every_name_in_the_title(batch: CandidateBatch) -> Values:
    names, found, _ = _names_found(batch)
    return 1.0 * ((names > 1) & (found == names))


@speaks_for()
def article_has_further_names_of_the_title(batch: CandidateBatch) -> Values:
    """Besides the headword: a forename, a see, or a father in the qualifier."""
    _, found, found_in_qualifier = _names_found(batch)
    return np.clip(found + found_in_qualifier - 1, 0, 3) * (name_sounds_alike.measure(batch) > 0.99)


@speaks_against()
def article_lacks_a_name_in_the_title(batch: CandidateBatch) -> Values:
    names, found, _ = _names_found(batch)
    return np.minimum(names - found, 2) * (1 - name_sounds_the_same.measure(batch))


def _names_found(batch: CandidateBatch) -> Values:
    """How many capitalised words the title has, how many of them the article has, and how many of the qualifier's."""

    @cache
    def heard_in(division: int) -> set[str]:
        subject = batch.old[division]
        words = WORD.findall(f"{subject.name} {subject.opening[:REACH]}")
        return {*subject.sounds, *(phonetic_key(word) for word in words if len(word) > 3)}

    def found(sounds: tuple[str, ...], division: int) -> int:
        return sum([sound in heard_in(division) or _has_near(sound, heard_in(division)) for sound in sounds])

    def count() -> Values:
        sought = [(one.part_sounds, tuple(map(phonetic_key, parts(one.qualifier)))) for one in batch.new]
        rows = zip(batch.division.tolist(), map(sought.__getitem__, batch.page.tolist()), strict=True)
        counts = [(len(title), found(title, row), found(qualifier, row)) for row, (title, qualifier) in rows]
        return np.array(counts, float).T

    return batch.once(("names found",), count)


def _has_near(sound: str, heard: set[str]) -> bool:
    return len(sound) > 3 and bool(process.extractOne(sound, heard, scorer=JaroWinkler.similarity, score_cutoff=ALIKE))
