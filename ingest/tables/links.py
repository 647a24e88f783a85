"""The graph's links as an SSSOM table, which a person may edit and hand back as corrections."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ingest.errors import InputError
from ingest.tables import sssom
from ingest.tables.correction_log import read_log
from ingest.tables.correction_rows import COLUMNS, cells_of, fingerprint, parse_row
from ingest.tables.corrections import Correction
from ingest.tables.reading import Row

EXPORTED_COLUMNS = (*COLUMNS[:8], "confidence", *COLUMNS[8:], "exported_as")
HEADER_BYTES = 1 << 20
PAGES = "pages:"
"""With a language, this prefix names the pages among which that language's articles were looked up."""


class ExportedLink(NamedTuple):
    link: Correction
    confidence: float
    language: str


def write_links(
    file: Path, links: Iterable[ExportedLink], metadata: Mapping[str, Any], page_bases: Mapping[str, str]
) -> None:
    cells = ([row.get(column, "") for column in EXPORTED_COLUMNS] for row in map(_cells, links))
    sssom.save(file, metadata, EXPORTED_COLUMNS, cells, page_bases)


def _cells(exported: ExportedLink) -> dict[str, str]:
    link = exported.link
    cells = cells_of(link) | {"confidence": f"{exported.confidence:.3f}", "exported_as": fingerprint(link)}
    if link.exported and not link.target:
        cells["object_source"] = f"{PAGES}{exported.language}"
    return cells


def may_hold_decisions(file: Path, kept_elsewhere: Iterable[Correction]) -> bool:
    """Tell whether a file is a table of corrections with anything in it that a new export would not bring back."""
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        start = stream.read(HEADER_BYTES).replace(b"\0", b"").lower()  # The zeros are UTF-16's.
    if not re.search(rb"predicate[ _]id", start):
        return False
    copies = {(correction.claim, correction.author, correction.comment) for correction in kept_elsewhere}

    def is_untouched(row: Row) -> bool:
        link = parse_row(file, row)
        if row["exported_as"] != fingerprint(link) or link.withdrawn:
            return False
        return not link.comment if link.exported else (link.claim, link.author, link.comment) in copies

    try:
        table = read_log(file)
        return table.columns != EXPORTED_COLUMNS or not all(map(is_untouched, table.rows))
    except InputError:
        return True
