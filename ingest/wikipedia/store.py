"""The lasting part of an offline index: pages and items in one SQLite file, with nothing derived from key rules."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.storage.generations import FolderFormat
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import has_lead

INDEX = FolderFormat("index", 1)
STORE = "pages.sqlite"

SCHEMA = """
CREATE TABLE about (language TEXT, identity TEXT NOT NULL);
CREATE TABLE pages (id INTEGER PRIMARY KEY, page BLOB NOT NULL, listed_as BLOB NOT NULL);
CREATE TABLE items (qid TEXT PRIMARY KEY, item BLOB NOT NULL) WITHOUT ROWID;
"""
"""Records are JSON. Pages are numbered from the most prominent down. An item has its direct superclasses only."""
_QID = "json_extract(CAST(page AS TEXT), '$.qid')"
BY_ITEM = f"CREATE INDEX pages_by_item ON pages ({_QID})"

_page = msgspec.json.Decoder(Page).decode
_item = msgspec.json.Decoder(Item).decode


class PageStore:
    def __init__(self, folder: Path) -> None:
        self._file = folder.resolve() / STORE
        try:
            self._database = sqlite3.connect(f"{self._file.as_uri()}?immutable=1", uri=True, check_same_thread=False)
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from error
        [(language, identity)] = self._select("SELECT language, identity FROM about")
        self.language: str | None = language
        self.identity: str = identity

    def __len__(self) -> int:
        return int(next(self._select("SELECT max(id) FROM pages"))[0])

    def __iter__(self) -> Iterator[tuple[int, Page, list[str]]]:
        """Every page, with its number and the names whose disambiguation pages list it."""
        for number, page, listed_as in self._select("SELECT id, page, listed_as FROM pages ORDER BY id"):
            yield number, _page(page), msgspec.json.decode(listed_as)

    def is_bare(self) -> bool:
        """Whether most pages have no lead. Leads and redirects hold the other names of things; titles alone do not."""
        sample = self.pages(range(1, len(self) + 1, len(self) // 100 + 1)).values()
        return 2 * sum(map(has_lead, sample)) < len(sample)

    def pages(self, numbers: Iterable[int]) -> dict[int, Page]:
        rows = self._select("SELECT pages.id, page FROM json_each(?) JOIN pages ON pages.id = value", _json(numbers))
        return {number: _page(page) for number, page in rows}

    def page_of(self, qid: str) -> Page | None:
        return next((_page(page) for (page,) in self._select(f"SELECT page FROM pages WHERE {_QID} = ?", qid)), None)

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        rows = self._select("SELECT qid, item FROM json_each(?) JOIN items ON qid = value", _json(qids))
        return {qid: _item(item) for qid, item in rows}

    def _select(self, statement: str, *values: str) -> Iterator[sqlite3.Row]:
        try:
            yield from self._database.execute(statement, values)
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> InputError:
        return InputError.at(self._file, f"is damaged ({error}); run `kg index` again")


def _json(values: Iterable[int] | Iterable[str]) -> str:
    return msgspec.json.encode(sorted(values)).decode()
