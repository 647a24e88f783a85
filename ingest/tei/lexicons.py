"""How frequent a word is today, for a reader that does not yet know its work's language."""

from functools import cache
from typing import Literal

from ingest.tei.vocabulary import LANGUAGES, WORDS
from ingest.text.folding import modern_type
from ingest.text.speller import frequency_bands

MIN_HALF_LETTERS, MIN_HALF_FREQUENCY = 4, 3e-6
"""A shorter or rarer half of a broken word is too often a mere syllable."""


def frequency(word: str) -> float:
    """Give a common word's frequency in the language that uses it most, and 0 for any other."""
    key = modern_type(word).casefold()
    return max(_lexicon(language, "small").get(key, 0) for language in LANGUAGES)


def is_hyphenated_compound(left: str, right: str) -> bool:
    """Tell `market-town` from `market-able`: the halves are words, and likelier side by side than as one."""
    if min(len(left), len(right)) < MIN_HALF_LETTERS:
        return False
    hyphenating = WORDS["hyphenating_languages"]
    first, second = modern_type(left).casefold(), modern_type(right).casefold()
    for language in hyphenating:
        halves = [_lexicon(language, "small").get(half, 0) for half in (first, second)]
        if min(halves) >= MIN_HALF_FREQUENCY and halves == [frequency(first), frequency(second)]:
            # The full lists are slow to read, so they are asked last.
            rare_whole = (_lexicon(each, "best").get(first + second, 0) for each in hyphenating)
            return frequency(first + second) == 0 and max(rare_whole) < halves[0] * halves[1]
    return False


@cache
def _lexicon(language: str, size: Literal["small", "best"]) -> dict[str, float]:
    frequencies: dict[str, float] = {}
    for centibels, band in enumerate(frequency_bands(language, size)):
        frequencies |= dict.fromkeys(band, 10 ** (-centibels / 100))
    return frequencies
