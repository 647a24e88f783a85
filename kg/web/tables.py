"""An answer as a page shows it: with the counts of its facets, sorted, and cut into pages or downloaded."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from math import ceil

from flask import Response, send_file

from kg.graph.queries.ordering import alphabetical
from kg.graph.queries.results import Result, facet_value
from kg.graph.queries.searched_pages import name_missing_pages

FACETS = (
    *("change", "presence", "standing", "status", "novelty", "revision", "damage", "outcome"),
    *("subject", "gender", "property", "kind", "form", "method", "series", "edition", "against", "other"),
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
    facets: dict[str, list[tuple[str, int]]]
    page: int
    pages: int

    @property
    def hidden(self) -> set[str]:
        """Ids are left to the links, and a column is left out if it says nothing on this page."""
        shown = self.shown
        values = {column: {row[place] for row in shown.rows} for place, column in enumerate(shown.columns)}
        hidden = {ids for ids, labels in LABEL_COLUMNS.items() if labels in values}
        hidden |= {column for column in values if values[column] <= {None, ""}}
        return hidden | {"number"} if values.get("number") == {1} else hidden

    @property
    def shown(self) -> Result:
        start = (self.page - 1) * PAGE_ROWS
        return name_missing_pages(Result(self.result.columns, self.result.rows[start : start + PAGE_ROWS]))


def paginate(result: Result, only: Mapping[str, str], sort: str, page: int) -> TablePage:
    """Sort an answer that `only` has narrowed. `sort` is a column, with a minus before it for the last first."""
    index = {column: place for place, column in enumerate(result.columns)}
    rows = result.rows
    if (place := index.get(sort.removeprefix("-"))) is not None:
        blank = [row for row in rows if row[place] in (None, "")]
        filled = (row for row in rows if row[place] not in (None, ""))
        rows = sorted(filled, key=lambda row: alphabetical(row[place]), reverse=sort.startswith("-")) + blank
    offered = [column for column in FACETS if column in index and column not in only]
    counts = {column: Counter(row[index[column]] for row in result.rows) for column in offered}
    facets = {
        column: [(facet_value(value), count) for value, count in counter.items() if value not in (None, "")]
        for column, counter in counts.items()
        if len(counter) > 1 and len(rows) > MIN_ROWS_FOR_FACETS
    }
    pages = max(ceil(len(rows) / PAGE_ROWS), 1)
    return TablePage(Result(result.columns, rows), facets, min(max(page, 1), pages), pages)


def download_csv(result: Result, name: str) -> Response:
    return send_file(BytesIO(result.to_spreadsheet()), "text/csv", as_attachment=True, download_name=f"{name}.csv")
