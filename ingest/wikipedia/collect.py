"""Joins the records of any number of dumps into a store. They meet on disk, so memory does not grow with them."""

import hashlib
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec import json

from ingest.batching import batched
from ingest.errors import InputError
from ingest.progress import track
from ingest.wikipedia.addresses import UNKNOWN
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.leads import aliases_of
from ingest.wikipedia.parts import Part, write_part
from ingest.wikipedia.provenance import DumpFile
from ingest.wikipedia.records import Page
from ingest.wikipedia.store import CREATE_ITEM_INDEX, SCHEMA, STORE
from ingest.workers import Pool, process_pool

log = logging.getLogger(__name__)

# A crash leaves a draft that nobody opens, so a journal would only cost time.
_DRAFT_SCHEMA = """
PRAGMA draft.page_size = 16384; PRAGMA draft.cache_size = -300000;
PRAGMA journal_mode = OFF; PRAGMA draft.journal_mode = OFF; PRAGMA draft.synchronous = OFF;
CREATE TABLE draft.leads (title TEXT UNIQUE, text TEXT, qid TEXT, aliases BLOB, prominence INTEGER);
CREATE TABLE draft.redirects (title TEXT PRIMARY KEY, target TEXT, to_section INTEGER) WITHOUT ROWID;
CREATE TABLE draft.lists (title TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE draft.listings (name TEXT, target TEXT);
CREATE TABLE draft.entities (qid TEXT UNIQUE, title TEXT, names BLOB, description TEXT, is_subject INTEGER);
"""
# Of two records with one key the first stays, except that a redirect's own document knows better than its target's
# whether it leads to a section, and that a page's own facts serve only until Wikidata's fuller ones come.
_MERGE = """
INSERT INTO draft.redirects SELECT * FROM part.redirects WHERE true
    ON CONFLICT DO UPDATE SET target = excluded.target, to_section = true WHERE excluded.to_section;
INSERT OR IGNORE INTO draft.lists SELECT * FROM part.lists;
INSERT INTO draft.listings SELECT * FROM part.listings;
INSERT OR IGNORE INTO draft.entities SELECT * FROM part.entities;
INSERT OR IGNORE INTO main.items SELECT qid, item FROM part.items WHERE NOT is_from_wikidata;
INSERT OR REPLACE INTO main.items SELECT qid, item FROM part.items WHERE is_from_wikidata;
DETACH part;
"""
_JOIN = """
UPDATE listings SET target = r.target FROM redirects r WHERE r.title = listings.target AND NOT r.to_section;
CREATE INDEX draft.redirects_to ON redirects (target);
CREATE INDEX draft.listings_of ON listings (target);
CREATE INDEX draft.entities_of ON entities (title);
UPDATE leads SET qid = e.qid FROM entities e WHERE e.title = leads.title AND leads.qid IS NULL;
CREATE INDEX draft.leads_of ON leads (qid) WHERE qid IS NOT NULL;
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
_SMALL_BYTES = 4_000_000
"""Smaller dumps are indexed before workers would have started."""
_PAGES_AT_ONCE = 2000
_MIN_SHARE_BUSY = 0.75
_SPEED_UP_WITHIN_DUMP = 3
"""One process that splits a dump can feed about so many workers."""

_JoinedRow = tuple[str, str, str | None, int | None, bytes | str, bytes | str, str, str]


def collect(dumps: Sequence[Dump], language: str | None, folder: Path) -> None:
    draft = folder / "draft.sqlite"
    parts = [Part(dump, folder / f"part-{number}.sqlite") for number, dump in enumerate(dumps)]
    is_large = sum(dump.file.stat().st_size for dump in dumps) > _SMALL_BYTES
    try:
        with closing(sqlite3.connect(folder / STORE)) as database, process_pool(is_large) as pool:
            database.execute("ATTACH ? AS draft", (str(draft),))
            database.executescript(_DRAFT_SCHEMA + SCHEMA)
            _add_parts(database, [part for part in parts if part.dump.kind != "wikidata"], language, set(), pool)
            if wikidata := [part for part in parts if part.dump.kind == "wikidata"]:
                linked = database.execute("SELECT qid FROM leads WHERE qid IS NOT NULL")
                _add_parts(database, wikidata, language, {int(qid[1:]) for (qid,) in linked}, pool)
            described = pool.map(DumpFile.of, (dump.file for dump in dumps))
            database.executemany("INSERT INTO dumps VALUES (?)", [[json.encode(file)] for file in described])
            database.executescript(_JOIN)
            joined = batched(track(database.execute(_PAGES), "Joining"), _PAGES_AT_ONCE)
            pages = chain.from_iterable(pool.map(_encode_pages, joined))
            if not database.executemany("INSERT INTO pages (page, listed_as) VALUES (?, ?)", pages).rowcount:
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


def _add_parts(
    database: sqlite3.Connection, parts: list[Part], language: str | None, qids: set[int], pool: Pool
) -> None:
    """Read dumps side by side or, if too few would keep the workers busy, each with all of them. Keep their order."""
    write = partial(write_part, language=language, qids=qids)
    if _are_evenly_large(parts, pool.workers):
        written = track(pool.map(write, parts), "Reading dumps", len(parts))
    else:
        written = (write(part, pool=pool) for part in parts)
    for part in written:
        _merge(database, part)


def _are_evenly_large(parts: list[Part], workers: int) -> bool:
    """Tell whether reading one dump in each worker is the quicker way. The largest dump sets its pace."""
    sizes = [part.dump.file.stat().st_size for part in parts]
    speed_up = min(_MIN_SHARE_BUSY * workers, _SPEED_UP_WITHIN_DUMP)
    return len(parts) > 1 and sum(sizes) >= speed_up * max(sizes)


def _merge(database: sqlite3.Connection, part: Part) -> None:
    database.execute("ATTACH ? AS part", (str(part.file),))
    [(untitled, first_line)] = database.execute("SELECT count(*), min(line) FROM part.untitled")
    if untitled:
        more = f" ({untitled:,} such documents in all)" if untitled > 1 else ""
        log.warning("%s, line %d: left out, since the document has no title%s", part.dump.file, first_line, more)
    [(pages,)] = database.execute("SELECT count(*) FROM part.leads")
    added = database.execute("INSERT OR IGNORE INTO draft.leads SELECT * FROM part.leads").rowcount
    if repeated := pages - added:
        log.warning("%s: %d pages repeat the title of an earlier one, and are left out", part.dump.file, repeated)
    database.executescript(_MERGE)
    part.file.unlink()


def _encode_pages(rows: list[_JoinedRow]) -> list[tuple[bytes, bytes]]:
    pages = []
    for title, text, qid, prominence, *names, listed_as in rows:
        given = [name for column in names for name in json.decode(column)]
        page = Page(title, text, qid, aliases_of(title, text, given), prominence)
        pages.append((json.encode(page), listed_as.encode()))
    return pages


def _digest(database: sqlite3.Connection) -> str:
    digest = hashlib.sha256()
    for row in database.execute("SELECT page, listed_as FROM pages UNION ALL SELECT item, x'' FROM items"):
        digest.update(b"".join(row))
    return digest.hexdigest()[:32]
