"""Phonetic keys of names.

Names reach the languages of Europe through Greek and Latin, so these rules belong to no one language.
"""

import re
import unicodedata
from functools import lru_cache
from operator import itemgetter

from ingest.text.folding import bare_letters

_SOUNDS = {"ph": "f", "ch": "k", "h": "", "ae": "e", "ai": "e", "oe": "e", "oi": "e", "ei": "i", "ou": "u"}
_SOUND = re.compile("|".join(_SOUNDS))
_LETTERS = str.maketrans("cqyjw", "kkiiv")
_ENDING = re.compile(r"(?<=...)(?:is[mt](?:us|en|s)?|[aeiou]+[smn]?|er|s)$")
_UMLAUT = re.compile("([aou])\u0308")
_DOUBLED = re.compile(r"(.)\1")
_CONSONANTS = str.maketrans("gzdbv", "kstpf", "aeiou")
_GREEK = str.maketrans(
    dict(zip("αβγδεζηικλμνξοπρσςτυω", "abgdezeiklmnxoprsstyo", strict=True))
    | {"θ": "th", "φ": "ph", "χ": "ch", "ψ": "ps"}
)


def phonetic_key(name: str) -> str:
    """Spell a name as it sounds, without endings, so that `Akakios` agrees with `Acacius`."""
    return "".join(map(_word_key, name.lower().split()))


def consonant_skeleton(key: str) -> str:
    """Reduce a phonetic key to its consonants. Near names begin with the same ones, and so sort together."""
    return ("a" if key[:1] in "aeiou" else "") + key.translate(_CONSONANTS)


@lru_cache(1 << 18)
def _word_key(word: str) -> str:
    letters = bare_letters(word) if word.isascii() else _romanised(word)
    sounds = _SOUND.sub(lambda found: _SOUNDS[found[0]], letters).translate(_LETTERS)
    return _ENDING.sub("", _DOUBLED.sub(itemgetter(1), sounds))


def _romanised(word: str) -> str:
    letters = bare_letters(_UMLAUT.sub(r"\1e", unicodedata.normalize("NFD", word)))
    return re.sub("(?<=[αεο])υ", "u", letters).translate(_GREEK)
