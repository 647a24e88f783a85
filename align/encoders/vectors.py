"""Vectors on disk, so that no text is encoded twice."""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

import numpy as np

from align.encoders.protocol import Vectors
from ingest.folders import cache_folder

Request = TypeVar("Request")

SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB, checksum INTEGER)"
CHUNK = 256
"""So many vectors are saved together, and so many at most are lost to an interruption."""

log = logging.getLogger(__name__)


class VectorCache:
    """The vectors of one encoder. Whatever befalls the file, the worst outcome is that they are computed again."""

    def __init__(self, identity: str) -> None:
        self._name = f"{hashlib.sha256(identity.encode()).hexdigest()[:24]}.sqlite"

    def through(
        self, requests: Sequence[Request], compute: Callable[[list[Request]], list[Vectors]]
    ) -> Iterator[Vectors]:
        """A vector for each request: the saved one, or else a computed one, which is then saved."""
        for start in range(0, len(requests), CHUNK):
            chunk = requests[start : start + CHUNK]
            keys = {request: hashlib.blake2b(ascii(request).encode(), digest_size=16).digest() for request in chunk}
            vectors = self._read(list(keys.values()))
            if missing := [request for request, key in keys.items() if key not in vectors]:
                fresh = {keys[request]: vector for request, vector in zip(missing, compute(missing), strict=True)}
                self._write(fresh)
                vectors |= fresh
            yield from (vectors[keys[request]] for request in chunk)

    def _read(self, keys: list[bytes]) -> dict[bytes, Vectors]:
        query = f"SELECT key, vector, checksum FROM vectors WHERE key IN ({','.join('?' * len(keys))})"
        return {
            key: np.frombuffer(vector, np.float32)
            for key, vector, checksum in self._attempt(lambda database: database.execute(query, keys))
            if isinstance(key, bytes) and isinstance(vector, bytes) and zlib.crc32(key + vector) == checksum
        }

    def _write(self, vectors: dict[bytes, Vectors]) -> None:
        rows = [(key, vector.tobytes(), zlib.crc32(key + vector.tobytes())) for key, vector in vectors.items()]
        self._attempt(lambda database: database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows))

    def _attempt(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> list[Any]:
        file = cache_folder("vectors") / self._name
        try:
            with closing(sqlite3.connect(file, timeout=30)) as database, database:
                database.execute(SCHEMA)
                return statement(database).fetchall()
        except sqlite3.OperationalError as error:  # Busy, read-only or full.
            log.debug("%s: %s", file, error)
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            log.warning("%s was damaged; its vectors will be computed again.", file)
            with suppress(OSError):
                file.unlink()
        return []
