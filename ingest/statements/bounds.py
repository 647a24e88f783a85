"""Where a division's text on its own subject begins and ends."""

import re
from typing import NamedTuple

from ingest.statements.definition import read_definition
from ingest.statements.passage import Passage

ITEM_NUMBER = re.compile(r"\W*(?:\d{1,2}|[IVX]{1,4}|[a-z])(?:\.?\)|\. )|[ ,.:]*")
ANOTHER_SUBJECT = (
    r"[.;](?= ?[–—]| @capital)(?: ?[–—] ?(?=@capital)"
    r"| (?P<capitals>@capital{4,}+)\b"
    r"| (?P<name>@capital[\w'’-]++)(?: @capital[\w'’-]++){0,2}(?: \([^()]{1,40}\)|, @capital\w+(?: @capital\w+)?)?,"
    r" (?:@indefinite |@or @capital|@subject_opener @subject_words,))"
)
BEFORE_NAME = r"(?:@field_opener [^,.;]{3,40}, )?(?:(?P<generic>(?i:@indefinite|@before_term)) |(?i:@definite) )?"
"""This may stand before the name in a text of whole sentences: `In folklore, a ghost is`."""
AFTER_NAME = r"[^.;]{0,250}? (?:@means|@defines)\b"
MIN_DEFINITION = 20
MAX_NAME_LENGTH = 60
NEIGHBOUR_LETTERS = 2
"""A run-in article's headword begins with the same letters as its host's."""


class Start(NamedTuple):
    """Where the text goes on after the subject's name."""

    position: int
    is_generic: bool = False
    """An article such as that of `A chariot is` shows that the name is a common noun."""


def after_headword(passage: Passage, headword: str) -> Start:
    """Step over the number of a sense and the repeated headword, which may itself be a noun such as `Bach`."""
    number = ITEM_NUMBER.match(passage.text)
    start = number.end() if number and not passage.match("@abbreviation", 0) else 0
    first = start + (passage.text[start : start + 1] == " ")
    names = (headword.partition(",")[0].partition(" (")[0], passage.name)
    if end := _end_of_name(passage, names, passage.take("@saint", first) or first):
        return Start(end)
    before = passage.match(BEFORE_NAME, first)
    end = before and _end_of_name(passage, names, before.end())
    if before and end and passage.match(AFTER_NAME, end):
        return Start(end, bool(before["generic"]))
    return Start(first)


def _end_of_name(passage: Passage, names: tuple[str, ...], start: int) -> int | None:
    for name in filter(None, names):
        end = start + len(name)
        if passage.text[start:end].lower() == name.lower() and not passage.text[end : end + 1].isalpha():
            return end
    return None


def end_of_subject(passage: Passage, headword: str, start: int) -> int:
    """Find where a later sense or a run-in article begins that was not split off."""
    initials = headword[:NEIGHBOUR_LETTERS].lower()
    for found in passage.find_all(ANOTHER_SUBJECT, start + MIN_DEFINITION, len(passage.text)):
        if name := found["name"] or found["capitals"]:
            if name.lower().startswith(initials):
                return found.start() + 1
        elif _opens_sense(passage, found):
            return found.start() + 1
    return len(passage.text)


def _opens_sense(passage: Passage, dash: re.Match[str]) -> bool:
    """Tell whether a relative or a new definition follows a dash, which may also just part two thoughts."""
    if passage.take(r"(?:@capital\S+, )?@possessive (?:\w+ )?@relation,?|@relation", dash.end()):
        return True
    main = read_definition(passage, dash.end()).main
    is_defined = main and main.role and main.clause.sentence == 0 and main.start - dash.end() < MAX_NAME_LENGTH
    return bool(
        main
        and is_defined
        and main.start == main.clause.start
        and not passage.is_a("@definite|@demonstrative", main.article)
    )
