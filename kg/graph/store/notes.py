"""What a graph keeps beside its triples: every link's candidates and evidence, and the candidates' leads."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from align.records import SURE, Kind, Link
from ingest.errors import InputError
from ingest.records import DivisionKey, Target
from ingest.storage.files import connect_read_only
from ingest.tables.correction_rows import cells_of
from ingest.tables.corrections import Correction
from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.graph.provenance import Provenance
from kg.graph.store.folder import GRAPH, NOTES
from kg.graph.store.points import write_points
from kg.graph.store.proposals import StoredProposals, write_proposals

_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE settings (name PRIMARY KEY, value);
CREATE TABLE links (edition, entry, number, headword, kind, doubt, link);
CREATE TABLE leads (language, title, text);
CREATE TABLE headwords (edition, entry, headword);
CREATE TABLE decisions (decision, cells);
CREATE TABLE pointers (edition, entry, pointer);
"""
_INDEXES = """
CREATE INDEX links_by_division ON links (edition, entry, number);
CREATE INDEX links_by_doubt ON links (doubt DESC) WHERE doubt > 0;
CREATE INDEX leads_by_page ON leads (language, title);
"""


@dataclass(frozen=True, slots=True)
class StoredLink:
    link: Link
    headword: str
    kind: Kind | None


@dataclass(frozen=True, slots=True)
class Applied:
    """A decision that the build followed."""

    division: DivisionKey
    decision: str
    claim: str
    author: str
    time: datetime | None
    date: str
    comment: str

    @classmethod
    def of(cls, row: Correction) -> "Applied":
        return cls(row.subject.key, row.decision, row.claim, row.author, row.time, row.date, row.comment)


def write_notes(contents: Contents, iris: Iris, file: Path) -> None:
    headwords = {(article.edition, article.id): article.headword for article in contents.articles}
    sizes = {key: len(concept.divisions) for concept in contents.alignment.concepts for key in concept.divisions}
    encode = msgspec.msgpack.Encoder(enc_hook=float).encode
    # A decision may leave a link unsettled, or be taken back. So its doubt is that of the program's own link.
    decided = {link.division for link in contents.alignment.links if link.method == "person"}
    proposed = {link.division: link for link in contents.proposed_links if link.division in decided}
    links = (
        (*key, headwords[key.edition, key.entry], contents.kinds.get(key), doubt, encode(link))
        for link in contents.alignment.links
        for key in [link.division]
        for doubt in [_doubt(proposed.get(key, link), sizes[key])]
    )
    decisions = ((encode(Applied.of(each)), encode(cells_of(each))) for each in contents.decisions)
    pointers = ((edition, *row) for edition, of_entries in contents.pointers.items() for row in of_entries.items())
    leads = ((target.language, target.title, text) for target, text in contents.leads.items() if text)
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript(_TABLES)
        database.execute("INSERT INTO settings VALUES ('corrections', ?)", [contents.corrections])
        database.executemany("INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?)", links)
        database.executemany("INSERT INTO leads VALUES (?, ?, ?)", leads)
        database.executemany(
            "INSERT INTO headwords VALUES (?, ?, ?)", ((*key, name) for key, name in headwords.items())
        )
        database.executemany("INSERT INTO decisions VALUES (?, ?)", decisions)
        database.executemany("INSERT INTO pointers VALUES (?, ?, ?)", pointers)
        database.execute("INSERT INTO settings VALUES ('provenance', ?)", [encode(contents.provenance)])
        database.executescript(_INDEXES)
        write_proposals(contents, database)
        write_points(contents, iris, database)


def _doubt(link: Link, divisions: int) -> float:
    """Rate what a review is worth: most where the odds are even and many divisions hang on the answer."""
    if link.method == "person" or link.confidence >= SURE or not (link.candidates or link.target):
        return 0.0
    return float(1.01 - abs(2 * link.confidence - 1)) * float(divisions**0.5)


