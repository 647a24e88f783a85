"""Folders in the cache that are made once, and made again if they are unfinished or damaged."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from ingest.storage.cache import files_digest
from ingest.storage.files import blaming

CHECKSUM = "checksum.txt"


def ensure_whole(folder: Path, make: Callable[[Path], object]) -> Path:
    """Call `make` on a folder that is not there yet, unless the folder holds just what it held when it was made."""
    with FileLock(folder.with_suffix(".lock")):
        with suppress(FileNotFoundError):
            if (folder / CHECKSUM).read_bytes() == _checksum(folder):
                return folder
        shutil.rmtree(folder, ignore_errors=True)
        with blaming(folder):
            make(folder)
            (folder / CHECKSUM).write_bytes(_checksum(folder))
    return folder


def _checksum(folder: Path) -> bytes:
    files = (file for file in folder.rglob("*") if file.is_file())
    return files_digest(sorted(file for file in files if file.name != CHECKSUM and "lock" not in file.name)).encode()
