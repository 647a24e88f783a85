"""The years in which the printed work appeared, told apart from those of its digital edition."""

import re
from collections.abc import Iterable, Iterator

from ingest.tei.document import Element
from ingest.tei.vocabulary import WORDS, name_of, plain, type_of

DIGITAL_AGE = 1970
"""A date before this cannot be a digital edition's."""
_LONGEST_RUN = 150
"""Years that one work may take to appear."""

_YEARS = r"(1[4-9]\d\d|20\d\d)(?:\s*[-–—/]\s*(\d{4}|\d\d(?![-/]\d)))?"
_ANYWHERE = re.compile(rf"(?<!\d){_YEARS}(?!\d)")
_IMPRINT = re.compile(rf"(?:\b[A-ZÄÖÜ][^\W\d]+[,.]?|[,\]]) (?:\{{\d+\}})?{_YEARS}\.?$")
_IN_BRACKETS = re.compile(r"\((?:[^\d()]+ )?(1[4-9]\d\d)()\)\.?$")
_ROMAN = re.compile(r"M(CD|CM|D?C{0,4})(XL|XC|L?X{0,4})(IV|IX|V?I{0,4})")
_DIGITAL = re.compile("electronic|digit|online|access|download|retriev|scan|birth|death|reprint")
_NOT_OF_THE_BOOK = ("author", "editor", "respstmt", "persname", "note", "title", "provenance", "acquisition", "series")


def printed_years(headers: list[Element], fronts: list[Element]) -> tuple[int, ...]:
    """The first and the last year, from the best evidence there is; none rather than a guess."""
    for years in _evidence(headers, fronts):
        if years:
            first = min(years)
            limit = min(first + _LONGEST_RUN, DIGITAL_AGE + 20) if first < DIGITAL_AGE - 50 else first + _LONGEST_RUN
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
    yield _early(_dates(found(".//docDate", fronts) + found(".//docImprint/date", fronts)))
    yield _early(_dates(published + found("./fileDesc/editionStmt//date")))
    yield from dated
    yield _dates(found(".//docDate", fronts))
    yield _early(_dates(found("./profileDesc/creation/date")))
    citations = [
        part for source in sources if name_of(source.tag) == "bibl" for part in (source, *source.findall("{*}title"))
    ]
    yield _early([year for citation in citations for year in _years(_IMPRINT, plain(citation))])
    yield _early([year for title in found("./fileDesc/titleStmt/title") for year in _years(_IN_BRACKETS, plain(title))])
    if any(re.search(WORDS["born_digital"], plain(source).lower()) for source in found(".//sourceDesc")):
        yield _dates(published)


def _is_of_book(date: Element) -> bool:
    for element in (date, *date.iterancestors()):
        if name_of(element.tag) == "sourcedesc":
            break
        if name_of(element.tag) in _NOT_OF_THE_BOOK or _DIGITAL.search(type_of(element)):
            return False
    # A day in our own time is when somebody looked at a web page.
    return not re.match(r"(199|20\d)\d-\d\d-\d\d", date.get("when") or plain(date))


def _dates(dates: Iterable[Element]) -> list[int]:
    years = []
    for date in dates:
        values = [date.get(key) for key in ("when", "value", "from", "to", "notBefore", "notAfter") if date.get(key)]
        stated = [year for value in values for year in _years(_ANYWHERE, value[:4])]
        years += stated or _years(_ANYWHERE, plain(date)) or _roman(plain(date))
    return years


def _years(pattern: re.Pattern[str], text: str) -> list[int]:
    years = []
    for first, last in pattern.findall(text):
        years.append(int(first))
        # In 1834–38 the end is a year; in 1902-05 it may be a month.
        if last and (len(last) == 4 or int(last) > 12) and (end := int(first[: 4 - len(last)] + last)) > int(first):
            years.append(end)
    return years


def _roman(text: str) -> list[int]:
    numeral = re.sub(r"[\s.]", "", text.upper())
    if not _ROMAN.fullmatch(numeral):
        return []
    values = [{"M": 1000, "D": 500, "C": 100, "L": 50, "X": 10, "V": 5, "I": 1}[digit] for digit in numeral]
    year = sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
    return [year] if year >= 1400 else []


def _early(years: list[int]) -> list[int]:
    return [year for year in years if year < DIGITAL_AGE]
