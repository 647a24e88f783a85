"""Sorts names as a dictionary does. SPARQL sorts by code point, which puts `Ägypten` and `abbey` after `ZEBRA`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from ingest.text.folding import fold
from kg.graph.queries.results import Result
from kg.graph.queries.sparql import columns_of
from kg.graph.values import Value

FINAL_ORDER = re.compile(r"^ORDER BY .*", re.MULTILINE)
NAME_COLUMNS = frozenset({"headword", "label", "word", "country", "reference", "value", "also"})

SortKey = tuple[int, float, str, str]

_PLAIN_TERM = re.compile(r"\?(?P<ascending>\w+)|DESC\(\?(?P<descending>\w+)\)")


class _SortColumn(NamedTuple):
    name: str
    is_descending: bool


def alphabetical(value: Value) -> SortKey:
    """Put blanks first, then numbers, and then texts without regard to case, accents and punctuation."""
    return (2, 0, fold(value), value) if isinstance(value, str) else _by_code_point(value)


def _by_code_point(value: Value) -> SortKey:
    if isinstance(value, str):
        return (2, 0, value, "")
    return (0, 0, "", "") if value is None else (1, value, "", "")


def in_reading_order(result: Result, sparql: str) -> Result:
    """Sort an answer by the columns that its query sorts by, with names in alphabetical order."""
    # The sort is stable, so terms that are no columns keep their effect.
    leading = list(filter(None, takewhile(bool, _sort_columns(sparql, result.columns))))
    rows = list(result.rows)
    for column in reversed(leading):
        key = cache(alphabetical if column.name in NAME_COLUMNS else _by_code_point)
        rows.sort(key=_of_cell(key, result.columns.index(column.name)), reverse=column.is_descending)
    return replace(result, rows=rows)


def without_final_order(sparql: str) -> str:
    """Drop an ORDER BY that `in_reading_order` can do alone. The store reads both texts anew for each comparison."""
    return FINAL_ORDER.sub("", sparql) if all(_sort_columns(sparql, columns_of(sparql))) else sparql


def _sort_columns(sparql: str, columns: Sequence[str]) -> Iterator[_SortColumn | None]:
    """Read the terms of the last ORDER BY. An expression, or a variable that is not selected, gives None."""
    clause = FINAL_ORDER.search(sparql)
    for term in map(_PLAIN_TERM.fullmatch, clause[0].split()[2:] if clause else ()):
        name = term and (term["ascending"] or term["descending"])
        yield _SortColumn(name, bool(term["descending"])) if term and name and name in columns else None


def _of_cell(key: Callable[[Value], SortKey], place: int) -> Callable[[tuple[Value, ...]], SortKey]:
    return lambda row: key(row[place])
