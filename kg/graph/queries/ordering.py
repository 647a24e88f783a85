"""Sorts names as a dictionary does. SPARQL sorts by code point, which puts `Ägypten` and `abbey` after `ZEBRA`."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import takewhile

from ingest.text.folding import fold
from kg.graph.queries.results import Result
from kg.graph.values import Value

FINAL_ORDER = re.compile(r"^ORDER BY .*", re.MULTILINE)
NAME_COLUMNS = frozenset({"headword", "label", "word", "country", "reference", "value", "also"})

SortKey = tuple[int, float, str, str]

_PLAIN_TERM = re.compile(r"\?(?P<ascending>\w+)|DESC\(\?(?P<descending>\w+)\)")


def alphabetical(value: Value) -> SortKey:
    """Put blanks first, then numbers, and then texts without regard to case, accents and punctuation."""
    return (2, 0, fold(value), value) if isinstance(value, str) else _by_code_point(value)


def _by_code_point(value: Value) -> SortKey:
    if isinstance(value, str):
        return (2, 0, value, "")
    return (0, 0, "", "") if value is None else (1, value, "", "")


def in_reading_order(result: Result, sparql: str) -> Result:
    """Sort an answer again by the columns that its query sorts by, with names in alphabetical order."""
    clause = FINAL_ORDER.search(sparql)
    terms = map(_PLAIN_TERM.fullmatch, clause[0].split()[2:] if clause else ())
    # The sort is stable, so terms that are no columns keep their effect.
    leading = takewhile(lambda term: term and (term["ascending"] or term["descending"]) in result.columns, terms)
    rows = list(result.rows)
    for term in reversed([term for term in leading if term]):
        column = term["ascending"] or term["descending"]
        key = cache(alphabetical if column in NAME_COLUMNS else _by_code_point)
        rows.sort(key=_of_cell(key, result.columns.index(column)), reverse=bool(term["descending"]))
    return replace(result, rows=rows)


def _of_cell(key: Callable[[Value], SortKey], place: int) -> Callable[[tuple[Value, ...]], SortKey]:
    return lambda row: key(row[place])
