"""The store that answers queries. It is made again from the triples whenever it is damaged or out of date."""

import logging
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import pyoxigraph
from pyoxigraph import DefaultGraph, NamedNode

from ingest.errors import InputError
from ingest.storage.files import connect_read_only
from kg.graph.store.folder import NAMES, OXIGRAPH, STORE, TRIPLES, is_sealed, writable_store
from kg.graph.values import to_python

T = TypeVar("T")

READ_ERRORS = (OSError, RuntimeError, sqlite3.DatabaseError)

log = logging.getLogger(__name__)


class Indexes(NamedTuple):
    triples: pyoxigraph.Store
    names: sqlite3.Connection


class Description(defaultdict[str, list[Any]]):
    """Maps a resource's properties to their Python values. IRIs are strings."""

    def one(self, predicate: str, default: Any = None) -> Any:
        return next(iter(self[predicate]), default)


class TripleStore:
    """Reads triples and names. It is safe to share between threads."""

    def __init__(self, generation: Path) -> None:
        self._generation = generation
        self._indexes = _open(generation / STORE) or self._rebuild(damaged=False)

    def read(self, function: Callable[[Indexes], T]) -> T:
        """Call a function on the indexes. Damage inside a file shows only when it is read; the call is then redone."""
        try:
            return function(self._indexes)
        except READ_ERRORS as error:
            if not isinstance(error, sqlite3.DatabaseError) and not str(error).startswith("Corruption"):
                raise
        self._indexes = self._rebuild(damaged=True)
        return function(self._indexes)

    def describe(self, iri: str) -> Description:
        description = Description(list)
        for quad in self.quads(iri, None, None):
            description[quad.predicate.value].append(to_python(quad.object))
        return description

    def subjects(self, predicate: str, value: str | pyoxigraph.Literal | None = None) -> list[str]:
        return sorted(quad.subject.value for quad in self.quads(None, predicate, value))

    def objects(self, subject: str | None, predicate: str) -> list[Any]:
        return sorted(to_python(quad.object) for quad in self.quads(subject, predicate, None))

    def value(self, subject: str | None, predicate: str) -> Any:
        return min(self.objects(subject, predicate), default=None)

    def quads(self, *pattern: str | pyoxigraph.Literal | None, limit: int | None = None) -> list[Any]:
        """List the triples that match a subject, a predicate and an object. Strings are IRIs; None matches all."""
        try:
            terms: list[Any] = [NamedNode(term) if isinstance(term, str) else term for term in pattern]
        except ValueError:
            return []
        terms.append(DefaultGraph())
        return self.read(lambda indexes: list(islice(indexes.triples.quads_for_pattern(*terms), limit)))

    def _rebuild(self, damaged: bool) -> Indexes:
        from filelock import FileLock

        from kg.graph.store.loader import remake_store

        folder = writable_store(self._generation)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if not damaged and (indexes := _open(folder)):
                return indexes
            log.info("Making the store again from %s", self._generation / TRIPLES)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                remake_store(self._generation / TRIPLES, folder)
            except SyntaxError as error:
                raise InputError.at(self._generation / TRIPLES, f"is damaged ({error}); build it again") from error
            return _connect(folder)


def _connect(folder: Path) -> Indexes:
    return Indexes(pyoxigraph.Store.read_only(str(folder / OXIGRAPH)), connect_read_only(folder / NAMES))


def _open(folder: Path) -> Indexes | None:
    with suppress(*READ_ERRORS, ValueError):
        if is_sealed(folder):
            return _connect(folder)
    return None