class Notes:
    def __init__(self, database: sqlite3.Connection | None, file: Path) -> None:
        self._file = file
        self._decode = msgspec.msgpack.Decoder(Link).decode
        self._database = database

    @property
    def corrections(self) -> Path | None:
        """Name the corrections file that the graph was built with."""
        ((path,),) = self._select("SELECT value FROM settings WHERE name = 'corrections'")
        return Path(path) if path else None

    @cached_property
    def proposals(self) -> StoredProposals | None:
        """Open what the program found before any decision. A graph of format 1 lacks it."""
        has_table = any(self._select("SELECT 1 FROM sqlite_master WHERE name = 'members'"))
        return StoredProposals(self._select) if has_table else None

    @cached_property
    def applied(self) -> list[Applied]:
        rows = self._select("SELECT decision FROM decisions") if self.proposals else ()
        return [msgspec.msgpack.decode(decision, type=Applied) for (decision,) in rows]

    @cached_property
    def provenance(self) -> Provenance | None:
        """Say what the graph was made from. A graph of format 1 does not know."""
        rows = self._select("SELECT value FROM settings WHERE name = 'provenance'")
        return next((msgspec.msgpack.decode(value, type=Provenance) for (value,) in rows), None)

    def decision_rows(self) -> list[dict[str, str]]:
        """List the decisions that the build followed, as the cells of a corrections file."""
        return [msgspec.msgpack.decode(cells) for (cells,) in self._select("SELECT cells FROM decisions")]

    def pointers(self, edition: str) -> dict[str, str]:
        """Map the ids of an edition's entries to their TEI pointers."""
        return dict(self._select("SELECT entry, pointer FROM pointers WHERE edition = ?", edition))

    @cached_property
    def queue(self) -> list[DivisionKey]:
        """List the divisions of the doubtful links. Those that are most worth a review come first."""
        rows = self._select("SELECT edition, entry, number FROM links WHERE doubt > 0 ORDER BY doubt DESC, rowid")
        return list(map(DivisionKey._make, rows))

    def headwords(self, edition: str) -> Iterator[tuple[str, str]]:
        """List an edition's ids and headwords, which is quicker here than from the triples. Format 1 lacks them."""
        return self._select("SELECT entry, headword FROM headwords WHERE edition = ?", edition)

    def points(self) -> list[Any] | None:
        """List the map's points. A graph of format 1 lacks the table."""
        if not self._database or not any(self._select("SELECT 1 FROM sqlite_master WHERE name = 'points'")):
            return None
        return list(self._select("SELECT * FROM points ORDER BY year, edition, headword, division"))

    def languages_of_leads(self) -> set[str]:
        return {language for (language,) in self._select("SELECT DISTINCT language FROM leads")}

    def link(self, key: DivisionKey) -> StoredLink | None:
        """Read a division's link. One that was not looked up in any Wikipedia has none."""
        return next(self._links("WHERE edition = ? AND entry = ? AND number = ?", *key), None)

    def links(self) -> Iterator[StoredLink]:
        return self._links("ORDER BY rowid")

    def lead(self, target: Target) -> str:
        """Read the opening of a candidate's page, which is empty if it was not among the best few."""
        rows = self._select("SELECT text FROM leads WHERE language = ? AND title = ?", target.language, target.title)
        return next((text for (text,) in rows), "")

    def _links(self, clause: str, *values: str | int) -> Iterator[StoredLink]:
        for link, headword, kind in self._select(f"SELECT link, headword, kind FROM links {clause}", *values):
            yield StoredLink(self._decode(link), headword, kind)

    def _select(self, statement: str, *values: str | int | None) -> Iterator[Any]:
        if not self._database:
            raise InputError.at(self._file, "is missing, and with it the links' evidence; build the graph again")
        try:
            yield from self._database.execute(statement, values)
        except sqlite3.DatabaseError as error:
            raise InputError.at(self._file, f"is damaged ({error}); build the graph again") from error


def last_corrections(folder: Path) -> Path | None:
    """Name the file that the folder's graph was built with. A graph that is absent or damaged has none."""
    with suppress(InputError, sqlite3.Error):
        file = GRAPH.current(folder) / NOTES
        with closing(connect_read_only(file)) as database:
            return Notes(database, file).corrections
    return None
