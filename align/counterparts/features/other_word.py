"""Evidence on two divisions under different words."""

import re

import numpy as np
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.fuzz import partial_ratio, partial_ratio_alignment, ratio

from align.arrays import Values
from align.counterparts.features.common import FIRST_WORDS, places_in_common
from align.counterparts.pairs import PairBatch
from align.counterparts.proposals import MIN_STEM, NEAR
from align.scoring.features import speaks_against, speaks_for
from ingest.records import Division
from ingest.text.phonetics import consonant_skeleton, phonetic_key

FIRST_CLAUSES = 120
PUNCTUATION = re.compile(r"[,;:.()]")
MIN_CONSONANTS = 4
RUN_IN_OVERLAP = 0.2
"""Two openings that share less are not searched for each other's beginning."""
RUN_IN_FROM = 80
MIN_HOST = 20
"""Fewer characters than this before a shared beginning are the rest of a headword, and no article of their own."""


@speaks_for(prior=1)
def share_of_words(pairs: PairBatch) -> Values:
    return 2 * np.sqrt(pairs.overlap)


@speaks_for(prior=1)
def same_places(pairs: PairBatch) -> Values:
    return np.maximum(places_in_common(pairs), 0)


@speaks_against(prior=1)
def both_words_in_one_edition(pairs: PairBatch) -> Values:
    return 1.0 * pairs.contested


@speaks_against(prior=16)
def run_into_the_other(pairs: PairBatch) -> Values:
    """One text begins further on in the other, whose files have run two articles together."""

    def begins_within(guest: Division, host: Division) -> bool:
        start, text = guest.opening[:FIRST_WORDS].lower(), host.opening.lower()
        found = partial_ratio_alignment(start, text, score_cutoff=RUN_IN_FROM) if len(start) < len(text) else None
        if found is None or found.dest_start < MIN_HOST:
            return False
        before = text[: found.dest_start]
        word = guest.word.lower()
        # A host of nearly the same name gives the guest's word as another spelling, and not as a headword.
        has_headword = partial_ratio(word, before) >= RUN_IN_FROM and ratio(word, host.word.lower()) < NEAR
        return ". " in before or has_headword

    values = np.zeros(len(pairs.sides))
    for row in np.flatnonzero(pairs.overlap >= RUN_IN_OVERLAP):
        one, other = pairs.sides[row]
        values[row] = begins_within(one, other) or begins_within(other, one)
    return values


@speaks_for(prior=1)
def near_spelling(pairs: PairBatch) -> Values:
    alike = np.array([ratio(one, other) for one, other in pairs.word_keys])
    return np.maximum(alike - 70, 0) / 30


@speaks_for(prior=1)
def same_sound(pairs: PairBatch) -> Values:
    """Two long words have the same consonants when they are spelt as they sound."""
    sounds = [consonant_skeleton(phonetic_key(division.word)) for division in pairs.divisions]
    return pairs.compare_sets([{sound} if len(sound) >= MIN_CONSONANTS else set() for sound in sounds]).agree


@speaks_for(prior=2)
def stub_of_same_sound(pairs: PairBatch) -> Values:
    """Where there is no text to go by, the name counts for more, unless its first sound is another."""
    same_initial = pairs.compare_sets([{phonetic_key(division.word)[:1]} for division in pairs.divisions]).agree
    return same_sound(pairs) * same_initial * (1 - pairs.described) * (1 - pairs.contested)


@speaks_for(prior=2)
def one_letter_apart(pairs: PairBatch) -> Values:
    """In a long word, that is more often a misprint or a respelling than another word."""
    return np.array([len(one) > 6 and OSA.distance(one, other) == 1 for one, other in pairs.word_keys], float)


@speaks_for(prior=2)
def same_stem(pairs: PairBatch) -> Values:
    return np.floor(pairs.cosine(division.word for division in pairs.divisions) + 1e-6)


@speaks_for(prior=1)
def only_endings_differ(pairs: PairBatch) -> Values:
    """One edition has the noun where the other has its plural or its adjective, and neither has both."""

    def share_a_stem(one: str, other: str) -> bool:
        stem = Prefix.similarity(one, other)
        return stem >= max(MIN_STEM, min(len(one), len(other)) - 1)

    return np.array([share_a_stem(*keys) for keys in pairs.word_keys]) * (1.0 - pairs.contested)


@speaks_for(prior=1)
def shared_synonym(pairs: PairBatch) -> Values:
    return pairs.compare_sets([pairs.keys(division.synonyms) for division in pairs.divisions]).agree


@speaks_against(prior=2)
def unrelated_names(pairs: PairBatch) -> Values:
    """Only the text brings them together, and that may be a formula."""
    return 1 - np.sign(near_spelling(pairs) + shared_name(pairs) + named_early(pairs))


@speaks_against(prior=1)
def compound(pairs: PairBatch) -> Values:
    """One word ends in the other, so it names a kind of that thing, or its opposite."""

    def ends_alike(one: Division, other: Division) -> bool:
        shorter, longer = sorted((one.word.lower(), other.word.lower()), key=len)
        return longer.endswith(shorter)

    return pairs.each(ends_alike)


@speaks_for(prior=3)
def shared_name(pairs: PairBatch) -> Values:
    return pairs.compare_sets(pairs.names).agree


@speaks_for(prior=2)
def named_as_synonym(pairs: PairBatch) -> Values:
    """Either gives the other's name as a synonym, or sets it off at the start of its text."""
    synonyms = [pairs.keys(division.synonyms + _appositions(division)) for division in pairs.divisions]
    return pairs.compare_sets(pairs.names, synonyms).agree + pairs.compare_sets(synonyms, pairs.names).agree


@speaks_for(prior=1)
def named_early(pairs: PairBatch) -> Values:
    """Either text has the other's word, the sooner the better. That a stub has its target's says nothing."""

    def earliness(division: Division, other: Division) -> float:
        place = -1 if division.see else division.opening.lower().find(other.word.lower())
        is_compound = other.word.lower() in division.word.lower()
        return 1 / (1 + place / 60) if place >= 0 and len(other.word) > 3 and not is_compound else 0

    return pairs.each(lambda one, other: earliness(one, other) + earliness(other, one))


def _appositions(division: Division) -> tuple[str, ...]:
    """List the first clauses that are short enough to be names."""
    clauses = [] if division.see else PUNCTUATION.split(division.opening[:FIRST_CLAUSES])[:-1]
    return tuple(clause for clause in map(str.strip, clauses) if clause and clause.count(" ") < 3)
