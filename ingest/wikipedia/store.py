"""Stores an offline index's pages and items in one SQLite file, with nothing that is derived from key rules."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.storage.files import connect_read_only
from ingest.storage.generations import FolderFormat
from ingest.wikipedia.provenance import DumpFile, day_of
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import has_lead

INDEX = FolderFormat("index", 1)
STORE = "pages.sqlite"

SCHEMA = """
CREATE TABLE about (language TEXT, identity TEXT NOT NULL, address TEXT);
CREATE TABLE dumps (dump BLOB NOT NULL);
CREATE TABLE pages (id INTEGER PRIMARY KEY, page BLOB NOT NULL, listed_as BLOB NOT NULL);
CREATE TABLE items (qid TEXT PRIMARY KEY, item BLOB NOT NULL) WITHOUT ROWID;
"""
"""Records are JSON. Pages are numbered from the most prominent down. An item has its direct superclasses only."""
_QID = "json_extract(CAST(page AS TEXT), '$.qid')"
CREATE_ITEM_INDEX = f"CREATE INDEX pages_by_item ON pages ({_QID})"

_HUMAN = "Q5"

_decode_page = msgspec.json.Decoder(Page).decode
_decode_item = msgspec.json.Decoder(Item).decode

PageRow = tuple[int, bytes, bytes, bytes | None]


def decode_row(row: PageRow) -> tuple[int, Page, list[str], float | None]:
    """Return a page's number, the page, the names whose disambiguation pages list it, and its latitude."""
    number, page, listed_as, item = row
    coordinates = _decode_item(item).coordinates if item else None
    return number, _decode_page(page), msgspec.json.decode(listed_as), coordinates[0] if coordinates else None


class PageStore:
    def __init__(self, folder: Path) -> None:
        self._file = folder.resolve() / STORE
        [(language, identity, *address)] = self._select("SELECT * FROM about")
        self.language: str | None = language
        self.identity: str = identity
        self.address: str | None = address[0] if address else None
        """This is the address of the pages' wiki, or None if the dumps did not say."""
        self._is_first_release = not address

    @cached_property
    def _database(self) -> sqlite3.Connection:
        return connect_read_only(self._file)

    def __len__(self) -> int:
        return int(next(self._select("SELECT max(id) FROM pages"))[0])

    def __iter__(self) -> Iterator[tuple[int, Page, list[str]]]:
        """Yield every page, with its number and the names whose disambiguation pages list it."""
        for number, page, listed_as in self._select("SELECT id, page, listed_as FROM pages ORDER BY id"):
            yield number, _decode_page(page), msgspec.json.decode(listed_as)

    def rows(self, after: int, count: int) -> list[PageRow]:
        """Return the pages that follow a number undecoded, so that another process can do that with `decode_row`."""
        query = f"""SELECT id, page, listed_as, (SELECT item FROM items WHERE qid = {_QID})
            FROM pages WHERE id > ? ORDER BY id LIMIT ?"""
        return [tuple(row) for row in self._select(query, after, count)]

    def sample(self) -> list[Page]:
        """Return up to a hundred pages, at even steps."""
        step = len(self) // 100 + 1
        return list(self.pages(range(1, len(self) + 1, step)).values())

    def dumps(self) -> tuple[DumpFile, ...]:
        """List the files that were indexed. An older index does not know them, and stands for them itself."""
        if not any(self._select("SELECT 1 FROM sqlite_master WHERE name = 'dumps'")):
            return (DumpFile(STORE, "", day_of(self._file.stat().st_mtime)),)
        return tuple(msgspec.json.decode(dump, type=DumpFile) for (dump,) in self._select("SELECT dump FROM dumps"))

    def has_titles_only(self) -> bool:
        """Tell from a sample whether most pages lack a lead, and so the other names that leads and redirects give."""
        sample = self.sample()
        return sum(map(has_lead, sample)) < len(sample) / 2

    def pages(self, numbers: Iterable[int]) -> dict[int, Page]:
        query = "SELECT pages.id, page FROM json_each(?) JOIN pages ON pages.id = value"
        return {number: _decode_page(page) for number, page in self._select(query, json.dumps(sorted(numbers)))}

    def page_of(self, qid: str) -> Page | None:
        row = next(self._select(f"SELECT page FROM pages WHERE {_QID} = ?", qid), None)
        return _decode_page(row[0]) if row else None

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        rows = self._select("SELECT qid, item FROM json_each(?) JOIN items ON qid = value", json.dumps(sorted(qids)))
        items = {qid: _decode_item(item) for qid, item in rows}
        return {qid: _with_citizenship(item) for qid, item in items.items()} if self._is_first_release else items

    def _select(self, statement: str, *values: str | int) -> Iterator[sqlite3.Row]:
        try:
            yield from self._database.execute(statement, values)
        except sqlite3.DatabaseError as error:
            raise InputError.at(self._file, f"is damaged ({error}); run `kg index` again") from error


def _with_citizenship(item: Item) -> Item:
    """An index of the first release holds a person's citizenship as the country in which the person lies."""
    if item.country and (item.gender or _HUMAN in item.classes):
        return replace(item, country=None, citizenships=(item.country,))
    return item
