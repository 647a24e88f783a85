"""Makes the terms under which a page is indexed, and by which a name finds it."""

import re
from pathlib import Path

from ingest.storage.cache import files_digest, text_digest
from ingest.text import folding, phonetics
from ingest.text.folding import fold
from ingest.text.phonetics import consonant_skeleton, phonetic_key
from ingest.text.spelling import key_version, name_key
from ingest.text.stems import stemmer
from ingest.wikipedia.leads import PARTICLES

_NAME_WORDS = re.compile(r"[^\W\d_]{3,}")
_TEXT_WORDS = re.compile(r"[^\W_]{2,}")
_RECENT_YEAR = re.compile(r"(?:19[3-9]|20\d)\d\b(?<!\w{5})")
_FIRST_CLAUSES = 120
_NUMERAL = re.compile(r"[IVXLC]+")
_SOURCE_DIGEST = files_digest(map(Path, (__file__, folding.__file__, phonetics.__file__)))


def name_parts(name: str) -> list[str]:
    """Return the words of a name by which its bearer may go: `Brahe` and `Tycho`, but nothing of `bank holiday`."""
    capitalised = (word for word in _NAME_WORDS.findall(name) if word[0].isupper())
    return [word for word in capitalised if word.casefold() not in PARTICLES and not _NUMERAL.fullmatch(word)]


def stem_key(name: str, language: str) -> str:
    """Make a key on which a name's inflections and derivations agree: `Ashes` and `Ash`, `Repealing` and `Repeal`."""
    return "".join(map(stemmer(language), fold(name).split()))


def phonetic_term(stem: str) -> str:
    """Put a phonetic key's consonants before it, so that a prefix search finds the keys that may be near."""
    return f"{consonant_skeleton(stem)}:{stem}"


def is_recent(title: str, lead: str) -> bool:
    """Tell whether a page at once names a year after the old encyclopedias, as those on films and athletes do."""
    return bool(_RECENT_YEAR.search(f"{title} {lead[:_FIRST_CLAUSES]}"))


def words(text: str) -> list[str]:
    """Return each word of a text once, split as the full-text index splits them."""
    return list(dict.fromkeys(_TEXT_WORDS.findall(text.lower())))


def version(language: str) -> str:
    """Digest the rules here and in `name_key`, so that keys made by other rules are never used."""
    probe = "Æthelred-Cäſar von Thüringen’s Œconomie"
    rules = key_version(language), name_key(probe, language), phonetic_key(probe), sorted(PARTICLES), _SOURCE_DIGEST
    return text_digest(ascii(rules))
