"""Evidence on any two divisions of different editions: from their wording, facts, kinds and full names."""

from functools import lru_cache

import numpy as np
from rapidfuzz.fuzz import ratio

from align.arrays import Values
from align.counterparts.pairs import PairBatch
from align.scoring.features import ROMAN_NUMERAL, speaks_against, speaks_for
from ingest.records import Division
from ingest.statements.facts import lives_differ as dates_conflict
from ingest.text.folding import words
from ingest.text.spelling import name_key

VERBATIM = 160
"""So many characters are compared letter by letter. Fewer than half as many count for less."""
REPRINT_OVERLAP = 0.6
FIRST_WORDS = 60
SAME_FIRST_WORDS = 65
"""Two texts begin alike if their first `FIRST_WORDS` characters agree to so many per cent."""
PLACE_PREFIX = 5
"""So many letters of a place's name are sought, since its ending may be inflected."""


@speaks_for(prior=1)
def shared_words(pairs: PairBatch) -> Values:
    return np.log1p(pairs.openings.shared(pairs.earlier, pairs.openings, pairs.later)) / 2


@speaks_for(prior=1)
def same_start(pairs: PairBatch) -> Values:
    def similarity(one: Division, other: Division) -> float:
        length = min(len(one.opening), len(other.opening), VERBATIM)
        alike = ratio(one.opening[:length].lower(), other.opening[:length].lower())
        return max(alike - 50, 0) / 25 * min(2 * length / VERBATIM, 1)

    return pairs.each(similarity)


@speaks_for(prior=5)
def reprint(pairs: PairBatch) -> Values:
    """Two long texts are so alike that a differing date or name is a misprint."""
    both_long = pairs.both(len(division.opening) > VERBATIM for division in pairs.divisions)
    return both_long * (pairs.overlap > REPRINT_OVERLAP)


@speaks_against(prior=10)
def scrap_against_article(pairs: PairBatch) -> Values:
    """Only one is a fragment, and it does not begin as the other does, which an article that breaks off would."""
    fragments = np.array([passage.is_fragment for passage in pairs.passages])
    values = np.zeros(len(pairs.sides))
    for row in np.flatnonzero(fragments[pairs.earlier] != fragments[pairs.later]):
        one, other = (division.opening[:FIRST_WORDS].lower() for division in pairs.sides[row])
        values[row] = ratio(one, other) < SAME_FIRST_WORDS
    return values


@speaks_for(prior=1)
def one_is_a_stub(pairs: PairBatch) -> Values:
    """Then little shared wording is no sign of a difference."""
    return 1 - pairs.described


@speaks_for(prior=1.5)
def same_years(pairs: PairBatch) -> Values:
    return pairs.each(lambda one, other: min(len(set(one.facts.years).intersection(other.facts.years)), 2))


@speaks_against(prior=7)
def lives_differ(pairs: PairBatch) -> Values:
    return pairs.each(lambda one, other: dates_conflict(one.facts, other.facts))


@speaks_against(prior=3)
def genders_differ(pairs: PairBatch) -> Values:
    return pairs.each(lambda one, other: {one.facts.gender, other.facts.gender} == {"female", "male"})


@speaks_against(prior=1)
def many_namesakes(pairs: PairBatch) -> Values:
    """An article's further divisions are no rivals of its main one, since both editions lead with the main sense."""
    both_main = pairs.both(division.key.number == 1 for division in pairs.divisions)
    return np.log(np.where(both_main, pairs.namesake_articles, pairs.namesakes))


@speaks_against(prior=1)
def proper_name(pairs: PairBatch) -> Values:
    """Persons and places have more namesakes, and more near names, than other things."""
    return 1 - pairs.both(kind not in {"person", "location"} for kind in pairs.kinds)


@speaks_against(prior=2)
def kinds_differ(pairs: PairBatch) -> Values:
    """One is a person or a place, and the other is not."""
    return pairs.compare_sets([{kind} for kind in pairs.kinds]).conflict * proper_name(pairs) * pairs.described


@speaks_against(prior=4)
def person_against_place(pairs: PairBatch) -> Values:
    """These two kinds are hardly ever confused, although the texts may share much, as Washington's do."""
    return kinds_differ(pairs) * pairs.both(kind in {"person", "location"} for kind in pairs.kinds)


@speaks_against(prior=3)
def places_differ(pairs: PairBatch) -> Values:
    """Both are places, and neither text names a place that the other does."""
    return (places_in_common(pairs) == 0) * pairs.both(kind == "location" for kind in pairs.kinds)


@speaks_against(prior=1)
def fields_differ(pairs: PairBatch) -> Values:
    return (1 - pairs.same_field) * pairs.both(division.qualifier for division in pairs.divisions)


@speaks_for(prior=1.5)
def same_forenames(pairs: PairBatch) -> Values:
    return pairs.each(lambda one, other: min(len(_forenames(one, pairs) & _forenames(other, pairs)), 2))


@speaks_against(prior=4.5)
def forenames_differ(pairs: PairBatch) -> Values:
    """Each has a forename that the other lacks."""

    def differ(one: Division, other: Division) -> bool:
        these, those = _forenames(one, pairs), _forenames(other, pairs)
        return bool(these - those and those - these)

    return pairs.each(differ)


@speaks_against(prior=8)
def numerals_differ(pairs: PairBatch) -> Values:
    """Charles V is not Charles VI."""
    numerals = [set(ROMAN_NUMERAL.findall(" ".join(division.names))) for division in pairs.divisions]
    return pairs.compare_sets(numerals).conflict


def places_in_common(pairs: PairBatch) -> Values:
    """Measure the larger share of one's places that the other's text has too. It is -1 unless both name places."""

    def share(one: Division, other: Division) -> float:
        return sum(place[:PLACE_PREFIX] in other.opening for place in one.facts.places) / len(one.facts.places)

    def larger(one: Division, other: Division) -> float:
        return max(share(one, other), share(other, one)) if one.facts.places and other.facts.places else -1

    return pairs.each(larger)


def _forenames(division: Division, pairs: PairBatch) -> frozenset[str]:
    """Take only the forenames' beginnings, which abbreviations and Latin endings leave alone."""
    fullest = division.names[0] if division.names else division.word
    return _beginnings(fullest, pairs.language) - _beginnings(division.word, pairs.language)


@lru_cache(1 << 12)
def _beginnings(name: str, language: str) -> frozenset[str]:
    return frozenset(name_key(word, language)[:3] for word in words(name) if len(word) > 3)
