"""The century in which a life falls."""

from typing import NamedTuple

from ingest.languages import pattern
from ingest.records import Article, Division
from ingest.statements.bounds import end_of_subject
from ingest.statements.passage import Passage
from ingest.text.centuries import century_of, find_century, follows, start_of_bibliography
from ingest.text.dates import ERA, YearMention, find_years

HALF_A_LIFE = 30
"""The middle of a life is taken to lie so many years from its birth or death, if only one is known."""
OPENING = 700
"""Further on, a text is more likely to speak of other times than its subject's."""
LONGEST_LIFE = 100
FIRST_BARE_YEAR = 500
"""An earlier year without an era may well be before Christ."""
AFTER_BORN = r"(?<!\w)@born [^;,]*$"
CONTEXT = 40
"""A quotation begins at most so many characters before its date."""


class Dating(NamedTuple):
    century: int
    quote: str


def century_of_life(born: int | None, died: int | None) -> int | None:
    """Give the century in which the middle of a life falls."""
    if born and died:
        return century_of((born + died) / 2)
    if born:
        return century_of(born + HALF_A_LIFE)
    return century_of(died - HALF_A_LIFE) if died else None


def date_life(article: Article, division: Division) -> Dating | None:
    """Date a life by its birth and death or, lacking those, by the century or the years that its opening names."""
    if century := century_of_life(division.facts.born, division.facts.died):
        spans = sorted({(each.start, each.end) for each in division.statements if each.property in ("born", "died")})
        return Dating(century, " … ".join(article.text[start:end] for start, end in spans))
    return date_by_mention(article.text_of(division), article.headword, article.language)


def date_by_mention(printed: str, headword: str, language: str) -> Dating | None:
    """Take the century that comes before any year, or else the median year, if all can be those of one life."""
    passage = Passage(printed[:OPENING], language)
    text = passage.text[: end_of_subject(passage, headword, 0)]
    text = text[: start_of_bibliography(text, language)]
    is_ancient = bool(passage.search("@before_christ|@other_era"))
    years = [year for year in find_years(text, language) if year.has_era or not is_ancient]
    years = [year for year in years if year.has_era or _is_year(year, text, language)]
    named = find_century(text, language)
    if named and not (years and years[0].start < named.start):
        return Dating(named.century, _quote(text, named.start, named.end))
    years.sort(key=lambda year: year.number)
    if not years or years[-1].number - years[0].number > LONGEST_LIFE:
        return None
    median = years[len(years) // 2]
    is_birth = pattern(AFTER_BORN, language).search(text, max(median.start - CONTEXT, 0), median.start)
    era = pattern(ERA, language).match(text, median.end)
    quote = _quote(text, median.start, era.end() if era else median.end)
    return Dating(century_of(median.number + (HALF_A_LIFE if is_birth else 0)), quote)


def _is_year(year: YearMention, text: str, language: str) -> bool:
    if year.number < FIRST_BARE_YEAR or follows("before_sum", text, year.start, language):
        return False
    return year.is_certain or follows("before_span", text, year.start, language)


def _quote(text: str, start: int, end: int) -> str:
    before = text[:start] if start <= CONTEXT else text[start - CONTEXT : start].partition(" ")[2]
    return (before + text[start:end]).strip()
