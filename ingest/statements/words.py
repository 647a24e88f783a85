"""What single words are, by the language files. Each word is looked up once."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from ingest.languages import load_language, pattern

Role = Literal["figure", "woman", "man", "person", "seat", "place", "thing"]
"""These kinds of phrase list the nouns that say what a subject is. A noun in several lists has the first role."""
ROLES: tuple[Role, ...] = get_args(Role)
PERSONS = ("woman", "man", "person")
PLACES = ("seat", "place")
ENDING = r"(?<=\w{3})(?:@ending|@plural_ending)$"
ANY_START = r"\w*"
PLAIN = re.compile(r"[\w -]+")


class Noun(NamedTuple):
    role: Role | None = None
    stem: str = ""
    """This is the listed form: `island` for `islands`, and `König` for `Königs`."""


class _NounList:
    """A language's nouns by role. Most are plain words or the last parts of compounds, which need no expression."""

    def __init__(self, language: str) -> None:
        self._words: dict[str, Role] = {}
        self._last_parts: dict[Role, tuple[str, ...]] = {}
        others = []
        for role in ROLES:
            phrases = load_language(language).phrases[role]
            plain = [phrase for phrase in phrases if PLAIN.fullmatch(phrase.removeprefix(ANY_START))]
            parts = [phrase for phrase in plain if phrase.startswith(ANY_START)]
            self._words = {word.lower(): role for word in plain if word not in parts} | self._words
            self._last_parts[role] = tuple(part.removeprefix(ANY_START).lower() for part in parts)
            expressions = "|".join(phrase for phrase in phrases if phrase not in plain)
            others.append(f"(?P<{role}>{expressions or '(?!)'})")
        self._any_last_part = tuple(part for parts in self._last_parts.values() for part in parts)
        self._others = pattern(f"(?i:{'|'.join(others)})", language)

    def role_of(self, word: str) -> Role | None:
        lower = word.lower()
        other = self._others.fullmatch(word)
        roles = {self._words.get(lower), other and other.lastgroup}
        if lower.endswith(self._any_last_part) and lower.isalnum():
            roles.update(role for role, parts in self._last_parts.items() if lower.endswith(parts))
        return None if roles == {None} else next(role for role in ROLES if role in roles)


_noun_list = cache(_NounList)


@lru_cache(maxsize=1 << 17)
def look_up(word: str, language: str) -> Noun:
    """Find a noun's role, as it stands or without an ending."""
    ending, nouns = pattern(ENDING, language), _noun_list(language)
    stems = [word, *(word[:-length] for length in (1, 2, 3) if ending.match(word, len(word) - length))]
    for stem in stems:
        if role := nouns.role_of(stem):
            return Noun(role, stem)
    last = word.rpartition("-")[2]
    if last != word and has_noun_shape(last, language) and look_up(last, language).role in PERSONS:
        # "Jazz-Sängerin", "landscape-painter".
        return look_up(last, language)._replace(stem=word)
    return Noun(None, word)


def is_a(kind: str, word: str, language: str) -> bool:
    """Tell whether a word, in this case or in lower case, is among the phrases of a kind, such as `@month`."""
    return word_test(language)(kind, word)


@cache
def word_test(language: str) -> Callable[[str, str], bool]:
    """Give `is_a` for one language."""

    @lru_cache(maxsize=1 << 18)
    def test(kind: str, word: str) -> bool:
        is_listed = pattern(kind, language).fullmatch
        return bool(is_listed(word) or (not word.islower() and is_listed(word.lower())))

    return test


@lru_cache(maxsize=1 << 16)
def is_abbreviation(word: str, language: str) -> bool:
    """Tell whether the full stop after a word or a day of the month leaves the sentence open."""
    return bool(pattern(r"(?:.*['’(])?(?:@abbreviation|@day)", language).fullmatch(word))


@lru_cache(maxsize=1 << 16)
def is_adjective(word: str, language: str) -> bool:
    """Tell whether a word has the shape of an adjective, and is no listed noun as `general` is."""
    return bool(pattern("@adjective_shape", language).fullmatch(word)) and not look_up(word, language).role


@lru_cache(maxsize=1 << 16)
def has_noun_shape(word: str, language: str) -> bool:
    """Tell whether a word is spelt as the language spells common nouns, with a capital or without."""
    return bool(pattern("@noun_shape", language).fullmatch(word))


@lru_cache(maxsize=1 << 16)
def is_common(word: str, language: str) -> bool:
    """Tell whether a capitalised word is no name."""
    common = pattern(r"(?:@common_noun|@month|(?i:@see|@article|@function_word))\.?", language)
    return bool(common.fullmatch(f"{word}."))
