"""Centuries as encyclopedias name them. The century -4 is the fourth before Christ."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ingest.languages import pattern, primary
from ingest.text.numerals import roman_value

YEARS_IN_CENTURY = 100
_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class CenturyMention(NamedTuple):
    century: int
    start: int
    end: int


def century_of(year: float) -> int:
    """Give a year's century: 1700 is the last year of the 17th."""
    ordinal = max(int((abs(year) - 1) // YEARS_IN_CENTURY) + 1, 1)
    return -ordinal if year < 0 else ordinal


def find_century(text: str, language: str) -> CenturyMention | None:
    """Find the first century that a text names, in words, in figures or in Roman numerals."""
    if not (words := _WORDS.get(primary(language))) or not (found := _mention(primary(language)).search(text)):
        return None
    if numeral := found["numeral"]:
        ordinal = int(numeral) if numeral.isdecimal() else roman_value(numeral.upper())
    else:
        fitting = (re.fullmatch(each, found["word"], re.IGNORECASE) for each in words["ordinals"])
        ordinal = next(number for number, fits in enumerate(fitting, 1) if fits)
    if not 1 <= ordinal <= len(words["ordinals"]):
        return None
    if era := pattern(",? @before_christ", language).match(text, found.end()):
        return CenturyMention(-ordinal, found.start(), era.end())
    return CenturyMention(ordinal, *found.span())


def follows(kind: str, text: str, position: int, language: str) -> bool:
    """Tell whether one of the language's words `before_sum` or `before_span` stands just before a position."""
    words = _WORDS.get(primary(language))
    return bool(words and re.search(rf"\b{words[kind]} $", text[:position]))


def start_of_bibliography(text: str, language: str) -> int:
    """Find the first word that speaks of editions or finds, or else the end of the text."""
    found = primary(language) in _WORDS and _bibliography(primary(language)).search(text)
    return found.start() if found else len(text)


@cache
def _mention(language: str) -> re.Pattern[str]:
    words = _WORDS[language]
    numeral = rf"(?P<numeral>\d\d?|[IVX]{{1,5}}) ?{words['ending']}"
    return re.compile(rf"\b(?:{numeral}|(?P<word>{'|'.join(words['ordinals'])})) ?{words['century']}", re.IGNORECASE)


@cache
def _bibliography(language: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(_WORDS[language]['bibliography'])})\b", re.IGNORECASE)
