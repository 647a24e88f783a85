"""An answer as a page shows it: narrowed by the values of its columns, sorted, and cut into pages."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from kg.graph.queries.results import Result
from kg.graph.values import Value

FACETS = ("change", "standing", "status", "kind", "form", "method", "series", "edition", "against")
LEAST_FOR_FACETS = 12
PAGE_ROWS = 100
NAMES = {
    "concept": "label",
    "sense": "word",
    "entry": "headword",
    "target_entry": "target",
    "source_entry": "source_headword",
}
"""For a column of ids, the column whose cells lead to the same place."""


@dataclass(frozen=True, slots=True)
class TablePage:
    result: Result
    """All the rows that are kept."""
    total: int
    facets: dict[str, list[tuple[Value, int]]]
    page: int
    pages: int

    @property
    def hidden(self) -> set[str]:
        return {ids for ids, names in NAMES.items() if names in self.result.columns}

    @property
    def shown(self) -> Result:
        return Result(self.result.columns, self.result.rows[(self.page - 1) * PAGE_ROWS : self.page * PAGE_ROWS])


def listing(result: Result, only: Mapping[str, str], sort: str, page: int) -> TablePage:
    """`sort` is a column, with a minus before it for the largest first."""
    index = {column: place for place, column in enumerate(result.columns)}
    rows = result.rows
    for column in only.keys() & index.keys():
        rows = [row for row in rows if str(row[index[column]]) == only[column]]
    if (place := index.get(sort.removeprefix("-"))) is not None:
        known = sorted((row for row in rows if row[place] is not None), key=lambda row: _order(row[place]))
        rows = (known[::-1] if sort.startswith("-") else known) + [row for row in rows if row[place] is None]
    counts = {column: Counter(row[index[column]] for row in rows) for column in FACETS if column in index}
    facets: dict[str, list[tuple[Value, int]]] = {
        column: [(value, count) for value, count in counter.items() if value is not None]
        for column, counter in counts.items()
        if column in only or (len(counter) > 1 and len(rows) > LEAST_FOR_FACETS)
    }
    pages = max(ceil(len(rows) / PAGE_ROWS), 1)
    return TablePage(Result(result.columns, rows), len(result), facets, min(max(page, 1), pages), pages)


def _order(value: Value) -> tuple[float, str]:
    return (0, value.casefold()) if isinstance(value, str) else (value or 0, "")
