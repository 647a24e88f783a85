"""A division and a page in one shape, so that each part of the one can be held against each part of the other."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ingest.records import Division
from ingest.spelling import name_key
from ingest.wikipedia.records import Page

OPENING = 400
DEFINITION = 120
MAX_ALIASES = 40
QUALIFIED = re.compile(r"(.+?)(?: \((.*)\)|, (.*))?")

key = lru_cache(1 << 17)(name_key)


@dataclass(slots=True)
class Subject:
    name: str
    """The fullest, without its qualifier."""
    qualifier: str
    definition: str
    """The qualifier and the first words, which say what the subject is."""
    description: str
    """The qualifier and the whole opening."""
    everything: str
    """The names and the definition."""
    full_key: tuple[str]
    keys: tuple[str, ...]
    """Of a division's names, or of a page's title and aliases."""
    other_keys: tuple[str, ...]
    """Of a division's synonyms, or of the single words in a page's names."""


def subject_of_division(division: Division, language: str) -> Subject:
    names, others = division.names or (division.word,), division.synonyms + division.see
    return _subject(names, others, division.qualifier, division.opening, language, " ".join(names + others))


def subject_of_page(page: Page, language: str) -> Subject:
    name, qualifier = split_title(page.title)
    names = (name, *(split_title(alias)[0] for alias in page.aliases[:MAX_ALIASES]))
    words = tuple(word for name in names if " " in name for word in name.split() if len(word) > 3)
    return _subject(names, words, qualifier, page.text, language, " ".join(names))


def split_title(title: str) -> tuple[str, str]:
    """`Aries (constellation)` and `London, Ontario` are a name and a qualifier."""
    if ("(" in title or "," in title) and (parts := QUALIFIED.fullmatch(title)):
        return parts[1], parts[2] or parts[3] or ""
    return title, ""


def _subject(
    names: tuple[str, ...], others: tuple[str, ...], qualifier: str, text: str, language: str, all_names: str
) -> Subject:
    definition = f"{qualifier} {text[:DEFINITION]}"
    return Subject(
        names[0],
        qualifier,
        definition,
        f"{qualifier} {text[:OPENING]}",
        f"{all_names} {definition}",
        (key(names[0], language),),
        tuple({key(name, language) for name in names}),
        tuple({key(name, language) for name in others}),
    )
