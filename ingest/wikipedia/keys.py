"""The terms under which a page is filed, and by which a name finds it: whole, in part, by its stem, or nearly."""

import hashlib
import re
from pathlib import Path

from ingest.text import folding, phonetics
from ingest.text.phonetics import consonant_skeleton, phonetic_key
from ingest.text.spelling import key_version, name_key
from ingest.wikipedia.leads import PARTICLES

_NAME_WORDS = re.compile(r"[^\W\d_]{3,}")
_TEXT_WORDS = re.compile(r"[^\W_]{2,}")
_NUMERAL = re.compile(r"[IVXLC]+")


_SOURCE = [Path(file).read_text("utf-8") for file in (__file__, folding.__file__, phonetics.__file__)]


def parts(name: str) -> list[str]:
    """The words of a proper name by which its bearer may go: `Brahe` and `Tycho`, but nothing of `bank holiday`."""
    capitalised = (word for word in _NAME_WORDS.findall(name) if word[0].isupper())
    return [word for word in capitalised if word.casefold() not in PARTICLES and not _NUMERAL.fullmatch(word)]


def filed(stem: str) -> str:
    return f"{consonant_skeleton(stem)}:{stem}"


def words(text: str) -> list[str]:
    """Each once, as the full-text index splits them."""
    return list(dict.fromkeys(_TEXT_WORDS.findall(text.lower())))


def version(language: str) -> str:
    """Changes with any rule here or in `name_key`, so that keys made by other rules are never used."""
    probe = "Æthelred-Cäſar von Thüringen’s Œconomie"
    rules = key_version(language), name_key(probe, language), phonetic_key(probe), sorted(PARTICLES), _SOURCE
    return hashlib.sha256(ascii(rules).encode()).hexdigest()[:12]
