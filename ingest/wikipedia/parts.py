"""Reads one dump into a part: an SQLite file of its records, which a worker can write while others write theirs."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import json

from ingest.batching import batched
from ingest.progress import track
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.entities import NON_SUBJECT_CLASSES
from ingest.wikipedia.records import DumpRecord, Entity, Item, Namesakes, Page, Redirect, Untitled
from ingest.wikipedia.titles import bare_title
from ingest.workers import Pool

_SCHEMA = """
PRAGMA page_size = 65536; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TABLE leads (title, text, qid, aliases, prominence);
CREATE TABLE redirects (title, target, to_section);
CREATE TABLE lists (title);
CREATE TABLE listings (name, target);
CREATE TABLE entities (qid, title, names, description, is_subject);
CREATE TABLE items (qid, item, is_from_wikidata);
CREATE TABLE untitled (line);
"""
_DOCUMENTS_AT_ONCE = 250


@dataclass(frozen=True, slots=True)
class Part:
    dump: Dump
    file: Path


def write_part(part: Part, language: str | None, qids: Collection[int], pool: Pool | None = None) -> Part:
    """Read a dump alone and quietly or, if given a pool, with the help of its workers and a progress bar."""
    batches = batched(part.dump.documents(language, qids, pool.workers if pool else 1), _DOCUMENTS_AT_ONCE)
    read = partial(_tables, part.dump, language)
    results = track(pool.map(read, batches), f"Reading {part.dump.file.name}") if pool else map(read, batches)
    with closing(sqlite3.connect(part.file)) as database, database:
        database.executescript(_SCHEMA)
        for tables in results:
            for table, rows in tables.items():
                placeholders = ", ".join("?" * len(rows[0]))
                database.executemany(f"INSERT INTO {table} VALUES ({placeholders})", rows)
    return part


def _tables(dump: Dump, language: str | None, documents: list[Any]) -> dict[str, list[tuple[object, ...]]]:
    """Read documents into the rows of each table."""
    tables = defaultdict(list)
    for record in dump.records(language, documents):
        for table, row in _rows(record):
            tables[table].append(row)
    return tables


def _rows(record: DumpRecord) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Yield a record's rows, each with the name of its table."""
    match record:
        case Page():
            yield "leads", (record.title, record.text, record.qid, json.encode(record.aliases), record.prominence)
        case Redirect():
            yield "redirects", record
        case Namesakes(title, listed):
            yield "lists", (title,)
            yield from (("listings", (bare_title(title), page)) for page in listed)
        case Entity(item, title, names, description):
            is_subject = NON_SUBJECT_CLASSES.isdisjoint(item.classes)
            yield "entities", (item.qid, title, json.encode(names), description, is_subject)
            yield "items", (item.qid, json.encode(item), True)
        case Item(qid):
            yield "items", (qid, json.encode(record), False)
        case Untitled():
            yield "untitled", record
