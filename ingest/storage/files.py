"""Opens files for reading, and replaces them atomically."""

import csv
import sqlite3
import unicodedata
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ingest.errors import InputError

MAX_BYTES = 500_000_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251")
"""These are Unicode and Windows' Latin and Cyrillic code pages. Among more, a short text is too often misjudged."""


def read_text(file: Path) -> str:
    import chardet

    if file.stat().st_size > MAX_BYTES:
        raise InputError.at(file, f"is larger than {MAX_BYTES // 10**6} MB, the limit for tables and other text files")
    content = file.read_bytes()
    encoding = chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    if encoding is None or "\0" in (text := content.decode(encoding, errors="replace")):
        raise InputError.at(file, "is not a text file; save it as UTF-8")
    return unicodedata.normalize("NFC", text)


def connect_read_only(file: Path) -> sqlite3.Connection:
    """Open an SQLite file that never changes. It takes no locks, so threads and read-only folders can use it."""
    return sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)


def write_tsv(file: Path, rows: Iterable[Iterable[str]]) -> None:
    with atomic_write(file) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter="\t", lineterminator="\n").writerows(rows)


@contextmanager
def atomic_write(file: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `file` only if the block ends well."""
    if not file.parent.is_dir():
        raise InputError.at(file, f"there is no folder {file.parent}")
    draft = file.with_name(f".{uuid.uuid4().hex}.{file.name}")
    try:
        yield draft
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
