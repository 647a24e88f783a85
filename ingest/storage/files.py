"""Opens files for reading, and replaces them atomically."""

import csv
import os
import re
import sqlite3
import unicodedata
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from ingest.errors import InputError

MAX_BYTES = 500_000_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251")
"""These are Unicode and Windows' Latin and Cyrillic code pages. Among more, a short text is too often misjudged."""
_OPEN_FILES = Path("/proc/self/fd")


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
    return sqlite3.connect(f"{sqlite_uri(file.resolve())}?immutable=1", uri=True, check_same_thread=False)


def sqlite_uri(file: PurePath) -> str:
    """Write an absolute path as SQLite takes it. It refuses a host, so a network drive's server goes into the path."""
    return re.sub(r"^file://(?!/)", "file:////", file.as_uri())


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
        with blaming(file), _named_when_finished(draft) as writable:
            yield writable
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Name this path in a failure to write, such as a full disk, for which the system names no file or a draft."""
    try:
        yield
    except OSError as error:
        if error.filename and not str(error.filename).startswith(str(_OPEN_FILES)):
            raise
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


@contextmanager
def _named_when_finished(file: Path) -> Iterator[Path]:
    """On Linux the file has no name while it is written, so that even a killed process leaves nothing behind."""
    descriptor = None
    if _OPEN_FILES.is_dir():
        with suppress(OSError):  # Not every file system has such files.
            descriptor = os.open(file.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
    if descriptor is None:
        yield file
        return
    try:
        yield (nameless := _OPEN_FILES / str(descriptor))
        # Only with some `src_dir_fd`, which an absolute path overrules, does Python follow the link to the open file.
        os.link(nameless, file, src_dir_fd=descriptor, follow_symlinks=True)
    finally:
        os.close(descriptor)
