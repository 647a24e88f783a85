"""Write a build's contents as a graph folder."""

import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from isal import igzip
from pyoxigraph import NamedNode

from ingest.errors import InputError
from ingest.storage.files import blaming
from kg.graph.contents import Contents
from kg.graph.register.naming import Naming, name_things
from kg.graph.register.reading import read_register, write_register
from kg.graph.store.folder import CHUNK_BYTES, GRAPH, NOTES, STORE, TEXT_INDEX, TRIPLES
from kg.graph.store.loader import load_store
from kg.graph.store.names import names_in_records
from kg.graph.store.notes import write_notes
from kg.graph.store.text_indexing import write_text_index
from kg.graph.store.texts import texts_in_records
from kg.graph.triples import triples
from kg.graph.triples.dataset import encode_with_count


def write_graph(contents: Contents, folder: Path) -> None:
    """Write a new generation. What was in the folder stays whole until the new graph is."""
    check_base(contents.base)
    with GRAPH.rewriting(folder) as draft, blaming(folder), (draft / TRIPLES).open("wb") as file:
        naming = name_things(contents, read_register(folder))
        write_register(naming.register, draft)
        chunks = _write_lasting_files(contents, naming, file, draft / NOTES)
        try:
            load_store(chunks, draft / STORE, names_in_records(contents))
        except sqlite3.OperationalError as error:
            raise OSError(None, str(error), str(folder)) from error
        editions = [edition.id for edition in contents.editions]
        write_text_index(texts_in_records(contents), editions, draft / STORE / TEXT_INDEX)
        file.flush()
        os.fsync(file.fileno())


def check_base(base: str) -> None:
    try:
        NamedNode(base)
    except ValueError as error:
        raise InputError(f"the base {base!r} is not an IRI such as https://example.org/lexica/ ({error})") from error
    if not base.endswith(("/", "#", ":")):
        raise InputError(f"the base {base!r} must end in a slash, since names are added to it")


def _write_lasting_files(contents: Contents, naming: Naming, file: BinaryIO, notes: Path) -> Iterator[bytes]:
    """Write the triples and then the notes, yielding the triples in chunks for the store to load meanwhile."""
    chunk = bytearray()
    with igzip.IGzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
        for batch in encode_with_count(naming.iris, triples(contents, naming)):
            compressed.write(batch)
            chunk += batch
            if len(chunk) >= CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
    yield bytes(chunk)
    write_notes(contents, notes)
