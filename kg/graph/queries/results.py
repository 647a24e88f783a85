"""The answer to a query, as plain values."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TextIO

from pyoxigraph import QueryBoolean, QuerySolutions, Triple

from ingest.errors import InputError
from ingest.tables.formulas import guard
from kg.graph.queries.sparql import Answer
from kg.graph.values import Value, to_python

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, slots=True)
class Result:
    """Rows under named columns. Iterating gives a dictionary for each row."""

    columns: tuple[str, ...]
    rows: list[tuple[Value, ...]]
    boolean: bool | None = None
    """The answer to an ASK query."""
    triples: list[Triple] | None = None
    """The answer to a CONSTRUCT or DESCRIBE query."""

    @classmethod
    def of(cls, answer: Answer) -> "Result":
        if isinstance(answer, QueryBoolean):
            return cls(("answer",), [(bool(answer),)], boolean=bool(answer))
        if isinstance(answer, QuerySolutions):
            columns = tuple(variable.value for variable in answer.variables)
            return cls(columns, [tuple(map(to_python, solution)) for solution in answer])
        triples = list(answer)
        return cls(("subject", "predicate", "object"), [tuple(map(to_python, row)) for row in triples], None, triples)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return bool(self.rows) if self.boolean is None else self.boolean

    def __repr__(self) -> str:
        return f"<Result of {len(self)} rows: {', '.join(self.columns)}>"

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError as error:
            raise InputError.needs_extra("to_pandas", "pandas") from error
        return pandas.DataFrame(self.rows, columns=list(self.columns)).convert_dtypes()

    def write_csv(self, file: TextIO) -> None:
        write_csv(file, self.columns, self.rows)

    def write_json(self, file: TextIO) -> None:
        """An array with an object for each row; for ASK, `true` or `false`."""
        if self.boolean is not None:
            print(json.dumps(self.boolean), file=file)
        else:
            print("[", ",\n ".join(json.dumps(row, ensure_ascii=False) for row in self), "]", sep="", file=file)


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Iterable[Value]]) -> None:
    """Text that a spreadsheet would take for a formula gets an apostrophe before it."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: Value) -> Value:
    if isinstance(value, str):
        return guard(value)
    if isinstance(value, bool):
        return str(value).lower()
    return value
