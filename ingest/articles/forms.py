"""Telling stubs and fragments from full articles."""

import re

from ingest.articles.references import pointer_labels
from ingest.articles.synonyms import SAME_AS
from ingest.languages import pattern

MAX_STUB = 200
GLOSS_BEFORE_INDEX = 50
"""An article that was moved into a treatise often leaves a few words behind."""
MAX_TABLE_RULES = 3
LAST_WORD_LENGTH = 10
TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
POINTING_WORD = r"(?<!\w)(?:(?P<there>@see_there)|@see|(?P<compare>@compare))(?!\w)"
BARE_GLOSS = r"\W*+(?:@definite |@means )?(?:[^\W\d]++\W*+){0,2}"
STARTS_MIDWAY = r"@continues (?!@possessive|@capital)"
BREAKS_OFF = r"(?:\w-|,| (?:@particle|@article|@and))$"


def stub_targets(definition: str, equivalents: list[str], language: str) -> tuple[str, ...] | None:
    """Find where a stub sends the reader, or None if it is no stub. It may first give an equivalent or a few words."""
    if len(definition) > MAX_STUB:
        return None
    same = pattern(SAME_AS, language).match(definition) if equivalents else None
    end = same.end() if same else 0
    pointer = pattern(POINTING_WORD, language).search(definition, end)
    between = definition[end : pointer.start() if pointer else None]
    if same and not TWO_LETTERS.search(between) and (not pointer or pointer["there"]):
        return tuple(equivalents)
    if not pointer:
        return None
    rest = definition[pointer.start() :]
    targets = (tuple(equivalents) or None) if pointer["there"] else pointer_labels(rest, language)
    if targets and len(between) <= GLOSS_BEFORE_INDEX and pattern("@index$", language).search(targets[0]):
        return targets
    return targets if pattern(r"\W*" if pointer["compare"] else BARE_GLOSS, language).fullmatch(between) else None


def is_fragment(opening: str, language: str) -> bool:
    """Tell whether the text is missing, is the middle of a sentence or table, or breaks off at once."""
    return bool(
        not TWO_LETTERS.search(opening)
        or opening.count("|") > MAX_TABLE_RULES
        or pattern(STARTS_MIDWAY, language).match(opening)
        or (len(opening) < MAX_STUB and pattern(BREAKS_OFF, language).search(opening, len(opening) - LAST_WORD_LENGTH))
    )
