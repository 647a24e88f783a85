"""Joins the records of any number of dumps into a store. They meet on disk, so memory does not grow with them."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec import json

from ingest.errors import InputError
from ingest.progress import track
from ingest.wikipedia.addresses import UNKNOWN
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.entities import NON_SUBJECT_CLASSES
from ingest.wikipedia.leads import aliases_of
from ingest.wikipedia.records import DumpRecord, Entity, Item, Namesakes, Page, Redirect
from ingest.wikipedia.store import CREATE_ITEM_INDEX, SCHEMA, STORE
from ingest.wikipedia.titles import bare_title

log = logging.getLogger(__name__)

# A crash leaves a draft that nobody opens, so a journal would only cost time.
_DRAFT_SCHEMA = """
PRAGMA journal_mode = OFF; PRAGMA draft.journal_mode = OFF; PRAGMA draft.synchronous = OFF;
PRAGMA draft.cache_size = -300000;
CREATE TABLE draft.leads (title TEXT UNIQUE, text TEXT, qid TEXT, aliases BLOB, prominence INTEGER);
CREATE TABLE draft.redirects (title TEXT PRIMARY KEY, target TEXT, to_section INTEGER) WITHOUT ROWID;
CREATE TABLE draft.lists (title TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE draft.listings (name TEXT, target TEXT);
CREATE TABLE draft.entities (qid TEXT UNIQUE, title TEXT, names BLOB, description TEXT, is_subject INTEGER);
"""
_JOIN = """
UPDATE listings SET target = r.target FROM redirects r WHERE r.title = listings.target AND NOT r.to_section;
CREATE INDEX draft.redirects_to ON redirects (target);
CREATE INDEX draft.listings_of ON listings (target);
CREATE INDEX draft.entities_of ON entities (title);
UPDATE leads SET qid = e.qid FROM entities e WHERE e.title = leads.title AND leads.qid IS NULL;
CREATE INDEX draft.leads_of ON leads (qid);
-- An item stands in for its page where no dump has that.
INSERT OR IGNORE INTO leads SELECT title, description, qid, '[]', NULL FROM entities
    WHERE title IS NOT NULL AND title NOT IN (SELECT title FROM redirects) AND title NOT IN (SELECT title FROM lists)
    AND NOT EXISTS (SELECT 1 FROM leads WHERE leads.qid = entities.qid);
CREATE INDEX draft.leads_by_prominence ON leads (prominence DESC);
"""
_PAGES = """
SELECT l.title, l.text, l.qid, l.prominence, l.aliases, coalesce(e.names, '[]'),
    (SELECT json_group_array(title) FROM redirects WHERE target = l.title AND NOT to_section),
    (SELECT json_group_array(DISTINCT name) FROM listings WHERE target = l.title)
FROM leads l LEFT JOIN entities e ON e.qid = l.qid WHERE coalesce(e.is_subject, 1) ORDER BY l.prominence DESC, l.rowid
"""


def collect(dumps: Sequence[Dump], language: str | None, folder: Path) -> None:
    draft = folder / "draft.sqlite"
    try:
        with closing(sqlite3.connect(folder / STORE)) as database:
            database.execute("ATTACH ? AS draft", (str(draft),))
            database.executescript(_DRAFT_SCHEMA + SCHEMA)
            for dump in sorted(dumps, key=lambda dump: dump.kind == "wikidata"):
                _add_dump(database, dump, language)
            database.executescript(_JOIN)
            inserted = database.executemany("INSERT INTO pages (page, listed_as) VALUES (?, ?)", _pages(database))
            if not inserted.rowcount:
                raise InputError(f"found no articles in {', '.join(str(dump.file) for dump in dumps)}")
            database.execute(CREATE_ITEM_INDEX)
            database.execute("INSERT INTO about VALUES (?, ?, ?)", (language, _digest(database), _address(dumps)))
            database.commit()
    except sqlite3.OperationalError as error:
        raise InputError.at(folder.parent, f"could not write the index ({error})") from error
    draft.unlink()


def _address(dumps: Sequence[Dump]) -> str | None:
    """Return the address of the dumps' wiki. If they are of several, no page's address is known."""
    stated = {dump.address for dump in dumps} - {None}
    return UNKNOWN if len(stated) > 1 else next(iter(stated), None)


def _add_dump(database: sqlite3.Connection, dump: Dump, language: str | None) -> None:
    linked = database.execute("SELECT qid FROM leads WHERE qid IS NOT NULL") if dump.kind == "wikidata" else ()
    records = dump.records(language, {int(qid[1:]) for (qid,) in linked})
    repeated = sum(not _add_record(database, record) for record in track(records, f"Reading {dump.file.name}"))
    if repeated:
        log.warning("%s: %d pages repeat the title of an earlier one, and are left out", dump.file, repeated)


def _add_record(database: sqlite3.Connection, record: DumpRecord) -> bool:
    """Add a record to the draft. Return False for a page whose title is taken."""
    match record:
        case Page(title, text, qid, aliases, prominence):
            row = title, text, qid, json.encode(aliases), prominence
            return bool(database.execute("INSERT OR IGNORE INTO leads VALUES (?, ?, ?, ?, ?)", row).rowcount)
        case Redirect(_, _, to_section):
            verb = "REPLACE" if to_section else "IGNORE"
            database.execute(f"INSERT OR {verb} INTO redirects VALUES (?, ?, ?)", record)
        case Namesakes(title, listed):
            database.execute("INSERT OR IGNORE INTO lists VALUES (?)", (title,))
            database.executemany("INSERT INTO listings VALUES (?, ?)", [(bare_title(title), page) for page in listed])
        case Entity(item, title, names, description):
            entity = item.qid, title, json.encode(names), description, NON_SUBJECT_CLASSES.isdisjoint(item.classes)
            database.execute("INSERT OR IGNORE INTO entities VALUES (?, ?, ?, ?, ?)", entity)
            database.execute("INSERT OR REPLACE INTO items VALUES (?, ?)", (item.qid, json.encode(item)))
        case Item(qid):  # A page's own facts serve until Wikidata's fuller ones replace them.
            database.execute("INSERT OR IGNORE INTO items VALUES (?, ?)", (qid, json.encode(record)))
    return True


def _pages(database: sqlite3.Connection) -> Iterator[tuple[bytes, bytes]]:
    for title, text, qid, prominence, *names, listed_as in track(database.execute(_PAGES), "Joining"):
        aliases = aliases_of(title, text, [name for column in names for name in json.decode(column)])
        yield json.encode(Page(title, text, qid, aliases, prominence)), listed_as.encode()


def _digest(database: sqlite3.Connection) -> str:
    digest = hashlib.sha256()
    for row in database.execute("SELECT page, listed_as FROM pages UNION ALL SELECT item, x'' FROM items"):
        digest.update(b"".join(row))
    return digest.hexdigest()[:32]
