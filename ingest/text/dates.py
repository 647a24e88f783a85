"""Years as encyclopedias print them."""

import re
from typing import NamedTuple

from ingest.languages import pattern

DATE_TOLERANCE = 12
"""Two works that differ by more years on a birth or a death are taken to mean different persons."""
BARE_YEARS, SURE_YEARS = range(100, 2100), range(1000, 2100)
"""Without an era, the first numbers may be years, and the second are."""
NUMBER = re.compile(r"\d(?<![\d:/°]\d)(?<!\d[.,]\d)\d{0,3}+(?![\d°'′½]|[.,]\d)")
ERA = r"(?: ?[-–/] ?(?:@about ?)?\d{1,4})?\?? ?(?:(?P<before>@before_christ)|(?P<after>@after_christ))"


class YearMention(NamedTuple):
    number: int
    start: int
    end: int
    has_era: bool
    is_certain: bool
    """This is false for a number that is a year only if `born` or `died` stands by it."""


def find_years(text: str, language: str, first: int = 0, last: int | None = None) -> list[YearMention]:
    """Find the years that begin between two offsets."""
    years = []
    for found in NUMBER.finditer(text, first, len(text) if last is None else last):
        number, (start, end) = int(found[0]), found.span()
        if era := pattern(ERA, language).match(text, end):
            years.append(YearMention(-number if era["before"] else number, start, end, True, True))
        elif number < BARE_YEARS.start and pattern(r"\b@after_christ $", language).search(text, start - 8, start):
            years.append(YearMention(number, start, end, True, True))
        elif number in BARE_YEARS and not pattern(r" ?@unit(?!\w)", language).match(text, end):
            announced = number in SURE_YEARS or pattern(r"\b@year_word $", language).search(text, start - 12, start)
            years.append(YearMention(number, start, end, False, bool(announced)))
    return [year for year in years if year.number]
