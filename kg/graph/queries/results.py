"""The answer to a query, as plain values."""

import csv
import io
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO

from pyoxigraph import QueryBoolean, QuerySolutions, Triple

from ingest.errors import InputError
from ingest.tables.formulas import escape_formula
from kg.graph.queries.sparql import Answer, Term, evaluate, reporting_failure
from kg.graph.store.graph import StoredGraph
from kg.graph.values import Value, to_python

if TYPE_CHECKING:
    import pandas

BLANK = "(unknown)"
"""This stands for an empty cell where rows are chosen by a column's value."""
TRUE_OR_BLANK = ("biography",)
"""In these columns, a blank may be asked for as `false`."""


@dataclass(frozen=True, slots=True)
class Result:
    """Holds rows under named columns. Iterating gives a dictionary for each row."""

    columns: tuple[str, ...]
    rows: list[tuple[Value, ...]]
    boolean: bool | None = None
    triples: list[Triple] | None = None
    """An ASK query gives `boolean`, and a CONSTRUCT or DESCRIBE query gives `triples`."""
    note: str = ""
    """It says why a named query's answer is empty or incomplete, and what to do."""

    @classmethod
    def of(cls, answer: Answer, limit: int | None = None) -> "Result":
        """Read pyoxigraph's lazy answer. Rows beyond the limit are never worked out."""
        if isinstance(answer, QueryBoolean):
            return cls(("answer",), [(bool(answer),)], boolean=bool(answer))
        if isinstance(answer, QuerySolutions):
            columns = tuple(variable.value for variable in answer.variables)
            return cls(columns, [tuple(map(to_python, solution)) for solution in islice(answer, limit)])
        triples = list(islice(answer, limit))
        return cls(("subject", "predicate", "object"), [tuple(map(to_python, row)) for row in triples], None, triples)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return bool(self.rows) if self.boolean is None else self.boolean

    def __repr__(self) -> str:
        return f"<Result of {len(self)} rows: {', '.join(self.columns)}>"

    def only(self, **values: Value) -> "Result":
        """Keep the rows that have these values in these columns."""
        allowed = values_meant(self.columns, {column: facet_value(value) for column, value in values.items()})
        return replace(self, rows=rows_with(self, allowed))

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError as error:
            raise InputError.needs_extra("to_pandas", "pandas") from error
        return pandas.DataFrame(self.rows, columns=list(self.columns)).convert_dtypes()

    def write_csv(self, file: TextIO) -> None:
        """Text that a spreadsheet would take for a formula gets an apostrophe before it."""
        csv.writer(file, lineterminator="\n").writerows(map(_cell, row) for row in (self.columns, *self.rows))

    def to_spreadsheet(self) -> bytes:
        """Return CSV with a byte order mark, without which Excel does not read it as UTF-8."""
        self.write_csv(text := io.StringIO())
        return text.getvalue().encode("utf-8-sig")

    def write_json(self, file: TextIO) -> None:
        """Write an array with an object for each row; for ASK, `true` or `false`."""
        if self.boolean is not None:
            print(json.dumps(self.boolean), file=file)
        else:
            print("[", ",\n ".join(json.dumps(row, ensure_ascii=False) for row in self), "]", sep="", file=file)


def run_query(
    graph: StoredGraph, sparql: str, terms: Mapping[str, Term], remote: bool = False, limit: int | None = None
) -> Result:
    with reporting_failure():
        return graph.store.read(lambda indexes: Result.of(evaluate(indexes.triples, sparql, terms, remote), limit))


def facet_value(value: Value) -> str:
    """Write a cell's value as it is given in an address or on the command line."""
    if isinstance(value, bool):
        return str(value).lower()
    return BLANK if value is None else str(value)


def values_meant(columns: Sequence[str], only: Mapping[str, str]) -> dict[str, Collection[str]]:
    """Map columns to the texts that their cells may have, or raise InputError."""
    for column in only.keys() - columns:
        raise InputError(f"the answer has no column {column!r}; it has {', '.join(columns)}")
    return {
        column: [text, BLANK] if column in TRUE_OR_BLANK and text == "false" else [text]
        for column, text in only.items()
    }


def rows_with(result: Result, allowed: Mapping[str, Collection[str]]) -> list[tuple[Value, ...]]:
    rows = result.rows
    for column, texts in allowed.items():
        place = result.columns.index(column)
        rows = [row for row in rows if facet_value(row[place]) in texts]
    return list(rows)


def _cell(value: Value) -> Value:
    if isinstance(value, str):
        return escape_formula(value)
    if isinstance(value, bool):
        return str(value).lower()
    return value
