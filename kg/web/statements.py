"""A concept's statements as its page lays them out: a row for each property, and a column for each edition."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ingest.records import Edition
from kg.graph.lookup.articles import DivisionView
from kg.graph.lookup.statements import DatedStatement, count_pointing_at, read_dated_statements
from kg.graph.store.formats import advice_on_rebuilding
from kg.web.site import graph

CHARTED = ("population",)


class Column(NamedTuple):
    """One bar of a small chart."""

    edition: Edition
    value: float
    share: float
    """This is its height, as a share of the tallest bar's."""


@dataclass(frozen=True, slots=True)
class StatementTable:
    editions: list[Edition]
    rows: dict[str, dict[str, list[DatedStatement]]]
    """It maps a property, and then an edition's id, to the statements."""
    pointing: Counter[str]
    """It counts the other articles' statements that name the concept, by property."""
    advice: str
    """It says what a new build would add, if the graph is too old to have statements."""

    def chart(self, property: str) -> list[Column]:
        """Give a bar for each edition that has a number, if several have."""
        firsts = [stated[0] for stated in self.rows[property].values()] if property in CHARTED else []
        values = [float(first.statement.value) for first in firsts]
        if len(values) < 2 or max(values) <= 0:
            return []
        return [Column(first.edition, value, value / max(values)) for first, value in zip(firsts, values, strict=True)]


def statement_table(concept: str, divisions: Sequence[DivisionView]) -> StatementTable:
    """Lay out the statements of these divisions, which are in time order."""
    rows: dict[str, dict[str, list[DatedStatement]]] = {}
    for division in divisions:
        for dated in read_dated_statements(graph(), division.key):
            rows.setdefault(dated.statement.property, {}).setdefault(dated.edition.id, []).append(dated)
    editions = list(dict.fromkeys(division.edition for division in divisions))
    advice = advice_on_rebuilding(graph(), "statements")
    return StatementTable(editions, rows, count_pointing_at(graph(), concept), advice)
