"""A division and a page in one shape, so that each part of the one can be held against each part of the other."""

import re
from dataclasses import dataclass
from typing import Literal

from ingest.records import Division
from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia.keys import name_parts
from ingest.wikipedia.records import Page
from ingest.wikipedia.titles import split_title

TextField = Literal["name", "qualifier", "opening", "description", "gist"]
KeyField = Literal["full_key", "keys", "other_keys", "sounds", "part_sounds"]

OPENING_CHARACTERS = 400
DEFINITION_WORDS = 18
MAX_ALIASES = 40
ASIDE = re.compile(r" ?\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    """The fullest name, without its qualifier."""
    qualifier: str
    opening: str
    """The qualifier and the first sentences."""
    description: str
    """The same without asides, and without the name, which all namesakes repeat."""
    gist: str
    """All names, and the first words of the description."""
    full_key: tuple[str]
    keys: tuple[str, ...]
    """The keys of a division's names, or of a page's title and aliases."""
    other_keys: tuple[str, ...]
    """The keys of a division's synonyms, or of the single words in a page's names."""
    sounds: tuple[str, ...]
    """The phonetic keys of all whole names."""
    part_sounds: tuple[str, ...]
    """The phonetic keys of the capitalised words in the fullest name."""


def subject_of_division(division: Division, language: str) -> Subject:
    names, others = division.names or (division.word,), division.synonyms + division.see
    return _subject(names, division.synonyms, others, division.qualifier, division.opening, language)


def subject_of_page(page: Page, language: str) -> Subject:
    name, qualifier = split_title(page.title)
    names = (name, *[split_title(alias)[0] for alias in page.aliases[:MAX_ALIASES]])
    words = tuple(word for name in names if " " in name for word in name.split() if len(word) > 3)
    return _subject(names, (), words, qualifier, page.text, language)


def _subject(
    names: tuple[str, ...], synonyms: tuple[str, ...], others: tuple[str, ...], qualifier: str, text: str, language: str
) -> Subject:
    name_words = names[0].lower().split()
    plain = ASIDE.sub("", text[: 2 * OPENING_CHARACTERS])
    words = [word for word in plain[:OPENING_CHARACTERS].split() if word.lower().strip(",.") not in name_words]
    words.insert(0, qualifier)
    return Subject(
        names[0],
        qualifier,
        f"{qualifier} {text[:OPENING_CHARACTERS]}",
        " ".join(words),
        " ".join([*names, *synonyms, *words[:DEFINITION_WORDS]]),
        (name_key(names[0], language),),
        tuple([name_key(name, language) for name in names]),
        tuple([name_key(name, language) for name in others]),
        tuple({phonetic_key(name) for name in names + synonyms} - {""}),
        tuple(map(phonetic_key, name_parts(names[0]))),
    )
