"""Reads tables as people and their spreadsheets save them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.files import read_text

MAX_PREAMBLE_LINES = 200
QUOTED = re.compile(r'"(?:[^"]|"")*"')
UNCLOSED_NAME = re.compile(r'"[^"\s]*')
"""Speech may run on beyond its cell, but before an id or a title such a mark is a slip."""


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]
    """Column names are in lower case, with `_` for blanks. Cells are not trimmed, since offsets may count in them."""
    written: tuple[str, ...] = ()
    """This has every cell in order, those of unnamed columns too."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "").strip()


@dataclass(frozen=True, slots=True)
class Table:
    preamble: tuple[str, ...]
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    header: tuple[tuple[str, str], ...] = ()
    """This has every column in order, as its name and as it was written."""


def read_table(file: Path, required: Collection[str]) -> Table:
    """Read the rows below the first line that names the required columns, parted by tabs, commas or semicolons."""
    lines = io.StringIO(read_text(file), newline=None).readlines()
    header_index, separator, header = _find_header(file, lines, required)
    columns = [name for name, _ in header]
    least_cells = max((columns.index(name) + 1 for name in required), default=len(columns))
    rows = []
    for line, cells in _records(file, lines, header_index + 1, separator, least_cells):
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise InputError.at(file, f"has {len(cells)} cells, but the header has {len(columns)}", line)
        if any(cell.strip() for cell in cells):
            named = {name: cell for name, cell in zip(columns, cells, strict=False) if name}
            for name in required:
                if UNCLOSED_NAME.fullmatch(named.get(name, "")):
                    raise InputError.at(file, f"the quotation marks in {name} do not pair up", line)
            rows.append(Row(line, named, tuple(cells)))
    preamble = tuple(line.rstrip("\n") for line in lines[:header_index])
    return Table(preamble, tuple(filter(None, columns)), tuple(rows), tuple(header))


def whole_number(cell: str) -> int:
    """Read an integer, or raise ValueError. Programs write `2.0` in a column that has empty cells or fractions."""
    return int(re.sub(r"[.,]0$", "", cell))


def _records(
    file: Path, lines: list[str], start: int, separator: str, least_cells: int
) -> Iterator[tuple[int, list[str]]]:
    """Yield each record with the number of its first line.

    Many programs write tab-separated text without any quoting. So there, a quotation mark that does not enclose a
    cell is part of the text. Among commas, nobody can tell where such a cell ends.
    """
    while start < len(lines):
        reader = csv.reader(map(lines.__getitem__, range(start, len(lines))), delimiter=separator, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        length = reader.line_num
        if cells is None or (length > 1 and any(_holds_rows(cell, separator, least_cells) for cell in cells)):
            if separator != "\t" or len(lines[start]) > csv.field_size_limit():
                raise InputError.at(file, "a cell is too long or its quotation marks do not pair up", start + 1)
            cells, length = [_unquote(cell) for cell in lines[start].rstrip("\n").split(separator)], 1
        yield start + 1, cells
        start += length


def _holds_rows(cell: str, separator: str, least_cells: int) -> bool:
    """Tell whether two stray quotation marks have made one cell of several rows. In prose, a blank follows a comma."""
    separators = cell.count(separator) if separator == "\t" else len(re.findall(rf"{separator}(?![ \n])", cell))
    return "\n" in cell and separators >= max(least_cells - 1, 1)


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if QUOTED.fullmatch(cell) else cell


def _find_header(file: Path, lines: list[str], required: Collection[str]) -> tuple[int, str, list[tuple[str, str]]]:
    missing = set(required)
    for number, line in enumerate(lines[:MAX_PREAMBLE_LINES]):
        for separator in "\t,;":
            written = [cell.strip().strip('"') for cell in line.split(separator)]
            columns = ["_".join(cell.lower().split()) for cell in written]
            missing = min(missing, set(required) - set(columns), key=len)
            if not missing:
                if twice := sorted({name for name in columns if name and columns.count(name) > 1}):
                    raise InputError.at(file, f"the header names {', '.join(twice)} twice", number + 1)
                return number, separator, list(zip(columns, written, strict=True))
    raise InputError.at(file, f"found no header line with the columns {', '.join(sorted(missing))}")
