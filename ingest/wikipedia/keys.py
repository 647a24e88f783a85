"""The terms under which a page is filed, and by which a name finds it: whole, in part, by its stem, or nearly."""

import hashlib
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from ingest.spelling import bare_letters, key_version, name_key
from ingest.wikipedia.wording import PARTICLES

_NAME_WORDS = re.compile(r"[^\W\d_]{3,}")
_TEXT_WORDS = re.compile(r"[^\W_]{2,}")
_NUMERAL = re.compile(r"[IVXLC]+")

# Names reach the languages of Europe through Greek and Latin, so these rules belong to no one language.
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

_SOURCE = Path(__file__).read_text("utf-8")

whole = lru_cache(1 << 16)(name_key)


def parts(name: str) -> list[str]:
    """The words of a proper name by which its bearer may go: `Brahe` and `Tycho`, but nothing of `bank holiday`."""
    capitalised = (word for word in _NAME_WORDS.findall(name) if word[0].isupper())
    return [word for word in capitalised if word.casefold() not in PARTICLES and not _NUMERAL.fullmatch(word)]


@lru_cache(1 << 16)
def stem(name: str) -> str:
    """How a name sounds without its endings. It is the same for `Akakios` and `Acacius`, `Italia` and `Italien`."""
    return "".join(_ENDING.sub("", _sound(word)) for word in name.lower().split())


def skeleton(stem: str) -> str:
    """A stem's consonants. Near names begin with the same ones, and so stand together in a sorted list."""
    return ("a" if stem[:1] in "aeiou" else "") + stem.translate(_CONSONANTS)


def filed(stem: str) -> str:
    return f"{skeleton(stem)}:{stem}"


def words(text: str) -> list[str]:
    """Each once, as the full-text index splits them."""
    return list(dict.fromkeys(_TEXT_WORDS.findall(text.lower())))


def version(language: str) -> str:
    """Changes with any rule here or in `name_key`, so that keys made by other rules are never used."""
    probe = "Æthelred-Cäſar von Thüringen’s Œconomie"
    rules = key_version(language), name_key(probe, language), stem(probe), sorted(PARTICLES), _SOURCE
    return hashlib.sha256(ascii(rules).encode()).hexdigest()[:12]


def _sound(word: str) -> str:
    letters = bare_letters(word) if word.isascii() else _romanised(word)
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda found: _SOUNDS[found[0]], letters).translate(_LETTERS))


def _romanised(word: str) -> str:
    letters = bare_letters(_UMLAUT.sub(r"\1e", unicodedata.normalize("NFD", word)))
    return re.sub("(?<=[αεο])υ", "u", letters).translate(_GREEK)
