"""Tables as people and their spreadsheets save them."""

import csv
import io
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.files import read_text

MAX_PREAMBLE = 200
"""Lines above the header."""


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]
    """By column name in lower case, with `_` for blanks. Cells are not trimmed, since offsets may count in them."""
    written: tuple[str, ...] = ()
    """Every cell in order, those of unnamed columns too."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "").strip()


@dataclass(frozen=True, slots=True)
class Table:
    preamble: tuple[str, ...]
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    header: tuple[tuple[str, str], ...] = ()
    """Every column in order, as its name and as it was written."""


def read_table(file: Path, required: Collection[str]) -> Table:
    """The rows below the first line that names the required columns, whether tabs, commas or semicolons part them."""
    lines = io.StringIO(read_text(file), newline=None).readlines()
    above, separator, columns = _find_header(file, lines, required)
    reader = csv.reader(lines[above + 1 :], delimiter=separator, strict=True)
    rows, line = [], above + 2
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(columns) :]):
                raise InputError.at(file, f"has {len(cells)} cells, but the header has {len(columns)}", line)
            if any(cell.strip() for cell in cells):
                named = {name: cell for name, cell in zip(columns, cells, strict=False) if name}
                rows.append(Row(line, named, tuple(cells)))
            line = above + 2 + reader.line_num
    except csv.Error as error:
        raise InputError.at(
            file, f"a cell is too long or its quotation marks do not pair up ({error})", line
        ) from error
    header = tuple(zip(columns, (cell.strip().strip('"') for cell in lines[above].split(separator)), strict=True))
    return Table(tuple(line.rstrip("\n") for line in lines[:above]), tuple(filter(None, columns)), tuple(rows), header)


def _find_header(file: Path, lines: list[str], required: Collection[str]) -> tuple[int, str, list[str]]:
    missing = set(required)
    for number, line in enumerate(lines[:MAX_PREAMBLE]):
        for separator in "\t,;":
            columns = ["_".join(cell.strip().strip('"').lower().split()) for cell in line.split(separator)]
            missing = min(missing, set(required) - set(columns), key=len)
            if not missing:
                if twice := sorted({name for name in columns if name and columns.count(name) > 1}):
                    raise InputError.at(file, f"the header names {', '.join(twice)} twice", number + 1)
                return number, separator, columns
    raise InputError.at(file, f"found no header line with the columns {', '.join(sorted(missing))}")
