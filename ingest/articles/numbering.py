"""Runs of numbers in a text: `1) ... 2) ...`."""

import re
from typing import NamedTuple

from ingest.languages import pattern
from ingest.text.numerals import roman_value

STYLES = (
    re.compile(r"(\d\d{0,3})\.?\) ?"),
    re.compile(r"(\d\d{0,3})\. "),
    re.compile(r"([IVXLC][IVXLC]{0,7})[.)] "),
)
"""A search skips ahead to a pattern's first character only if that is not repeated."""
SECOND = re.compile(r"2[.)]|II[.)]")
MAX_STEP = 2
"""One number of a run may be misread, so the next can be this much higher than the last."""
CONTEXT, LAST_WORD = 30, 12
"""This many characters before a number are searched for a citation, and for the end of a clause."""
BEFORE_ITEM = r"(?:^|[\n.,;:!?–—)\]\"»«]|\b(?:@or|@and|@means)) ?\(?$"
CITATION = r"(?:\b(?:@see|@compare|@see_there|@citing)(?: @capital[\w-]*,?)?|[ (]@capital\.) \(?$"
NO_ITEM = r"(?:@month|@ordinal_noun|(?:@and|@or) \d)(?![^\W\d])"


class NumberedItem(NamedTuple):
    start: int
    body: int
    """Its text begins here, after the number."""
    number: int


def numbered_runs(text: str, language: str) -> list[list[NumberedItem]]:
    """Find the first run from 1 upwards in each style of number. Lists inside an item are passed over."""
    if not SECOND.search(text):
        return []
    runs = (_run(_items(text, style, language)) for style in STYLES)
    return [run for run in runs if len(run) > 1]


def _items(text: str, style: re.Pattern[str], language: str) -> list[NumberedItem]:
    items = []
    highest = 0
    for found in style.finditer(text):
        start, digits = found.start(), found[1]
        number = int(digits) if digits.isdigit() else roman_value(digits)
        if not 0 < number <= highest + MAX_STEP:
            continue
        before = text[max(0, start - CONTEXT) : start]
        if before[-1:] not in " \n(–—" or pattern(NO_ITEM, language).match(text, found.end()):
            continue
        if before.endswith("("):
            start -= 1
        elif before.rfind("(") > before.rfind(")"):
            continue
        # What leads up to the first number is judged later, as a whole.
        may_begin = number == 1 or pattern(BEFORE_ITEM, language).search(before, len(before) - LAST_WORD)
        if may_begin and not pattern(CITATION, language).search(before):
            items.append(NumberedItem(start, found.end(), number))
            highest = max(highest, number)
    return items


def _run(items: list[NumberedItem]) -> list[NumberedItem]:
    run: list[NumberedItem] = []
    inner = 0
    last_place = {item.number: place for place, item in enumerate(items)}
    for place, item in enumerate(items):
        expected = run[-1].number + 1 if run else 1
        comes_later = last_place.get(expected, 0) > place
        if run and item.number in (1, inner + 1) and (item.number != expected or comes_later):
            inner = item.number
        elif item.number == expected or (len(run) > 1 and item.number == expected + 1 and not comes_later):
            run.append(item)
            inner = 0
    return run
