"""Reads one dump into a part: an SQLite file of its records, which a worker can write while others write theirs."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec import json

from ingest.batching import batched
from ingest.progress import track
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.entities import NON_SUBJECT_CLASSES
from ingest.wikipedia.records import DumpRecord, Entity, Item, Namesakes, Page, Redirect, Untitled
from ingest.wikipedia.titles import bare_title

_SCHEMA = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TABLE leads (title, text, qid, aliases, prominence);
CREATE TABLE redirects (title, target, to_section);
CREATE TABLE lists (title);
CREATE TABLE listings (name, target);
CREATE TABLE entities (qid, title, names, description, is_subject);
CREATE TABLE items (qid, item, is_from_wikidata);
CREATE TABLE untitled (line);
"""
_RECORDS_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Part:
    dump: Dump
    file: Path


def write_part(part: Part, language: str | None, qids: Collection[int], shows_progress: bool) -> Part:
    records = part.dump.records(language, qids)
    if shows_progress:
        records = track(records, f"Reading {part.dump.file.name}")
    with closing(sqlite3.connect(part.file)) as database, database:
        database.executescript(_SCHEMA)
        for batch in batched(records, _RECORDS_AT_ONCE):
            tables = defaultdict(list)
            for record in batch:
                for table, row in _rows(record):
                    tables[table].append(row)
            for table, rows in tables.items():
                placeholders = ", ".join("?" * len(rows[0]))
                database.executemany(f"INSERT INTO {table} VALUES ({placeholders})", rows)
    return part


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
