"""Write a build's contents as a graph folder."""

import os
import sqlite3
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from isal import igzip
from pyoxigraph import NamedNode

from ingest.errors import InputError
from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.graph.store.folder import CHUNK_BYTES, GRAPH, NOTES, STORE, TRIPLES
from kg.graph.store.loader import load_store
from kg.graph.store.names import names_in_records
from kg.graph.store.notes import write_notes
from kg.graph.triples import dataset, triples

__all__ = ["GRAPH", "check_base", "write_graph"]

PIECES = 2000
"""Of a line or a few are encoded and compressed at a time."""


def write_graph(contents: Contents, folder: Path) -> None:
    """What was in the folder stays whole until the new graph is."""
    check_base(contents.base)
    with GRAPH.rewriting(folder) as draft, (draft / TRIPLES).open("wb") as file:
        try:
            load_store(_chunks(contents, file, draft), draft / STORE, names_in_records(contents))
        except sqlite3.OperationalError as error:
            raise OSError(None, str(error), str(folder)) from error
        file.flush()
        os.fsync(file.fileno())


def check_base(base: str) -> None:
    try:
        NamedNode(base)
    except ValueError as error:
        raise InputError(f"the base {base!r} is not an IRI such as https://example.org/lexica/ ({error})") from error
    if not base.endswith(("/", "#", ":")):
        raise InputError(f"the base {base!r} must end in a slash, since names are added to it")


def _chunks(contents: Contents, file: BinaryIO, draft: Path) -> Iterator[bytes]:
    """Yield the triples in chunks while they are compressed into the file. The store loads them meanwhile."""
    lines, count, chunk = triples(contents), 0, bytearray()
    with igzip.IGzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
        while piece := "".join(islice(lines, PIECES)).encode(errors="replace"):
            count += piece.count(b"\n")
            compressed.write(piece)
            chunk += piece
            if len(chunk) >= CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
        compressed.write(last := dataset.size(Iris(contents.base), count).encode())
        yield bytes(chunk + last)
    write_notes(contents, draft / NOTES)
