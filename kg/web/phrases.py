"""Values as the pages word them."""

import re

from markupsafe import Markup, escape

from ingest.records import Edition


def year(value: int | None) -> str:
    if value is None:
        return "n.d."
    return f"{-value} BC" if value < 0 else str(value)


def years(edition: Edition) -> str:
    return "–".join(dict.fromkeys(map(year, [edition.year, edition.last_year or edition.year])))


def dated(edition: Edition) -> str:
    """Its title, with the year unless the title has that."""
    return edition.title if str(edition.year) in edition.title else f"{edition.title}, {years(edition)}"


def paragraphs(text: str) -> Markup:
    """With marks instead of elements around them, since a change of wording may span several."""
    return escape(text).replace("\n", Markup('\n<span class="indent"></span>'))


def around(text: str, names: list[str]) -> str:
    """The words around the first place where one of the names stands; empty if none does."""
    if not (found := re.search("|".join(rf"\b{re.escape(name)}\b" for name in names), text, re.IGNORECASE)):
        return ""
    before, after = text[: found.start()].split(" "), text[found.start() :].split(" ")
    return "… " * (len(before) > 7) + " ".join(before[-7:]) + " ".join(after[:24]) + " …" * (len(after) > 24)


def number(value: float) -> str:
    return f"{value:,}".removesuffix(".0")


def percent(share: float) -> str:
    """Rounding never turns "nearly all" into "all", or "a few" into "none"."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?")) else ".")


FILTERS = (year, years, dated, paragraphs, around, number, percent, counted, sentence)
