"""Rows as aligned columns."""

import logging
import shutil
import sys
from collections.abc import Iterator, Sequence

from pyoxigraph import RdfFormat, serialize

from kg.graph.queries.named import named_queries, named_query, query_names
from kg.graph.queries.results import Result
from kg.graph.values import Value
from kg.graph.vocabulary import PREFIXES
from kg.terminal.text import bold, dim, one_line, paragraph, shorten

LEAST_WIDTH = 24
"""No column is cut narrower than this to make the table fit."""
WIDTH_IN_A_PIPE = 200

log = logging.getLogger(__name__)


def print_result(result: Result, query: str) -> None:
    """Under a named query's table stands how to read it."""
    if result.boolean is not None:
        print(str(result.boolean).lower())
    elif result.triples is not None:
        serialize(result.triples, sys.stdout.buffer, RdfFormat.TURTLE, prefixes=PREFIXES)
    else:
        print(*table(result.columns, result.rows), sep="\n")
        if not result.rows:
            log.info("No rows.")
        if query in query_names() and (caveat := named_query(query).caveat):
            sys.stdout.flush()
            log.info("\n%s", paragraph(caveat))


def print_named_queries() -> None:
    for query in named_queries():
        print(f"{bold(query.name.ljust(16))}{query.question}")
        for parameter in query.parameters:
            note = (
                " (required)" if parameter.required else f" (default {parameter.default})" if parameter.default else ""
            )
            print(dim(f"{'':18}--set {parameter.name}=…  {parameter.description}{note}"))


def table(columns: Sequence[str], rows: Sequence[Sequence[Value]]) -> Iterator[str]:
    """Numbers stand to the right. The widest columns are cut first, and in a pipe only running text is."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]
    numeric = [any(isinstance(row[index], int | float) for row in rows) for index in range(len(columns))]
    limit = _limit(widths) if sys.stdout.isatty() else WIDTH_IN_A_PIPE
    widths = [min(width, limit) for width in widths]

    def line(row: Sequence[str]) -> str:
        layout = zip(row, widths, numeric, strict=True)
        return "  ".join(
            cell.rjust(width) if right else shorten(cell, width).ljust(width) for cell, width, right in layout
        ).rstrip()

    yield bold(line(columns))
    yield from map(line, cells)


def _limit(widths: list[int]) -> int:
    room = shutil.get_terminal_size().columns - 2 * len(widths)
    fitting = (limit for limit in range(room, LEAST_WIDTH, -1) if sum(min(width, limit) for width in widths) <= room)
    return next(fitting, LEAST_WIDTH)


def _cell(value: Value) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return "" if value is None else one_line(str(value))
