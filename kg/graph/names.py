"""The index from every spelling, name and modern title to the words that it stands for."""

import re
import sqlite3
import unicodedata
from contextlib import closing
from pathlib import Path

import pyoxigraph

from kg.graph.sparql import read_query

_MARKS = re.compile(r"[\u0300-\u036f]")
_GAPS = re.compile(r"[\W_]+")


def fold(name: str) -> str:
    """A name without case, accents and punctuation."""
    folded = name.casefold()
    if not folded.isascii():
        folded = _MARKS.sub("", unicodedata.normalize("NFKD", folded)).replace("æ", "ae").replace("œ", "oe")
    return _GAPS.sub(" ", folded).strip() or name.strip()


def write_names(store: pyoxigraph.Store, file: Path) -> None:
    solutions: pyoxigraph.QuerySolutions = store.query(read_query("internal/names"))  # type: ignore[assignment]
    rows = ((fold(name.value), int(rank.value), word.value, name.value) for rank, word, name in solutions)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("CREATE TABLE names (key, rank, word, name, PRIMARY KEY (key, rank, word)) WITHOUT ROWID")
        database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", sorted(set(rows)))
