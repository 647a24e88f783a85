"""Evidence from what two divisions call their subjects."""

import re
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from align.arrays import Values
from align.counterparts.pairs import Pairs
from ingest.records import Division
from ingest.text.folding import words
from ingest.text.spelling import name_key

FIRST_CLAUSES = 120
CLAUSE_END = re.compile(r"[,;:.()]")
NUMERAL = re.compile(r"(?<= )[IVX]+\b")
VOWELS = re.compile(r"[aeiouyh]+|(.)(?=\1)")


def letters_differ(pairs: Pairs) -> Values:
    """Under one lossy key: a letter in a long word is a respelling, in a short one often another word."""
    return pairs.each(lambda one, other: 100 - ratio(one.word.lower(), other.word.lower())) / 20


def near_spelling(pairs: Pairs) -> Values:
    alike = pairs.each(
        lambda one, other: ratio(name_key(one.word, pairs.language), name_key(other.word, pairs.language))
    )
    return np.maximum(alike - 70, 0) / 30


def one_letter_apart(pairs: Pairs) -> Values:
    """In a long word, that is more often a misprint or a respelling than another word."""
    keys = [name_key(division.word, pairs.language) for division in pairs.divisions]
    rows = ((keys[one], keys[other]) for one, other in zip(pairs.earlier, pairs.later, strict=True))
    return np.array([len(one) > 6 and OSA.distance(one, other) == 1 for one, other in rows], dtype=float)


def same_sound(pairs: Pairs) -> Values:
    """Long words that differ only in vowels and doubled letters."""
    sounds = [_sound(name_key(division.word, pairs.language)) for division in pairs.divisions]
    return pairs.meet([{sound} if len(sound) > 4 else set() for sound in sounds])


def stub_of_same_sound(pairs: Pairs) -> Values:
    """Where there is no text to go by, the name counts for more."""
    return same_sound(pairs) * (1 - pairs.described)


def same_stem(pairs: Pairs) -> Values:
    return np.asarray(np.floor(pairs.cosine(division.word for division in pairs.divisions) + 1e-6))


def compound(pairs: Pairs) -> Values:
    """One word ends in the other, so it names a kind of that thing, or its opposite."""

    def ends_alike(one: Division, other: Division) -> bool:
        shorter, longer = sorted((one.word.lower(), other.word.lower()), key=len)
        return longer.endswith(shorter)

    return pairs.each(ends_alike)


def shared_name(pairs: Pairs) -> Values:
    return pairs.meet(pairs.names)


def shared_synonym(pairs: Pairs) -> Values:
    return pairs.meet([{name_key(name, pairs.language) for name in division.synonyms} for division in pairs.divisions])


def named_as_synonym(pairs: Pairs) -> Values:
    """Either gives the other's name as a synonym, or sets it off at the start of its text."""
    synonyms = [
        {name_key(name, pairs.language) for name in division.synonyms + _appositions(division)}
        for division in pairs.divisions
    ]
    return pairs.meet(pairs.names, synonyms) + pairs.meet(synonyms, pairs.names)


def named_early(pairs: Pairs) -> Values:
    """Either text has the other's word, the sooner the better. That a stub has its target's says nothing."""

    def earliness(division: Division, other: Division) -> float:
        place = -1 if division.see else division.opening.lower().find(other.word.lower())
        return 1 / (1 + place / 60) if place >= 0 and len(other.word) > 3 and not compounded(division, other) else 0

    def compounded(division: Division, other: Division) -> bool:
        return other.word.lower() in division.word.lower()

    return pairs.each(lambda one, other: earliness(one, other) + earliness(other, one))


def unrelated_names(pairs: Pairs) -> Values:
    """Only the text brings them together, and that may be a formula."""
    return 1 - np.sign(near_spelling(pairs) + shared_name(pairs) + named_early(pairs))


def same_forenames(pairs: Pairs) -> Values:
    return pairs.each(lambda one, other: min(len(_forenames(one, pairs) & _forenames(other, pairs)), 2))


def forenames_differ(pairs: Pairs) -> Values:
    """Each has one that the other lacks."""

    def differ(one: Division, other: Division) -> bool:
        these, those = _forenames(one, pairs), _forenames(other, pairs)
        return bool(these - those and those - these)

    return pairs.each(differ)


def numerals_differ(pairs: Pairs) -> Values:
    """Charles V is not Charles VI."""
    numerals = [set(NUMERAL.findall(" ".join(division.names))) for division in pairs.divisions]
    return pairs.both(numerals) - pairs.meet(numerals)


def _sound(word: str) -> str:
    return VOWELS.sub(lambda match: "" if match[1] else "a", word)


def _appositions(division: Division) -> tuple[str, ...]:
    """The first clauses that are short enough to be names."""
    clauses = [] if division.see else CLAUSE_END.split(division.opening[:FIRST_CLAUSES])[:-1]
    return tuple(clause for clause in map(str.strip, clauses) if clause and clause.count(" ") < 3)


def _forenames(division: Division, pairs: Pairs) -> frozenset[str]:
    """Only their beginnings, which abbreviations and Latin endings leave alone."""
    fullest = division.names[0] if division.names else division.word
    return _beginnings(fullest, pairs.language) - _beginnings(division.word, pairs.language)


@lru_cache(1 << 12)
def _beginnings(name: str, language: str) -> frozenset[str]:
    return frozenset(name_key(word, language)[:3] for word in words(name) if len(word) > 3)
