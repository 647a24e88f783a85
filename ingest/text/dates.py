"""Years as encyclopedias print them, and which of them bound a life."""

import re
from typing import NamedTuple

from ingest.languages import pattern

MAX_AGE = 110
MIN_AGE = 10
DATE_TOLERANCE = 12
"""Two works that differ by more years on a birth or a death are taken to mean different persons."""
CUE_REACH = 90
"""A year may stand this many characters from the word `born` or `died`."""
BARE_YEARS, SURE_YEARS = range(100, 2100), range(1000, 2100)
"""Without an era, the first numbers may be years, and the second are."""
NUMBER = re.compile(r"\d(?<![\d:/°]\d)(?<!\d[.,]\d)\d{0,3}+(?![\d°'′½]|[.,]\d)")
ERA = r"(?: ?[-–/] ?(?:@about ?)?\d{1,4})?\?? ?(?:(?P<before>@before_christ)|(?P<after>@after_christ))"
DATE_WORDS = (
    r"(?:[ ,:?]|\([^()]*\)|\d{1,2}(?:\.|st|nd|r?d|th|er)?(?!\d)|(?:@filler|@about|@month|@capital[\w'’-]*+\.?)(?!\w))"
)
CUE_BEFORE = rf"(?<!\w)(?:(?P<born>@born)|(?P<died>@died)){DATE_WORDS}*+$"
CUE_AFTER = rf"(?:(?!, )(?:@before_christ|@after_christ|{DATE_WORDS}))*+(?:(?P<born>@born_after)|(?P<died>@died_after))"
DAY = r"(?:@about ?)?(?:\d{1,2}\.? )?(?:(?P<month>@month) (?:\d{1,2}, )?)?"
FROM = rf"(?:^|[(;,] ?){DAY}$"
UNTIL = rf"\??(?: ?(?:@before_christ|@after_christ))?(?:,? @filler [^()\d–]{{1,50}}?)? ?[-–—] ?{DAY}$"
ONLY_NAMES = r"(?:[ ,;]|(?:@capital[\w'’.-]*+|@particle|@definite)(?!\w)|\([^()]*\))*+(?:\(|$)"


class YearMention(NamedTuple):
    number: int
    start: int
    end: int
    has_era: bool
    is_certain: bool
    """This is false for a number that is a year only if `born` or `died` stands by it."""


def find_years(text: str, language: str) -> list[YearMention]:
    years = []
    for found in NUMBER.finditer(text):
        number, (start, end) = int(found[0]), found.span()
        if era := pattern(ERA, language).match(text, end):
            years.append(YearMention(-number if era["before"] else number, start, end, True, True))
        elif number in BARE_YEARS and not pattern(r" ?@unit(?!\w)", language).match(text, end):
            announced = number in SURE_YEARS or pattern(r"\b@year_word $", language).search(text, start - 12, start)
            years.append(YearMention(number, start, end, False, bool(announced)))
    return [year for year in years if year.number]


def life_dates(text: str, years: list[YearMention], language: str, of_person: bool) -> tuple[int | None, int | None]:
    """Find the years of birth and death, by the words beside them or as a span after the name."""
    cued: dict[str | None, YearMention] = {}
    for year in years:
        if of_person or _follows_name(text, year, language):
            cued.setdefault(_cue(text, year, language), year)
    born, died = cued.get("born"), cued.get("died")
    if len(years) > 1 and _is_life_span(text, years[0], years[1], language):
        born, died = years[:2]
    if not born or not died:
        return (born.number if born else None), (died.number if died else None)
    # In "geb. 356, gest. 323 v. Chr." the era is given once for both.
    birth = -born.number if died.number < 0 and not born.has_era else born.number
    death = -died.number if birth < 0 and not died.has_era and birth + MAX_AGE < died.number else died.number
    return birth, (death if 0 <= death - birth <= MAX_AGE else None)


def later_death(text: str, born: int | None, language: str) -> int | None:
    """Find the year of death where a biography gives it only towards its end. Earlier deaths are of other people."""
    for cue in reversed(list(pattern("@died", language).finditer(text))):
        start = max(0, cue.start() - CUE_REACH)
        near = text[start : cue.end() + CUE_REACH]
        for year in find_years(near, language):
            plausible = year.is_certain if born is None else MIN_AGE <= year.number - born <= MAX_AGE
            if plausible and _cue(near, year, language) == "died":
                return year.number
    return None


def _cue(text: str, year: YearMention, language: str) -> str | None:
    cue = pattern(CUE_BEFORE, language).search(text, year.start - CUE_REACH, year.start)
    cue = cue or pattern(CUE_AFTER, language).match(text, year.end, year.end + CUE_REACH)
    if not cue:
        return None
    # "His father died in 1760" and "whose wife was born in 1730" date somebody else.
    clause_end = min(cue.start(), year.start)
    if pattern(r"\b@possessive (?:\w+ )?@kin\b[^.;]*$", language).search(text, max(0, clause_end - 50), clause_end):
        return None
    return cue.lastgroup


def _follows_name(text: str, year: YearMention, language: str) -> bool:
    """Tell whether a year is near the start, and in no bracket after somebody cited: `as Kant (d. 1804) says`."""
    bracket = text.rfind("(", 0, year.start)
    if bracket > text.rfind(")", 0, year.start):
        return bool(pattern(ONLY_NAMES, language).match(text, 0, bracket))
    return year.start < 3 * CUE_REACH


def _is_life_span(text: str, first: YearMention, second: YearMention, language: str) -> bool:
    opened = pattern(FROM, language).search(text, max(0, first.start - 40), first.start)
    is_span = pattern(UNTIL, language).match(text, first.end, second.start)
    if not (opened and is_span and MIN_AGE <= abs(second.number - first.number) <= MAX_AGE):
        return False
    # Bare years after anything but the name are a reign, a war or somebody else's life.
    before = text[: opened.start() + 1] if opened.start() else ""
    only_names = pattern(ONLY_NAMES, language).match(before)
    return bool(opened["month"] or (only_names and not pattern(r"\W*@rank @particle", language).match(before)))
