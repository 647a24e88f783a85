"""Keeps between runs what can always be made again, under names that are digests of what it depends on."""

import hashlib
import json
import logging
import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import msgpack

T = TypeVar("T")

_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (name TEXT PRIMARY KEY, content BLOB, checksum INTEGER)"
_SECONDS_TO_WAIT = 60

_DATABASE = r"[0-9a-f]{24}\.sqlite(-journal|-wal|-shm)?"
_OWN_NAMES = {
    "stages": r"(\.[0-9a-f]{32}\.)?[0-9a-f]{64}",
    "vectors": _DATABASE,
    "models": r"[\w-]*-[0-9a-f]{12}(\.lock)?",
    "indexes": r"[a-z-]+-[0-9a-f]{24}(\.lock)?",
    "dumps": r"\w+wiki_content-\d{8}-\d+\.json\.bz2(\.part)?",
    "lookups": r"[\w-]+-lookup-[\w-]+-\d+-[0-9a-f]{12}(\.lock|\.draft)?",
    "replies": rf"{_DATABASE}|cab-[0-9a-f]{{12}}\.(asked|lock)",
    "stores": r"[0-9a-f]{64}|\.[0-9a-f]{64}\.lock",
}
_MODEL_STATE = r"[0-9a-f]{12}|draft(-\d+)?"

log = logging.getLogger(__name__)


def cache_folder(name: str = "") -> Path:
    """Return a subfolder of the cache, and make it if need be."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("KG_CACHE") or user_cache_path("encyclograph")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def own_entries(part: str) -> list[Path]:
    """List what the program wrote in a part of the cache. KG_CACHE may name a folder that holds other things too."""
    named = [path for path in (cache_folder() / part).glob("*") if re.fullmatch(_OWN_NAMES[part], path.name)]
    if part == "models":  # A name such as `thesis-202401311200` looks like a converted model's.
        return [path for path in named if all(re.fullmatch(_MODEL_STATE, state.name) for state in path.glob("*"))]
    return named


def text_digest(text: str, length: int = 12) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def files_digest(files: Iterable[Path], length: int = 12) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:length]


def records_digest(records: Iterable[object]) -> str:
    digest, encode = hashlib.sha256(), msgpack.Encoder().encode
    for record in records:
        digest.update(encode(record))
    return digest.hexdigest()


class KeyValueCache(Generic[T]):
    """Keeps values in an SQLite file. If the file is damaged or busy, they are merely fetched again."""

    def __init__(self, subfolder: str, identity: str, value_type: type[T]) -> None:
        """The `identity` names all that a value depends on besides its key."""
        self._subfolder, self._file_name = subfolder, f"{text_digest(identity, 24)}.sqlite"
        self._decode = msgpack.Decoder(value_type).decode

    def get_or_fetch(
        self,
        keys: Iterable[str],
        fetch: Callable[[Iterator[str]], Iterable[Mapping[str, T]]],
        is_valid: Callable[[T], bool] = lambda _: True,
    ) -> dict[str, T]:
        """Return a value for each key. `fetch` draws the missing keys and yields their values in batches.

        Each batch is saved at once. It may hold more than was asked for, such as the target of a redirect, and then
        that key is not drawn any more. A kept value that is no longer valid counts as missing.
        """
        wanted = list(dict.fromkeys(keys))
        known = {key: value for key, value in self.read(wanted).items() if is_valid(value)}
        for batch in fetch(key for key in wanted if key not in known):
            fresh = {key: value for key, value in batch.items() if key not in known}
            self._write(fresh)
            known.update(fresh)
        return {key: known[key] for key in wanted}

    def read(self, keys: list[str]) -> dict[str, T]:
        query = "SELECT value, content, checksum FROM json_each(?) JOIN entries ON name = value"
        rows = self._execute(lambda database: database.execute(query, [json.dumps(keys)]))
        return {
            key: self._decode(content)
            for key, content, checksum in rows
            if isinstance(content, bytes) and _checksum(key, content) == checksum
        }

    def _write(self, values: Mapping[str, T]) -> None:
        contents = {key: msgpack.encode(value) for key, value in values.items()}
        rows = [(key, content, _checksum(key, content)) for key, content in contents.items()]
        self._execute(lambda database: database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows))

    def _execute(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> list[Any]:
        file = cache_folder(self._subfolder) / self._file_name
        try:
            with closing(sqlite3.connect(file, timeout=_SECONDS_TO_WAIT)) as database, database:
                database.execute(_SCHEMA)
                return statement(database).fetchall()
        except sqlite3.OperationalError as error:  # The file is busy, read-only or on a full disk.
            log.debug("%s: %s", file, error)
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            log.warning("%s was damaged; what it held will be made again.", file)
            with suppress(OSError):
                file.unlink()
        return []


def _checksum(key: str, content: bytes) -> int:
    return zlib.crc32(key.encode() + content)
