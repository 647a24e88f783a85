"""Tells whether two printed words are one word, misread or respelt, or two different ones."""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from ingest.languages import primary
from ingest.records import UNDETERMINED
from ingest.text.folding import bare_letters, words
from ingest.text.numerals import roman_value
from ingest.text.spelling import modernise, variants

MIN_ZIPF = 1.7
"""A word that is at least this frequent today is a real one. Below it, word lists are mostly misprints."""
SHORT_WORD, MIN_ZIPF_IF_SHORT = 4, 3.0
"""Almost any few letters are some abbreviation, so a short word must be more frequent."""
COMMON_LANGUAGES = ("en", "de", "fr")
"""A text of unknown language is held against all of these."""
MIN_LETTERS_FOR_VARIANTS = 6
MAX_MISREAD_LETTERS = 2
LETTERS_PER_MISREADING = 3

_LIGATURES = {"rn": "m", "vv": "w", "cl": "d", "li": "h", "ii": "u"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_LOOKALIKES = str.maketrans("fjyltcknvb", "siiiieeuuh")
"""OCR confuses these letters, or old print does not tell them apart."""
_DOUBLED = re.compile(r"(.)\1")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
THOUSANDS_SEPARATOR = re.compile(r"[.,](?<=\d.)(?=\d{3}(?!\d))")
_INNER_F = re.compile(r"f(?=\w)")


@lru_cache(maxsize=1 << 16)
def reading_of(printed: str) -> str:
    """Drop case, accents and punctuation, but keep a number's decimal point."""
    if number := _NUMBER.search(printed):
        digits = THOUSANDS_SEPARATOR.sub("", number[0]).replace(",", ".")
        return bare_letters(printed[: number.start()]) + digits + bare_letters(printed[number.end() :])
    return bare_letters(printed)


def is_same_word(one: str, other: str, language: str, misreads_long_s: bool = False) -> bool:
    """Two real words, or two numerals, are never the same.

    The one exception is `fame` for `same`, where the text at hand is known to have f for the long s.
    """
    first, second = reading_of(one), reading_of(other)
    if first == second:
        return True
    if _NUMBER.findall(first) != _NUMBER.findall(second) or (_is_roman(first) and _is_roman(second)):
        return False
    if any(_spellings(one, code) & _spellings(other, code) for code in _possible_languages(language)):
        return True
    if misreads_long_s and _INNER_F.sub("s", first) == _INNER_F.sub("s", second):
        return True
    real_words = is_real_word(one, language) + is_real_word(other, language)
    if real_words == 2:
        return False
    # Where neither is known, both may be rare words, as `diandria` and `triandria` are. Then only lookalikes pass.
    allowed = min(MAX_MISREAD_LETTERS, min(len(first), len(second)) // LETTERS_PER_MISREADING) * real_words
    if Levenshtein.distance(first, second) <= allowed:
        return True
    return bool(Levenshtein.distance(shape_of(first), shape_of(second)) <= allowed // 2)


def has_misread_long_s(word: str, language: str) -> bool:
    """Tell whether it is no word as it stands, but one with s for f."""
    return "f" in word and not is_real_word(word, language) and is_real_word(_INNER_F.sub("s", word), language)


def _possible_languages(language: str) -> tuple[str, ...]:
    return COMMON_LANGUAGES if language == UNDETERMINED else (primary(language),)


@lru_cache(maxsize=1 << 14)
def _spellings(printed: str, language: str) -> frozenset[str]:
    """List how a word may be spelt today. The rules for variants would make `for` of `four`, so they need length."""
    word = _letters(printed)
    others = variants(word, language) if len(word) >= MIN_LETTERS_FOR_VARIANTS else ()
    return frozenset(map(bare_letters, (modernise(word, language), *others)))


def _letters(printed: str) -> str:
    return "".join(words(printed))


@lru_cache(maxsize=1 << 16)
def is_real_word(printed: str, language: str) -> bool:
    return any(_is_in_lexicon(modernise(_letters(printed), code), code) for code in _possible_languages(language))


def _is_in_lexicon(word: str, code: str) -> bool:
    """Tell whether a word is frequent today or, as rare ones are, in a dictionary."""
    from simplemma import is_known
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if _zipf(word, code) >= (MIN_ZIPF if len(word) > SHORT_WORD else MIN_ZIPF_IF_SHORT):
        return True
    return len(word) >= SHORT_WORD and code in SUPPORTED_LANGUAGES and is_known(word, code)


@lru_cache(maxsize=1 << 14)
def frequency_of(printed: str, language: str) -> float:
    """Give a word's Zipf frequency today."""
    return max(_zipf(modernise(_letters(printed), code), code) for code in _possible_languages(language))


def _zipf(word: str, code: str) -> float:
    from wordfreq import zipf_frequency

    return zipf_frequency(word, code) if code in _languages_with_frequencies() else 0


@lru_cache
def _languages_with_frequencies() -> frozenset[str]:
    """wordfreq lists its folder anew each time that it is asked."""
    from wordfreq import available_languages

    return frozenset(available_languages())


def _is_roman(word: str) -> bool:
    return roman_value(word.upper()) > 0


def shape_of(word: str) -> str:
    """Write the letters that look alike as one."""
    joined = _LIGATURE.sub(lambda found: _LIGATURES[found[0]], word)
    return _DOUBLED.sub(r"\1", joined.translate(_LOOKALIKES))
