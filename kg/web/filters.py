"""The templates' filters, which word values."""

import re

from markupsafe import Markup, escape
from rapidfuzz.fuzz import partial_ratio_alignment

from ingest.records import Edition
from kg.graph.years import format_year, format_years
from kg.web.hypertext import hypertext

WORDS_BEFORE, WORDS_AFTER = 7, 24
OPENING_CHARACTERS = 60


def years(edition: Edition) -> str:
    return format_years(edition.year, edition.last_year)


def dated(edition: Edition) -> str:
    """Give the title, with the year unless the title has that."""
    return edition.title if str(edition.year) in edition.title else f"{edition.title}, {years(edition)}"


def paragraphs(text: str) -> Markup:
    """Part paragraphs by marks and not by elements around them, since a change of wording may span several."""
    return escape(text).replace("\n", Markup('\n<span class="indent"></span>'))


def around(text: str, names: list[str]) -> str:
    """Quote the words around the first place where one of the names stands, if any does."""
    if not (found := re.search("|".join(rf"\b{re.escape(name)}\b" for name in names), text, re.IGNORECASE)):
        return ""
    return _passage(text, found.start())


def likest(text: str, others: list[str]) -> str:
    """Quote the passage that is most like the opening of one of the other texts."""
    alignments = filter(None, (partial_ratio_alignment(other[:OPENING_CHARACTERS], text) for other in others))
    best = max(alignments, key=lambda alignment: alignment.score, default=None)
    return _passage(text, best.dest_start if best else 0)


def _passage(text: str, place: int) -> str:
    before, after = text[:place].split(" "), text[place:].split(" ")
    passage = " ".join(before[-WORDS_BEFORE:]) + " ".join(after[:WORDS_AFTER])
    return "… " * (len(before) > WORDS_BEFORE) + passage + " …" * (len(after) > WORDS_AFTER)


def number(value: float) -> str:
    return f"{value:,}".removesuffix(".0")


def degrees(value: float, positive: str, negative: str) -> str:
    """Write decimal degrees as the books do, with minutes and the name of the side."""
    whole, minutes = divmod(round(abs(value) * 60), 60)
    return f"{whole}° {minutes}′ {negative if value < 0 else positive}"


def percent(share: float) -> str:
    """Rounding never turns "nearly all" into "all", or "a few" into "none"."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?")) else ".")


FILTERS = (
    *(format_year, format_years, years, dated, degrees, number, percent, counted, sentence),
    *(paragraphs, hypertext, around, likest),
)
