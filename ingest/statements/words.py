"""What single words are, by the language files. Each word is looked up once."""

from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from ingest.languages import pattern

Role = Literal["figure", "woman", "man", "person", "seat", "place", "thing"]
"""These kinds of phrase list the nouns that say what a subject is. A noun in several lists has the first role."""
ROLES: tuple[Role, ...] = get_args(Role)
PERSONS = ("woman", "man", "person")
PLACES = ("seat", "place")
NOUN = "|".join(f"(?P<{role}>(?i:@{role}))" for role in ROLES)


class Noun(NamedTuple):
    role: Role | None = None
    stem: str = ""
    """This is the listed form: `island` for `islands`, and `König` for `Königs`."""


@lru_cache(maxsize=1 << 17)
def look_up(word: str, language: str) -> Noun:
    """Find a noun's role, as it stands or without an ending."""
    ending = pattern(r"(?<=\w{3})(?:@ending|@plural_ending)$", language)
    stems = [word, *(word[:-length] for length in (1, 2, 3) if ending.match(word, len(word) - length))]
    for stem in stems:
        if found := pattern(NOUN, language).fullmatch(stem):
            return Noun(next(role for role in ROLES if found[role]), stem)
    last = word.rpartition("-")[2]
    if (
        last != word
        and last[:1].isupper()
        and has_noun_shape(last, language)
        and look_up(last, language).role in PERSONS
    ):
        # "Jazz-Sängerin".
        return look_up(last, language)._replace(stem=word)
    return Noun(None, word)


@lru_cache(maxsize=1 << 18)
def is_a(kind: str, word: str, language: str) -> bool:
    """Tell whether a word, in this case or in lower case, is among the phrases of a kind, such as `@month`."""
    is_listed = pattern(kind, language).fullmatch
    return bool(is_listed(word) or is_listed(word.lower()))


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
