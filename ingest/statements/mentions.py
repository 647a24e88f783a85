"""The places and other names that an opening mentions, whatever it says of them. They are hints for comparing."""

from functools import lru_cache
from typing import Literal

from ingest.languages import pattern
from ingest.statements.words import PLACES, is_a, is_common, look_up
from ingest.text.names import is_forename

MAX_NAMES = 8
CUE_LENGTH = 30
PROPER_NAME = r" (@capital[^\W\d]{2,}+(?:[ -]@capital[^\W\d]{2,}+){0,3})"


def mentioned_names(opening: str, language: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Sort capitalised words into places and other names by the words before them."""
    places: dict[str, None] = {}
    names: dict[str, None] = {}
    for found in pattern(PROPER_NAME, language).finditer(opening):
        before = opening[max(0, found.start() - CUE_LENGTH) : found.start()]
        *_, earlier, previous = ["", *before.split(" ")]
        name = found[1]
        while " " in name and _is_noun_or_small_word(name.partition(" ")[0], language):
            earlier, (previous, name) = previous, name.split(" ", 1)
        first = name.partition(" ")[0]
        cue = _cue(earlier if is_a("@of", previous, language) else "", previous, language)
        is_name = cue or is_forename(first, language)
        if is_name and not (is_common(first, language) or look_up(first, language).role):
            (places if cue == "place" else names)[name] = None
    return tuple(places)[:MAX_NAMES], tuple(names)[:MAX_NAMES]


def _is_noun_or_small_word(word: str, language: str) -> bool:
    return bool(look_up(word, language).role) or is_a("@function_word", word, language)


@lru_cache(maxsize=1 << 16)
def _cue(noun: str, previous: str, language: str) -> Literal["place", "name"] | None:
    """Tell what follows `in`, `town of` or `son of`. The noun is empty unless the previous word is like `of`."""
    role = look_up(noun or previous, language).role
    if role in PLACES or pattern("@place_cue", language).fullmatch(previous):
        return "place"
    return "name" if role in ("woman", "man", "figure") or pattern("@name_cue", language).fullmatch(previous) else None
