"""The years in which the printed work appeared, told apart from those of its digital edition."""

import re
from collections.abc import Iterable, Iterator

from ingest.tei.document import Element
from ingest.tei.elements import flat_text, name_of
from ingest.tei.vocabulary import WORDS, type_of
from ingest.text.numerals import roman_value

DIGITAL_AGE = 1970
"""A date before this cannot be a digital edition's."""
_FIRST_YEAR = 1400
_LONGEST_RUN = 150
"""One work may take this many years to appear."""
_OLD_WORK, _OLD_WORKS_END = 1920, 1990
"""A work that began before the first of these years was complete by the second."""

_YEARS = r"(1[4-9]\d\d|20\d\d)(?:\s*[-–—/]\s*(\d{4}|\d\d(?![-/]\d)))?"
_ANYWHERE = re.compile(rf"(?<!\d){_YEARS}(?!\d)")
_IMPRINT = re.compile(rf"(?:\b[A-ZÄÖÜ][^\W\d]+[,.]?|[,\]]) (?:\{{\d+\}})?{_YEARS}\.?$")
_IN_BRACKETS = re.compile(r"\((?:[^\d()]+ )?(1[4-9]\d\d)()\)\.?$")
_DIGITAL = re.compile("electronic|digit|online|access|download|retriev|scan|birth|death|reprint")
_NOT_OF_THE_BOOK = ("author", "editor", "respstmt", "persname", "note", "title", "provenance", "acquisition", "series")


def printed_years(headers: list[Element], fronts: list[Element]) -> tuple[int, ...]:
    """Find the first and the last year from the best evidence, and none rather than a guess."""
    for years in _evidence(headers, fronts):
        if years:
            first = min(years)
            limit = min(first + _LONGEST_RUN, _OLD_WORKS_END) if first < _OLD_WORK else first + _LONGEST_RUN
            return first, max(year for year in years if year <= limit)
    return ()


def _evidence(headers: list[Element], fronts: list[Element]) -> Iterator[list[int]]:
    def found(path: str, within: list[Element] = headers) -> list[Element]:
        return [element for part in within for element in part.iterfind(path.replace("/", "/{*}").replace("{*}/", "/"))]

    sources = [source for source in found(".//sourceDesc/*") if not _DIGITAL.search(type_of(source))]
    dated = [_dates(date for date in source.iter("{*}date", "{*}origDate") if _is_of_book(date)) for source in sources]
    published = found("./fileDesc/publicationStmt/date")
    # A file made from another file names that one first, and the book after it.
    yield from (years for years in dated if years and min(years) < DIGITAL_AGE)
    yield _before_digital_age(_dates(found(".//docDate", fronts) + found(".//docImprint/date", fronts)))
    yield _before_digital_age(_dates(published + found("./fileDesc/editionStmt//date")))
    yield from dated
    yield _dates(found(".//docDate", fronts))
    yield _before_digital_age(_dates(found("./profileDesc/creation/date")))
    bibls = [source for source in sources if name_of(source.tag) == "bibl"]
    citations = bibls + [title for bibl in bibls for title in bibl.findall("{*}title")]
    yield _before_digital_age([year for citation in citations for year in _years(_IMPRINT, flat_text(citation))])
    titles = map(flat_text, found("./fileDesc/titleStmt/title"))
    yield _before_digital_age([year for title in titles for year in _years(_IN_BRACKETS, title)])
    if any(re.search(WORDS["born_digital"], flat_text(source).lower()) for source in found(".//sourceDesc")):
        yield _dates(published)


def _is_of_book(date: Element) -> bool:
    for element in (date, *date.iterancestors()):
        if name_of(element.tag) == "sourcedesc":
            break
        if name_of(element.tag) in _NOT_OF_THE_BOOK or _DIGITAL.search(type_of(element)):
            return False
    # A day in our own time is when somebody looked at a web page.
    return not re.match(r"(199|20\d)\d-\d\d-\d\d", date.get("when") or flat_text(date))


def _dates(dates: Iterable[Element]) -> list[int]:
    years = []
    for date in dates:
        values = [date.get(key) for key in ("when", "value", "from", "to", "notBefore", "notAfter") if date.get(key)]
        stated = [year for value in values for year in _years(_ANYWHERE, value[:4])]
        years += stated or _years(_ANYWHERE, flat_text(date)) or _roman(flat_text(date))
    return years


def _years(pattern: re.Pattern[str], text: str) -> list[int]:
    years = []
    for first, last in pattern.findall(text):
        years.append(int(first))
        # In 1834–38 the end is a year; in 1902-05 it may be a month.
        if len(last) == 4 or int(last or 0) > 12:
            end = int(first[: -len(last)] + last)
            years += [end] if end > int(first) else []
    return years


def _roman(text: str) -> list[int]:
    year = roman_value(re.sub(r"[\s.]", "", text.upper()))
    return [year] if year >= _FIRST_YEAR else []


def _before_digital_age(years: list[int]) -> list[int]:
    return [year for year in years if year < DIGITAL_AGE]
