"""An answer as a page shows it: narrowed by the values of its columns, sorted, and cut into pages or downloaded."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from math import ceil

from flask import Response, send_file

from kg.graph.queries.results import Result
from kg.graph.values import Value

FACETS = (
    *("change", "standing", "status", "novelty", "revision", "damage"),
    *("property", "kind", "form", "method", "series", "edition", "against"),
)
MIN_ROWS_FOR_FACETS = 12
PAGE_ROWS = 100
LABEL_COLUMNS = {
    "concept": "label",
    "sense": "word",
    "entry": "headword",
    "target_entry": "target",
    "source_entry": "source_headword",
}
"""A column of ids is hidden beside the column whose cells lead to the same place."""


@dataclass(frozen=True, slots=True)
class TablePage:
    result: Result
    """It has the rows of all pages that pass the filters."""
    total: int
    facets: dict[str, list[tuple[Value, int]]]
    page: int
    pages: int

    @property
    def hidden(self) -> set[str]:
        hidden = {ids for ids, labels in LABEL_COLUMNS.items() if labels in self.result.columns}
        return hidden if any(row.get("caveat") for row in self.shown) else hidden | {"caveat"}

    @property
    def shown(self) -> Result:
        start = (self.page - 1) * PAGE_ROWS
        return Result(self.result.columns, self.result.rows[start : start + PAGE_ROWS])


def paginate(result: Result, only: Mapping[str, str], sort: str, page: int) -> TablePage:
    """Filter and sort a result. `sort` is a column, with a minus before it for the largest first."""
    index = {column: place for place, column in enumerate(result.columns)}
    rows = result.rows
    for column in only.keys() & index.keys():
        rows = [row for row in rows if str(row[index[column]]) == only[column]]
    if (place := index.get(sort.removeprefix("-"))) is not None:
        blank = [row for row in rows if row[place] is None]
        filled = sorted((row for row in rows if row[place] is not None), key=lambda row: _sort_key(row[place]))
        rows = (filled[::-1] if sort.startswith("-") else filled) + blank
    counts = {column: Counter(row[index[column]] for row in rows) for column in FACETS if column in index}
    facets: dict[str, list[tuple[Value, int]]] = {
        column: [(value, count) for value, count in counter.items() if value is not None]
        for column, counter in counts.items()
        if column in only or (len(counter) > 1 and len(rows) > MIN_ROWS_FOR_FACETS)
    }
    pages = max(ceil(len(rows) / PAGE_ROWS), 1)
    return TablePage(Result(result.columns, rows), len(result), facets, min(max(page, 1), pages), pages)


def _sort_key(value: Value) -> tuple[float, str]:
    return (0, value.casefold()) if isinstance(value, str) else (value or 0, "")


def download_csv(result: Result, name: str) -> Response:
    return send_file(BytesIO(result.to_spreadsheet()), "text/csv", as_attachment=True, download_name=f"{name}.csv")
