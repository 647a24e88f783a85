"""Where a division's text on its own subject begins and ends."""

import re

from ingest.statements.definition import read_definition
from ingest.statements.passage import Passage

ITEM_NUMBER = re.compile(r"\W*(?:\d{1,2}|[IVX]{1,4}|[a-z])(?:\.?\)|\. )|[ ,.:]*")
ANOTHER_SUBJECT = (
    r"[.;](?: ?[–—] ?(?=@capital)"
    r"| (?P<capitals>@capital{4,}+)\b"
    r"| (?P<name>@capital[\w'’-]++)(?: @capital[\w'’-]++){0,2}(?: \([^()]{1,40}\)|, @capital\w+(?: @capital\w+)?)?,"
    r" (?:@indefinite |@or @capital|@subject_opener @subject_words,))"
)
MIN_DEFINITION = 20
MAX_NAME_LENGTH = 60
NEIGHBOUR_LETTERS = 2
"""A run-in article's headword begins with the same letters as its host's."""


def after_headword(passage: Passage, headword: str) -> int:
    """Step over the number of a sense and the repeated headword, which may itself be a noun such as `Bach`."""
    number = ITEM_NUMBER.match(passage.text)
    start = number.end() if number and not passage.match("@abbreviation", 0) else 0
    first = start + (passage.text[start : start + 1] == " ")
    start = passage.take("@saint", first) or first
    for name in (headword.partition(",")[0].partition(" (")[0], passage.name):
        end = start + len(name)
        if passage.text[start:end].lower() == name.lower() and not passage.text[end : end + 1].isalpha():
            return end
    return first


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
    if passage.take(r"@possessive (?:\w+ )?@relation,?|@relation", dash.end()):
        return True
    main = read_definition(passage, dash.end()).main
    is_defined = main and main.role and main.clause.sentence == 0 and main.start - dash.end() < MAX_NAME_LENGTH
    return bool(
        main
        and is_defined
        and main.start == main.clause.start
        and not passage.is_a("@definite|@demonstrative", main.article)
    )
