"""Results of stages on disk, found by the content of everything that they depend on."""

import hashlib
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import msgpack

import align
import ingest
from ingest.languages import rules_digest
from ingest.storage.cache import cache_folder, own_entries
from ingest.storage.files import atomic_write

T = TypeVar("T")

KEPT_UNUSED = timedelta(days=30)


def cache_key(*parts: bytes) -> str:
    digest = hashlib.sha256(_code_digest() + rules_digest().encode())
    for part in parts:
        digest.update(len(part).to_bytes(8) + part)
    return digest.hexdigest()


def cached(key: str | None, kind: type[T], compute: Callable[[], T]) -> T:
    """Give the result under the key, or else compute it and keep it. Without a key, it is only computed."""
    if key and (stored := read_cached(key)):
        return msgpack.decode(stored, type=kind)
    result = compute()
    if key:
        write_cached(key, msgpack.encode(result))
    return result


def read_cached(key: str) -> bytes | None:
    """Read the result under the key, unless it is gone or damaged."""
    file = cache_folder("stages") / key
    with suppress(OSError):
        os.utime(file)  # This records its last use. Access times are often switched off, or set by backups.
    try:
        return zlib.decompress(file.read_bytes())
    except (FileNotFoundError, zlib.error):
        return None


def write_cached(key: str, result: bytes) -> None:
    with atomic_write(cache_folder("stages") / key) as draft:
        draft.write_bytes(zlib.compress(result, zlib.Z_NO_COMPRESSION))  # For its checksum.


def drop_unused() -> None:
    """Delete the results that no build has used lately.

    It needs no lock. A result is read whole or not at all, so a build that loses one meanwhile only works it out again.
    """
    cutoff = time.time() - KEPT_UNUSED.total_seconds()
    for file in own_entries("stages"):
        with suppress(OSError):  # Another build has deleted it or, on Windows, has it open.
            if file.stat().st_mtime < cutoff:
                file.unlink()


@cache
def _code_digest() -> bytes:
    """Hash the stages' own code and weights, so that no release meets the results of another."""
    digest = hashlib.sha256()
    for folder in (Path(ingest.__file__).parent, Path(align.__file__).parent, Path(__file__).parent):
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".py", ".toml", ".json", ".npz"):
                digest.update(file.read_bytes())
    return digest.digest()
