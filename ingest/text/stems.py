"""Reduces words to their stems, by the Snowball algorithms."""

from collections.abc import Callable
from functools import cache

from Stemmer import Stemmer

from ingest.languages import primary
from ingest.text.folding import fold


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """Return the function that stems a word in lower case. In a language that Snowball lacks, words stay whole."""
    try:
        # Without its cache, a stemmer holds no state between words.
        stem: Callable[[str], str] = Stemmer(primary(language), maxCacheSize=0).stemWord
    except KeyError:
        return str
    return stem


def stem_of(word: str, language: str) -> str:
    """Stem a word in any case."""
    return stemmer(language)(fold(word))
