"""What a division states, a line for each statement, and a chart of a concept's inhabitants."""

from collections.abc import Iterable, Iterator

from kg.graph.lookup.statements import DatedStatement
from kg.graph.years import format_year
from kg.terminal.text import bold, dim, one_line, shorten

INDENT = " " * 9
PROPERTY_WIDTH = 12
QUOTE_WIDTH = 56
LONGEST_BAR = 30


def statements(stated: Iterable[DatedStatement], full: bool) -> Iterator[str]:
    for dated in stated:
        statement = dated.statement
        quote = one_line(statement.quote) if full else shorten(one_line(statement.quote), QUOTE_WIDTH)
        property = statement.property.replace("_", " ")
        yield f"{INDENT}{dim(property.ljust(PROPERTY_WIDTH))}{_value(dated, statement.value)}  {dim(f'“{quote}”')}"
        margin = INDENT + " " * PROPERTY_WIDTH
        if earlier := dated.changed_from:
            yield margin + bold(f"changed from {_value(dated, earlier.value)} ({format_year(earlier.edition.year)})")
        if statement.object:
            yield margin + dim(f"→ {statement.object}")


def population_chart(stated: Iterable[DatedStatement]) -> Iterator[str]:
    """Draw a bar for each count, if there are several."""
    counts = [(one.edition, int(one.statement.value)) for one in stated if one.statement.property == "population"]
    if len(counts) > 1:
        yield dim("   Inhabitants")
        largest = max(1, *(count for _, count in counts))
        for edition, count in counts:
            yield f"   {format_year(edition.year):<6}{'█' * max(1, round(LONGEST_BAR * count / largest))} {count:,}"


def _value(dated: DatedStatement, value: str | int | float) -> str:
    if dated.statement.property in ("born", "died"):
        return format_year(int(value))
    return f"{value:,}" if dated.statement.property == "population" else one_line(str(value))
