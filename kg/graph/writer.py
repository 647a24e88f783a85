"""Writes a build's contents as a graph folder."""

import os
import sqlite3
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path

from isal import igzip
from pyoxigraph import NamedNode

from ingest.errors import InputError
from ingest.storage.files import blaming
from kg.graph.contents import Contents
from kg.graph.register.naming import Naming, name_things
from kg.graph.register.reading import read_register, write_register
from kg.graph.store.folder import (
    GRAPH,
    NAMES,
    NOTES,
    OXIGRAPH,
    STORE,
    TEXT_INDEX,
    TRIPLES,
    current_generation,
    is_sealed,
    read_chunks,
    write_seal,
)
from kg.graph.store.loader import loading
from kg.graph.store.names import names_in_records, write_names
from kg.graph.store.notes import write_notes
from kg.graph.store.patching import patch_store
from kg.graph.store.text_indexing import update_text_index
from kg.graph.store.texts import texts_in_records
from kg.graph.triples import triples
from kg.graph.triples.dataset import encode_with_count


def write_graph(contents: Contents, folder: Path) -> None:
    """Write a new generation. What was in the folder stays whole until the new graph is.

    The lasting files are always written in full. The store is taken over from the last generation as far as it fits.
    """
    check_base(contents.base)
    with GRAPH.rewriting(folder) as draft, blaming(folder):
        earlier = current_generation(folder)
        naming = name_things(contents, read_register(folder))
        write_register(naming.register, draft)
        (draft / STORE).mkdir()
        with closing(_write_triples(contents, naming, draft)) as batches, _filling(draft, batches, earlier):
            try:
                write_notes(contents, naming.iris, draft / NOTES)
                write_names(names_in_records(contents), draft / STORE / NAMES)
            except sqlite3.OperationalError as error:
                raise OSError(None, str(error), str(folder)) from error
            editions = [edition.id for edition in contents.editions]
            earlier_index = earlier and earlier / STORE / TEXT_INDEX
            update_text_index(list(texts_in_records(contents)), editions, draft / STORE / TEXT_INDEX, earlier_index)
        write_seal(draft / STORE)


def check_base(base: str) -> None:
    try:
        NamedNode(base)
    except ValueError as error:
        raise InputError(f"the base {base!r} is not an IRI such as https://example.org/lexica/ ({error})") from error
    if not base.endswith(("/", "#", ":")):
        raise InputError(f"the base {base!r} must end in a slash, since names are added to it")


def _write_triples(contents: Contents, naming: Naming, draft: Path) -> Generator[bytes, None, None]:
    """Write the triples, and yield them in batches for the store to take meanwhile."""
    with (draft / TRIPLES).open("wb") as file:
        with igzip.IGzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
            for batch in encode_with_count(naming.iris, triples(contents, naming)):
                compressed.write(batch)
                yield batch
        file.flush()
        os.fsync(file.fileno())


def _filling(draft: Path, batches: Iterator[bytes], earlier: Path | None) -> AbstractContextManager[None]:
    """Patch the earlier generation's store or else load a new one, which is finished when the context ends."""
    folder = draft / STORE / OXIGRAPH
    if not earlier or not is_sealed(earlier / STORE):
        return loading(batches, folder)
    if patch_store(earlier, batches, folder):
        return nullcontext()
    deque(batches, maxlen=0)  # This writes the rest of the file.
    return loading(read_chunks(draft / TRIPLES), folder)
