"""The places and other names that an opening mentions, whatever it says of them. They are hints for comparing."""

from functools import lru_cache
from typing import Literal

from ingest.languages import pattern
from ingest.statements.words import PLACES, is_a, is_common, look_up, word_test
from ingest.text.names import is_forename

Mention = Literal["place", "name"]
MAX_NAMES = 8
CUE_LENGTH = 30
PROPER_NAME = r" (@capital[^\W\d]{2,}+(?:[ -]@capital[^\W\d]{2,}+){0,3})"


def mentioned_names(opening: str, language: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Sort capitalised words into places and other names by the words before them."""
    mentioned: dict[Mention, dict[str, None]] = {"place": {}, "name": {}}
    is_listed = word_test(language)
    for found in pattern(PROPER_NAME, language).finditer(opening):
        start = found.start()
        before, _, previous = opening[start - CUE_LENGTH if start > CUE_LENGTH else 0 : start].rpartition(" ")
        earlier = before.rpartition(" ")[2] if is_listed("@of", previous) else ""
        if mention := _mention(earlier, previous, found[1], language):
            kind, name = mention
            mentioned[kind][name] = None
    return tuple(mentioned["place"])[:MAX_NAMES], tuple(mentioned["name"])[:MAX_NAMES]


@lru_cache(maxsize=1 << 16)
def _mention(earlier: str, previous: str, name: str, language: str) -> tuple[Mention, str] | None:
    """Tell what some capitalised words name, after the two words before them, and leave out a noun that opens them."""
    while " " in name and _is_noun_or_small_word(name.partition(" ")[0], language):
        earlier, (previous, name) = previous, name.split(" ", 1)
    first = name.partition(" ")[0]
    cue = _cue(earlier if is_a("@of", previous, language) else "", previous, language)
    if not (cue or is_forename(first, language)) or is_common(first, language) or look_up(first, language).role:
        return None
    return cue or "name", name


def _is_noun_or_small_word(word: str, language: str) -> bool:
    return bool(look_up(word, language).role) or is_a("@function_word", word, language)


@lru_cache(maxsize=1 << 16)
def _cue(noun: str, previous: str, language: str) -> Mention | None:
    """Tell what follows `in`, `town of` or `son of`. The noun is empty unless the previous word is like `of`."""
    role = look_up(noun or previous, language).role
    if role in PLACES or pattern("@place_cue", language).fullmatch(previous):
        return "place"
    return "name" if role in ("woman", "man", "figure") or pattern("@name_cue", language).fullmatch(previous) else None
