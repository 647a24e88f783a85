"""The log of people's decisions, in an SSSOM table that belongs to them.

Rows are added, and marked as withdrawn. None is ever deleted.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ingest.errors import InputError
from ingest.tables import sssom
from ingest.tables.correction_rows import COLUMNS, cells_of, parse_row
from ingest.tables.corrections import Correction
from ingest.tables.formulas import unescape_formula
from ingest.tables.reading import Row, Table, read_table

REQUIRED = ("subject_id", "predicate_id", "object_id")
BLANK = Table((), COLUMNS, (), tuple((name, name) for name in COLUMNS))


def read_corrections(file: Path) -> list[Correction]:
    """Read all rows in the file's order. One that cannot be understood stops the reading, lest its decision be lost."""
    return [parse_row(file, row) for row in read_log(file).rows]


def add_corrections(
    file: Path, corrections: Sequence[Correction], author: str, page_bases: Mapping[str, str] | None = None
) -> list[Correction]:
    """Append decisions that are taken together, and return them as saved. The file is made if need be."""
    with _locked(file) as table:
        # A clock that is behind a colleague's must not make the new decision the older one.
        times = (time + timedelta(milliseconds=1) for row in table.rows if (time := parse_row(file, row).time))
        time = max([datetime.now(UTC), *times])
        signed = [replace(each, author=author, time=time, date=f"{time.astimezone():%Y-%m-%d}") for each in corrections]
        added = [cells_of(correction) for correction in signed]
        saved = [parse_row(file, Row(0, cells)) for cells in added]  # What could not be read back is not written.
        _save(file, table, {}, added, page_bases)
    return saved


def mark_withdrawn(file: Path, ids: Collection[str], author: str | None) -> None:
    """Mark rows as taken back by the author. Without an author, the mark is removed."""
    mark = f"{author}, {datetime.now().astimezone():%Y-%m-%d %H:%M}" if author else ""
    with _locked(file) as table:
        if not (changes := {row.line: {"withdrawn": mark} for row in table.rows if parse_row(file, row).id in ids}):
            raise InputError.at(file, "has changed, and no longer has that decision")
        _save(file, table, changes, [])


def read_log(file: Path) -> Table:
    table = read_table(file, REQUIRED) if file.stat().st_size else BLANK
    version = re.search(r"encyclograph_format=(\d+)", "\n".join(table.preamble))
    if version and int(version[1]) > sssom.FORMAT:
        raise InputError.at(file, f"has format {version[1]}, from a newer Encyclograph; upgrade to open it")
    return table


@contextmanager
def _locked(file: Path) -> Iterator[Table]:
    from filelock import FileLock

    file = file.resolve()
    if not file.parent.is_dir():
        raise InputError.at(file, f"there is no folder {file.parent}")
    with FileLock(file.with_name(f".{file.name}.lock")):
        yield read_log(file) if file.exists() else BLANK


def _save(
    file: Path,
    table: Table,
    changes: Mapping[int, Mapping[str, str]],
    added: list[dict[str, str]],
    page_bases: Mapping[str, str] | None = None,
) -> None:
    """Write the table with some cells changed, by line, and some rows added. All else stays as the user left it."""
    filled = dict.fromkeys(name for cells in (*added, *changes.values()) for name, cell in cells.items() if cell)
    header = [*table.header, *((name, name) for name in filled if name not in table.columns)]
    rows = []
    for row in table.rows:
        cells = [*map(unescape_formula, row.written[: len(table.header)]), *[""] * len(header)]
        changed = changes.get(row.line, {})
        rows.append([changed.get(name, cell) for (name, _), cell in zip(header, cells, strict=False)])
    rows += ([cells.get(name, "") for name, _ in header] for cells in added)
    titles = [unescape_formula(written) for _, written in header]
    sssom.save(file.resolve(), sssom.parse_metadata(table.preamble), titles, rows, page_bases)
