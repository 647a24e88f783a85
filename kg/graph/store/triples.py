"""The store that answers queries. It is made again from the lasting form whenever it cannot be read."""

import json
import logging
import os
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import pyoxigraph
from pyoxigraph import DefaultGraph, NamedNode

from ingest.errors import InputError
from ingest.storage.cache import cache_folder
from kg.graph.store.folder import STORE, TRIPLES, read_chunks
from kg.graph.values import to_python

T = TypeVar("T")

OXIGRAPH = "oxigraph"
NAMES = "names.sqlite"
SEAL = "seal.json"
DAMAGE = (OSError, RuntimeError, sqlite3.DatabaseError)

log = logging.getLogger(__name__)


class Engines(NamedTuple):
    triples: pyoxigraph.Store
    names: sqlite3.Connection


class Description(defaultdict[str, list[Any]]):
    """A resource's values by property, as Python values. IRIs are strings."""

    def one(self, predicate: str, default: Any = None) -> Any:
        return next(iter(self[predicate]), default)


class TripleStore:
    """Read-only, and safe to share between threads."""

    def __init__(self, generation: Path) -> None:
        self._generation = generation
        self._engines = _open(generation / STORE) or self._rebuild(damaged=False)

    def read(self, reading: Callable[[Engines], T]) -> T:
        """Damage inside a file shows only when that part is read, so the reading is then done over."""
        try:
            return reading(self._engines)
        except DAMAGE as error:
            if not isinstance(error, sqlite3.DatabaseError) and not str(error).startswith("Corruption"):
                raise
        self._engines = self._rebuild(damaged=True)
        return reading(self._engines)

    def describe(self, iri: str) -> Description:
        description = Description(list)
        for quad in self.quads(iri, None, None):
            description[quad.predicate.value].append(to_python(quad.object))
        return description

    def subjects(self, predicate: str, value: str | pyoxigraph.Literal | None = None) -> list[str]:
        return sorted(quad.subject.value for quad in self.quads(None, predicate, value))

    def objects(self, subject: str | None, predicate: str) -> list[Any]:
        return sorted(to_python(quad.object) for quad in self.quads(subject, predicate, None))

    def quads(self, *pattern: str | pyoxigraph.Literal | None) -> list[Any]:
        """The triples that match a subject, a predicate and an object. Strings are IRIs, and None matches all."""
        try:
            terms: list[Any] = [NamedNode(term) if isinstance(term, str) else term for term in pattern]
        except ValueError:
            return []
        terms.append(DefaultGraph())
        return self.read(lambda engines: list(engines.triples.quads_for_pattern(*terms)))

    def _rebuild(self, damaged: bool) -> Engines:
        from filelock import FileLock

        from kg.graph.store.loader import load_store

        folder = _place_for_store(self._generation)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if not damaged and (engines := _open(folder)):
                return engines
            log.info("Making the store again from %s", self._generation / TRIPLES)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                load_store(read_chunks(self._generation / TRIPLES), folder)
            except SyntaxError as error:
                raise InputError.at(self._generation / TRIPLES, f"is damaged ({error}); build it again") from error
            return _connect(folder)


def connect_read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)


def seal(folder: Path) -> None:
    """Mark a store as finished. A file that is lost or cut short later no longer matches the seal."""
    (folder / SEAL).write_text(json.dumps(_sizes(folder)), encoding="utf-8")


def _sizes(folder: Path) -> dict[str, int]:
    files = [*(folder / OXIGRAPH).glob("*.sst"), *(folder / OXIGRAPH).glob("MANIFEST*"), folder / NAMES]
    return {file.name: file.stat().st_size for file in files}


def _connect(folder: Path) -> Engines:
    return Engines(pyoxigraph.Store.read_only(str(folder / OXIGRAPH)), connect_read_only(folder / NAMES))


def _open(folder: Path) -> Engines | None:
    with suppress(*DAMAGE, ValueError):
        if json.loads((folder / SEAL).read_bytes()) == _sizes(folder):
            return _connect(folder)
    return None


def _place_for_store(generation: Path) -> Path:
    """In the graph's folder or, if that is read-only, in the cache."""
    from hashlib import file_digest

    if os.access(generation, os.W_OK):
        return generation / STORE
    with (generation / TRIPLES).open("rb") as file:
        return cache_folder("stores") / file_digest(file, "sha256").hexdigest()
