"""Proper names: their case, and the forenames in them."""

import re
from functools import cache, lru_cache

from rapidfuzz.fuzz import ratio

from ingest.languages import load_language, pattern
from ingest.text.numerals import roman_value
from ingest.text.spelling import name_key

MIN_PERCENT_ALIKE = 70
NAME_WORD = re.compile(r"[^\W\d_]+(?:['’]s\b)?", re.IGNORECASE)
IN_CAPITALS = re.compile(r"\b[A-ZÀ-ÖØ-ÞŒΆ-ΫЀ-Я]{2}")
REGNAL_NUMBER = r"[IVX]++(?:(?:er|re)\b|\b\.?)"
"""Matches a ruler's number as it is printed: `XIV`, `II.`, `Ier`."""
REGNAL_VALUES = range(1, 40)
"""Higher numerals look like words, such as `di` and `mix`."""


def title_case(name: str, language: str) -> str:
    """Give one form for all the ways in which editions capitalise a name: `Apple of the Eye`, `Amurat II`."""
    return NAME_WORD.sub(lambda word: _capitalised(word, language), name)


def tidy_case(name: str, language: str) -> str:
    """Put the words that are printed in capitals into title case, and leave the others."""
    if not IN_CAPITALS.search(name):
        return name
    return NAME_WORD.sub(lambda word: _capitalised(word, language) if IN_CAPITALS.match(word[0]) else word[0], name)


@lru_cache(maxsize=1 << 16)
def is_forename(word: str, language: str) -> bool:
    """Tell whether the word is a known forename in any spelling, or one cut short, such as `Joh.` or `J.`."""
    if not word[:1].isupper():
        return False
    if word.endswith(".") and (len(word) == 2 or word in _abbreviations(language)):
        return True
    return name_key(word.partition("-")[0], language) in _forename_keys(language)


def expand_forenames(forenames: str, language: str) -> str:
    """Turn `Joh. Friedr. v.` into `Johann Friedrich v.`. Initials stay."""
    abbreviations = _abbreviations(language)
    return " ".join(abbreviations.get(word, word) for word in forenames.split())


def full_name(forenames: str, surname: str, language: str) -> str:
    """Put the surname last, unless the words hold it already, as `L. C. Paetus` holds `Castronius`."""
    words = forenames.split()
    if surname in words:
        return forenames
    if words[-2:-1] == [f"{surname[:1]}."] and words[-1].isalpha() and not is_forename(words[-1], language):
        return " ".join([*words[:-2], surname, words[-1]])
    return f"{forenames} {surname}"


def without_regnal_number(name: str) -> str:
    return re.sub(f" {REGNAL_NUMBER}", "", name)


def are_alike(name: str, other: str) -> bool:
    """Tell whether these seem to be two spellings of one name."""
    return ratio(name, other) > MIN_PERCENT_ALIKE


def _capitalised(word: re.Match[str], language: str) -> str:
    if word.start():
        if roman_value(word[0].upper()) in REGNAL_VALUES and word[0] != "v":
            return word[0].upper()
        if pattern("(?i:@particle|@article|@and|@function_word)", language).fullmatch(word[0]):
            return word[0].lower()
    return word[0].capitalize()


@cache
def _forename_keys(language: str) -> frozenset[str]:
    return frozenset(name_key(name, language) for name in load_language(language).forenames)


@cache
def _abbreviations(language: str) -> dict[str, str]:
    """Map each abbreviation to the first listed forename that begins with it."""
    names = reversed(load_language(language).forenames)
    return {f"{name[:length]}.": name for name in names for length in range(3, len(name))}
