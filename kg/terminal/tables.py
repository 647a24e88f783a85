"""Rows as aligned columns."""

import logging
import shlex
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from pyoxigraph import RdfFormat, serialize

from kg.graph.queries.details import details_of
from kg.graph.queries.named import named_queries, named_query, query_names
from kg.graph.queries.results import Result
from kg.graph.queries.searched_pages import name_missing_pages
from kg.graph.store.graph import StoredGraph
from kg.graph.values import Value
from kg.graph.vocabulary import PREFIXES
from kg.terminal.text import bold, dim, one_line, paragraph, shorten

MIN_WIDTH = 24
"""No column is cut narrower than this to make the table fit."""
PIPED_WIDTH = 200
SAMPLED_ROWS = 10
"""Of these first rows, the one with the most counts serves as the example of how to list them."""

log = logging.getLogger(__name__)


def print_rows(result: Result, output_format: Literal["table", "csv", "json"]) -> None:
    if output_format == "csv":
        result.write_csv(sys.stdout)
    elif output_format == "json":
        result.write_json(sys.stdout)
    else:
        print(*table(result.columns, result.rows), sep="\n")


def print_result(result: Result, query: str, graph: StoredGraph, arguments: Mapping[str, str]) -> None:
    """Print an answer and, under a named query's table, how to read it and how to list what it counts."""
    if result.boolean is not None:
        print(str(result.boolean).lower())
    elif result.triples is not None:
        serialize(result.triples, sys.stdout.buffer, RdfFormat.TURTLE, prefixes=PREFIXES)
    else:
        is_named = query in query_names()
        shown = name_missing_pages(result) if is_named else result
        print_rows(_compact(shown, graph.iris.base) if is_named and sys.stdout.isatty() else shown, "table")
        sys.stdout.flush()
        if not result.rows:
            log.info("No rows.")
        elif is_named:
            if caveat := named_query(query).caveat:
                log.info("\n%s", paragraph(caveat))
            sample = islice(result, SAMPLED_ROWS)
            listings = [list(_details_commands(query, row, graph.folder, arguments)) for row in sample]
            if commands := max(listings, key=len):
                log.info("\nTo list what row %d counts:\n%s", listings.index(commands) + 1, "\n".join(commands))


def _compact(result: Result, base: str) -> Result:
    """Make room on a screen: leave out the columns that are blank throughout, and the base of the graph's IRIs."""
    if not result.rows:
        return result
    filled = [place for place in range(len(result.columns)) if any(row[place] not in (None, "") for row in result.rows)]

    def without_base(cell: Value) -> Value:
        return cell.removeprefix(base) if isinstance(cell, str) else cell

    rows = [tuple(without_base(row[place]) for place in filled) for row in result.rows]
    return Result(tuple(result.columns[place] for place in filled), rows)


def _details_commands(query: str, row: dict[str, Value], folder: Path, arguments: Mapping[str, str]) -> Iterator[str]:
    width = max(map(len, row))
    for column, value in row.items():
        if value and (details := details_of(query, row, column, arguments)):
            words = ["kg", "query", str(folder), details.query]
            for option, values in (("--set", details.arguments), ("--only", details.only)):
                words += (word for name, text in values.items() for word in (option, f"{name}={text}"))
            yield f"  {column.ljust(width)}  {one_line(shlex.join(words))}"


def print_named_queries() -> None:
    for query in named_queries():
        print(f"{bold(query.name.ljust(19))}{query.question}")
        for parameter in query.parameters:
            default = f" (default {parameter.default})" if parameter.default else ""
            note = " (required)" if parameter.required else default
            print(dim(f"{'':21}--set {parameter.name}=…  {parameter.description}{note}"))


def table(columns: Sequence[str], rows: Sequence[Sequence[Value]]) -> Iterator[str]:
    """Lay out rows with numbers to the right. The widest columns are cut first; in a pipe, only running text is."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]
    numeric = [any(isinstance(row[index], int | float) for row in rows) for index in range(len(columns))]
    limit = _column_limit(widths) if sys.stdout.isatty() else PIPED_WIDTH
    widths = [min(width, limit) for width in widths]

    def line(row: Sequence[str]) -> str:
        layout = zip(row, widths, numeric, strict=True)
        padded = (cell.rjust(width) if right else shorten(cell, width).ljust(width) for cell, width, right in layout)
        return "  ".join(padded).rstrip()

    yield bold(line(columns))
    yield from map(line, cells)


def share_cells(*shares: float | None) -> list[str]:
    return ["-" if share is None else f"{share:.3f}" for share in shares]


def _column_limit(widths: list[int]) -> int:
    room = shutil.get_terminal_size().columns - 2 * len(widths)
    fitting = (limit for limit in range(room, MIN_WIDTH, -1) if sum(min(width, limit) for width in widths) <= room)
    return next(fitting, MIN_WIDTH)


def _cell(value: Value) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return "" if value is None else one_line(str(value))
