"""Values as the pages word them."""

from ingest.records import Edition


def year(value: int | None) -> str:
    if value is None:
        return "n.d."
    return f"{-value} BC" if value < 0 else str(value)


def years(edition: Edition) -> str:
    return "–".join(dict.fromkeys(map(year, [edition.year, edition.last_year or edition.year])))


def number(value: float) -> str:
    return f"{value:,}"


def percent(share: float) -> str:
    """Rounding never turns "nearly all" into "all", or "a few" into "none"."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?")) else ".")
