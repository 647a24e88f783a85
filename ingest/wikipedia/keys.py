"""The terms under which a page is filed, and by which a name finds it."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path

from ingest.spelling import bare_letters, key_version, name_key
from ingest.wikipedia.wording import PARTICLES

_WORDS = re.compile(r"[^\W\d_]{3,}")
_TOKENS = re.compile(r"[^\W_]{2,}")
_NUMERAL = re.compile(r"[IVXLC]+")
_ENDING = re.compile(r"(?<=...)(?:[aeiouy]+[smn]?|s)$")
_ALIKE = str.maketrans("cgqzdbvwj", "kkkstpffi")
_SILENT = re.compile(r"[aeiouyh ]+")
_DOUBLED = re.compile(r"(.)\1+")


@lru_cache(maxsize=1 << 16)
def whole(name: str, language: str) -> str:
    return name_key(name, language)


def parts(name: str) -> list[str]:
    """The words of a proper name by which its bearer may go: `Brahe` and `Tycho`, but nothing of `bank holiday`."""
    words = [word for word in _WORDS.findall(name) if word.casefold() not in PARTICLES]
    return [word for word in words if word[0].isupper() and not _NUMERAL.fullmatch(word)]


@lru_cache(maxsize=1 << 16)
def skeleton(name: str) -> str:
    """What is left of a name without endings and vowels. It is the same for `Homeros` and `Homer`."""
    stem = "".join(_ENDING.sub("", bare_letters(word)) for word in name.split()).replace("ph", "f").translate(_ALIKE)
    return ("a" if stem[:1] in "aeiouyh" else "") + _DOUBLED.sub(r"\1", _SILENT.sub("", stem))


def words(text: str) -> list[str]:
    """Each once, as the full-text index splits them."""
    return list(dict.fromkeys(_TOKENS.findall(text.lower())))


def version(language: str) -> str:
    """Changes with any rule here or in `name_key`, so that keys made by other rules are never used."""
    probe = "Æthelred-Cäſar von Thüringen’s Œconomie"
    rules = key_version(language), name_key(probe, language), sorted(PARTICLES), Path(__file__).read_text("utf-8")
    return hashlib.sha256(ascii(rules).encode()).hexdigest()[:12]
