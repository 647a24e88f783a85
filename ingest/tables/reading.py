"""Reads tables as people and their spreadsheets save them."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.files import read_text

MAX_PREAMBLE_LINES = 200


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
    reader = csv.reader(lines[header_index + 1 :], delimiter=separator, strict=True)
    rows = []
    line = first_line = header_index + 2
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(columns) :]):
                raise InputError.at(file, f"has {len(cells)} cells, but the header has {len(columns)}", line)
            if any(cell.strip() for cell in cells):
                named = {name: cell for name, cell in zip(columns, cells, strict=False) if name}
                rows.append(Row(line, named, tuple(cells)))
            line = first_line + reader.line_num
    except csv.Error as error:
        cause = f"a cell is too long or its quotation marks do not pair up ({error})"
        raise InputError.at(file, cause, line) from error
    preamble = tuple(line.rstrip("\n") for line in lines[:header_index])
    return Table(preamble, tuple(filter(None, columns)), tuple(rows), tuple(header))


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
