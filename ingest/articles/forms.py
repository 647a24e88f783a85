"""Telling stubs and fragments from full articles."""

import re

from ingest.articles.references import pointed_to
from ingest.articles.synonyms import SAME_AS
from ingest.languages import pattern

SHORT = 200
GLOSS_BEFORE_INDEX = 50
"""An article that was moved into a treatise often leaves a few words behind."""
WORD = re.compile(r"[^\W\d_]{2}")
POINTER = r"(?<!\w)(?:(?P<there>@see_there)|@see|(?P<compare>@compare))(?!\w)"
BARE_GLOSS = r"\W*+(?:@definite |@means )?(?:[^\W\d]++\W*+){0,2}"
STARTS_MIDWAY = r"@continues (?!@possessive|@capital)"
BREAKS_OFF = r"(?:\w-|,| (?:@particle|@article|@and))$"


def stub_targets(definition: str, equivalents: list[str], language: str) -> tuple[str, ...] | None:
    """Where a stub sends the reader; None if it is no stub. It may first give an equivalent or a word or two."""
    if len(definition) > SHORT:
        return None
    same = pattern(SAME_AS, language).match(definition) if equivalents else None
    end = same.end() if same else 0
    pointer = pattern(POINTER, language).search(definition, end)
    between = definition[end : pointer.start() if pointer else None]
    if same and not WORD.search(between) and (not pointer or pointer["there"]):
        return tuple(equivalents)
    if not pointer:
        return None
    targets = (tuple(equivalents) or None) if pointer["there"] else pointed_to(definition[pointer.start() :], language)
    if targets and len(between) <= GLOSS_BEFORE_INDEX and pattern("@index$", language).search(targets[0]):
        return targets
    return targets if pattern(r"\W*" if pointer["compare"] else BARE_GLOSS, language).fullmatch(between) else None


def is_fragment(opening: str, language: str) -> bool:
    """Whether the text is missing, is the middle of a sentence or table, or breaks off at once."""
    return bool(
        not WORD.search(opening)
        or opening.count("|") > 3
        or pattern(STARTS_MIDWAY, language).match(opening)
        or (len(opening) < SHORT and pattern(BREAKS_OFF, language).search(opening, max(0, len(opening) - 10)))
    )
