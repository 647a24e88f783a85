"""The templates' filters, which word values."""

from markupsafe import Markup, escape

from ingest.records import Edition
from kg.graph.lookup.articles import read_headword
from kg.graph.years import format_year, format_years
from kg.web.excerpts import likest, mention
from kg.web.hypertext import hypertext
from kg.web.site import graph


def years(edition: Edition) -> str:
    return format_years(edition.year, edition.last_year)


def dated(edition: Edition) -> str:
    """Give the title, with the year unless the title has that."""
    return edition.title if str(edition.year) in edition.title else f"{edition.title}, {years(edition)}"


def paragraphs(text: str) -> Markup:
    """Part paragraphs by marks and not by elements around them, since a change of wording may span several."""
    return escape(text).replace("\n", Markup('\n<span class="indent"></span>'))


def headword_in(entry: str, edition: str) -> str:
    return read_headword(graph(), edition, entry)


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
    *(paragraphs, headword_in, hypertext, mention, likest),
)
