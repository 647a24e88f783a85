"""Replies on disk, title by title. Whole replies would be of no use to a run whose batches fall differently."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from typing import Generic, TypeVar

import msgspec

from ingest.folders import cache_folder

T = TypeVar("T")

_FORMAT = 1


class Memory(Generic[T]):
    """The answers to one kind of question, put to one server."""

    def __init__(self, url: str, question: str, answer: type[T]) -> None:
        name = hashlib.sha256(f"{_FORMAT} {url} {question}".encode()).hexdigest()[:24]
        self._name, self._decode = f"{name}.sqlite", msgspec.json.Decoder(answer).decode

    def recall(self, keys: Iterable[str], fetch: Callable[[Iterator[str]], Iterable[Mapping[str, T]]]) -> dict[str, T]:
        """`fetch` draws the keys that are not known yet, and yields answers reply by reply; each is kept at once."""
        wanted = list(dict.fromkeys(keys))
        with closing(sqlite3.connect(cache_folder("replies") / self._name, timeout=60)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer BLOB)")

            def stored(key: str) -> list[tuple[bytes]]:
                return database.execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchall()

            # Lazily, since a reply can answer more than was asked, such as the target of a redirect.
            for answers in fetch(key for key in wanted if not stored(key)):
                with database:
                    rows = [(key, msgspec.json.encode(answer)) for key, answer in answers.items()]
                    database.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", rows)
            return {key: self._decode(answer) for key in wanted for (answer,) in stored(key)}
