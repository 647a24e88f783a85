"""The tables of the notes from which concepts can be merged again: what the program found before any decision."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from align.concepts.groups import identity
from align.concepts.members import Member, member_of
from align.records import SAME_FROM, Counterpart, Link
from ingest.records import DivisionKey, Target
from kg.graph.contents import Contents

_TABLES = """
CREATE TABLE members (position INTEGER PRIMARY KEY, edition, entry, number, target, member, link);
CREATE TABLE pairs (earlier, later, confidence);
"""
_INDEXES = """
CREATE INDEX members_by_division ON members (edition, entry, number);
CREATE INDEX members_by_target ON members (target) WHERE target IS NOT NULL;
CREATE INDEX pairs_by_earlier ON pairs (earlier);
CREATE INDEX pairs_by_later ON pairs (later);
"""
_IS_DIVISION = "edition = ? AND entry = ? AND number = ?"


def write_proposals(contents: Contents, database: sqlite3.Connection) -> None:
    """Write the tables. A link that no decision or counterpart has changed is not written a second time."""
    encode = msgspec.msgpack.Encoder(enc_hook=float).encode
    final = {link.division: link for link in contents.alignment.links}
    proposed = {link.division: link for link in contents.proposed_links}
    divisions = [division for article in contents.articles for division in article.divisions]
    position = {division.key: number for number, division in enumerate(divisions)}

    def members() -> Iterator[tuple[Any, ...]]:
        for number, division in enumerate(divisions):
            link = proposed.get(division.key)
            target = identity(link.target) if link and link.target else None
            changed = None if link is final.get(division.key) else encode(link)
            yield number, *division.key, target, encode(member_of(division)), changed

    likely = (pair for pair in contents.proposed_pairs if pair.confidence >= SAME_FROM)
    pairs = ((position[pair.earlier], position[pair.later], float(pair.confidence)) for pair in likely)
    database.executescript(_TABLES)
    database.executemany("INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)", members())
    database.executemany("INSERT INTO pairs VALUES (?, ?, ?)", pairs)
    database.executescript(_INDEXES)


class StoredProposals:
    def __init__(self, select: Callable[..., Iterator[Any]]) -> None:
        self._select = select

    def member(self, key: DivisionKey) -> tuple[int, Member]:
        """Read a division, with its place in time order."""
        ((position, member),) = self._select(f"SELECT position, member FROM members WHERE {_IS_DIVISION}", *key)
        return position, msgspec.msgpack.decode(member, type=Member)

    def link(self, key: DivisionKey) -> Link | None:
        tables = "members LEFT JOIN links USING (edition, entry, number)"
        rows = self._select(f"SELECT coalesce(members.link, links.link) FROM {tables} WHERE {_IS_DIVISION}", *key)
        return next((msgspec.msgpack.decode(link, type=Link | None) for (link,) in rows if link), None)

    def pairs(self, key: DivisionKey) -> dict[int, Counterpart]:
        """Read a division's likely counterparts, by their place in the matcher's order."""
        position, _ = self.member(key)
        statement = """
            SELECT pairs.rowid, confidence, a.edition, a.entry, a.number, b.edition, b.entry, b.number
            FROM pairs JOIN members a ON a.position = earlier JOIN members b ON b.position = later
            WHERE earlier = ? OR later = ?
        """
        return {
            order: Counterpart(DivisionKey(*keys[:3]), DivisionKey(*keys[3:]), confidence)
            for order, confidence, *keys in self._select(statement, position, position)
        }

    def linked_to(self, target: Target) -> list[DivisionKey]:
        rows = self._select("SELECT edition, entry, number FROM members WHERE target = ?", identity(target))
        return list(map(DivisionKey._make, rows))
