"""A division and a page in one shape, so that each part of the one can be held against each part of the other."""

import re
from dataclasses import dataclass

from ingest.records import Division
from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia.keys import parts
from ingest.wikipedia.records import Page
from ingest.wikipedia.titles import split_title

OPENING = 400
"""Characters."""
DEFINITION = 18
"""Words."""
MAX_ALIASES = 40
ASIDE = re.compile(r" ?\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    """The fullest, without its qualifier."""
    qualifier: str
    opening: str
    """The qualifier and the first sentences."""
    description: str
    """The same without asides, and without the name, which all namesakes repeat."""
    gist: str
    """All names, and the first words of the description."""
    full_key: tuple[str]
    keys: tuple[str, ...]
    """Of a division's names, or of a page's title and aliases."""
    other_keys: tuple[str, ...]
    """Of a division's synonyms, or of the single words in a page's names."""
    sounds: tuple[str, ...]
    """Of all whole names."""
    part_sounds: tuple[str, ...]
    """Of the capitalised words in the fullest name."""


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
    own = names[0].lower().split()
    plain = ASIDE.sub("", text[: 2 * OPENING]) if "(" in text else text
    words = [qualifier, *[word for word in plain[:OPENING].split() if word.lower().strip(",.") not in own]]
    return Subject(
        names[0],
        qualifier,
        f"{qualifier} {text[:OPENING]}",
        " ".join(words),
        " ".join([*names, *synonyms, *words[:DEFINITION]]),
        (name_key(names[0], language),),
        tuple([name_key(name, language) for name in names]),
        tuple([name_key(name, language) for name in others]),
        tuple({phonetic_key(name) for name in names + synonyms} - {""}),
        tuple(map(phonetic_key, parts(names[0]))),
    )
